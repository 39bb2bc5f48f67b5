"""Drag round what a detector should look at."""

from PySide6.QtGui import QColor

from gedi.model.shapes import Shape
from gedi.model.zone import Attributes
from gedi.ui.theme import ACCENT
from gedi.ui.tools.rectangle import RectangleTool


class AreaTool(RectangleTool):
    hint = "Drag round the area in which the Assist panel's detector should look."

    @property
    def colour(self) -> QColor:
        return ACCENT

    def create(self, shape: Shape, shrink: bool = True, values: Attributes | None = None) -> None:
        self.session.area_chosen.emit(shape)
