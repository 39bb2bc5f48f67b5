"""Merges zones into one, which has their children, their text and their place in the order."""

from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

import numpy as np
import shapely

from gedi.editing import telling
from gedi.editing.positions import by_position
from gedi.editing.reshaping import box_along, is_group, tidy
from gedi.editing.transcripts import reads_leftwards
from gedi.errors import EditError
from gedi.model import cuts, edits, ordering
from gedi.model.draft import Draft
from gedi.model.geometry import area_of, closed, parts_of
from gedi.model.levels import GLYPH, level_in
from gedi.model.notation import baseline_of, points_text
from gedi.model.runs import Runs
from gedi.model.shapes import Box, OrientedBox, Pixels, Shape, box_around
from gedi.model.text import direction
from gedi.model.zone import BASELINE, COMMENT, CUTS, LINE, NEXT, TEXT, TIES, Key, Zone

_UNSPACED = (("\u0e00", "\u0eff"), ("\u3000", "\u30ff"), ("\u3400", "\u9fff"), ("\uff00", "\uffef"))


def merge(draft: Draft, keys: Collection[Key]) -> Key:
    """It has the type and values of the first in reading order, and fills gaps from the rest."""
    page, keys = draft.page, draft.outermost(keys)
    if len(keys) < 2 or any(is_group(draft, key) for key in keys):
        raise EditError(
            "Merging needs two zones or more that are no groups, nor inside each other."
        )
    keys = in_reading_order(draft, keys)
    zones, children = [draft[key] for key in keys], [draft.children(key) for key in keys]
    kept = next((key for key in keys if page.order.label(key)), min(keys))
    gone = set(keys) - {kept}
    text = joined_text(zones, reads_leftwards(page, keys), level_in(draft, keys[0]) == GLYPH)
    merged = _merged(zones, _shape_around(draft, keys), text)
    parents = {zone.parent for zone in zones}
    separators = {
        p: telling.separator_in(draft, p, draft.children(p)) for p in parents if p is not None
    }
    ties = {name: draft[kept].attributes.get(name) for name in TIES}
    draft[kept] = merged.with_attributes(ties)._replace(parent=draft[kept].parent)
    for child in (child for own in children for child in own):
        edits.nest(draft, child, kept)
    if sum(map(bool, children)) > 1:
        ordering.regroup(draft, [[child for own in children for child in own]], always=True)
    _redirect(draft, gone, kept)
    edits.discard(draft, gone)
    _join_chains(draft, keys, kept)
    if len(parents) == 1:
        telling.replace_in_parent(draft, merged.parent, [zone.text for zone in zones], merged.text)
    else:
        for parent, separator in separators.items():
            if separator is not None:
                told = telling.told_by(draft, draft.children(parent), separator)
                edits.set_attributes(draft, [parent], {TEXT: told})
    return kept


def in_reading_order(draft: Draft, keys: Collection[Key]) -> list[Key]:
    """That of their chain, if they share one. Otherwise their places tell."""
    order = draft.page.order
    if len({order.rank(key)[0] for key in keys}) == 1 and order.label(min(keys)):
        return sorted(keys, key=order.rank)
    return by_position(draft, sorted(keys))


def joined_text(zones: Sequence[Zone], leftwards: bool, letters: bool = False) -> str:
    """With a space between zones side by side, and a line break between those that are not."""
    told = [zone for zone in zones if zone.text]
    pieces = [zone.text for zone in told[:1]]
    for before, zone in pairwise(told):
        meeting, beside = (before.text[-1], zone.text[0]), _side_by_side(before, zone)
        unspaced = all(any(a <= letter <= b for a, b in _UNSPACED) for letter in meeting)
        onward = (zone.shape.bounds.x < before.shape.bounds.x) == leftwards
        if meeting[0].isspace() or meeting[1].isspace() or (beside and (letters or unspaced)):
            pieces.append(zone.text)
        elif beside and onward and direction(zone.text) is (not leftwards):
            pieces = [_joined_backwards("".join(pieces), zone.text, not leftwards)]
        else:
            pieces += [" " if beside else "\n", zone.text]
    return "".join(pieces)


def _joined_backwards(first: str, second: str, way: bool) -> str:
    """A phrase against the line's direction begins in the second zone, and ends in the first."""
    ours, theirs = first.split(" "), second.split(" ")

    def is_in_phrase(word: str) -> bool:
        return direction(word) is way and "\n" not in word

    tail, head = (
        len(ours) - len([*takewhile(is_in_phrase, ours[::-1])]),
        len([*takewhile(is_in_phrase, theirs)]),
    )
    return " ".join([*ours[:tail], *theirs[:head], *ours[tail:], *theirs[head:]])


def hull_of(shapes: Sequence[Shape]) -> Shape:
    """One outline around all, bridging the gaps between them."""
    whole = bridged = shapely.union_all([area_of(shape) for shape in shapes])
    reach, limit = 2.0, box_around(shapes)
    while len(parts := parts_of(bridged)) != 1 and reach < limit.width + limit.height:
        bridged = whole | closed(whole, reach)
        reach *= 2
    if len(parts) == 1:
        return tidy(shapely.polygons(parts[0].exterior))
    return tidy(whole.convex_hull) if parts else limit


