"""Opening, turning pages and gestures. The peers play the first two scenarios too."""

import random
from functools import partial
from math import inf

from benchmarks.window.driver import FRAME, Driver, megabytes


def turning(driver: Driver, turns: int, rest: int) -> None:
    driver.rest(0.3)
    driver.time("Open", driver.open)
    for _ in range(turns):
        driver.rest(rest)
        driver.time("Next page", driver.editor.next_page)


def gestures(driver: Driver) -> tuple[float, float]:
    """It gives the middle of a zone."""
    editor = driver.editor
    driver.open()
    driver.repeat("Load", lambda _: editor.next_page(), 3, rest=0.5)
    stops = random.Random(1).sample(editor.middles, 15)
    driver.rest(0.5)
    driver.repeat("Hover", lambda turn: driver.mouse("hover", *stops[turn]), target=FRAME)
    for stop in stops[: 3 if editor.entry == "gedi.cli" else 1]:
        _drag_and_undo(driver, *stop)
    driver.repeat("Zoom", lambda turn: editor.zoom(0.27 + 0.02 * (turn % 5)), target=FRAME)
    editor.zoom(1)
    driver.rest(0.5)
    driver.repeat("Pan", lambda turn: editor.scroll(40 if turn < 8 else -40), target=FRAME)
    return stops[0]


def editing(driver: Driver) -> None:
    def select(keys: list[int]) -> None:
        session.select(keys)
        driver.wait()

    middle, session = gestures(driver), driver.window.session
    driver.action("fit")()
    driver.rest(0.5)
    driver.repeat("Sharpen after a zoom", lambda _: driver.editor.canvas.redraw(), 3)
    keys = list(session.page)
    select([key := keys[len(keys) // 2]])
    if len(outline := session.page[key].shape.outline) > 4:
        _drag_and_undo(driver, outline[0, 0], outline[0, 1], "A vertex: ")
    for _ in range(3):
        select([key])
        driver.time("Delete", driver.action("delete"))
        assert key not in session.page
        driver.action("undo")()
        driver.wait()
    select(keys[:500])
    driver.time("Retype up to 500", driver.action("type_2"))
    select([])
    driver.time("Select all", driver.action("select_all"))
    _drag_and_undo(driver, *middle, "All: ")


def leafing(driver: Driver) -> None:
    turning(driver, 2, 1)
    session = driver.window.session
    driver.repeat("Next page, with no rest", lambda _: driver.editor.next_page(), 9)
    last = len(session.collection) - 1, len(session.file.document.pages) - 1
    driver.time("Go to the last page", partial(session.go_to, *last))


def memory(driver: Driver, turns: int) -> None:
    driver.open()
    for name, count in (("Early", turns // 10), ("Late", turns - turns // 10)):
        for _ in range(count):
            driver.editor.next_page()
            driver.wait()
        driver.rest(1)
        driver.record(name, megabytes("VmRSS"))
    assert driver.window.session.index == turns


def _drag_and_undo(driver: Driver, x: float, y: float, prefix: str = "") -> None:
    editor, target = driver.editor, inf if prefix else FRAME
    drag, drop, undo = (f"{prefix}{name}".capitalize() for name in ("drag", "drop", "undo"))
    before = editor.geometry
    driver.mouse("hover", x, y)
    driver.mouse("press", x, y)
    driver.wait()
    driver.repeat(drag, lambda turn: driver.mouse("drag", x + 30 + 10 * turn, y), 5, target=target)
    driver.time(drop, partial(driver.mouse, "drop", x + 70, y))
    assert editor.geometry != before, "the drag did nothing"
    driver.rest(0)
    driver.time(undo, editor.undo, target=target)
    assert editor.geometry == before, "the undo did nothing"
