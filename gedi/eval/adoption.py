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
    merged = ours[len(theirs) :]
    if len(ours) != len(theirs) and len(draft.page.with_descendants(merged or ours)) > len(
        merged or ours
    ):
        raise EditError("Zones that hold others cannot be split or merged here.")
    text = " ".join(filter(None, map(truth.text, ours)))
    keys = []
    for at, key in enumerate(theirs):
        parts, name = result.parts[key], result.mapped(result.zones[key].type)
        shape = parts[0] if len(parts) == 1 else bounds_of(parts)
        values: dict[str, str | None] = {}
        if at < len(ours):
            keys.append(ours[at])
            edits.reshape(draft, ours[at], shape)
            edits.retype(draft, [ours[at]], types[draft[ours[at]].type if as_type else name])
            for other in merged:
                values |= {
                    n: v
                    for n, v in draft[other].attributes.items()
                    if n not in (*TIES, BASELINE, *draft[ours[at]].attributes)
                }
            if merged and text:
                draft[ours[at]] = draft[ours[at]].with_attributes({TEXT: text})
                values.pop(TEXT, None)
        else:
            kind = types[name if as_type is None else draft[ours[0]].type if ours else as_type]
            parent = draft[ours[0]].parent if ours else _holder(scored, shape)
            keys.append(edits.create(draft, kind, shape, parent))
            if truth.tells_levels and truth.wanted.level in LEVELS:
                values[LEVEL] = truth.wanted.level
        if not text and result.text(key):
            values[TEXT] = result.text(key)
        if len(parts) == 1 and (baseline := result.zones[key].attributes.get(BASELINE)):
            values[BASELINE] = baseline
        edits.set_attributes(draft, keys[-1:], values)
    edits.delete(draft, merged)
    if ours and keys[1:] and draft.page.order.label(keys[0]):
        ordering.place(draft, keys[1:], keys[0], after=True)
    return keys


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
