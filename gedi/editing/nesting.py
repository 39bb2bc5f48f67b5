"""Puts zones inside others, in groups and in lines."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from gedi.editing.merging import hull_of, in_reading_order, joined_text
from gedi.editing.overlaps import shared_area
from gedi.editing.reshaping import is_group
from gedi.editing.transcripts import reads_leftwards
from gedi.errors import EditError
from gedi.imaging.marks import ink_in
from gedi.model import edits, levels, ordering
from gedi.model.draft import Draft
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Box, Pixels, solid
from gedi.model.types import ZoneType
from gedi.model.zone import LINE, MEMBERS, TEXT, Key

_INSIDE = 0.7  # of a zone's area


def holder_of(draft: Draft, key: Key) -> Key | None:
    """The smallest zone that has most of this one inside it, and is not of its own level."""
    shape, level = draft[key].shape, levels.level_in(draft, key)
    around = draft.page.touching(shape.bounds).tolist()
    for other in sorted(around, key=lambda other: solid(draft[other].shape).area):
        outer, theirs = solid(draft[other].shape), levels.level_in(draft, other)
        fitting = outer.area > solid(shape).area and not (level and theirs >= level)
        if fitting and key not in draft.lineage(other) and not is_group(draft, other):
            whole = type(outer) is Box and outer.holds(shape.bounds)
            if whole or shared_area(outer, shape) > _INSIDE * shape.area:
                return int(other)
    return None


def nest_by_position(draft: Draft, keys: Iterable[Key]) -> Iterator[None]:
    for key in keys:
        if (holder := holder_of(draft, key)) is not None:
            edits.nest(draft, key, holder)
        yield


def unnest(draft: Draft, keys: Collection[Key]) -> None:
    """Each goes up one level, unless its parent goes up with it."""
    for key in keys:
        if (parent := draft.page[key].parent) is not None and (
            parent not in keys or draft.page[parent].parent is None
        ):
            edits.nest(draft, key, draft[parent].parent)


def wrap(draft: Draft, keys: Collection[Key], kind: ZoneType) -> Key:
    """Put zones into a new one around them, which takes their place in the order."""
    keys, parent = _siblings(draft, keys)
    shapes = [draft[key].shape for key in keys]
    upright = all(isinstance(shape, Box) for shape in shapes)
    shape = Box.around([shape.outline for shape in shapes]) if upright else hull_of(shapes)
    ordering.make_explicit(draft, keys[0])
    holder = edits.create(draft, kind, shape, parent)
    ordering.stand_in(draft, holder, keys)
    for key in keys:
        edits.nest(draft, key, holder)
    return holder


def group(draft: Draft, keys: Collection[Key], kind: ZoneType) -> Key:
    keys, parent = _siblings(draft, keys)
    if len(keys) < 2:
        raise EditError("A group needs two zones or more.")
    ids = ";".join(map(draft.id_for_link, in_reading_order(draft, keys)))
    key = edits.create(draft, kind, edits.group_box(draft[key].shape for key in keys), parent)
    draft[key] = draft[key].with_attributes({MEMBERS[0]: ids})
    return key


def lines_from_words(draft: Draft, keys: Iterable[Key], kind: ZoneType, ink: Mask) -> Iterator[Key]:
    """For each `lineID`, a pixel region of its words' ink that holds them. Yields the lines."""
    page, words, lines = draft.page, defaultdict(list), {}
    for key in keys:
        name = page[key].attributes.get(LINE, "").strip()
        if name and _is_line(draft, key, kind):
            lines[name] = key
        elif name:
            words[name].append(key)
    if not words:
        raise EditError(f"No word here has a {LINE}.")
    for name, own in words.items():
        own = in_reading_order(draft, own)
        runs = Runs(np.concatenate([ink_in(page[key].shape, ink).array for key in own]))
        shape = Pixels(runs) if runs else page.bounds_of(own)
        named = (lines.get(name), page.with_id(name), page[own[0]].parent)
        line = next(
            (
                k
                for k in named
                if k is not None and (k in lines.values() or _is_line(draft, k, kind))
            ),
            None,
        )
        if line is None:
            line = edits.create(draft, kind, shape, page[own[0]].parent)
            draft[line] = draft[line].with_attributes({LINE: name})
        edits.reshape(draft, line, shape)
        if not draft[line].text and (
            text := joined_text([page[key] for key in own], reads_leftwards(page, own))
        ):
            draft[line] = draft[line].with_attributes({TEXT: text.replace("\n", " ")})
        for key in own:
            edits.nest(draft, key, line)
        if not any(page.order.label(key) for key in own):
            ordering.insert(draft, own[0], own[1:])
        yield line


def _is_line(draft: Draft, key: Key, kind: ZoneType) -> bool:
    return draft[key].type == kind.name or levels.level_in(draft, key) == levels.LINE


def _siblings(draft: Draft, keys: Collection[Key]) -> tuple[list[Key], Key | None]:
    """The outermost, and the parent that they share."""
    outer = draft.outermost(keys)
    if len(parents := {draft[key].parent for key in outer}) != 1:
        raise EditError("That needs zones that lie in the same zone, or in none.")
    return outer, parents.pop()
