"""Time the annotator's tools in the window, and print Markdown tables. Linux only."""

import argparse
import os
import random
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import gedi
from benchmarks import inputs, relabelling
from benchmarks.panel import rest, waits
from gedi.ui import app
from gedi.ui.window import MainWindow

Step = Callable[[], object]
_COLUMNS, _LINES, _WORDS = 4, 125, 9  # with the lines, 5,000 zones
_ROUNDS = 5
_LINE = 620  # the key of a line in the middle of the page


def crowded_page(folder: Path) -> None:
    """Lines that hold their words, with text and a reading order; and a second page with none."""
    chance, font = random.Random(1), ImageFont.load_default(17)
    draw = ImageDraw.Draw(image := Image.new("1", inputs.PAGE, 1))
    image.save(folder / "a.tif")
    page, lines = gedi.open(folder / "a.tif").pages[0], []
    for number in range(_COLUMNS * _LINES):
        x, y = 60 + number // _LINES * 620, 60 + number % _LINES * 25
        texts = ["".join(chance.sample("abdehnopu", chance.randint(3, 5))) for _ in range(_WORDS)]
        lines.append(page.add("TextLine", (x - 3, y - 2, 580, 26), {"contents": " ".join(texts)}))
        for at, text in enumerate(texts):
            draw.text((x + 64 * at, y), text, 0, font)
            values = {
                "contents": text,
                "lineID": lines[-1].id,
                "confidence": f"{chance.random():.2f}",
            }
            page.add("Word", (x + 64 * at - 2, y - 1, 58, 23), values, lines[-1])
    page.order(lines)
    for name in "ab":
        image.save(folder / f"{name}.tif", compression="group4")
    page.document.save()


def collection(folder: Path, files: int) -> None:
    relabelling.make(folder, files, 2)
    inputs.printed(inputs.PAGE, 0).convert("1").save(
        page := folder.parent / "page.tif", compression="group4"
    )
    for image in list(folder.glob("*.tif")):
        image.unlink()
        os.link(page, image)


