"""One gesture a file. A new tool is one class and one row of TOOLS."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gedi.ui.canvas.viewport import Viewport
from gedi.ui.session import Session
from gedi.ui.tools.area import AreaTool
from gedi.ui.tools.baseline import BaselineTool
from gedi.ui.tools.cuts import CutsTool
from gedi.ui.tools.measure import MeasureTool
from gedi.ui.tools.order import OrderTool
from gedi.ui.tools.oriented import OrientedTool
from gedi.ui.tools.pixels import BrushTool, ComponentTool, EraserTool, PixelTool
from gedi.ui.tools.polygon import PolygonTool
from gedi.ui.tools.rectangle import RectangleTool
from gedi.ui.tools.select import SelectTool
from gedi.ui.tools.split import SplitTool
from gedi.ui.tools.tool import Tool
from gedi.ui.tools.wand import WandTool

NOTHING, EDITING, GEOMETRY = "nothing", "editing", "geometry"  # what must not be locked


class ToolRow(NamedTuple):
    title: str
    keys: tuple[str, ...]
    make: type[Tool]
    needs: str = GEOMETRY


TOOLS = {
    "select": ToolRow("Select", ("V",), SelectTool, NOTHING),
    "rectangle": ToolRow("Rectangle", ("R", "Shift+F1"), RectangleTool),
    "oriented": ToolRow("Oriented", ("O", "Shift+F2"), OrientedTool),
    "polygon": ToolRow("Polygon", ("P", "Shift+F3"), PolygonTool),
    "wand": ToolRow("Wand", ("W",), WandTool),
    "brush": ToolRow("Brush", ("B",), BrushTool),
    "components": ToolRow("Components", ("C",), ComponentTool),
    "eraser": ToolRow("Eraser", ("E",), EraserTool),
    "split": ToolRow("Split", ("X",), SplitTool),
    "baseline": ToolRow("Baseline", ("Y",), BaselineTool),
    "cuts": ToolRow("Cuts", ("K",), CutsTool),
    "order": ToolRow("Order", ("N",), OrderTool, EDITING),
    "measure": ToolRow("Measure", ("Shift+M",), MeasureTool, NOTHING),
    "area": ToolRow("Detect in an Area", ("Shift+E",), AreaTool, NOTHING),
}
BRUSH_SIZES = (2, 4, 6, 10, 16, 24, 36, 54, 80, 120)  # across, on the screen


class Toolbox(QObject):
    changed = Signal()

    def __init__(self, session: Session, view: Viewport, parent: QObject) -> None:
        super().__init__(parent)
        self.name = "select"
        self.brush_size = 24
        self._session = session
        self._tools = {name: row.make(session, view) for name, row in TOOLS.items()}
        self.resize_brush(0)
        session.page_leaving.connect(self._leave)
        session.page_changed.connect(self._enter)
        session.pictures.changed.connect(self._enter)
        session.mode_changed.connect(self._respect_mode)

    @property
    def current(self) -> Tool:
        return self._tools[self.name]

    def is_usable(self, name: str) -> bool:
        session, needs = self._session, TOOLS[name].needs
        locked = needs == GEOMETRY and session.options["geometry_locked"]
        return needs == NOTHING or not (session.read_only or locked)

    def choose(self, name: str) -> None:
        self._leave()
        self.name = name
        if not (self.current.uses_selection or self._session.just_drawn):
            self._session.select(())  # or choosing the next zone's type would retype it
        self._enter()
        self.changed.emit()

    def resize_brush(self, steps: int) -> None:
        at = min(max(BRUSH_SIZES.index(self.brush_size) + steps, 0), len(BRUSH_SIZES) - 1)
        self.brush_size = BRUSH_SIZES[at]
        for tool in self._tools.values():
            if isinstance(tool, PixelTool):
                tool.size = self.brush_size
        self.changed.emit()

    def _leave(self) -> None:
        self.current.finish()
        self.current.reset()

    def _enter(self) -> None:
        self.current.prepare()

    def _respect_mode(self) -> None:
        if not self.is_usable(self.name):
            self.choose("select")
