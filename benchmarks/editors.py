"""The few things that must be asked of each editor in its own way."""

import importlib
from pathlib import Path
from typing import Any

from PySide6.QtCore import QPointF, Qt


class Gedi:
    entry = "gedi.cli"

    def __init__(self, window: Any) -> None:
        self.window, self.canvas = window, window.canvas

    @property
    def has_page(self) -> bool:
        return self.window.session.pictures.pyramid is not None

    @property
    def zone_count(self) -> int:
        return len(self.window.session.page)

    @property
    def geometry(self) -> object:
        return self.window.session.page.rows["edges"].tobytes()

    @property
    def saving(self) -> bool:
        return bool(self.window.session.saver.unsaved)

    def open(self, folder: Path) -> None:
        self.window.opener.open(folder)

    def next_page(self) -> None:
        self.act("next_page")

    def undo(self) -> None:
        self.act("undo")

    def act(self, name: str) -> None:
        self.window.menus.actions[name].trigger()

    def zoom(self, factor: float) -> None:
        self.canvas.zoom_to(factor)

    def scroll(self, by: int) -> None:
        self.canvas.scroll_by(0, -by)

    def on_canvas(self, x: float, y: float) -> Any:
        return self.canvas.view.to_widget(x, y)


class Labelme:
    """For labelme 7.9.1, through its private names."""

    entry = "labelme.__main__"

    def __init__(self, window: Any) -> None:
        self.window, self.canvas = window, window._canvas_widgets.canvas
        window._confirm_large_image_open = lambda *_, **__: True

    @property
    def has_page(self) -> bool:
        return bool(self.canvas.pixmap and self.canvas.pixmap.width())

    @property
    def zone_count(self) -> int:
        return len(self.canvas.shapes)

    @property
    def geometry(self) -> object:
        return str([list(shape.points) for shape in self.canvas.shapes])

    @property
    def saving(self) -> bool:
        return bool(self.window._save_writer.is_busy)

    def open(self, folder: Path) -> None:
        self.window._load_from_file_or_dir(file_or_dir=str(folder))

    def next_page(self) -> None:
        self.window._open_next_image()

    def undo(self) -> None:
        self.window.undo_shape_edit()

    def zoom(self, factor: float) -> None:
        self.window._zoom_mode = self.window._zoom_mode.MANUAL_ZOOM
        self.window._set_zoom(value=round(100 * factor), pos=None)

    def scroll(self, by: int) -> None:
        bar = self.window._canvas_widgets.scroll_bars[Qt.Orientation.Vertical]
        bar.setValue(bar.value() + by)

    def on_canvas(self, x: float, y: float) -> Any:
        origin = self.canvas._compute_image_origin_offset(area=None)
        return (origin + QPointF(x, y)) * self.canvas.scale


Editor = Gedi | Labelme
EDITORS: dict[str, type[Editor]] = {"gedi": Gedi, "labelme": Labelme}


def start(name: str) -> None:
    """Through the editor's own main, with the arguments in sys.argv."""
    importlib.import_module(EDITORS[name].entry).main()
