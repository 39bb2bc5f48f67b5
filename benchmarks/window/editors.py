"""The few things that must be asked of each editor in its own way. The peers' are private names
of labelme 7.9.1 and X-AnyLabeling 4.2.1."""

from pathlib import Path
from typing import Any

Points = list[tuple[float, float]]


class Gedi:
    entry, binding, flags = "gedi.cli", "PySide6", ()

    def __init__(self, window: Any) -> None:
        self.window, self.canvas, self.session = window, window.canvas, window.session
        self.next_page = window.menus.actions["next_page"].trigger
        self.undo = window.menus.actions["undo"].trigger
        self.open, self.close = window.opener.open, window.shut_down
        self.zoom = self.canvas.zoom_to

    @property
    def has_page(self) -> bool:
        """With its pixels, and with every edit done."""
        return not (self.session.pictures.loading or self.session.work.busy)

    @property
    def saving(self) -> bool:
        return bool(self.session.saver.unsaved)

    @property
    def middles(self) -> Points:
        boxes = (self.session.page[key].shape.bounds for key in self.session.page)
        return [(box.x + box.width / 2, box.y + box.height / 2) for box in boxes]

    @property
    def geometry(self) -> object:
        return self.session.page.rows["edges"].tobytes()

    def scroll(self, by: int) -> None:
        self.canvas.scroll_by(0, -by)

    def on_canvas(self, point: Any) -> Any:
        return self.canvas.view.to_widget(point.x(), point.y())


class _Peer:
    """X-AnyLabeling descends from labelme."""

    def __init__(self, view: Any, canvas: Any, scroll_bars: dict[Any, Any]) -> None:
        self.view, self.canvas, self.undo = view, canvas, view.undo_shape_edit
        self._bar = next(bar for way, bar in scroll_bars.items() if way.name == "Vertical")

    @property
    def has_page(self) -> bool:
        return bool(self.canvas.pixmap and self.canvas.pixmap.width())

    @property
    def geometry(self) -> object:
        return str([list(shape.points) for shape in self.canvas.shapes])

    def scroll(self, by: int) -> None:
        self._bar.setValue(self._bar.value() + by)

    def close(self) -> None:
        """It has no other process."""


class Labelme(_Peer):
    entry, binding, flags = "labelme.__main__", "PySide6", ()

    def __init__(self, window: Any) -> None:
        super().__init__(window, window._canvas_widgets.canvas, window._canvas_widgets.scroll_bars)
        window._confirm_large_image_open = lambda *_, **__: True
        self.next_page = window._open_next_image

    @property
    def saving(self) -> bool:
        return bool(self.view._save_writer.is_busy)

    @property
    def middles(self) -> Points:
        return [tuple(shape.points.mean(axis=0).tolist()) for shape in self.canvas.shapes]

    def open(self, folder: Path) -> None:
        self.view._load_from_file_or_dir(file_or_dir=str(folder))

    def zoom(self, factor: float) -> None:
        self.view._zoom_mode = self.view._zoom_mode.MANUAL_ZOOM
        self.view._set_zoom(value=round(100 * factor), pos=None)

    def on_canvas(self, point: Any) -> Any:
        return (point + self.canvas._compute_image_origin_offset(area=None)) * self.canvas.scale


class XAnyLabeling(_Peer):
    entry, binding, flags = "anylabeling.app", "PyQt6", ("--no-auto-update-check", "--filename")
    saving = False  # it saves in the window's thread

    def __init__(self, window: Any) -> None:
        view = window.labeling_widget.view
        super().__init__(view, view.canvas, view.scroll_bars)
        self.next_page = view.open_next_image

    @property
    def middles(self) -> Points:
        middles = ((shape.points[0] + shape.points[2]) / 2 for shape in self.canvas.shapes)
        return [(point.x(), point.y()) for point in middles]

    def open(self, folder: Path) -> None:
        self.view.import_image_folder(str(folder))

    def zoom(self, factor: float) -> None:
        self.view.set_zoom(round(100 * factor))

    def on_canvas(self, point: Any) -> Any:
        return (point + self.canvas.offset_to_center()) * self.canvas.scale


Editor = Gedi | Labelme | XAnyLabeling
EDITORS: dict[str, type[Editor]] = {"gedi": Gedi, "labelme": Labelme, "xany": XAnyLabeling}
