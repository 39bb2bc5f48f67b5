"""Sets lines of words on a sheet, and keeps their labels."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from training.sheets import KINDS, Grey, Line, Points, Sheet, rectangle
from training.typefaces import Typeface, Word


class Composer:
    """The sheet's picture is ink, where 0 is paper."""

    def __init__(self, width: int, length: int, height: float, rng: Generator) -> None:
        self.sheet, self.rng = Sheet(np.zeros((length, width), np.uint8), height, [*KINDS]), rng
        self.mirrored = False  # for scripts that run leftwards
        self.sideways_letters = False  # for vertical writing, since the sheet is turned afterwards
        self.slope = 0.0

    def paste(self, ink: Grey, x: float, y: float) -> None:
        page, x, y = self.sheet.picture, round(x), round(y)
        if self.mirrored:
            x = page.shape[1] - x - ink.shape[1]
        ink = ink[max(0, -y) :, max(0, -x) :]
        part = page[max(0, y) :, max(0, x) :][: ink.shape[0], : ink.shape[1]]
        np.maximum(part, ink[: part.shape[0], : part.shape[1]], out=part)

    def rule(self, left: float, top: float, width: float, height: float) -> None:
        self.paste(np.full((max(1, round(height)), max(1, round(width))), 255, np.uint8), left, top)

    def frame(self, left: float, top: float, width: float, height: float, thickness: float) -> None:
        for step in (0, 1):
            self.rule(left, top + step * height, width + thickness, thickness)
            self.rule(left + step * width, top, thickness, height)

    def label(self, kind: str, left: float, top: float, right: float, bottom: float) -> None:
        self.sheet.add(kind, self._placed(rectangle(left, top, right, bottom)))

    def words(self, face: Typeface, room: float) -> list[Word]:
        """As many as fit."""
        words, misses = [], 0
        while misses < 3:
            word = (face.emphasis if self.rng.random() < 0.08 else face).word(self.sideways_letters)
            if word.ink.shape[1] <= room:
                words.append(word)
                room -= word.ink.shape[1] + self.space(face)
            else:
                misses += 1
        return words or [face.drawn(face.text()[:1])]

    def space(self, face: Typeface) -> float:
        return 0.13 * face.height if face.script == "han" else face.space

    def line(
        self,
        face: Typeface,
        words: Sequence[Word],
        left: float,
        y: float,
        room: float,
        align: float | None = 0,
    ) -> Points:
        """`align` runs from 0, the start, to 1; None justifies. Returns the line's outline."""
        rng, height, loose = self.rng, face.height, face.handwritten
        widths = np.array([word.ink.shape[1] for word in words])
        gaps = np.full(len(words), self.space(face))
        if loose:
            gaps *= np.exp(rng.normal(0, 0.3, len(words))) + 4 * (rng.random(len(words)) < 0.015)
        gaps[0] = 0
        spare = room - widths.sum() - gaps.sum()
        if align is None and len(words) > 1:
            gaps[1:] += np.clip(spare / (len(words) - 1), -0.05 * height, 1.3 * height)
        ends = left + max(0, spare) * (align or 0) + (widths + gaps).cumsum()
        starts = ends - widths
        middles = np.full(len(words), y)
        if loose:
            middles += (self.slope + rng.normal(0, 0.003)) * (starts - left)
            middles += rng.normal(0, 0.035 * height, len(words)).cumsum()
        tops = middles - [word.rise for word in words]
        bottoms = tops + [len(word.ink) for word in words]
        for word, x, top in zip(words, starts, tops, strict=True):
            self.paste(word.ink, x, top)
        for (_, end, before), (start, _, after) in pairwise(
            zip(starts, ends, middles, strict=True)
        ):
            if face.script != "han":
                grown = max(0, 0.12 * height - (start - end) / 2)
                self.label(
                    "spaces", end - grown, before - height / 2, start + grown, after + height / 2
                )
        sides = np.column_stack([starts, ends]).ravel()
        tops, bottoms = (
            np.minimum(tops, middles - 0.45 * height),
            np.maximum(bottoms, middles + 0.4 * height),
        )
        edges = [np.column_stack([sides, edge.repeat(2)]) for edge in (tops, bottoms)]
        outline = self._placed(np.concatenate([edges[0], edges[1][::-1]]))
        middle = np.column_stack(
            [[starts[0], *(starts + ends) / 2, ends[-1]], np.pad(middles, 1, "edge")]
        )
        middle = self._placed(middle)[:: -1 if self.mirrored else 1]
        self.sheet.lines.append(
            Line(outline, middle, height, face.leftwards, loose, self.sideways_letters)
        )
        return outline

    def zone(self, outlines: Sequence[Points]) -> None:
        """Around lines that lie one under another."""
        boxes = np.array([[*outline.min(axis=0), *outline.max(axis=0)] for outline in outlines])
        left, right = (boxes[:, [side, 1, side, 3]].reshape(-1, 2) for side in (0, 2))
        for side in (left, right):
            side[1:-1, 1] = side[1:-1, 1].reshape(-1, 2).mean(axis=1).repeat(2)
        self.sheet.add("zones", np.concatenate([left, right[::-1]]))

    def _placed(self, points: Points) -> Points:
        return points * (-1, 1) + (self.sheet.picture.shape[1], 0) if self.mirrored else points
