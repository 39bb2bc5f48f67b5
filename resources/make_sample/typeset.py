"""Sets printed text: single lines, and paragraphs justified in a column of any outline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .ink import OVERSAMPLING, Ink, reduced, union

Align: TypeAlias = Literal["left", "centre", "right"]
Margins: TypeAlias = Callable[[float], tuple[float, float]]  # left and right, by baseline

ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}
TIGHTEST_SPACE = 0.7  # of the font's own


@dataclass(frozen=True)
class Text:
    contents: str
    ink: Ink


@cache
def load_font(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size * OVERSAMPLING, layout_engine=ImageFont.Layout.RAQM)


@dataclass(frozen=True)
class Face:
    file: str
    size: float
    right_to_left: bool = False

    def width(self, contents: str) -> float:
        return load_font(self.file, self.size).getlength(contents) / OVERSAMPLING

    def line(self, contents: str, x: float, baseline: float, align: Align = "left") -> Text:
        font, anchor = load_font(self.file, self.size), ANCHORS[align]
        bounds = np.array(font.getbbox(contents, anchor=anchor)) / OVERSAMPLING
        left, top = (int(edge) - 3 for edge in bounds[:2] + np.array([x, baseline]))
        columns, rows = ((int(span) + 7) * OVERSAMPLING for span in bounds[2:] - bounds[:2])
        canvas = Image.new("L", (columns, rows))
        start = (x - left) * OVERSAMPLING, (baseline - top) * OVERSAMPLING
        ImageDraw.Draw(canvas).text(start, contents, 255, font, anchor)
        return Text(contents, reduced(np.asarray(canvas), left, top))

    def lines(
        self, contents: str, x: float, baseline: float, leading: float, align: Align = "left"
    ) -> Text:
        rows = enumerate(contents.splitlines())
        return block([self.line(row, x, baseline + n * leading, align) for n, row in rows])

    def paragraph(
        self, contents: str, margins: Margins, baseline: float, leading: float, indent: float = 0
    ) -> list[Text]:
        def room(row: int) -> float:
            left, right = margins(baseline + row * leading)
            return right - left - (0 if row else indent)

        rows = self._break_lines(contents.split(), room)
        lines = []
        for row, words in enumerate(rows):
            y = baseline + row * leading
            space = (room(row) - sum(map(self.width, words))) / max(len(words) - 1, 1)
            if row == len(rows) - 1:
                space = min(space, self.width(" "))
            left, right = margins(y)
            start = left + room(row) if self.right_to_left else right - room(row)
            lines.append(self._spaced(words, start, y, space))
        return lines

    def _spaced(self, words: list[str], x: float, baseline: float, space: float) -> Text:
        inks = []
        for word in words:
            inks.append(self.line(word, x, baseline, "right" if self.right_to_left else "left").ink)
            x += (self.width(word) + space) * (-1 if self.right_to_left else 1)
        return Text(" ".join(words), union(inks))

    def _break_lines(self, words: list[str], room: Callable[[int], float]) -> list[list[str]]:
        """Evens out the spaces over the whole paragraph; a greedy fill leaves rivers."""
        widths, natural = [self.width(word) for word in words], self.width(" ")

        @cache
        def best(start: int, row: int) -> tuple[float, list[list[str]]]:
            choices = []
            for end in range(start + 1, len(words) + 1):
                space = (room(row) - sum(widths[start:end])) / max(end - start - 1, 1)
                if space < natural * TIGHTEST_SPACE:
                    break
                if end == len(words):
                    return 0, [words[start:]]
                cost, rest = best(end, row + 1)
                choices.append((cost + (space - natural) ** 2, [words[start:end], *rest]))
            return min(choices)

        return best(0, 0)[1]


def block(lines: Sequence[Text]) -> Text:
    contents = " ".join(line.contents for line in lines)
    return Text(contents, union(line.ink for line in lines))


def table(
    rows: Sequence[Sequence[str]],
    columns: Sequence[tuple[float, Align]],
    faces: Sequence[Face],
    baseline: float,
    leading: float,
) -> Text:
    """The cells of a table, with one face for each row."""
    return block(
        [
            face.line(cell, x, baseline + number * leading, align)
            for number, (row, face) in enumerate(zip(rows, faces, strict=True))
            for cell, (x, align) in zip(row, columns, strict=True)
            if cell
        ]
    )
