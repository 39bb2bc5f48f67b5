"""How the zones of a truth page and a result page overlap, on the page's ink."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain, product
from typing import NamedTuple

import numpy as np

from gedi.errors import GediError
from gedi.eval import sweep
from gedi.eval.sweep import AREA, INK, UNCARED, Floats, Ints
from gedi.imaging.bits import Bits, packed
from gedi.imaging.decode import MAX_PIXELS, Size
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Pixels, Shape
from gedi.model.zone import Key

Parts = Sequence[Shape]  # a zone is its one shape, but a line made of words is all of theirs

MAX_CROSSINGS = 50_000_000
MAX_PAIRS = 4_000_000
_PATIENCE = 500_000_000  # steps, or some seconds
_NO_INK: Bits = np.zeros((0, 0), np.uint64)
_NO_RUNS = np.zeros((0, 3), np.int32)
_STACKED = "too many of its zones lie on top of each other"


class Ground(NamedTuple):
    """What zones are scored on: a page's ink, or else its whole area."""

    size: Size
    ink: Bits = _NO_INK

    @classmethod
    def of(cls, ink: Mask) -> Ground:
        return cls((ink.shape[1], ink.shape[0]), packed(ink))

    @property
    def on_ink(self) -> bool:
        return len(self.ink) > 0


class Roster(NamedTuple):
    """One side's zones, by key."""

    types: Ints  # numbers of their names; negative for those that are not scored
    edges: Floats  # left, top, right, bottom
    marks: Ints  # tell zones apart by what they are, so that their order never settles a tie


class Links(NamedTuple):
    """The truth zones and results that overlap."""

    truth: Ints
    result: Ints
    shares: Floats  # the score; how much of the truth zone is in the result; and the reverse

    @property
    def scores(self) -> Floats:
        return self.shares[:, 0]

    def where(self, chosen: Mask) -> Links:
        kept = np.flatnonzero(chosen)
        return Links(self.truth[kept], self.result[kept], self.shares.take(kept, axis=0))

    @staticmethod
    def joined(several: Iterable[Links]) -> Links:
        return Links(*map(np.concatenate, zip(*several, strict=True)))


class Overlap:
    """Raises GediError if the page is past the limits."""

    def __init__(
        self,
        ground: Ground,
        parts: tuple[Mapping[Key, Parts], Mapping[Key, Parts]],
        rosters: tuple[Roster, Roster],
        type_count: int,
        uncared: Parts = (),
    ) -> None:
        """Only the zones that have `parts` take part."""
        truth_keys, result_keys = (np.fromiter(side, np.int64, len(side)) for side in parts)
        truth, result = rosters
        # The first zone stands for all that is not to be scored.
        self._ground, self._truths = ground, 1 + len(truth_keys)
        self._keys = np.concatenate([[-1], truth_keys, result_keys])
        types = np.concatenate([[UNCARED], truth.types[truth_keys], result.types[result_keys]])
        edges = np.concatenate([[[0.0] * 4], truth.edges[truth_keys], result.edges[result_keys]])
        left, top, right, bottom = edges.T
        ranks = np.lexsort((left, top, (right - left) * (bottom - top))).argsort()
        marks, owners = _marks([uncared, *parts[0].values(), *parts[1].values()], ground)
        room, count = 4 * len(types), -1
        while count < 0:
            if count < -1 or room > 8 * MAX_PAIRS:
                raise GediError(_STACKED)
            self._sizes = np.zeros((len(types), 3), np.int64)
            self.pixels = np.zeros((type_count + 1, 3), np.int64)  # see `sweep`
            pairs = np.zeros((min(room, MAX_PAIRS), 5), np.int64)
            count = sweep.sweep(
                marks,
                owners,
                self._truths,
                types,
                ranks,
                self._sizes,
                self.pixels,
                pairs,
                _PATIENCE,
            )
            room *= 8
        self._pairs = pairs = pairs[:count]
        shares = sweep.shares(self._sizes, pairs)
        links = Links(self._keys[pairs[:, 3]], self._keys[pairs[:, 4]], shares)
        # The results that lie at least half in what is not to be scored.
        self.excusable = links.result[(links.truth < 0) & (shares[:, 2] >= 0.5)]
        self.links = links.where((links.truth >= 0) & (shares[:, 0] > 0))
        self.pixelless = np.flatnonzero(self._sizes[1:, AREA] == 0) + 1
        if len(self.pixelless):
            self.links = Links.joined([self.links, self._twins(edges)])

    @property
    def rand_index(self) -> float:
        (width, height), ink = self._ground
        total = sweep.count_ink(ink) if len(ink) else width * height
        return sweep.rand_index(self._sizes, self._pairs, self._truths, total - self._sizes[0, INK])

    def _twins(self, edges: Floats) -> Links:
        """Zones with no pixel on the page can pair only with one in the very same place."""
        places: dict[bytes, tuple[list[Key], list[Key]]] = defaultdict(lambda: ([], []))
        for zone in self.pixelless.tolist():
            places[edges[zone].tobytes()][zone >= self._truths].append(self._keys[zone])
        if sum(len(truth) * len(result) for truth, result in places.values()) > MAX_PAIRS:
            raise GediError(_STACKED)
        pairs = np.array([p for sides in places.values() for p in product(*sides)], np.int64)
        truth, result = pairs.reshape(-1, 2).T
        return Links(truth, result, np.ones((len(truth), 3)))


def _marks(zones: list[Parts], ground: Ground) -> tuple[Ints, Ints]:
    """Where the rows cross the zones' parts, as `sweep` takes it, and the zone of each part."""
    width, height = ground.size
    if width * height > MAX_PIXELS:
        raise GediError(f"it is over the limit of {MAX_PIXELS:,} pixels")
    boxes, outlines, runs = list[list[float]](), list[Floats](), [_NO_RUNS]
    owners: tuple[list[int], ...] = [], [], []
    for zone, parts in enumerate(zones):
        for shape in parts:
            if type(shape) is Box:
                boxes.append(shape.corners)
                owners[0].append(zone)
            elif isinstance(shape, Pixels):
                runs.append(shape.runs.array)
                owners[2].append(zone)
            else:
                outlines.append(shape.outline)
                owners[1].append(zone)
    corners = np.fromiter(chain.from_iterable(boxes), float, 8 * len(boxes)).reshape(-1, 2)
    ends = [*accumulate([4] * len(boxes) + [*map(len, outlines)]), *accumulate(map(len, runs[1:]))]
    shapes = (
        np.concatenate([corners, *outlines]),
        np.concatenate(runs),
        np.array(ends, np.int64),
        len(boxes) + len(outlines),
        np.array([width, height, width.bit_length()]),
    )
    count = sweep.crossings(*shapes, np.empty(0, np.int64))
    if count > MAX_CROSSINGS:
        raise GediError(f"its outlines cross the rows more than {MAX_CROSSINGS:,} times")
    sweep.crossings(*shapes, crossings := np.empty(count, np.int64))
    crossings.sort()
    marks = np.empty((count, 3), np.int64)  # only what is filled takes memory
    count = sweep.fold_rows(crossings, width.bit_length(), ground.ink, marks)
    return marks[:count], np.fromiter(chain(*owners), np.int64, len(ends))
