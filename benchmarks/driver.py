"""Runs in the editor's own process: starts it, plays one scenario, and prints the timings.

Usage: python -m benchmarks.driver EDITOR SCENARIO INPUTS
"""

import json
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from benchmarks import editors

_PATIENCE = 6  # seconds for one kind of step, after which it is not repeated


class Driver(QObject):
    def __init__(self, name: str, inputs: Path) -> None:
        super().__init__()
        self.name, self.inputs, self.paints = name, inputs, 0
        self.timings: dict[str, list[float]] = {}
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
        window.showNormal()
        window.resize(1600, 1000)
        self.editor = editors.EDITORS[name](window)
        self.editor.canvas.installEventFilter(self)
        while not self.paints:
            self.settle()
        self.started = time.time()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def settle(self) -> None:
        """Until the page's pixels are on screen and nothing more is being painted."""
        calm = 0
        while calm < 2:
            before = self.paints
            QApplication.processEvents()
            if not self.editor.has_page:
                time.sleep(0.001)
            calm = calm + 1 if self.editor.has_page and self.paints == before else 0

    def rest(self, seconds: float) -> None:
        """The user looks at the page, and background work goes on."""
        until = time.monotonic() + seconds
        while time.monotonic() < until or self.editor.saving:
            QApplication.processEvents()
            time.sleep(0.005)

    def time(self, label: str, step: Callable[[], object]) -> None:
        start = time.perf_counter()
        step()
        self.settle()
        self.timings.setdefault(label, []).append(1000 * (time.perf_counter() - start))

    def repeat(self, label: str, step: Callable[[int], object], times: int = 30) -> None:
        for turn in range(times):
            if sum(self.timings.get(label, ())) < 1000 * _PATIENCE:
                self.time(label, partial(step, turn))

    def mouse(self, kind: QEvent.Type, x: float, y: float, held: bool = False) -> None:
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        canvas, at = self.editor.canvas, self.editor.on_canvas(x, y)
        button = none if kind == QEvent.Type.MouseMove else left
        plain = Qt.KeyboardModifier.NoModifier
        event = QMouseEvent(kind, at, canvas.mapToGlobal(at), button, left if held else none, plain)
        QApplication.sendEvent(canvas, event)

    def drag_and_undo(self, x: float, y: float, prefix: str = "") -> None:
        original = self.editor.geometry
        self.mouse(QEvent.Type.MouseMove, x, y)
        self.mouse(QEvent.Type.MouseButtonPress, x, y, held=True)
        for step in range(1, 7):
            move = partial(self.mouse, QEvent.Type.MouseMove, x + 10 * step, y + 30, held=True)
            self.time(f"{prefix}drag", move)
        self.time(
            f"{prefix}drop", partial(self.mouse, QEvent.Type.MouseButtonRelease, x + 60, y + 30)
        )
        assert self.editor.geometry != original, "the drag did nothing"
        self.rest(0)
        self.time(f"{prefix}undo", self.editor.undo)
        assert self.editor.geometry == original, "the undo did nothing"

    # Scenarios

    def start(self) -> None:
        self.timings["start to first page"] = [1000 * (self.started - float(os.environ["SPAWNED"]))]

    def turn(self, folder: str) -> None:
        self.time("open", partial(self.editor.open, self.inputs / folder))
        for _ in list((self.inputs / folder).iterdir())[1:]:
            self.rest(4 if folder.startswith("huge") else 1)
            self.time("next page", self.editor.next_page)

    def folder(self) -> None:
        self.time("open", partial(self.editor.open, self.inputs / "many"))

    def zones(self, count: str, kind: str = "boxes") -> None:
        from benchmarks import inputs

        editor, boxes = self.editor, inputs.word_boxes(int(count))
        editor.open(Path.home() / "pages")
        for _ in range(3):
            self.rest(0.5)
            self.time("load", editor.next_page)
        assert editor.zone_count == len(boxes)
        self.rest(1)
        middles = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]
        stops = random.Random(1).sample(middles, 30)
        self.repeat("hover", lambda turn: self.mouse(QEvent.Type.MouseMove, *stops[turn]))
        for stop in stops[: 5 if self.name == "gedi" else 1]:
            self.drag_and_undo(*stop)
        self.repeat("zoom", lambda turn: editor.zoom(0.27 + 0.02 * (turn % 5)))
        editor.zoom(1)
        self.rest(0.5)
        self.repeat("pan", lambda turn: editor.scroll(40 if turn % 20 < 10 else -40))
        if isinstance(editor, editors.Gedi):
            editor.act("fit")
            self.rest(0.5)
            self.repeat("sharpen after a zoom", lambda _: editor.canvas.redraw(), 5)
            editor.window.session.select(range(min(500, len(boxes))))
            self.settle()
            self.time("retype 500", partial(editor.act, "type_2"))
            editor.window.session.select([len(boxes) // 2])
            self.settle()
            for _ in range(5):
                self.time("delete", partial(editor.act, "delete"))
                self.time("undo a delete", editor.undo)
                self.time("next zone", partial(editor.act, "next_zone"))
            self.time("select all", partial(editor.act, "select_all"))
            self.drag_and_undo(*stops[0], prefix="all selected: ")


def peak_megabytes() -> float:
    """From /proc, because getrusage would count the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    name, scenario, inputs = sys.argv[1:]

    def play(*_: object) -> None:
        try:
            driver = Driver(name, Path(inputs))
            method, *arguments = scenario.split(":")
            getattr(driver, method)(*arguments)
            print(json.dumps({**driver.timings, "peak MB": [peak_megabytes()]}), flush=True)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)

    QApplication.exec = play  # type: ignore[method-assign,assignment]
    sys.argv = [name, f"{inputs}/fax/0.tif"]
    editors.start(name)


if __name__ == "__main__":
    main()
