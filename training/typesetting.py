"""Renders random pages: books, journals, newspapers, forms and manuscripts, in many scripts."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from training.composing import Composer
from training.figures import figure
from training.sheets import Line, Points, Sheet
from training.typefaces import Typeface, any_script


def rendered(fonts: Path, rng: Generator, busy: bool = False) -> Sheet:
    """Its picture is ink, where 0 is paper. A `busy` page has more tables and figures."""
    page = _Page(fonts, rng, busy)
    page.fill()
    return _turned(page.set.sheet) if page.set.sideways_letters else page.set.sheet


class _Page:
    """A block takes its column's left edge and width, and its own top. It returns its bottom."""

    def __init__(self, fonts: Path, rng: Generator, busy: bool) -> None:
        self.fonts, self.rng = fonts, rng
        self.script = any_script(rng)
        self.by_hand = self.chance(
            0.1 if busy else 0.5 if self.script in ("arabic", "han") else 0.27
        )
        self.unit = unit = rng.uniform(26, 40) if self.by_hand else rng.uniform(19, 27)
        self.columns = int(rng.choice([1, 1, 1, 1, 2] if self.by_hand else [1, 1, 1, 2, 2, 3, 4]))
        across = rng.uniform(26, 52) + 9 * (self.columns - 1) - 8 * self.by_hand
        length = rng.uniform(36, 60)
        if busy:
            across = rng.uniform(38, 70)
            length = across * rng.uniform(1.2, 1.5)
        self.width, self.length = round(unit * across), round(unit * length)
        self.set = Composer(self.width, self.length, unit, rng)
        self.body, self.small = (
            self.face(1, self.by_hand),
            self.face(rng.uniform(0.7, 0.92), self.by_hand),
        )
        if self.chance(0.45):
            self.body.emphasis = self.face(1, self.by_hand, spaced=0.25)
        self.set.sideways_letters = self.script == "han" and self.chance(0.6)
        self.set.mirrored, self.set.slope = self.body.leftwards, rng.normal(0, 0.012)
        self.leading = rng.uniform(0.8, 1.6) if self.by_hand else 0.98 + rng.gamma(1.6, 0.14)
        self.leading *= 1.7 if self.chance(0.07) else 1
        self.justified = self.chance(0.3 if self.by_hand else 0.7)
        self.indent = unit * rng.uniform(0.9, 3) * self.chance(0.7)
        spaced = not self.indent or self.chance(0.25)
        self.skip = spaced * unit * self.leading * rng.uniform(0.3, 1.1)
        self.fancy, self.busy = busy or self.chance(0.3), busy
        self.bottom = self.length - self.units(4, 7)

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def units(self, least: float, most: float) -> float:
        return self.unit * self.rng.uniform(least, most)

    def face(
        self, size: float, by_hand: bool = False, script: str = "", spaced: float = 0
    ) -> Typeface:
        return Typeface(
            self.fonts, script or self.script, by_hand, size * self.unit, self.rng, spaced
        )

    def fill(self) -> None:
        noted = self.columns == 1 and self.chance(0.3)
        margins = self.units(1.5, 4) + noted * self.units(3, 5), self.units(1.5, 4)
        left = margins[self.chance(0.5)]
        width, top = self.width - sum(margins), self.units(1.5, 4)
        bottom = self.bottom
        if self.chance(0.7):
            top = self.running_line(left, top, width) + self.units(0.15, 1.3)
        if self.columns > 1 and self.chance(0.4):
            top = (self.heading if self.chance(0.7) else self.paragraph)(
                left, top, width
            ) + self.unit
        ruled = self.chance(0.4)
        gutter = self.units(0.7, 1.4) if ruled else self.units(1, 2.5) + self.by_hand * self.unit
        narrow = (width + gutter) / self.columns - gutter
        ends = []
        for number in range(self.columns):
            x = left + number * (narrow + gutter)
            ends.append(self.column(x, top, narrow, bottom))
            if number and ruled:
                self.set.rule(x - gutter / 2, top, self.rng.uniform(1, 3), ends[-1] - top)
        if noted:
            self.notes(left, top, width, bottom)
        elif self.chance(0.15):
            self.line_numbers(left, top, bottom)
        if self.chance(0.6):
            self.running_line(
                left, max(ends) + self.units(0, 0.2 if self.chance(0.6) else 2), width
            )
        if self.chance(0.1):
            gap = self.units(0.3, 1)
            self.set.frame(left - gap, top - 3, width + 2 * gap, self.length - top - gap, 2)

    def column(self, left: float, top: float, width: float, bottom: float) -> float:
        blocks = [
            self.paragraph,
            self.heading,
            self.items,
            self.verse,
            self.ornament,
            self.picture,
            self.table,
            self.box,
            self.fields,
            self.contents,
        ]
        tables = 1.1 if self.busy else 0.5
        weights = np.array([14, 3, 1, 0.8, 0.7, 0.6, tables, 0.3 * self.columns, 0.4, 0.25])
        weights[4:] *= 0.15 if self.by_hand else 4 if self.fancy else 0.7
        self.bottom, footnotes = bottom, self.units(3, 12) * self.chance(0.3)
        self.bottom -= footnotes
        while top < self.bottom - 1.5 * self.unit:
            top = blocks[self.rng.choice(len(blocks), p=weights / weights.sum())](left, top, width)
        if footnotes:
            self.set.rule(left, top + 0.3 * self.unit, width * self.rng.choice([0, 0.25, 1]), 2)
            top, self.bottom = top + self.units(0.6, 1.2), bottom
            while top < bottom - self.unit:
                top = self.text(
                    self.small,
                    left,
                    top,
                    width,
                    int(self.rng.integers(1, 5)),
                    self.unit,
                    marked=True,
                )
        return top

    def text(
        self,
        face: Typeface,
        left: float,
        top: float,
        width: float,
        count: int,
        indent: float = 0,
        marked: bool = False,
    ) -> float:
        """One zone. A negative indent hangs."""
        pitch, outlines = face.height * self.leading, []
        count = int(np.clip((self.bottom - top) // pitch, 1, count))
        for number in range(count):
            inset = max(0, indent if number == 0 else -indent)
            last = number == count - 1 and top + 2 * pitch < self.bottom
            words = self.set.words(
                face, (width - inset) * (self.rng.uniform(0.1, 1) if last else 1)
            )
            if marked and number == 0:
                words[0] = face.drawn(face.number()[:2] + ".")
            align = None if self.justified and not last else 0
            inset += face.handwritten * self.units(-0.25, 0.25)
            outlines.append(
                self.set.line(face, words, left + inset, top + pitch / 2, width - inset, align)
            )
            if face.handwritten and self.leading > 1.2 and self.chance(0.05):  # between the lines
                x = left + self.rng.uniform(0, 0.8) * width
                self.set.line(self.small, [self.small.word()], x, top + 0.05 * pitch, width)
            if self.chance(0.015):  # underlined, or struck out
                y = top + pitch / 2 + face.height * self.rng.choice([0, 0.4])
                self.set.rule(left + inset, y, np.ptp(outlines[-1][:, 0]) * self.rng.random(), 2)
            top += pitch * (1 + face.handwritten * self.rng.normal(0, 0.04))
        self.set.zone(outlines)
        return top

    def paragraph(self, left: float, top: float, width: float) -> float:
        count = 1 + int(self.rng.gamma(1.6, 4))
        if self.chance(0.04) and top + 6 * self.unit < self.bottom and not self.by_hand:
            return self.with_initial(left, top, width)
        return self.text(self.body, left, top, width, count, self.indent) + self.skip

    def with_initial(self, left: float, top: float, width: float) -> float:
        rows, pitch = int(self.rng.integers(2, 5)), self.unit * self.leading
        face = self.face(rows * self.leading * 1.1)
        letter = face.drawn(face.text()[:1].upper())
        self.set.zone([self.set.line(face, [letter], left, top + letter.rise + 3, width)])
        outlines = []
        for row in range(rows + int(self.rng.integers(1, 4))):
            inset = (letter.ink.shape[1] + 0.3 * self.unit) * (row * pitch < len(letter.ink) + 3)
            words = self.set.words(self.body, width - inset)
            outlines.append(
                self.set.line(self.body, words, left + inset, top + pitch / 2, width - inset, None)
            )
            top += pitch
        self.set.zone(outlines)
        return self.text(self.body, left, top + self.skip, width, 5, self.indent) + self.skip

    def heading(self, left: float, top: float, width: float, size: float = 0) -> float:
        size = size or (1 + self.rng.gamma(1, 0.3) if self.chance(0.9) else self.rng.uniform(2, 5))
        face, align = self.face(size, self.by_hand, spaced=0.2), 0.5 * self.chance(0.6)
        top += self.units(0.2, 1.2)
        outlines, pitch = [], face.height * self.rng.uniform(1, 1.35)
        for number in reversed(range(self.rng.choice([1, 1, 1, 2, 2, 3]))):
            words = self.set.words(face, width * self.rng.uniform(0.8 if number else 0.15, 1))
            outlines.append(self.set.line(face, words, left, top + pitch / 2, width, align))
            top += pitch
        self.set.zone(outlines)
        return top + self.units(0, 0.8)

    def items(self, left: float, top: float, width: float) -> float:
        hang, marked = -self.units(1, 2.5), self.chance(0.6)
        face = self.body if self.chance(0.6) else self.small
        for _ in range(self.rng.integers(2, 7)):
            if top < self.bottom:
                top = (
                    self.text(face, left, top, width, int(self.rng.integers(1, 4)), hang, marked)
                    + self.skip / 2
                )
        return top + self.units(0.3, 1)

    def verse(self, left: float, top: float, width: float) -> float:
        face, inset = (
            self.face(self.rng.uniform(0.8, 1), self.by_hand),
            self.rng.uniform(0.05, 0.2) * width,
        )
        outlines, pitch, align = [], face.height * self.leading, 0.5 * self.chance(0.3)
        top += self.units(0.3, 1)
        for _ in range(self.rng.integers(1, 7)):
            words = self.set.words(face, (width - 2 * inset) * self.rng.uniform(0.6, 1))
            outlines.append(
                self.set.line(face, words, left + inset, top + pitch / 2, width - 2 * inset, align)
            )
            top += pitch
        self.set.zone(outlines)
        return top + self.units(0.3, 1)

    def ornament(self, left: float, top: float, width: float) -> float:
        top += self.units(0.2, 0.8)
        if self.chance(0.5):
            length = width * self.rng.choice([0.2, 0.4, 1])
            self.set.rule(left + (width - length) / 2, top, length, self.rng.uniform(1, 5))
            return top + self.units(0.4, 1)
        face = self.face(self.rng.uniform(0.7, 2.2), script="ornaments")
        flower = np.hstack([(ink := face.drawn(face.text()[:1]).ink), ink[:, ::-1]])
        count = max(1, int(width * self.rng.choice([0.3, 1, 1]) / flower.shape[1]))
        return self.show(np.tile(flower, (int(self.rng.integers(1, 4)), count)), left, top, width)

    def picture(self, left: float, top: float, width: float) -> float:
        ink = figure(round(self.units(4, 16)), round(width * self.rng.uniform(0.4, 1)), self.rng)
        top = self.show(ink, left, top + self.units(0.3, 1), width)
        if self.chance(0.7):
            top = self.text(self.small, left, top, width, int(self.rng.integers(1, 4))) + self.unit
        return top

    def show(self, ink: np.ndarray, left: float, top: float, width: float) -> float:
        x = left + (width - ink.shape[1]) / 2
        self.set.paste(ink, x, top)
        for kind in ("figure", "zones"):
            self.set.label(kind, x, top, x + ink.shape[1], top + len(ink))
        return top + len(ink) + self.units(0.3, 1)

    def table(self, left: float, top: float, width: float) -> float:
        rng, face = self.rng, self.small if self.chance(0.5) else self.body
        inset = width * rng.uniform(0, 0.2) * (width > 25 * self.unit) * self.chance(0.4)
        left, width = left + inset, width - 2 * inset
        count = int(np.clip(rng.integers(2, 11), 2, max(2, width // (4 * self.unit))))
        shares = np.cumsum([0, rng.uniform(0.6, 4), *rng.uniform(0.8, 1.3, count - 1)])
        edges, pad = left + width * shares / shares[-1], 0.4 * self.unit
        pitch = face.height * rng.uniform(1.05, 1.9)
        head_rule, row_rules, column_rules = rng.random(3) < (0.65, 0.25, 0.3)
        worded = rng.random(count) < [0.85, *[rng.choice([0.05, 0.7])] * (count - 1)]
        filled, align = rng.choice([1, 0.95, 0.7]), rng.choice([0.5, 1])
        first = top = top + self.units(0.5, 1.2)
        most = rng.integers(3, 30 if self.busy else 16)
        for row in range(int(np.clip((self.bottom - top) // pitch, 3, most))):
            if row_rules or (head_rule and row < 2):
                self.set.rule(left, top, width, 1.5)
            for cell in (cell for cell in range(count) if self.chance(filled)):
                room = edges[cell + 1] - edges[cell] - 2 * pad
                if row and not worded[cell]:
                    words, place = [face.drawn(face.number())], align
                else:
                    words, place = self.set.words(face, room * rng.uniform(0.4, 1)), 0.5 * (not row)
                self.set.line(face, words, edges[cell] + pad, top + pitch / 2, room, place)
            top += pitch * (1.6 if not row_rules and self.chance(0.08) else 1)
        self.set.rule(left, top, width * (head_rule or row_rules), 1.5)
        for x in edges if column_rules else ():
            self.set.rule(x, first, 1.5, top - first)
        for kind in ("table", "zones"):
            self.set.label(kind, left, first, left + width, top)
        return top + self.units(0.6, 1.5)

    def contents(self, left: float, top: float, width: float) -> float:
        """Dots lead from each entry to its number, and make one line of the two."""
        face, outlines, first = self.body, [], top
        dot, pitch = face.drawn("."), face.height * self.leading
        dot = dot._replace(ink=np.pad(dot.ink, ((0, 0), (0, round(self.units(0, 0.4))))))
        for _ in range(int(np.clip((self.bottom - top) // pitch, 1, self.rng.integers(3, 12)))):
            words = self.set.words(face, width * self.rng.uniform(0.2, 0.7))
            words.append(face.drawn(face.number()))
            spare = width - sum(word.ink.shape[1] + self.set.space(face) for word in words)
            step = np.pad(dot.ink, ((0, 0), (0, 4)))
            words.insert(-1, dot._replace(ink=np.tile(step, max(1, int(spare // step.shape[1])))))
            outlines.append(self.set.line(face, words, left, top + pitch / 2, width, None))
            top += pitch
        self.set.zone(outlines)
        self.set.label("table", left, first, left + width, top)
        return top + self.units(0.5, 1.2)

    def line_numbers(self, left: float, top: float, bottom: float) -> None:
        face, pitch = self.small, self.unit * self.leading * self.rng.choice([1, 2, 5, 5])
        room = left - self.units(0.7, 1.2)
        for y in np.arange(top + self.unit * self.leading / 2, bottom, pitch):
            number = face.drawn(face.number()[:2])
            if number.ink.shape[1] < room:
                self.set.zone([self.set.line(face, [number], 0, y, room, 1)])

    def box(self, left: float, top: float, width: float) -> float:
        """An advertisement."""
        first, pad = top + self.units(0.2, 0.6), self.units(0.5, 1.2)
        top = first + pad / 2
        for _ in range(self.rng.integers(1, 4)):
            top = self.heading(
                left + pad, top, width - 2 * pad, float(np.exp(self.rng.uniform(-0.1, 1.2)))
            )
            if self.chance(0.5):
                top = self.text(
                    self.small, left + pad, top, width - 2 * pad, int(self.rng.integers(1, 6))
                )
        self.set.frame(left, first, width - 5, top + pad / 2 - first, self.rng.uniform(1, 7))
        return top + pad + self.units(0.2, 0.6)

    def fields(self, left: float, top: float, width: float) -> float:
        """Of a form, filled in by hand."""
        hand = self.face(self.rng.uniform(1, 1.7), by_hand=True)
        for _ in range(self.rng.integers(1, 6)):
            top += 1.25 * hand.height
            name = self.set.line(
                self.body, self.set.words(self.body, 0.25 * width), left, top, width
            )
            x, room = left + 0.25 * width + 2 * self.unit, 0.75 * width - 2 * self.unit
            self.set.rule(x, top + 0.4 * self.unit, room, 1.5)
            self.set.zone([name])
            self.set.zone(
                [
                    self.set.line(
                        hand, self.set.words(hand, room * self.rng.random()), x, top - 3, room
                    )
                ]
            )
        return top + 1.5 * hand.height

    def running_line(self, left: float, top: float, width: float) -> float:
        """Page numbers, running heads, catchwords and signature marks."""
        face = self.body if self.chance(0.5) else self.small
        for align in (place for place in (0, 0.5, 1) if self.chance(0.5)):
            room = width * (self.rng.uniform(0.1, 0.55) if align == 0.5 else 0.14)
            words = [face.drawn(face.number())] if self.chance(0.5) else self.set.words(face, room)
            self.set.zone([self.set.line(face, words, left, top + 0.55 * self.unit, width, align)])
        if self.chance(0.25):
            self.set.rule(left, top + 1.15 * self.unit, width, 2)
        return top + 1.2 * self.unit

    def notes(self, left: float, top: float, width: float, bottom: float) -> None:
        """In the wider margin."""
        gap, beyond = self.units(0.6, 1.3), self.width - left - width
        x, room = (gap, left - 2 * gap) if left > beyond else (left + width + gap, beyond - 2 * gap)
        face = self.small if self.chance(0.8) else self.face(1, by_hand=True)
        while (top := top + self.units(1.5, 14)) < bottom:
            top = self.text(face, x, top, room, int(self.rng.integers(1, 6)))


def _turned(sheet: Sheet) -> Sheet:
    """Clockwise, so that the first line is the column on the right."""

    def turned(points: Points) -> Points:
        return np.column_stack([len(sheet.picture) - points[:, 1], points[:, 0]])

    lines = [Line(turned(line.outline), turned(line.middle), *line[2:]) for line in sheet.lines]
    areas = {kind: list(map(turned, outlines)) for kind, outlines in sheet.areas.items()}
    return Sheet(np.rot90(sheet.picture, -1).copy(), sheet.height, sheet.known, lines, areas)
