"""The compare view."""

from functools import partial
from math import inf

from benchmarks.window.driver import FRAME, Action, Driver
from gedi.eval.partners import Partners
from gedi.eval.rules import Rules
from gedi.ui import commands


def compare(driver: Driver) -> None:
    comparer, session, folder = driver.window.comparer, driver.window.session, driver.folder

    def begin() -> None:
        comparer.open(Partners(folder / "truth", [folder / "result"], folder / "scans"), Rules())

    def busy() -> bool:
        return comparer.view.comparison.busy or not comparer.view.ranking.complete

    driver.time("Open, and score all", begin, busy)
    view = comparer.view

    def rested(name: str, step: Action, target: float = inf) -> None:
        driver.rest(0.3)
        driver.time(name, step, lambda: view.comparison.busy, target)

    for turn in range(5):
        rested("Move the threshold", partial(view.controls.threshold.setValue, 70 + turn))
    rested("Load a page and score it", session.reload)
    view.comparison.control(threshold=0.99)
    session.set_read_only(False)
    for _ in range(5):
        rested("Next error", partial(view.walker.step, 1))
    for turn in range(7):
        move = partial(commands.move, session, 3 - turn % 2 * 6, 0)
        rested("Move a zone, and score again", move, target=FRAME)
    assert session.file.document.revision
