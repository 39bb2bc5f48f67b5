"""The time of a search among 26,000 indexed pages, whose looks are those of real ones in turn."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

from PIL import Image

import gedi
from gedi.assist.index import Index, Rows
from gedi.assist.similar.look import LOOKS
from gedi.parallel.runner import Runner
from gedi.storage.collection import Collection

_PAGES, _REPEATS = 26_000, 5


def timings(example: Path, looks: Rows) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as root:
        os.environ["GEDI_HOME"] = f"{root}/home"
        (folder := Path(root, "pages")).mkdir()
        example = Path(shutil.copy(example, folder / f"0{example.suffix}"))
        Image.new("1", (8, 8)).save(blank := folder / "1.png")
        for number in range(2, _PAGES):
            shutil.copy(blank, folder / f"{number}.png")
        turns = cycle(looks.reshape(-1, 1))
        index = Index(Collection(folder), LOOKS._replace(describe=lambda *_: next(turns)))
        index.update(Runner(1))
        yield "Size of the index", f"{index.path.stat().st_size / 1e6:.0f} MB"
        yield "Python", _times(lambda: gedi.similar(example, folder))
        command = [sys.executable, "-m", "gedi", "similar", str(example), str(folder)]
        yield "Shell", _times(lambda: subprocess.run(command, check=True, capture_output=True))
        yield "Window", _in_window(folder)


def _in_window(folder: Path) -> str:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    from gedi.ui import app

    def search() -> None:
        window.pages.ranking_changed.connect((loop := QEventLoop()).quit)
        window.menus.actions["rank_similar"].trigger()
        loop.exec()

    _application = QApplication([])
    window = app.open_window(folder)
    times = _times(search)
    window.shut_down()
    return times


def _times(search: Callable[[], object]) -> str:
    seconds = []
    for _ in range(1 + _REPEATS):
        start = time.perf_counter()
        search()
        seconds.append(time.perf_counter() - start)
    return f"{seconds[0]:.2f} s the first time, then {statistics.median(seconds[1:]):.2f} s"
