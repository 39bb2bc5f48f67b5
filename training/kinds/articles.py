"""Renders pages whose headings and formulas are known, since the real sets have few of them."""

import json
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from gedi.assist.proposals import FIGURE, MATHS, REGION, RULE, TABLE, TITLE
from gedi.model.shapes import Box
from training.figures import clouds, figure
from training.kinds.formulas import Formulas, drawn, row, stack
from training.kinds.labels import Labelled
from training.sheets import Grey
from training.typefaces import Word

# The files of each family: regular, bold and italic.
_FAMILIES = (
    *[("lmroman10-regular", "lmroman10-bold", "lmroman10-italic")] * 2,
    *[(f"{name}-Roman", f"{name}-Bold", f"{name}-Italic") for name in ("C059", "P052")],
    *[
        (f"{name}-Regular", f"{name}-Bold", f"{name}-Italic")
        for name in (
            "NimbusRoman",
            "LiberationSerif",
            "OldStandard",
            "NimbusSans",
            "LiberationSans",
        )
    ],
)
_MATHS_FONTS = "latinmodern-math", "latinmodern-math", "DejaVuMathTeXGyre"
_SIZE = 22  # pixels to the em


def article(fonts: Path, rng: Generator) -> tuple[Grey, list[Labelled]]:
    """The picture is ink, where 0 is paper. `fonts` is the folder that has the words."""
    page = _Article(_words(fonts), rng)
    page.fill()
    return page.ink, page.zones


