"""Time scripts and the find box in the window, and print a Markdown table. Linux only."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import relabelling
from gedi.ui import app
from gedi.ui.window import MainWindow

_RETYPE = "def edit(doc):\n    for zone in doc.zones:\n        zone.type += '+'\n"


def waits(start: Callable[[], object], busy: Callable[[], object]) -> tuple[float, float]:
    """The whole time, and the longest that the window did not answer, in milliseconds."""
    begun = last = time.perf_counter()
    start()
    longest, working = 0.0, True
    while working:
        working = bool(busy())
        QApplication.processEvents()
        working |= bool(busy())  # painting may have asked for more
        longest = max(longest, time.perf_counter() - last)
        time.sleep(0.0005)
        last = time.perf_counter()
    return 1000 * (last - begun), 1000 * longest


def timed(title: str, start: Callable[[], object], busy: Callable[[], object]) -> None:
    print("| {} | {:,.0f} | {:,.0f} |".format(title, *waits(start, busy)), flush=True)


def rest(seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        QApplication.processEvents()
        time.sleep(0.002)


def opened(folder: Path, files: int, zones: int) -> MainWindow:
    relabelling.make(folder, files, zones, least=zones)
    window = app.open_window(folder)
    window.scripter.show().editor.setPlainText(_RETYPE)
    rest(1.5)
    return window


def play(window: MainWindow, title: str, scopes: list[str]) -> None:
    scripter, panel = window.scripter, window.scripter.show()
    for scope in scopes:
        window.session.select(list(window.session.page)[:1])
        panel.scope.setCurrentText(scope)
        timed(f"{title}: preview on the {scope.lower()}", panel.run, lambda: scripter.busy)
        timed("Apply", scripter.runs.apply, lambda: scripter.busy)
        timed("Undo", window.menus.actions["undo"].trigger, lambda: scripter.busy)


def find(window: MainWindow) -> None:
    window.pages.finder.setText("width > 1000")
    timed("Find", window.pages.search.search, lambda: window.pages.search.busy)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app.application(print)
    print("| Step | Milliseconds | Longest wait of the window |\n|---|--:|--:|")
    for files, zones in ((1, 100), (1, 20_000), (26_000, 2)):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["GEDI_HOME"] = f"{scratch}/home"
            window = opened(Path(scratch) / "pages", files, zones)
            if files == 1:
                play(window, f"{zones:,} zones", ["Selection", "Page"])
            else:
                play(window, f"{files:,} files", ["Collection"])
                find(window)
            window.close()


if __name__ == "__main__":
    main()
