"""Click a word, a line or a mark to get its zone."""

from PySide6.QtGui import QPainter

from gedi import editing
from gedi.model import levels
from gedi.model.shapes import Box, Shape
from gedi.ui.tools.tool import Pointer, Tool


class WandTool(Tool):
    slop = 10_000  # quick clicks are made on the move
    uses_ink = True

    @property
    def hint(self) -> str:  # type: ignore[override]
        plain, shifted = self._what(Pointer(0, 0)), self._what(Pointer(0, 0, shift=True))
        return f"Click a {plain} for its zone. Shift+click takes a {shifted}, Ctrl+click a mark."

    def reset(self) -> None:
        self._found: tuple[str, Shape] | None = None

    def hover(self, pointer: Pointer) -> None:
        if self.session.pictures.has_ink(self.session.options.ink_shift):
            self._look(pointer)

    def click(self, pointer: Pointer) -> None:
        session = self.session
        if pointer.secondary:
            return
        if (shape := self._look(pointer)) is None:
            session.said.emit(
                "There is no ink there."
                if session.ink_if_any() is not None
                else "That needs the page's image."
            )
            return
        wanted = session.types.current.name, shape
        if same := [
            key
            for key in session.page.touching(shape.bounds).tolist()
            if session.page[key][:2] == wanted
        ]:
            self.show_drawn(same[0])
        else:
            self.create(shape, shrink=False)

    def paint(self, painter: QPainter) -> None:
        if self.pointer and self._found:
            self.preview(painter, self._found[1])

    def _what(self, pointer: Pointer) -> str:
        """A type that is named for lines or glyphs gets those with a plain click."""
        level = levels.level_of_type(self.session.types.current.name)
        if pointer.control or (level == levels.GLYPH and not pointer.shift):
            return "mark"
        return (
            "line" if pointer.shift != (level == levels.LINE) and level != levels.GLYPH else "word"
        )

    def _look(self, pointer: Pointer) -> Shape | None:
        """The zone stays the same while the pointer is on it."""
        what, found = self._what(pointer), self._found
        on_it = found and type(found[1]) is Box and found[1].holds(Box(*pointer.at, 0, 0))
        if not (found and on_it and found[0] == what != "mark"):
            ink = self.session.ink_if_any()
            shape = (
                None
                if ink is None
                else editing.shape_at(ink, *pointer.at, what, self.reach, self.view.state.turn)
            )
            self._found = (what, shape) if shape else None
        return self._found[1] if self._found else None
