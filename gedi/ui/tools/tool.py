"""What all tools share. A gesture is a preview that the tool owns, and commits once."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gedi import editing
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.shapes import Box, Shape
from gedi.model.zone import Attributes, Key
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
    shows_cells = False  # by itself
    uses_selection = False
    uses_ink = False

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
        if self.uses_ink or self.session.options["shrink_as_drawn"]:
            self.session.pictures.prepare_ink(self.session.options.ink_shift)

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

    def spot(self, pointer: Pointer) -> Box:
        return Box(*pointer.at, 0, 0)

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

    def create(self, shape: Shape, shrink: bool = True, values: Attributes | None = None) -> None:
        session, key, kind = self.session, self.session.page.unused_key, self.session.types.current
        if (
            shrink
            and session.options["shrink_as_drawn"]
            and (ink := session.ink_if_any()) is not None
        ):
            shape = editing.shrunk(shape, ink)

        def draw(draft: Draft) -> None:
            edits.set_attributes(draft, [edits.create(draft, kind, shape)], values or {})
            if _nests(draft.page, kind.name):
                edits.nest(draft, key, editing.holder_of(draft, key))

        if session.edit(f"Draw {kind.name}", draw):
            self.show_drawn(key)

    def show_drawn(self, key: Key) -> None:
        self.session.types.reveal([self.session.page[key].type])
        self.session.select([key], just_drawn=True)


def _nests(page: Page, name: str) -> bool:
    """Whether a page's zones of this type mostly lie inside others, so that a new one should."""
    nested = page.rows["parent"][page.of_type(name)] >= 0
    return bool(2 * nested.sum() > len(nested))