def _merged(zones: Sequence[Zone], shape: Shape, text: str) -> Zone:
    values = dict[str, str | None](zones[0].attributes)
    for zone in zones[1:]:
        values |= {name: value for name, value in zone.attributes.items() if not values.get(name)}
    in_a_row = all(_side_by_side(*pair) and "\n" not in pair[1].text for pair in pairwise(zones))
    if TEXT in values:
        values[TEXT] = text
    if COMMENT in values:
        comments = filter(None, (zone.attributes.get(COMMENT) for zone in zones))
        values[COMMENT] = "\n".join(dict.fromkeys(comments))
    lines = [line for zone in zones if (line := baseline_of(zone.attributes)) is not None]
    if len(lines) > 1:
        points, leftwards = np.concatenate(lines), lines[0][0, 0] > lines[0][-1, 0]
        points = points[np.argsort(points[:, 0] * (-1) ** int(leftwards), kind="stable")]
        values[BASELINE] = points_text(points) if in_a_row else None
    merged = zones[0]._replace(shape=shape).with_attributes(values | {CUTS: None})
    return cuts.with_cuts(merged, _cuts_across(zones, merged)) if in_a_row else merged


def _cuts_across(zones: Sequence[Zone], merged: Zone) -> list[float]:
    """Their cuts and the places where they meet, if that aligns the whole text."""
    unit, ruler = cuts.unit_of(merged), cuts.ruler_of(merged)
    if not any(cuts.cuts_of(zone) for zone in zones) or ruler.down:
        return []
    spans = sorted((min(at := ruler.offsets(zone.shape.outline)), max(at)) for zone in zones)
    offsets = [float(round((before[1] + after[0]) / 2)) for before, after in pairwise(spans)]
    offsets += (cut for z in zones for cut in cuts.cuts_of(cuts.with_shape(z, merged.shape)))
    return offsets if len(offsets) == len(cuts.spans_of(merged.text, unit)) - 1 else []


def _side_by_side(one: Zone, other: Zone) -> bool:
    frame = cuts.Ruler.of(one.shape, cuts.LINES)
    across, down = (
        cuts.Ruler(frame.frame, way).offsets(other.shape.outline) for way in (False, True)
    )
    shared_width = min(across.max(), frame.frame.width) - max(across.min(), 0)
    shared_height = min(down.max(), frame.length) - max(down.min(), 0)
    lower = min(frame.length, np.ptp(down))
    return bool(
        shared_height > max(0, min(shared_width, lower / 2)) and "\n" not in one.text.strip()
    )


def _shape_around(draft: Draft, keys: Sequence[Key]) -> Shape:
    """Of their own kind, unless a box would swallow a neighbour."""
    shapes = [draft[key].shape for key in keys]
    if regions := [shape.runs.array for shape in shapes if isinstance(shape, Pixels)]:
        if len(regions) == len(shapes):
            return Pixels(Runs(np.concatenate(regions)))
    elif all(isinstance(shape, Box | OrientedBox) for shape in shapes):
        corners = np.concatenate([shape.outline for shape in shapes])
        if turned := [shape for shape in shapes if isinstance(shape, OrientedBox)]:
            return box_along(corners, max(turned, key=lambda box: box.width).angle)
        box, page = Box.around(corners), draft.page
        inside = page.inside(box)
        neighbours = inside[page.rows["parent"][inside] == page.rows["parent"][keys[0]]]
        others = (page[key].shape.bounds for key in np.setdiff1d(neighbours, keys).tolist())
        if all(any(shape.bounds.holds(other) for shape in shapes) for other in others):
            return box
    return hull_of(shapes)


def _redirect(draft: Draft, gone: set[Key], kept: Key) -> None:
    """What named one of the zones that go now names the one that stays."""
    page = draft.page
    ids = {page[key].id for key in gone if page.with_id(page[key].id) == key}
    for group in page.ties.groups:
        if ids.intersection(members := draft[group].member_ids):
            name = draft.id_for_link(kept)
            draft[group] = draft[group].with_members(
                list(dict.fromkeys(name if m in ids else m for m in members))
            )
    for key in page.touching(draft[kept].shape.bounds).tolist():
        zone = draft[key]
        if key not in gone and zone.attributes.get(LINE) in ids and zone.type != draft[kept].type:
            draft[key] = zone.with_attributes({LINE: draft.id_for_link(kept)})


def _join_chains(draft: Draft, keys: Sequence[Key], kept: Key) -> None:
    """Where the end of one chain was merged with the start of another, the two become one."""
    order, merged = draft.page.order, set(keys)
    is_first = merged.issuperset(order.chain_of(kept)[: order.rank(kept)[1]]) or not order.label(
        kept
    )
    for chain in {found[0]: found for found in map(order.chain_of, keys)}.values():
        if (rest := [key for key in chain if key not in merged]) and kept not in chain:
            if chain[0] in merged and not draft[kept].next_id:
                link = draft.id_for_link(rest[0])
                draft[kept] = draft[kept].with_attributes({NEXT: link})
            elif chain[-1] in merged and is_first:
                link, is_first = draft.id_for_link(kept), False
                draft[rest[-1]] = draft[rest[-1]].with_attributes({NEXT: link})
