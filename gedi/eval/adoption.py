"""Makes the truth agree with the result at one spot."""

import numpy as np
import shapely

from gedi.editing import telling
from gedi.errors import EditError
from gedi.eval.findings import Spot
from gedi.eval.scored_page import ScoredPage, bounds_of
from gedi.model import edits, ordering
from gedi.model.draft import Draft
from gedi.model.geometry import area_of
from gedi.model.levels import LEVELS
from gedi.model.shapes import Box, Shape
from gedi.model.types import TypeSet
from gedi.model.zone import BASELINE, LEVEL, TEXT, TIES, Key


def adopt(
    draft: Draft, scored: ScoredPage, spot: Spot, types: TypeSet, as_type: str | None
) -> list[Key]:
    """The truth zones there take the results' shapes and types, and keep their texts, which someone
    has checked. With `as_type` the results' types mean nothing, and new zones get that one."""
    truth, result = scored.truth, scored.result
    if not spot.result:
        raise EditError("There is no result here to adopt. Delete removes the truth zone.")
    if any(key in truth.words for key in spot.truth):
        raise EditError("This line is made of words. Correct the words themselves.")
    ours, theirs = truth.in_order(draft.outermost(spot.truth)), result.in_order(spot.result)
    held = [child for key in ours for child in draft.children(key)]
    # Of each text that only repeats those of the zone's children; None for a text of its own.
    separators = [telling.separator_in(draft, k, draft.children(k)) for k in ours if draft[k].text]
    checked = any(map(truth.text, ours))
    if len(ours) > 1:
        _merge(draft, ours)
    if sum(bool(draft.page.children(key)) for key in ours) > 1:
        ordering.regroup(draft, [held], always=True)  # or the file's order would decide
    keys: list[Key] = []
    for key in theirs:
        parts, name = result.parts[key], result.mapped(result.zones[key].type)
        shape = parts[0] if len(parts) == 1 else bounds_of(parts)
        kind = types[name if as_type is None else draft[ours[0]].type if ours else as_type]
        values = {TEXT: "" if checked else result.text(key)}
        if len(parts) == 1:
            values[BASELINE] = result.zones[key].attributes.get(BASELINE, "")
        if ours and not keys:
            keys.append(ours[0])
            edits.reshape(draft, ours[0], shape)
            edits.retype(draft, keys, kind)
        else:
            parent = draft[ours[0]].parent if ours else _holder(scored, shape)
            keys.append(edits.create(draft, kind, shape, parent))
            if truth.tells_levels and truth.wanted.level in LEVELS:
                values[LEVEL] = truth.wanted.level
        edits.set_attributes(draft, keys[-1:], {n: value for n, value in values.items() if value})
    if ours and keys[1:] and ordering.make_explicit(draft, keys[0]):
        ordering.insert(draft, keys[0], keys[1:])
    if held and len(ours + theirs) > 2:
        _deal(draft, held, keys, separators[0] if separators and None not in separators else None)
    return keys


def _deal(draft: Draft, children: list[Key], parents: list[Key], separator: str | None) -> None:
    """Each goes whole to the parent that has most of it, or else to the nearest."""
    areas = np.array([area_of(draft[parent].shape) for parent in parents])
    shares: list[list[Key]] = [[] for _ in parents]
    for child in children:
        own = area_of(draft[child].shape)
        home = int(
            (shapely.area(shapely.intersection(own, areas)) - shapely.distance(own, areas)).argmax()
        )
        edits.nest(draft, child, parents[home])
        shares[home].append(child)
    ordering.regroup(draft, shares)
    if separator is not None:
        for parent, share in zip(parents, shares, strict=True):
            text = telling.told_by(draft, share, separator)
            draft[parent] = draft[parent].with_attributes({TEXT: text or None})


def _merge(draft: Draft, keys: list[Key]) -> None:
    """Into the first, which gains the texts, the children and the attributes that it lacks."""
    first, *others = keys
    text = " ".join(filter(None, (draft[key].text for key in keys)))
    offered = {n: value for key in others[::-1] for n, value in draft[key].attributes.items()}
    own = {*TIES, BASELINE, *draft[first].attributes}
    gained = {name: value for name, value in offered.items() if name not in own}
    draft[first] = draft[first].with_attributes(gained | ({TEXT: text} if text else {}))
    for child in [child for key in others for child in draft.children(key)]:
        edits.nest(draft, child, first)
    edits.discard(draft, set(others))


def _holder(scored: ScoredPage, shape: Shape) -> Key | None:
    """The smallest zone of the level above that the shape lies in."""
    truth, (x, y, width, height) = scored.truth, shape.bounds
    if truth.wanted.level not in LEVELS[1:] or not any(z.parent is not None for z in truth.zones):
        return None
    above, middle = LEVELS.index(truth.wanted.level) - 1, Box(x + width / 2, y + height / 2, 0, 0)
    around = (
        k
        for k, z in enumerate(truth.zones)
        if truth.levels[k] == above and z.shape.bounds.holds(middle)
    )
    return min(around, key=lambda key: truth.zones[key].shape.area, default=None)
