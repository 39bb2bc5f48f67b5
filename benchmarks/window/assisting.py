"""The Assist panel."""

import random
from functools import partial
from pathlib import Path

from PIL import Image

from benchmarks.window.driver import Driver
from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.proposals import LINE, Proposal
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Polygon

_WIDTH, _HEIGHT = 7000, 10_000


def review(driver: Driver, count: int) -> None:
    window = driver.window
    (folder := Path.home() / "pages").mkdir()
    for name in "ab":
        Image.new("1", (_WIDTH, _HEIGHT), 1).save(folder / f"{name}.tif", compression="group4")
    image = PageImage(folder / "b.tif")
    memory.keep(image, memory.packed(image, Search(Request("lines")), _lines(count)))
    driver.editor.open(folder)
    panel, desk = window.assistant.show(), window.assistant.desk
    driver.rest(3)
    driver.time("Turn to the proposals", driver.editor.next_page)
    driver.rest(1)
    driver.repeat("Move the slider", lambda turn: panel.slider.setValue(50 - turn), 7)
    desk.stepper.begin()
    driver.repeat("Accept one", lambda _: desk.stepper.accept(), 7)
    driver.repeat("Reject one", lambda _: desk.stepper.reject(), 7)
    window.canvas.fit()
    driver.time("Accept all", desk.review.accept_all)
    assert len(window.session.page) == count - 7
    driver.rest(1)
    driver.time("Undo that", driver.editor.undo)


def detect(driver: Driver) -> None:
    window, assistant = driver.window, driver.window.assistant
    window.opener.open(driver.folder / "scans", driver.folder / "truth")
    driver.rest(1)
    for name in ("Analyse the first page", "Analyse the next"):
        driver.time(name, driver.action("detect_page"), lambda: assistant.busy)
        assert assistant.offering, assistant.desk.message
        driver.editor.next_page()
        driver.rest(1)
    window.session.go_to(0)

    def mark_all() -> None:
        for _ in range(len(window.session.collection)):
            driver.action("mark_done")()

    learned: list[bool] = []
    assistant.desk.teacher.improved.connect(partial(learned.append, True))
    driver.time("Mark all done, analyse and learn", mark_all, lambda: not learned)


def _lines(count: int) -> Found:
    """In columns of 250, each with 20 vertices."""
    chance, proposals = random.Random(1), []
    width, height = _WIDTH // 20, _HEIGHT // 250
    for number in range(count):
        x, y = number // 250 * width, number % 250 * height
        upper = [(x + step * width // 10, y + chance.randrange(6)) for step in range(10)]
        lower = [(left, top + height * 3 // 4) for left, top in reversed(upper)]
        confidence = chance.uniform(0.5, 1)
        proposals.append(Proposal(LINE, Polygon(upper + lower), confidence, {"level": "line"}))
    return Found("lines", proposals, ordered=True)
