"""Draws what a change would do over the page as it is."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gedi.model.change import Change
from gedi.model.page import touching
from gedi.model.shapes import Pixels, Shape, extent
from gedi.model.zone import Zone, difference
from gedi.ui import theme
from gedi.ui.canvas.drawing import (
    Segments,
    draw_outline,
    draw_segments,
    draw_tag,
    segments_of,
    tint,
)
from gedi.ui.canvas.label_layer import tag_places
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session

GOING, COMING, CHANGING = theme.DANGER.name(), "#1a9e4b", "#b7791f"
_FEW = 80  # marks in view, up to which each is bold and has its tag

_Mark = tuple[Shape, str, str]  # with its colour and its tag


class PreviewLayer:
    def __init__(self, session: Session, change: Change) -> None:
        self._session, self._change = session, change
        self._on_page = lru_cache(maxsize=1)(self._marks_on)

    def draw(self, painter: QPainter, view: Viewport) -> None:
        marks, edges, lines = self._on_page(self._session.page.index)
        seen = touching(edges, view.visible).tolist()
        if len(seen) > _FEW:
            for colour, segments in lines.items():
                draw_segments(
                    painter,
                    view,
                    segments,
                    QColor(colour),
                    0 if len(seen) > 1500 else 2,
                    smooth=False,
                )
            return
        for shape, colour, _ in map(marks.__getitem__, seen):
            if isinstance(shape, Pixels):
                tint(painter, view, shape.runs, QColor(colour), view.visible)
            draw_outline(painter, view, shape.outline, QColor(colour), 2, fill=40)
        taken: list[QRectF] = []
        for shape, colour, text in map(marks.__getitem__, seen):
            # Below first, since the zone's own tag is above.
            places = map(QRectF, reversed(tag_places(painter.fontMetrics(), view, shape, text)))
            free = (place for place in places if not any(map(place.intersects, taken)))
            if text and (place := next(free, None)):
                draw_tag(painter, place, text, QColor(colour))
                taken.append(place)

    def _marks_on(self, page: int) -> tuple[list[_Mark], Segments, dict[str, Segments]]:
        entries = (entry for entry in self._change.zones if entry.page == page)
        marks = [mark for entry in entries for mark in _marks(entry.before, entry.after)]
        boxes = (extent(shape) for shape, _, _ in marks)
        edges = np.array([(box.x, box.y, box.right, box.bottom) for box in boxes]).reshape(-1, 4)
        outlines = defaultdict(list)
        for shape, colour, _ in marks:
            outlines[colour].append(shape.outline)
        return marks, edges, {colour: segments_of(listed) for colour, listed in outlines.items()}


def _marks(before: Zone | None, after: Zone | None) -> list[_Mark]:
    if not (before and after):
        zone = before or after
        assert zone
        return [
            (zone.shape, GOING, f"− {zone.type}")
            if before
            else (zone.shape, COMING, f"+ {zone.type}")
        ]
    words = [f"→ {after.type}"] * (before.type != after.type)
    words += ["parent"] * (before.parent != after.parent)
    words += difference(before.attributes, after.attributes)
    if before.shape == after.shape:
        return [(after.shape, CHANGING, ", ".join(words[:3]))]
    return [(before.shape, GOING, ""), (after.shape, COMING, ", ".join(words[:3]))]
