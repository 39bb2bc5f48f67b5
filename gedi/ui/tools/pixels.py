"""Paint pixel regions. The brush and the components take only ink."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gedi.imaging.strokes import Flood, Point, dots_beside, nearer_to_stroke, swept
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.runs import Mask, Runs
from gedi.model.shapes import Pixels
from gedi.model.zone import Key
from gedi.ui.canvas.drawing import tint
from gedi.ui.canvas.zone_layer import region_colour
from gedi.ui.theme import faded
from gedi.ui.tools.tool import REACH, Pointer, Tool


class PixelTool(Tool):
    """A stroke adds to the selected region, or starts one. Regions of one type share no pixel."""

    label = "Paint"
    size = 0  # of the brush, on the screen
    slop = 2
    uses_selection = True
    always_erases = False
    uses_ink = True

    def reset(self) -> None:
        self.stroke: list[Point] = []
        self.taken = Runs()
        self.erasing = False
        self._ink: Mask | None = None

    @property
    def busy(self) -> bool:
        return bool(self.stroke)

    @property
    def radius(self) -> float:
        return self.size / 2 / self.view.scale

    def take(self, start: Point, end: Point, ink: Mask) -> Runs:
        """The pixels for one step of the stroke."""
        return swept(start, end, self.radius, None if self.erasing else ink)

    def won_from(self, rival: Runs) -> Runs:
        """The pixels that the stroke takes out of another region."""
        return self.taken & rival

    def click(self, pointer: Pointer) -> None:
        self.begin(pointer)
        self.end(pointer)

    def begin(self, pointer: Pointer) -> None:
        self.reset()
        self._ink = self.session.ink_if_any()
        if self._ink is None:
            self.session.refused.emit("Pixel regions need the page's image.")
        else:
            self.erasing = self.always_erases or pointer.secondary
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._ink is not None:
            self.stroke.append(pointer.at)
            self.taken |= self.take(self.stroke[-2:][0], pointer.at, self._ink)

    def end(self, pointer: Pointer) -> None:
        session, target = self.session, self._target()
        if self.taken and self.erasing:
            session.edit("Erase", self._erase)
        elif self.taken:
            key = session.page.unused_key
            session.edit(self.label, lambda draft: self._add(draft, target, share=pointer.shift))
            if key in session.page:
                self.show_drawn(key)
        elif self.stroke:
            session.said.emit("There is no ink there.")
        self.reset()

    def confirm(self) -> bool:
        self.session.select(())
        return True

    def paint(self, painter: QPainter) -> None:
        if self.taken:
            key = self._target()
            colour = region_colour(self.session.page.unused_key if key is None else key)
            if self.erasing:
                tint(painter, self.view, self.taken, QColor("#b0b0b0"), self.view.visible, 90)
            else:
                tint(painter, self.view, self.taken, colour, self.view.visible, 110)
        if self.pointer:
            radius, centre = self.radius * self.view.scale, self.view.to_widget(*self.pointer.at)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for pen in (QPen(faded("white", 200), 3), QPen(self.colour, 1)):
                painter.setPen(pen)
                painter.drawEllipse(centre, radius, radius)

    def _target(self) -> Key | None:
        """The region to add to. Choosing another type after drawing one starts the next."""
        session, key = self.session, self.session.only_selected
        if key is None or not isinstance(session.page[key].shape, Pixels):
            return None
        moved_on = session.just_drawn and session.page[key].type != session.types.current.name
        return None if moved_on else key

    def _regions_met(self) -> dict[Key, Runs]:
        page = self.session.page
        keys = page.touching(Pixels(self.taken).bounds)
        shapes = {
            key: page[key].shape for key in keys[self.session.types.shown(page)[keys]].tolist()
        }
        return {key: shape.runs for key, shape in shapes.items() if isinstance(shape, Pixels)}

    def _erase(self, draft: Draft) -> None:
        """From the selected regions, or from all if none is selected."""
        inked = draft.page.rows["ink"]
        selected = {key for key in self.session.selection if inked[key]}
        for key, runs in self._regions_met().items():
            if (key in selected or not selected) and not draft.removes(key):
                edits.set_pixels(draft, key, runs - self.taken)

    def _add(self, draft: Draft, target: Key | None, share: bool) -> None:
        page, kind, ours = draft.page, self.session.types.current, self.taken
        name = kind.name if target is None else page[target].type
        for key, runs in {} if share else self._regions_met().items():
            related = target is not None and (
                page[key].parent == target or page[target].parent == key
            )
            if key != target and page[key].type == name and not related and not draft.removes(key):
                won = self.won_from(runs)
                ours -= runs - won
                edits.set_pixels(draft, key, runs - won)
        if target is not None:
            shape = page[target].shape
            assert isinstance(shape, Pixels)
            edits.set_pixels(draft, target, shape.runs | ours)
        elif ours:
            edits.create(draft, kind, Pixels(ours))


class BrushTool(PixelTool):
    hint = (
        "Paint over ink; the right button erases. Enter starts the next region. "
        "[ and ] size the brush."
    )


class EraserTool(PixelTool):
    hint = "Rub pixels out of the selected region, or out of all if none is selected."
    always_erases = True


class ComponentTool(PixelTool):
    hint = (
        "Click marks, or stroke along a line, to take them whole. "
        "The right button gives them back. Enter starts the next region."
    )
    label = "Take components"
    _clicking = False

    def reset(self) -> None:
        super().reset()
        self._flood: Flood | None = None
        self._touched = Runs()

    def click(self, pointer: Pointer) -> None:
        self._clicking = True
        super().click(pointer)
        self._clicking = False

    def end(self, pointer: Pointer) -> None:
        if self.taken and self._ink is not None and self._is_along_a_line and not self.erasing:
            self.taken |= dots_beside(self.taken, self.stroke, self._ink)
        super().end(pointer)

    @property
    def _is_along_a_line(self) -> bool:
        return math.dist(self.stroke[0], self.stroke[-1]) >= 2 * self.reach

    @property
    def radius(self) -> float:
        return (REACH - 2) / self.view.scale

    def take(self, start: Point, end: Point, ink: Mask) -> Runs:
        # A stroke along a line may cross the page's frame. Only a click takes that.
        self._flood = self._flood or Flood(ink, with_frames=self._clicking)
        seeds = swept(start, end, self.radius, ink)
        self._touched |= seeds
        return self._flood.from_seeds(seeds)

    def won_from(self, rival: Runs) -> Runs:
        """Where two lines touch, a stroke along the second divides the marks that they share."""
        shared = self.taken & rival
        if not shared & self._touched:
            return Runs()
        return nearer_to_stroke(shared, self.stroke, rival) if self._is_along_a_line else shared