class _Article:
    def __init__(self, words: list[str], rng: Generator) -> None:
        self.rng, self.zones = rng, list[Labelled]()
        self.words = [words[at] for at in rng.integers(len(words), size=120)]
        families = (_FAMILIES[at] for at in rng.integers(len(_FAMILIES), size=2))
        (self.regular, self.bold, self.italic), other = ([*map(_font, f)] for f in families)
        self.heading_fonts = [self.bold] * 5 + [other[1]] * 3 + [self.italic, self.regular]
        self.formulas = Formulas(_font(str(rng.choice(_MATHS_FONTS))), _SIZE, rng)
        self.columns = int(rng.choice([1, 2]))
        width = round(_SIZE * rng.uniform(40, 54) * (1.2 if self.columns > 1 else 1))
        self.ink = np.zeros((round(width * rng.uniform(1.3, 1.5)), width), np.uint8)
        self.leading, self.skip = rng.uniform(0.25, 0.6), rng.choice([0.3, 0.8])
        self.indent, self.align = rng.choice([0, 1, 1.5]), rng.choice([0, 0, 0.5])
        self.left = self.top = self.width = 0

    def fill(self) -> None:
        rng, (length, width) = self.rng, self.ink.shape
        margin = round(width * rng.uniform(0.07, 0.15))
        self.left, self.top, self.width = (
            margin,
            round(margin * rng.uniform(0.5, 1)),
            width - 2 * margin,
        )
        self.running_line()
        if rng.random() < 0.25:
            self.heading(rng.uniform(1.4, 2.4), 14)
            self.short_lines()
        blocks = [self.paragraph, self.heading, self.formula, self.short_lines, self.picture]
        blocks += self.rule, self.table, self.ornament
        weights = np.array([7, 3, rng.choice([0, 2, 6]), 1, 1.2, 1, 0.7, 0.3])
        top, gutter = self.top, 2 * _SIZE
        self.width = (self.width + gutter) // self.columns - gutter
        for column in range(self.columns):
            self.left, self.top = margin + column * (self.width + gutter), top
            while self.top < length - margin - 6 * _SIZE:
                blocks[rng.choice(len(blocks), p=weights / weights.sum())]()
        self.left, self.top, self.width = margin, max(self.top, length - margin), width - 2 * margin
        self.running_line()

    def put(self, ink: Grey, type: str, align: float, before: float, after: float) -> None:
        x = self.left + round(align * max(0, self.width - ink.shape[1]))
        y, ink = self.top + round(before * _SIZE), ink[:, : self.width]
        if y + len(ink) < len(self.ink):
            self.ink[y:, x:][: len(ink), : ink.shape[1]] |= ink
            self.zones.append(Labelled(Box(x, y, *ink.shape[::-1]), (type,)))
        self.top = y + len(ink) + round(after * _SIZE)

    def text(self, count: int, capitals: bool = False) -> list[str]:
        words = [self.words[at] for at in self.rng.integers(len(self.words), size=count)]
        return [word.upper() for word in words] if capitals else [words[0].title(), *words[1:]]

    def set(
        self, words: list[str], font: Path, size: float, align: float | None, lead: list[Word]
    ) -> Grey:
        """Words in lines. An `align` of None justifies them."""
        em = round(size * _SIZE)
        strut = Word(np.zeros((round(0.95 * em), 1), np.uint8), round(0.73 * em))
        lines, line = [], [*lead]
        for word in (drawn(text, font, em) for text in words):
            spare = self.width - 2 - sum(piece.ink.shape[1] for piece in line)
            if line and spare < word.ink.shape[1] + 0.3 * em * len(line):
                gap = spare / max(1, len(line) - 1) if align is None else 0.3 * em
                lines.append(row([strut, row(line, np.clip(gap, 0, em))]))
                line = []
            line.append(word)
        lines.append(row([strut, row(line, 0.3 * em)]))
        return stack(lines, round(self.leading * em), align or 0).ink

    def paragraph(self) -> None:
        rng, luck = self.rng, self.rng.random()
        words = self.text(1 + int(rng.gamma(1, 45 / self.columns)))
        words[-1] += "."
        lead = [Word(np.zeros((1, round(self.indent * _SIZE)), np.uint8), 0)] * bool(self.indent)
        if luck < 0.15:  # a theorem, or a caption
            lead = [drawn(f"{self.text(1)[0]} {rng.integers(1, 20)}.", self.bold, _SIZE)]
        elif luck < 0.3:
            words += self.text(3)
            lead += [drawn(self.text(1)[0], self.regular, _SIZE), self.formulas.sum(1, 0)]
        font = self.italic if rng.random() < 0.08 else self.regular
        self.put(
            self.set(words, font, rng.choice([1, 1, 1, 1, 0.85]), None, lead),
            REGION,
            0,
            0,
            self.skip + 0.1,
        )

    def heading(self, size: float = 0, most: int = 6) -> None:
        rng = self.rng
        font = self.heading_fonts[rng.integers(len(self.heading_fonts))]
        size = size or rng.choice([1, 1, 1.1, 1.2, 1.45])
        capitals = rng.random() < (0.8 if font == self.regular and size < 1.2 else 0.15)
        words = self.text(int(rng.integers(1, most)), capitals)
        if rng.random() < 0.12:
            words = [" ".join(word) + " " for word in words[:3]]
        number = ".".join(map(str, rng.integers(1, 8, rng.integers(1, 4)))) + rng.choice([" ", "."])
        words = [number, *words] if rng.random() < 0.5 else words
        ink = self.set(words, font, size, self.align, [])
        self.put(ink, TITLE, self.align, rng.uniform(0.5, 1.6), rng.uniform(0.3, 1))
        self.paragraph()

    def formula(self) -> None:
        rng = self.rng
        lines = [self.formulas.equation() for _ in range(rng.choice([1, 1, 1, 1, 2, 3]))]
        block = stack(lines, _SIZE // 2, rng.choice([0, 0.5]))
        gap = (self.width - block.ink.shape[1]) / 2 - 2 * _SIZE
        if numbered := gap > _SIZE and rng.random() < 0.3:
            block = row([block, drawn(f"({rng.integers(1, 40)})", self.regular, _SIZE)], gap)
        self.put(block.ink, MATHS, 1 if numbered else 0.5, 0.5, 0.9)
        self.paragraph()

    def short_lines(self) -> None:
        """Such as an address, a caption or a list."""
        size, align = self.rng.choice([0.85, 1]), self.rng.choice([0, 0.5])
        texts = (self.text(int(self.rng.integers(2, 7))) for _ in range(self.rng.integers(1, 5)))
        lines = [Word(self.set(text, self.regular, size, align, []), 0) for text in texts]
        self.put(stack(lines, _SIZE // 3, align).ink, REGION, align, 0.4, 1)

    def picture(self) -> None:
        """Charts and diagrams have writing in them."""
        rng = self.rng
        ink = figure(
            round(_SIZE * rng.uniform(4, 18)), round(self.width * rng.uniform(0.3, 1)), rng
        )
        ink = np.pad(ink, round(_SIZE * rng.choice([0, 2])))
        if boxed := rng.random() < 0.2:
            ink[:] = 0
        places = rng.integers(ink.shape[::-1], size=(rng.integers(4 * boxed, 14), 2)).tolist()
        for (x, y), (next_x, next_y) in pairwise(places):
            label = drawn(
                self.text(1)[0] if rng.random() < 0.6 else self.number(), self.regular, 17
            ).ink
            if boxed:
                cv2.polylines(ink, [np.array([(x, y), (next_x, y), (next_x, next_y)])], False, 255)
                cv2.rectangle(ink, (x - 9, y - 19, label.shape[1] + 18, len(label) + 38), 255, 2)
            part = ink[y:, x:][: len(label), : label.shape[1]]
            part[:] = label[: len(part), : part.shape[1]]
        self.put(ink, FIGURE, 0.5, 0.6, 0.5)
        self.short_lines()

    def ornament(self) -> None:
        rng = self.rng
        sign = drawn(chr(rng.integers(65, 123)), _font("D050000L"), int(rng.integers(20, 50))).ink
        flower = np.hstack([sign, sign[:, ::-1]])
        count = max(1, int(self.width * rng.choice([0.4, 1]) / flower.shape[1]))
        self.put(np.tile(flower, (int(rng.integers(1, 6)), count)), FIGURE, 0.5, 0.5, 0.7)

    def number(self) -> str:
        return f"{self.rng.random() * 10 ** self.rng.integers(4):.{self.rng.integers(3)}f}"

    def table(self) -> None:
        rng, size = self.rng, int(self.rng.integers(17, 23))
        count, rows = rng.integers(2, 10 // self.columns), rng.integers(3, 14)
        pitch, width = (
            round(size * rng.uniform(1.3, 2)),
            round(self.width * rng.uniform(0.7, 1) / count),
        )
        ink, ruling = np.zeros((rows * pitch + 2, count * width + 2), np.uint8), rng.integers(5)
        for y, x in product(range(rows), range(count)):
            wordy = not x or not y or count < 4
            text = " ".join(self.text(int(rng.integers(1, 3)))) if wordy else self.number()
            cell = drawn(text, self.regular, size).ink[: pitch - 5, : width - 12]
            ink[y * pitch + 5 :, x * width + 8 :][: len(cell), : cell.shape[1]] = cell
        ink[[0, pitch, -2] if ruling < 3 else slice(0, None, pitch)] = 255 * (ruling > 0)
        ink[:, ::width] = 255 * (ruling in (2, 4))
        self.put(ink, TABLE, 0.5, 0.6, 1)

    def rule(self) -> None:
        """Old ones are bent and broken, and lie close to the text."""
        rng, length = self.rng, round(self.width * self.rng.choice([0.2, 0.4, 1, 1]))
        ink, wear = np.zeros((16, length), np.uint8), rng.choice([0, 1])
        points = np.column_stack([np.linspace(0, length, 4), 8 + wear * rng.normal(0, 1.5, 4)])
        cv2.polylines(ink, [points.astype(int)], False, 255, int(rng.integers(1, 4)), cv2.LINE_AA)
        ink[clouds(ink.shape, 20, rng) * wear > rng.uniform(0.3, 1.5)] = 0
        self.top -= round(self.skip * _SIZE)
        self.put(ink, RULE, self.align, rng.uniform(-0.3, 0.6), rng.uniform(-0.3, 0.6))

    def running_line(self) -> None:
        rng, top = self.rng, self.top
        for align in (place for place in (0, 0.5, 1) if rng.random() < 0.4):
            text = rng.choice(["{}", "{}", "{}", "– {} –", "[ {} ]"]).format(rng.integers(1, 400))
            if rng.random() < 0.5:
                text = " ".join(self.text(4 if align == 0.5 else 2, rng.random() < 0.3))[:22]
            font, self.top = self.italic if rng.random() < 0.3 else self.regular, top
            self.put(
                drawn(text, font, round(_SIZE * rng.choice([0.8, 1]))).ink, REGION, align, 0, 1.5
            )


def printed(ink: Grey, rng: Generator) -> tuple[Grey, float]:
    """As a scanner or a program would give it, and at what scale."""
    scale = rng.choice([0.45, 0.7, 1, 1])
    if rng.random() < 0.3:  # uneven inking, and the other side showing through
        behind = cv2.blur(ink[:, ::-1], (5, 5)) * np.float32(rng.uniform(0.1, 0.5))
        spread = cv2.blur(ink, (3, 3)) * (rng.uniform(1, 2) + 0.3 * clouds(ink.shape, 24, rng))
        ink = np.maximum(spread, behind).clip(0, 255).astype(np.uint8)
    shades = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 0.9))
    shades = cv2.resize(shades, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if scale == 1 and rng.random() < 0.5:
        shades = cv2.threshold(shades, rng.uniform(60, 120), 255, cv2.THRESH_BINARY)[1]
    paper, contrast = rng.choice([255, 255, 200]), rng.uniform(0.7, 1)
    return np.asarray(paper * (1 - contrast / 255 * shades), np.uint8), float(scale)


@cache
def _font(name: str) -> Path:
    folders = Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")
    return next(path for folder in folders for path in sorted(folder.rglob(f"{name}.[ot]tf")))


@cache
def _words(fonts: Path) -> list[str]:
    words = json.loads((fonts / "index.json").read_text("utf-8"))["latin"]["words"]
    return [word.lower() for word in words if word.isascii() and len(word) > 1]
