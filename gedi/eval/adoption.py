"""Makes the truth agree with the result at one spot."""

from gedi.errors import EditError
from gedi.eval.findings import Spot
from gedi.eval.scored_page import ScoredPage, bounds_of
from gedi.model import edits, ordering
from gedi.model.draft import Draft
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
    ours, theirs = truth.in_order(spot.truth), result.in_order(spot.result)
    recut = ours[len(theirs) :] or (ours if len(theirs) > len(ours) else [])
    if len(draft.page.with_descendants(recut)) > len(recut):
        raise EditError("Zones that hold others cannot be split or merged here.")
    checked = " ".join(filter(None, map(truth.text, ours)))
    if len(ours) > 1:
        _merge(draft, ours, checked)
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
    if ours and keys[1:] and draft.page.order.label(keys[0]):
        ordering.place(draft, keys[1:], keys[0], after=True)
    return keys


def _merge(draft: Draft, keys: list[Key], text: str) -> None:
    """Into the first, which gains the attributes that only the others have."""
    first, *others = keys
    offered = {n: value for key in others[::-1] for n, value in draft[key].attributes.items()}
    own = {*TIES, BASELINE, *draft[first].attributes}
    gained = {name: value for name, value in offered.items() if name not in own}
    draft[first] = draft[first].with_attributes(gained | ({TEXT: text} if text else {}))
    edits.delete(draft, others)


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
