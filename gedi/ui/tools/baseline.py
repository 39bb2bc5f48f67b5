"""Draw a line's baseline, and move its points."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from gedi import editing
from gedi.model import edits, levels
from gedi.model.notation import baseline_of, points_text
from gedi.model.shapes import Points, edge_distances
from gedi.model.zone import BASELINE, Key
from gedi.ui.canvas.drawing import draw_segments, segments_along
from gedi.ui.theme import DANGER
from gedi.ui.tools.handles import draw_handles
from gedi.ui.tools.stroke import steadied
from gedi.ui.tools.tool import Pointer, Tool


class BaselineTool(Tool):
    hint = (
        "Drag under the letters, or click a line to have its baseline found. "
        "Drag a point or the line to bend it; the right button removes a point."
    )
    uses_ink = True

    def reset(self) -> None:
        self._stroke: list[tuple[float, float]] = []
        self._held: tuple[Key, Points, int] | None = None  # a baseline, and the point being moved

    @property
    def busy(self) -> bool:
        return bool(self._stroke or self._held)

    def hover(self, pointer: Pointer) -> None:
        self.cursor = (
            Qt.CursorShape.SizeAllCursor if self._grip(pointer) else Qt.CursorShape.CrossCursor
        )

    def click(self, pointer: Pointer) -> None:
        session, key = self.session, self._line_at(pointer)
        if pointer.secondary and (grip := self._grip(pointer)):
            rest = np.delete(grip[1], grip[2], axis=0)
            whole = len(rest) < 2 or len(rest) == len(self._baseline(grip[0]))
            self._set(grip[0], None if whole else rest)
        elif key is not None and not pointer.secondary:
            session.select([key], just_drawn=True)  # so a type's key spares it
            if not len(self._baseline(key)):
                shape = session.page[key].shape
                session.edit(
                    "Baseline",
                    lambda d: edits.set_baseline(
                        d, key, editing.likely_baseline(shape, session.ink(), self.view.state.turn)
                    ),
                )

    def begin(self, pointer: Pointer) -> None:
        if not pointer.secondary:
            self._held = self._grip(pointer)
            self._stroke = [] if self._held else [self.snapped(pointer)]

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            self._held[1][self._held[2]] = self.snapped(pointer)
        elif self._stroke:
            self._stroke.append(self.snapped(pointer))

    def end(self, pointer: Pointer) -> None:
        held, stroke = self._held, self._stroke
        self.reset()
        if held and held[0] in self.session.page:
            self._set(*held[:2])
        elif len(set(stroke)) > 1 and len(points := steadied(stroke, self.view.scale)) > 1:
            middle = Pointer(*stroke[len(stroke) // 2] if len(stroke) > 3 else points.mean(axis=0))
            if (
                key := self._line_at(middle._replace(y=middle.y - self.reach / 2), strictly=True)
            ) is not None:
                self._set(key, points)
            else:
                shape = editing.around_baseline(points, self.session.ink_if_any())
                self.create(shape, shrink=False, values={BASELINE: points_text(points)})

    def paint(self, painter: QPainter) -> None:
        points = np.empty((0, 2))
        if len(self._stroke) > 1:
            points = steadied(self._stroke, self.view.scale)
        elif grip := self._held:
            points = grip[1]
        elif self.pointer:
            grip = self._grip(self.pointer)
            if (key := grip[0] if grip else self._line_at(self.pointer)) is not None:
                self.highlight(painter, key)
                points = self._baseline(key)
        draw_segments(painter, self.view, segments_along(points), DANGER, 2)
        draw_handles(painter, self.view, points[:200], QColor(DANGER))

    def _baseline(self, key: Key) -> Points:
        points = baseline_of(self.session.page[key].attributes)
        return np.empty((0, 2)) if points is None else points

    def _line_at(self, pointer: Pointer, strictly: bool = False) -> Key | None:
        """`strictly`: not a zone that is clearly a block of several lines."""
        page, under = self.session.page, self.zones_under(pointer)
        lines = [key for key in under if levels.level_in(page, key) == levels.LINE]
        flat = [
            k
            for k in under
            if (box := page[k].shape.bounds).width > 3 * box.height and not page.children(k)
        ]
        return next(iter(lines or flat or ([] if strictly else under)), None)

    def _grip(self, pointer: Pointer) -> tuple[Key, Points, int] | None:
        """Between two points, it has a new one."""
        page = self.session.page
        near = page.touching(self.spot(pointer).grown(3 * self.reach))
        for key in near[(page.rows["marked"] & self.session.types.shown(page))[near]].tolist():
            if len(points := self._baseline(key)):
                to_point, to_edge = (
                    np.hypot(*(points - pointer.at).T),
                    edge_distances(points, pointer.at)[:-1],
                )
                if to_point.min() <= 1.3 * self.reach:
                    return key, points, int(to_point.argmin())
                if to_edge.min() <= 0.7 * self.reach:
                    return (
                        key,
                        np.insert(points, at := int(to_edge.argmin()) + 1, pointer.at, axis=0),
                        at,
                    )
        return None

    def _set(self, key: Key, points: Points | None) -> None:
        self.session.edit("Baseline", lambda draft: edits.set_baseline(draft, key, points))
