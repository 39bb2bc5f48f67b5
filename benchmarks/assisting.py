"""Time the Assist panel's own waits, and print a Markdown table."""

import argparse
import os
import random
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.panel import rest, timed, waits
from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.proposals import LINE, Proposal
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Polygon
from gedi.ui import app
from gedi.ui.window import MainWindow

_WIDTH, _HEIGHT = 7000, 10_000


def lines(count: int) -> Found:
    """In columns of 250 at most, each with 20 vertices."""
    chance, rows = random.Random(1), min(count, 250)
    width, height = _WIDTH // (count // rows), _HEIGHT // rows
    proposals = []
    for number in range(count):
        x, y = number // rows * width, number % rows * height
        upper = [(x + step * width // 10, y + chance.randrange(6)) for step in range(10)]
        lower = [(left, top + height * 3 // 4) for left, top in reversed(upper)]
        confidence = chance.uniform(0.5, 1)
        proposals.append(Proposal(LINE, Polygon(upper + lower), confidence, {"level": "line"}))
    return Found("lines", proposals, ordered=True)


def repeated(window: MainWindow, title: str, step: Callable[[int], object]) -> None:
    times = [waits(partial(step, turn), lambda: window.session.work.busy) for turn in range(15)]
    print("| {} | {:,.0f} | {:,.0f} |".format(title, *map(median, zip(*times, strict=True))))


def review(folder: Path, count: int) -> None:
    for name in "ab":
        Image.new("1", (_WIDTH, _HEIGHT), 1).save(folder / f"{name}.tif", compression="group4")
    image = PageImage(folder / "b.tif")
    memory.keep(image, memory.packed(image, Search(Request("lines")), lines(count)))
    window = app.open_window(folder)
    session, canvas = window.session, window.canvas
    rest(1)
    timed(f"{count:,} proposals: open the panel", window.assistant.show, lambda: False)
    panel, desk = window.assistant.show(), window.assistant.desk
    rest(3)
    timed("Turn to the page", partial(session.turn, 1), lambda: False)
    rest(2)
    repeated(window, "A frame", lambda _: canvas.update())
    repeated(window, "Draw them all anew", lambda _: canvas.redraw())
    repeated(window, "Move the slider", lambda turn: panel.slider.setValue(50 - turn))
    desk.stepper.begin()
    repeated(window, "Skip one", lambda _: desk.stepper.step(1))
    repeated(window, "Accept one", lambda _: desk.stepper.accept())
    repeated(window, "Reject one", lambda _: desk.stepper.reject())
    canvas.fit()
    timed("Accept all", desk.review.accept_all, lambda: session.work.busy)
    rest(2)
    timed("Undo that", window.menus.actions["undo"].trigger, lambda: False)
    window.close()


def detect(folder: Path, scan: Path) -> None:
    for name in "ab":
        shutil.copy(scan, folder / f"{name}{scan.suffix}")
    window = app.open_window(folder)
    rest(1)
    usual, assistant = window.menus.actions["detect_page"].trigger, window.assistant
    timed("The whole page, with the start of its process", usual, lambda: assistant.busy)
    window.session.turn(1)
    rest(1)
    timed("The next page", usual, lambda: assistant.busy)
    assistant.desk.choices.choose_values({"grouping": 0.3})
    timed("A preview, with its pause", assistant.desk.preview, lambda: assistant.busy)
    assert assistant.offering, assistant.desk.message
    window.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.assisting", description=__doc__)
    parser.add_argument("scan", nargs="?", type=Path, help="a page to run the usual pipeline on")
    scan = parser.parse_args().scan
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app.application(print)
    app.tune()
    print("| Step | Milliseconds | Longest wait of the window |\n|---|--:|--:|")
    plays = [partial(review, count=count) for count in (50, 5000)]
    for play in [*plays, *([partial(detect, scan=scan)] if scan else [])]:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["GEDI_HOME"] = f"{scratch}/home"
            (folder := Path(scratch) / "pages").mkdir()
            play(folder)


if __name__ == "__main__":
    main()
