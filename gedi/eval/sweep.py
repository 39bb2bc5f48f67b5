"""Counts the pixels that zones share, in one pass along the rows of a page.

Each place where a row enters or leaves a part of a zone is a crossing: one number, made of the row,
the column and the part. Sorted, they give all overlaps for a cost that follows the outlines.
"""

import math

import numpy as np
from numpy.typing import NDArray

from gedi.compiled import compiled
from gedi.imaging.bits import Bits

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

AREA, INK, OWN = range(3)  # OWN is the ink on which a zone is the smallest of its side
TRUTH, RESULT, BOTH = range(3)
UNCARED = -1  # the type of the zone that stands for all that is not to be scored
PART_BITS = 24


@compiled
def crossings(
    points: Floats, runs: NDArray[np.int32], ends: Ints, outlines: int, size: Ints, room: Ints
) -> int:
    """Fills `room` and returns how many there are, which may be more than it holds. The first
    parts are outlines, by the rule of `model.raster.filled`, and the others are runs."""
    width, height, column_bits = size
    count = 0
    for part in range(len(ends)):
        start = 0 if part in (0, outlines) else ends[part - 1]
        for at in range(start, ends[part]):
            if part < outlines:
                to = at + 1 if at + 1 < ends[part] else start
                x0, y0, x1, y1 = points[at, 0], points[at, 1], points[to, 0], points[to, 1]
                if y1 < y0:  # or rounding would depend on which way the outline runs
                    x0, y0, x1, y1 = x1, y1, x0, y0
                first, end = max(math.ceil(y0 - 0.5), 0), min(math.ceil(y1 - 0.5), height)
                for row in range(first, end if count + end - first <= len(room) else first):
                    x = math.ceil(x0 + (row + 0.5 - y0) * (x1 - x0) / (y1 - y0) - 0.5)
                    place = row << column_bits | min(max(x, 0), width)
                    room[count + row - first] = place << PART_BITS | part
                count += max(0, end - first)
            elif 0 <= runs[at, 0] < height:
                for side in range(2 if count + 2 <= len(room) else 0):
                    place = int(runs[at, 0]) << column_bits | min(max(runs[at, 1 + side], 0), width)
                    room[count + side] = place << PART_BITS | part
                count += 2
    return count


