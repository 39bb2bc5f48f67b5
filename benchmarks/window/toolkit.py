"""The annotator's tools, on lines that hold their words."""

from functools import partial
from math import inf

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window import browsing
from benchmarks.window.driver import FRAME, Action, Driver, nothing


def everything(driver: Driver) -> None:
    driver.open()
    driver.rest(3)
    line = len(driver.window.session.page) // 80 * 10  # the key of one
    for part in (_reshape, _transcribe, _see):
        part(driver, line)
    _change_all(driver)
    browsing.script(driver, "Page")


def _time(
    driver: Driver, name: str, step: Action, before: Action = nothing, busy: Action | None = None
) -> None:
    """What the step edits is taken back. If it is `busy` in the background, it is timed once."""
    session = driver.window.session
    for _ in range(1 if busy else 3):
        before()
        driver.rest(0.15)
        edits = len((document := session.file.document).undo_stack)
        driver.time(name, step, busy or nothing, inf if busy else FRAME)
        while len(document.undo_stack) > edits:
            document.undo()
        session.save()


def _key(key: Qt.Key) -> Action:
    def press() -> None:
        widget = QApplication.focusWidget()
        assert widget
        QTest.keyClick(widget, key)

    return press


def _reshape(driver: Driver, line: int) -> None:
    session, word, two = driver.window.session, [line + 1], [line, line + 10]
    _time(driver, "Nudge a line", _key(Qt.Key.Key_Right), partial(session.select, [line]))
    for name, action, keys in (
        ("Shrink it to its ink", "shrink", [line]),
        ("Merge two", "merge", two),
        ("Subtract", "subtract", [line]),
        ("Convert to pixels", "to_pixels", [line]),
        ("Group", "group", two),
        ("Take a word out of its line", "unnest", word),
        ("Propose a line's cuts", "cut_by_word", word),
    ):
        _time(driver, name, driver.action(action), partial(session.select, keys))

    def stroke(start: tuple[float, float], end: tuple[float, float]) -> None:
        driver.mouse("press", *start)
        driver.mouse("drop", *end)

    x, y, width, height = session.page[line].shape.bounds
    for name, tool, start, end in (
        ("Split a line", "split", (x + 250, y - 1), (x + 250, y + height + 1)),
        ("Click a word", "wand", (x + 20, y + 12), (x + 20, y + 12)),
        ("Draw a baseline", "baseline", (x + 5, y + 18), (x + width - 5, y + 18)),
    ):
        session.select(())
        _time(driver, name, partial(stroke, start, end), driver.action(f"tool_{tool}"))
    driver.action("tool_select")()


def _transcribe(driver: Driver, line: int) -> None:
    select = driver.window.session.select
    _time(driver, "Begin to transcribe", driver.action("transcribe"), partial(select, [line]))
    _time(driver, "Type a letter", _key(Qt.Key.Key_A))
    _time(driver, "Enter, to the next line", _key(Qt.Key.Key_Return), _key(Qt.Key.Key_A))
    _key(Qt.Key.Key_Escape)()
    select(())


def _see(driver: Driver, line: int) -> None:
    session, options = driver.window.session, driver.window.session.options
    for name, option, value in (
        ("Colour by an attribute", "colour_by", "confidence"),
        ("Fill opacity", "fill", 30),
        ("Brightness", "brightness", -30),
    ):
        choose, reset = (partial(options.__setitem__, option, v) for v in (value, options[option]))
        _time(driver, name, choose, reset)
        reset()
    _time(driver, "Mark the page", driver.action("mark_for_review"))
    panel = driver.window.reviewer.problems()
    session.select([line])
    driver.wait(lambda: panel.busy)
    _time(
        driver, "Nudge, until problems are listed", _key(Qt.Key.Key_Right), busy=lambda: panel.busy
    )
    driver.action("problems")()


def _change_all(driver: Driver) -> None:
    session = driver.window.session
    for name, action, keys in (
        ("shrink", "shrink", list(session.page)),
        ("remove overlaps", "remove_overlaps", []),
        ("nest", "nest", []),
        ("make lines from words", "make_lines", []),
        ("propose cuts", "propose_cuts", []),
        ("order by position", "order_by_position", []),
    ):
        _time(driver, f"All: {name}", driver.action(action), partial(session.select, keys), nothing)
