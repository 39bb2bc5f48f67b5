"""What all tools share. A gesture is a preview that the tool owns, and commits once."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi.model import edits
from gedi.model.shapes import Shape
from gedi.model.zone import Key
from gedi.ui.canvas.drawing import draw_outline, draw_tag
from gedi.ui.canvas.label_layer import tag_places
from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session

REACH = 5  # screen pixels within which the pointer is on something


class Pointer(NamedTuple):
    x: float  # on the page
    y: float
    shift: bool = False
    control: bool = False
    secondary: bool = False  # the right button

    @property
    def at(self) -> tuple[float, float]:
        return self.x, self.y


class Tool:
    hint = ""
    cursor = Qt.CursorShape.CrossCursor
    slop = 4  # screen pixels that the pointer may travel in a click
    shows_order = False
    uses_selection = False

    def __init__(self, session: Session, view: Viewport) -> None:
        self.session = session
        self.view = view
        self.pointer: Pointer | None = None  # None while it is off the canvas
        self.reset()

    @property
    def busy(self) -> bool:
        """Whether a gesture is under way."""
        return False

    def reset(self) -> None:
        """Drop any gesture."""

    def prepare(self) -> None:
        """The tool is about to be used on a page."""

    def hover(self, pointer: Pointer) -> None:
        """The pointer moved with no button held."""

    def click(self, pointer: Pointer) -> None:
        """A press and release in one place."""

    def double_click(self, pointer: Pointer) -> None:
        self.click(pointer)

    def begin(self, pointer: Pointer) -> None:
        """A drag starts here."""

    def drag(self, pointer: Pointer) -> None:
        """It goes on."""

    def end(self, pointer: Pointer) -> None:
        """It ends here."""

    def confirm(self) -> bool:
        """Enter. False if the tool has no use for it, so that it may start typing instead."""
        busy = self.busy
        self.finish()
        return busy

    def take_back(self) -> bool:
        """Undo the gesture's last step. False if it has no steps, and is to be dropped whole."""
        return False

    def finish(self) -> None:
        """The user is moving on: keep what can be kept of the gesture."""

    def paint(self, painter: QPainter) -> None:
        """Draw the preview."""

    @property
    def reach(self) -> float:
        return REACH / self.view.scale

    @property
    def colour(self) -> QColor:
        return QColor(self.session.types.current.colour)

    def snapped(self, pointer: Pointer) -> tuple[int, int]:
        """The nearest corner between pixels that is on the page."""
        width, height = self.session.size
        return min(max(round(pointer.x), 0), width), min(max(round(pointer.y), 0), height)

    def zones_under(self, pointer: Pointer) -> list[Key]:
        page = self.session.page
        shown = self.session.types.shown(page)
        return [key for key in page.under(pointer.x, pointer.y, self.reach) if shown[key]]

    def highlight(self, painter: QPainter, key: Key) -> None:
        if zone := self.session.page.get(key):
            colour = QColor(self.session.types[zone.type].colour)
            draw_outline(painter, self.view, zone.shape.outline, colour, 2, fill=18)
            above, _ = tag_places(painter.fontMetrics(), self.view, zone.shape, zone.type)
            draw_tag(painter, QRectF(above), zone.type, colour)

    def preview(self, painter: QPainter, shape: Shape) -> None:
        draw_outline(painter, self.view, shape.outline, self.colour, 1.5, fill=30)

    def create(self, shape: Shape) -> None:
        session, key = self.session, self.session.page.unused_key
        kind = session.types.current
        if session.edit(f"Draw {kind.name}", lambda draft: edits.create(draft, kind, shape)):
            self.show_drawn(key)

    def show_drawn(self, key: Key) -> None:
        types, name = self.session.types, self.session.page[key].type
        if not types.is_shown(name):
            types.set_shown([name], True)
        self.session.select([key], just_drawn=True)
