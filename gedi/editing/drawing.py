"""New zones that need no drawing: from a click on the ink, or from another page."""

from collections.abc import Mapping

import numpy as np

from gedi.errors import EditError, hint_among
from gedi.imaging import picking
from gedi.imaging.crop import slant
from gedi.imaging.marks import envelope
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.runs import Mask
from gedi.model.shapes import Box, OrientedBox, Pixels, Points, Polygon, Shape, in_range
from gedi.model.zone import COMMENT, CUTS, TEXT, Key, Zone

PICKERS = {"mark": picking.mark_at, "word": picking.word_at, "line": picking.line_at}
_SLANTED = 1.9  # a line's box, over its outline, from which the box would take in its neighbours
_OF_ONE_PAGE = dict.fromkeys((TEXT, CUTS, COMMENT))


def shape_at(
    ink: Mask, x: float, y: float, what: str, reach: float = 5, turn: int = 0
) -> Shape | None:
    if what not in PICKERS:
        raise EditError(f"A “{what}” cannot be picked.{hint_among(what, PICKERS)}")
    if not in_range(Box(x, y, 0, 0)):
        raise EditError("A point is two numbers, on or near the page.")
    if turn % 180:  # the lines run down the image
        shape = shape_at(ink.T, y, x, what, reach)
        if isinstance(shape, Box):
            return Box(shape.y, shape.x, shape.height, shape.width)
        return shape and Polygon(shape.outline[:, ::-1])
    if not (runs := PICKERS[what](ink, x, y, reach)):
        return None
    box = Pixels(runs).bounds
    if what == "line" and box.area > _SLANTED * (outline := envelope(runs)).area:
        return outline
    return box


def copy_layout(draft: Draft, other: Page) -> list[Key]:
    """Add another page's zones, without their text and comments, but for those already here."""
    page = draft.page

    def is_new(zone: Zone) -> bool:
        near = page.touching(zone.shape.bounds).tolist() if page else ()
        return not any(page[key][:2] == zone[:2] for key in near)

    zones: Mapping[Key, Zone] = edits.copy(other, other)
    new = {key: zone.with_attributes(_OF_ONE_PAGE) for key, zone in zones.items() if is_new(zone)}
    return edits.paste(draft, new)


def around_baseline(baseline: Points, ink: Mask | None) -> Shape:
    """A band as high as the letters there, for a line that has no zone yet."""
    x, y = baseline.mean(axis=0).tolist()
    height = (ink is not None and picking.letter_height(ink, x, y)) or 20
    up = OrientedBox(0, 0, 0, 0, slant(Box(0, 0, 0, 0), baseline)).axes[1] * -height
    return Polygon(np.concatenate([baseline + 1.7 * up, baseline[::-1] - 0.6 * up]).round())
