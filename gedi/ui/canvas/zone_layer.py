"""Draws the zones at rest, and the selection."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor, QPainter

from gedi.model.notation import baseline_of
from gedi.model.page import Keys
from gedi.model.runs import Mask
from gedi.model.shapes import Box, Pixels, Points
from gedi.model.types import distinct_colour
from gedi.model.zone import BASELINE, COMMENT, CUTS, Key
from gedi.ui.canvas.cuts_layer import cut_segments
from gedi.ui.canvas.drawing import (
    Segments,
    draw_outline,
    draw_segments,
    fill_boxes,
    fill_outlines,
    segments_along,
    tint_all,
    zone_segments,
)
from gedi.ui.canvas.label_layer import LabelLayer
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session
from gedi.ui.theme import ACCENT, CAUTION, DANGER, faded

_FEW = 60  # zones on a page, up to which outlines are bolder
_MANY = 1500  # from which they are hairlines
_FEW_SELECTED = 100  # up to which each has a bold outline
_HIGHLIGHTER = QColor(255, 200, 0, 70)


@lru_cache(maxsize=20_000)
def region_colour(key: Key) -> QColor:
    return QColor(distinct_colour(key))


class Look(NamedTuple):
    """How resting outlines are drawn. It holds for the whole page."""

    width: float
    alpha: int


def look_for(session: Session, view: Viewport) -> Look:
    page, thickness = session.page, session.options["thickness"]
    if len(page) <= _FEW:
        return Look(thickness + 0.4, 255)
    # Around words that are small on screen, a full outline would outweigh the letters.
    edges = page.rows["edges"]
    small = 2 * np.count_nonzero(edges[:, 3] - edges[:, 1] < 14 / view.zoom) > len(page)
    hairline = thickness == 1 and len(page) >= _MANY
    return Look(
        0 if hairline else thickness, 110 if small and not session.options["colour_by"] else 210
    )


class ZoneLayer:
    """What the canvas shows of the zones. The compare view has another."""

    def __init__(self, session: Session) -> None:
        self._session, self._labels = session, LabelLayer(session)

    def draw(self, painter: QPainter, view: Viewport, part: Box, look: Look) -> None:
        """Into the backdrop."""
        draw_zones(
            painter, view, self._session, part, look, self._session.types.shown(self._session.page)
        )

    def draw_over(self, painter: QPainter, view: Viewport, labels: bool) -> None:
        """On top of it, for each frame."""
        if labels:
            self._labels.draw(painter, view)


def draw_zones(
    painter: QPainter, view: Viewport, session: Session, part: Box, look: Look, shown: Mask
) -> None:
    page = session.page
    keys = page.touching(part.grown(3 / view.scale))
    keys = keys[shown[keys]]
    selected = np.zeros(page.unused_key, bool)
    selected[list(session.selection)] = True
    inked = page.rows["ink"][keys]
    resting = ~selected[keys]
    _tints(painter, view, session, keys[resting & inked], part, 45)
    _tints(painter, view, session, keys[~resting & inked], part, 110)
    if opacity := session.options["fill"]:
        _fills(painter, view, session, keys[~inked], round(2.55 * opacity))
    _outlines(painter, view, session, keys[resting & inked], min(look.width, 1), alpha=90)
    _outlines(painter, view, session, keys[resting & ~inked], *look)
    _marks(painter, view, session, keys[page.rows["marked"][keys]], look)
    chosen = keys[selected[keys]]
    bold = session.options["thickness"] + 1
    if len(session.selection) > 1:  # among many, a bolder outline alone does not stand out
        fill_boxes(painter, view, page.rows["edges"][chosen], _HIGHLIGHTER)
        _outlines(painter, view, session, chosen, bold * (len(session.selection) <= _FEW_SELECTED))
    else:
        for key in chosen.tolist():
            colour = QColor(session.colouring.colour_of(page, key))
            fill = 0 if page.rows["ink"][key] else 30
            draw_outline(painter, view, page[key].shape.outline, colour, bold, fill)


def _tints(
    painter: QPainter, view: Viewport, session: Session, keys: Keys, part: Box, glow: int
) -> None:
    page, by_value = session.page, session.options["colour_by"]
    shapes = (page[key].shape for key in keys.tolist())
    colours = [
        QColor(session.colouring.colour_of(page, key)) if by_value else region_colour(key)
        for key in keys.tolist()
    ]
    regions = [shape.runs for shape in shapes if isinstance(shape, Pixels)]
    tint_all(painter, view, regions, colours, part, glow)


def _marks(painter: QPainter, view: Viewport, session: Session, keys: Keys, look: Look) -> None:
    """Baselines, cuts, and a dot on the corner of each zone with a comment."""
    zones = [session.page[key] for key in keys.tolist()]
    baselines = [
        _baseline_segments(z.attributes[BASELINE]) for z in zones if BASELINE in z.attributes
    ]
    cuts = [cut_segments(z) for z in zones if CUTS in z.attributes]
    for lines, colour in ((baselines, DANGER), (cuts, ACCENT)):
        if lines:
            draw_segments(
                painter,
                view,
                np.concatenate(lines),
                faded(colour, look.alpha * 4 // 5),
                min(look.width, 1),
            )
    if corners := [_corner(zone.shape.outline) for zone in zones if zone.attributes.get(COMMENT)]:
        draw_segments(painter, view, np.array(corners), CAUTION, 10)


def _corner(outline: Points) -> list[float]:
    x, y = outline[(outline[:, 0] - outline[:, 1]).argmax()].tolist()
    return [x, y, x + 1e-3, y]


@lru_cache(maxsize=20_000)
def _baseline_segments(text: str) -> Segments:
    points = baseline_of({BASELINE: text})
    return np.empty((0, 4)) if points is None else segments_along(points)


def _by_colour(session: Session, keys: Keys, alpha: int) -> Iterator[tuple[Keys, QColor]]:
    numbers, colours, _ = session.colouring.scheme(session.page)
    numbers = numbers[keys]
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        yield keys[numbers == number], faded(colours[number], alpha)


def _fills(painter: QPainter, view: Viewport, session: Session, keys: Keys, alpha: int) -> None:
    page = session.page
    for alike, colour in _by_colour(session, keys, alpha):
        boxed = page.rows["box"][alike]
        fill_boxes(painter, view, page.rows["edges"][alike[boxed]], colour)
        fill_outlines(
            painter, view, [page[key].shape.outline for key in alike[~boxed].tolist()], colour
        )


def _outlines(
    painter: QPainter, view: Viewport, session: Session, keys: Keys, width: float, alpha: int = 255
) -> None:
    for alike, colour in _by_colour(session, keys, alpha):
        upright, others = zone_segments(session.page, alike, view.zoom)
        draw_segments(painter, view, upright, colour, width, smooth=False)
        draw_segments(painter, view, others, colour, width if len(others) < 2000 else 0)