@compiled
def _ones(word: np.uint64) -> int:
    """The compiler knows this for the processor's own instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * np.uint64(0x0101010101010101)) >> np.uint64(56))  # type: ignore[return-value]


@compiled
def count_ink(ink: Bits) -> int:
    total = 0
    for word in ink.ravel():
        total += _ones(word)
    return total


@compiled
def fold_rows(crossings: Ints, column_bits: int, ink: Bits, marks: Ints) -> int:
    """Rows that cross the same parts in the same order need one sweep between them, since all
    counts are differences of places. Fills `marks` with the part of each crossing of such a band,
    and with its column and the ink before it, summed over the rows. Returns how many there are."""
    part_mask, column_mask = (1 << PART_BITS) - 1, (1 << column_bits) - 1
    start = band = count = 0
    while start < len(crossings):
        row, end, same = crossings[start] >> PART_BITS + column_bits, start, True
        while end < len(crossings) and crossings[end] >> PART_BITS + column_bits == row:
            at = band + end - start
            same = same and at < count and marks[at, 0] == crossings[end] & part_mask
            end += 1
        if not (same and end - start == count - band):
            band, count = count, count + end - start
            for at in range(end - start):
                marks[band + at, 0] = crossings[start + at] & part_mask
                marks[band + at, 1] = marks[band + at, 2] = 0
        word = in_words = 0
        for at in range(end - start):
            x = inked = crossings[start + at] >> PART_BITS & column_mask
            if len(ink):
                while word < x >> 6:
                    in_words += _ones(ink[row, word])
                    word += 1
                low_bits = (np.uint64(1) << np.uint64(x & 63)) - np.uint64(1)
                inked = in_words + _ones(ink[row, word] & low_bits)
            marks[band + at, 1] += x
            marks[band + at, 2] += inked
        start = end
    return count


@compiled
def sweep(
    marks: Ints,
    owners: Ints,
    truths: int,
    types: Ints,
    ranks: Ints,
    sizes: Ints,
    by_type: Ints,
    pairs: Ints,
    patience: int,
) -> int:
    """Adds to `sizes` of each zone, to `by_type`, and to `pairs`, whose rows end in their zones.
    Returns how many pairs there are: -1 if they outgrow their room, -2 if they outlast `patience`.

    `owners` gives each part's zone, and the first `truths` zones are the truth's. The zone of the
    lowest rank is the smallest. The last row of `by_type` is for any type.
    """
    zones, any_type = len(types), len(by_type) - 1
    in_part, depth = np.zeros(len(owners), np.int64), np.zeros(zones, np.int64)
    entered = np.zeros((zones, 2), np.int64)  # the column, and the ink before it
    open_zones, open_count = np.zeros((2, zones), np.int64), np.zeros(2, np.int64)
    of_type = np.zeros((len(by_type), 3), np.int64)  # open in truth and result; ink at last change
    last_slot = np.zeros(zones, np.int64)  # saves most look-ups
    slots, count = {-1: -1}, 0
    smallest_truth = smallest_result = -1
    before = cared = last_x = 0
    uncared = False
    for mark in range(len(marks)):
        part, x, inked = marks[mark, 0], marks[mark, 1], marks[mark, 2]
        stretch = 0 if uncared else inked - before
        cared, before = cared + stretch, inked
        if smallest_truth >= 0:
            sizes[smallest_truth, OWN] += stretch
        if smallest_result >= 0:
            sizes[smallest_result, OWN] += stretch
        owned = stretch if smallest_truth >= 0 and smallest_result >= 0 and x > last_x else 0
        last_x, zone = x, owners[part]
        side = TRUTH if zone < truths else RESULT
        in_part[part] ^= 1
        step = 2 * in_part[part] - 1
        depth[zone] += step
        opens, closes = step > 0 and depth[zone] == 1, step < 0 and depth[zone] == 0

        # First the two smallest zones, then each zone that the one which closes has met.
        for at in range(-1 if owned else 0, open_count[1 - side] if closes else 0):
            if at < 0:
                truth, result, area, shared, own = smallest_truth, smallest_result, 0, 0, owned
            else:
                other = open_zones[1 - side, at]
                truth, result, own = min(zone, other), max(zone, other), 0
                area = x - max(entered[zone, 0], entered[other, 0])
                shared = inked - max(entered[zone, 1], entered[other, 1])
                if not area:
                    continue
            slot = last_slot[result]
            if pairs[slot, 3] != truth or pairs[slot, 4] != result:
                slot = last_slot[result] = slots.setdefault(truth * zones + result, count)
                if slot == count:
                    count += 1
                    if count > len(pairs):
                        return -1
                    pairs[slot, 3], pairs[slot, 4] = truth, result
            pairs[slot, AREA] += area
            pairs[slot, INK] += shared
            pairs[slot, OWN] += own
        if not (opens or closes):
            continue
        patience -= open_count[TRUTH] + open_count[RESULT]
        if patience < 0:
            return -2

        if opens:
            entered[zone, 0], entered[zone, 1] = x, inked
            open_zones[side, open_count[side]] = zone
        else:
            sizes[zone, AREA] += x - entered[zone, 0]
            sizes[zone, INK] += inked - entered[zone, 1]
        open_count[side] += step
        smallest = -1
        for at in range(open_count[side]):
            if closes and open_zones[side, at] == zone:
                open_zones[side, at] = open_zones[side, open_count[side]]
            if smallest < 0 or ranks[open_zones[side, at]] < ranks[smallest]:
                smallest = open_zones[side, at]
        if side == TRUTH:
            smallest_truth = smallest
        else:
            smallest_result = smallest

        if types[zone] == UNCARED:
            uncared = opens
            continue
        for kind in (types[zone], any_type):
            since, of_type[kind, 2] = cared - of_type[kind, 2], cared
            by_type[kind, TRUTH] += since * (of_type[kind, TRUTH] > 0)
            by_type[kind, RESULT] += since * (of_type[kind, RESULT] > 0)
            by_type[kind, BOTH] += since * (of_type[kind, TRUTH] > 0 and of_type[kind, RESULT] > 0)
            of_type[kind, side] += step
    return count


@compiled
def shares(sizes: Ints, pairs: Ints) -> Floats:
    """For each pair: the score, and how much of the truth zone and of the result the other has."""
    found = np.zeros((len(pairs), 3))
    for at in range(len(pairs)):
        truth, result = pairs[at, 3], pairs[at, 4]
        by = INK if sizes[truth, INK] or sizes[result, INK] else AREA
        found[at, 0] = pairs[at, by] / (sizes[truth, by] + sizes[result, by] - pairs[at, by])
        for column, zone in ((1, truth), (2, result)):
            by = INK if sizes[zone, INK] else AREA
            found[at, column] = pairs[at, by] / sizes[zone, by]
    return found


@compiled
def rand_index(sizes: Ints, pairs: Ints, truths: int, total: int) -> float:
    """The share of pixel pairs that both sides put together or both apart. A pixel belongs to its
    smallest zone, and those in no zone belong together."""
    alone = sizes[:, OWN].copy()
    rest_of_truth = rest_of_result = rest_of_both = total
    squares = 0.0  # of both sides' groups, less twice those of their intersections
    for at in range(len(pairs)):
        own = pairs[at, OWN]
        alone[pairs[at, 3]] -= own
        alone[pairs[at, 4]] -= own
        rest_of_both -= own
        squares -= 2.0 * own * own
    for zone in range(len(sizes)):
        own = sizes[zone, OWN]
        rest_of_truth -= own * (zone < truths)
        rest_of_result -= own * (zone >= truths)
        rest_of_both -= alone[zone]
        squares += 1.0 * own * own - 2.0 * alone[zone] * alone[zone]
    squares += 1.0 * rest_of_truth**2 + 1.0 * rest_of_result**2 - 2.0 * rest_of_both**2
    return 1 - squares / total / (total - 1) if total > 1 else 1.0