class Bench:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.session = window, window.session
        window.resize(1600, 1000)
        rest(2)

    def action(self, name: str) -> Step:
        return self.window.menus.actions[name].trigger

    def key(self, key: Qt.Key) -> Step:
        return lambda: QTest.keyClick(QApplication.focusWidget() or self.window, key)

    def at(self, x: float, y: float) -> QPoint:
        return self.window.canvas.view.to_widget(x, y).toPoint()

    def drag(self, *points: tuple[float, float]) -> None:
        canvas, left, plain = (
            self.window.canvas,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
        QTest.mousePress(canvas, left, plain, self.at(*points[0]))
        QTest.mouseRelease(canvas, left, plain, self.at(*points[-1]))

    def time(
        self,
        title: str,
        step: Step,
        before: Step = lambda: None,
        busy: Step = lambda: False,
        rounds: int = _ROUNDS,
    ) -> None:
        """Medians. What the step edits is taken back."""
        session, found = self.session, []
        for _ in range(rounds):
            assert session.file
            before()
            rest(0.3)
            edits = len(session.file.document.undo_stack)
            found.append(waits(step, lambda: session.work.busy or busy()))
            while len(session.file.document.undo_stack) > edits:
                session.file.document.undo()
            session.save()
        whole, longest = (median(times) for times in zip(*found, strict=True))
        print(f"| {title} | {whole:,.0f} | {longest:,.0f} |", flush=True)

    def on(self, title: str, action: str, keys: range | list[int], rounds: int = _ROUNDS) -> None:
        self.time(title, self.action(action), partial(self.session.select, keys), rounds=rounds)


def reshape(bench: Bench) -> None:
    word, line, everything = [_LINE + 1], [_LINE], range(len(bench.session.page))
    x, y, width, height = bench.session.page[_LINE].shape.bounds
    bench.time(
        "Nudge a line, for comparison",
        bench.key(Qt.Key.Key_Right),
        partial(bench.session.select, line),
    )
    bench.on("Shrink a line to its ink", "shrink", line)
    bench.on("Merge two lines", "merge", [_LINE, _LINE + 10])
    bench.on("Subtract", "subtract", line)
    bench.on("Convert to pixels", "to_pixels", line)
    bench.on("Group", "group", [_LINE, _LINE + 10])
    bench.on("Take a word out of its line", "unnest", word)
    bench.on("Propose a line's cuts", "cut_by_word", word)
    for title, tool, points in (
        ("Split a line", "split", [(x + 250, y - 1), (x + 250, y + height + 1)]),
        ("Click a word", "wand", [(x + 20, y + 12)]),
        ("Draw a baseline", "baseline", [(x + 5, y + 18), (x + width - 5, y + 18)]),
        ("Measure", "measure", [(x, y), (900, 900)]),
    ):
        bench.session.select(())
        bench.time(title, partial(bench.drag, *points), bench.action(f"tool_{tool}"))
    bench.action("tool_select")()
    bench.on("All: shrink", "shrink", everything, 1)
    for title, action in (
        ("remove overlaps", "remove_overlaps"),
        ("nest", "nest"),
        ("make lines from words", "make_lines"),
        ("propose cuts", "propose_cuts"),
        ("order by position", "order_by_position"),
    ):
        bench.on(f"All: {title}", action, [], 1)
    QApplication.clipboard().setText("a line of the transcript\n" * _COLUMNS * _LINES)
    bench.on("All: paste a transcript", "paste_transcript", [], 1)
    bench.session.turn(1)
    bench.on("All: copy to the next page", "copy_previous", [], 1)
    bench.session.turn(-1)


def transcribe(bench: Bench) -> None:
    bench.on("Begin to transcribe a line", "transcribe", [_LINE])
    bench.time("Type a letter", bench.key(Qt.Key.Key_A))
    bench.time("Enter, to the next line", bench.key(Qt.Key.Key_Return), bench.key(Qt.Key.Key_A))
    bench.key(Qt.Key.Key_Escape)()
    bench.session.select(())


def see(bench: Bench) -> None:
    options, canvas = bench.session.options, bench.window.canvas
    for title, name, value in (
        ("Colour by an attribute", "colour_by", "confidence"),
        ("Line thickness", "thickness", 3),
        ("Fill opacity", "fill", 30),
        ("Brightness", "brightness", -30),
        ("Ink view", "ink_view", True),
    ):
        choose, reset = (partial(options.__setitem__, name, v) for v in (value, options[name]))
        bench.time(title, choose, reset, lambda: bench.session.pictures.working)
        reset()
    bench.time("Hide the zones", canvas.peek, partial(canvas.peek, False))
    canvas.peek(False)


def review(bench: Bench) -> None:
    panel = bench.window.reviewer.problems()
    bench.session.select([_LINE])
    bench.time(
        "Nudge a zone, until its problems are listed",
        bench.key(Qt.Key.Key_Right),
        busy=lambda: panel.busy,
    )
    bench.action("problems")()
    bench.time("Mark the page", bench.action("mark_for_review"))
    bench.time("Open the palette", bench.action("palette"), bench.key(Qt.Key.Key_Escape))
    bench.key(Qt.Key.Key_Escape)()


def browse(bench: Bench) -> None:
    window, once = bench.window, partial(bench.time, rounds=1)
    views, search = window.browser.views, window.pages.search

    def blank(name: str) -> bool:
        return not views[name].tiles.thumbnails.ready

    def find() -> None:
        window.pages.finder.setText("width > 1000")
        bench.key(Qt.Key.Key_Return)()

    once("Gallery: the first crop", bench.action("gallery"), busy=partial(blank, "gallery"))
    gallery = views["gallery"]
    once("Gallery: the whole search", gallery.search, busy=lambda: gallery.busy)  # type: ignore[attr-defined]
    bench.time(
        "Gallery: the next screenful",
        bench.action("next_page"),
        busy=lambda: gallery.tiles.thumbnails.busy,
    )
    for count in (1, 1000):
        once(
            f"Gallery: retype {count:,}",
            bench.action("type_5"),
            partial(gallery.tiles.mark, set(range(count))),
        )
    once("Grid: the first thumbnail", bench.action("grid"), busy=partial(blank, "grid"))
    bench.action("grid")()
    once("Find: the first pages", find, window.find_page, lambda: not search.hits)
    once("Find: all", search.search, busy=lambda: search.busy)
    window.pages.finder.clear()
    once(
        "Statistics: the first plots",
        window.reviewer.stats,
        busy=lambda: not window.reviewer.stats().plots.count,
    )
    stats = window.reviewer.stats()
    once("Statistics: all", stats.count, busy=lambda: stats.busy)


def shell(folder: Path) -> None:
    print("\n| Command | Seconds |\n|---|--:|")
    calls = {
        f"`gedi {command}`": ["-m", "gedi", *command.split(), folder]
        for command in ("stats", "check --no-ink")
    }
    calls["`gedi.check(ink=False)`"] = [
        "-c",
        f"import gedi; gedi.check({str(folder)!r}, ink=False)",
    ]
    for title, arguments in calls.items():
        seconds, _ = relabelling.measure(folder.parent / "home", *arguments)
        print(f"| {title} | {seconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--files", type=int, default=inputs.FOLDER_SIZE, help="0 skips the collection"
    )
    files = parser.parse_args().files
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app.application(print)
    print("| Step | Milliseconds | Longest wait of the window |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["GEDI_HOME"] = f"{scratch}/home"
        (page := Path(scratch) / "page").mkdir()
        crowded_page(page)
        bench = Bench(app.open_window(page))
        app.tune()
        for part in (reshape, transcribe, see, review):
            part(bench)
        bench.window.close()
        if files:
            collection(folder := Path(scratch) / "pages", files)
            browse(bench := Bench(app.open_window(folder)))
            bench.window.close()
            shell(folder)


if __name__ == "__main__":
    main()
