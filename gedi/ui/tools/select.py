"""Pick, move and reshape zones."""

from typing import Protocol

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from gedi.model import edits
from gedi.model.shapes import Box, Pixels, Polygon, Shape
from gedi.model.zone import Key
from gedi.ui import commands
from gedi.ui.canvas.drawing import draw_outline, draw_segments, tint, zone_segments
from gedi.ui.canvas.zone_layer import region_colour
from gedi.ui.theme import ACCENT
from gedi.ui.tools.handles import Grip, draw_grips, grip_at
from gedi.ui.tools.tool import Pointer, Tool

_MOST_SIDES = 15_000  # about so many are shown of what is being moved


class Drag(Protocol):
    def paint(self, painter: QPainter, pointer: Pointer) -> None: ...
    def commit(self, pointer: Pointer) -> None: ...


class SelectTool(Tool):
    hint = (
        "Click to select, and again for the zone beneath. Drag to move or resize. "
        "Shift+click adds; Shift+drag selects an area."
    )
    uses_selection = True

    def reset(self) -> None:
        self._drag: Drag | None = None
        self._hovered: Key | None = None
        self.cursor = Qt.CursorShape.ArrowCursor

    @property
    def busy(self) -> bool:
        return self._drag is not None

    def hover(self, pointer: Pointer) -> None:
        grip = self._grip(pointer)
        self._hovered = None if grip else next(iter(self.zones_under(pointer)), None)
        self.cursor = grip.cursor if grip else Qt.CursorShape.ArrowCursor

    def click(self, pointer: Pointer) -> None:
        session, under = self.session, self.zones_under(pointer)
        if pointer.secondary and self._remove_vertex(pointer):
            return
        if pointer.shift or pointer.control:
            session.select(session.selection.symmetric_difference(under[:1]))
        elif (key := session.only_selected) in under and not session.just_drawn:
            session.select([under[(under.index(key) + 1) % len(under)]])
        elif under or not self._grip(pointer):
            session.select(under[:1])

    def double_click(self, pointer: Pointer) -> None:
        grip, key = self._grip(pointer), self.session.only_selected
        if grip and key is not None and isinstance(self.session.page[key].shape, Polygon):
            if not self._remove_vertex(pointer):
                _Reshape(self, key, grip).commit(pointer)
        else:
            self.click(pointer)

    def begin(self, pointer: Pointer) -> None:
        session, under, grip = self.session, self.zones_under(pointer), self._grip(pointer)
        if grip and session.only_selected is not None and not pointer.secondary:
            self._drag = _Reshape(self, session.only_selected, grip)
        elif under and session.reshapable and not (pointer.shift or pointer.secondary):
            session.select(under[:1] if session.selection.isdisjoint(under) else session.selection)
            self._drag = _Move(self, pointer)
        else:
            self._drag = _Band(self, pointer)

    def end(self, pointer: Pointer) -> None:
        drag, self._drag = self._drag, None
        if drag:
            drag.commit(pointer)

    def paint(self, painter: QPainter) -> None:
        session = self.session
        if self._drag and self.pointer:
            self._drag.paint(painter, self.pointer)
            return
        if self.pointer and self._hovered is not None and self._hovered not in session.selection:
            self.highlight(painter, self._hovered)
        if (key := self._reshapable()) is not None:
            zone = session.page[key]
            colour = QColor(session.types[zone.type].colour)
            draw_grips(painter, self.view, zone.shape, colour, self.pointer)

    def _reshapable(self) -> Key | None:
        """A group's box follows its members, so it has no handles."""
        key, page = self.session.only_selected, self.session.page
        if (
            key is None
            or not self.session.reshapable
            or (key in page.ties.groups and page.members(key))
        ):
            return None
        return key

    def _grip(self, pointer: Pointer) -> Grip | None:
        key = self._reshapable()
        return None if key is None else grip_at(self.session.page[key].shape, pointer, self.view)

    def _remove_vertex(self, pointer: Pointer) -> bool:
        grip, key = self._grip(pointer), self.session.only_selected
        if key is None or grip is None or grip.vertex is None:
            return False
        points = np.delete(self.session.page[key].shape.outline, grip.vertex, axis=0)
        if len(points) < 3:
            self.session.said.emit("A polygon needs three vertices.")
        else:
            self.session.edit("Remove vertex", lambda d: edits.reshape(d, key, Polygon(points)))
        return True


class _Band:
    def __init__(self, tool: Tool, start: Pointer) -> None:
        self._tool, self._start = tool, start

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        band = Box.around([self._start.at, pointer.at])
        draw_outline(painter, self._tool.view, band.outline, ACCENT, 1, fill=25)

    def commit(self, pointer: Pointer) -> None:
        session = self._tool.session
        keys = session.page.inside(Box.around([self._start.at, pointer.at]))
        kept = session.selection if self._start.shift or self._start.control else ()
        session.select([*kept, *keys[session.types.shown(session.page)[keys]].tolist()])


class _Move:
    def __init__(self, tool: Tool, start: Pointer) -> None:
        self._tool, self._start = tool, start
        page = tool.session.page
        keys = np.fromiter(edits.carried(page, tool.session.selection), np.intp)
        self._selection = tool.session.selection
        self._bounds = page.bounds_of(tool.session.selection)
        segments = np.concatenate(zone_segments(page, keys, tool.view.zoom))
        self._segments = segments[:: len(segments) // _MOST_SIDES | 1]  # odd, so sides take turns
        self._regions = {key: page[key].shape for key in keys[page.rows["ink"][keys]][:8].tolist()}

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        view, (dx, dy) = self._tool.view, self._offset(pointer)
        shift = view.to_widget(dx, dy) - view.to_widget(0, 0)
        painter.translate(shift)
        for key, shape in self._regions.items():
            assert isinstance(shape, Pixels)
            tint(painter, view, shape.runs, region_colour(key), view.visible.moved(-dx, -dy), 200)
        few = len(self._segments) < 400
        draw_segments(painter, view, self._segments, ACCENT, 1.5 * few, smooth=few)
        painter.translate(-shift)

    def commit(self, pointer: Pointer) -> None:
        if self._tool.session.selection == self._selection:  # a hotkey may have changed it
            commands.move(self._tool.session, *self._offset(pointer))

    def _offset(self, pointer: Pointer) -> tuple[int, int]:
        dx, dy = round(pointer.x - self._start.x), round(pointer.y - self._start.y)
        return commands.kept_on_page(self._tool.session, self._bounds, dx, dy)


class _Reshape:
    def __init__(self, tool: Tool, key: Key, grip: Grip) -> None:
        self._tool, self._key, self._grip = tool, key, grip
        self._page, self._zone = tool.session.page, tool.session.page[key]

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        draw_outline(painter, self._tool.view, self._shape(pointer).outline, ACCENT, 1.5)

    def commit(self, pointer: Pointer) -> None:
        key, shape, zone = self._key, self._shape(pointer), self._page.get(self._key)
        if zone and zone.shape == self._zone.shape:  # a hotkey may have changed it in mid-drag
            self._tool.session.edit(self._grip.label, lambda d: edits.reshape(d, key, shape))

    def _shape(self, pointer: Pointer) -> Shape:
        return self._grip.dragged(pointer, self._tool.snapped(pointer))
