"""Random displayed formulas, as ink."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from training.typefaces import Word

_ITALICS = [
    *map(chr, (*range(0x1D434, 0x1D455), *range(0x1D456, 0x1D468), *range(0x1D6FC, 0x1D714)))
]
_FUNCTIONS = "log", "sin", "exp", "max", "lim", "cos", "det"


@lru_cache(maxsize=20_000)
def drawn(text: str, font: Path, size: int) -> Word:
    """It rises from the baseline, and is as wide as it advances."""
    face = _face(font, size)
    _, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right, round(face.getlength(text))), max(1, bottom - top)))
    ImageDraw.Draw(image).text((0, -top), text, 255, face, "ls")
    return Word(np.asarray(image), -top)


@lru_cache(maxsize=64)
def _face(font: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, size, layout_engine=ImageFont.Layout.BASIC)


def row(pieces: Sequence[Word], gap: float = 0) -> Word:
    rise = max(piece.rise for piece in pieces)
    height = rise + max(len(piece.ink) - piece.rise for piece in pieces)
    starts = np.cumsum([0, *(piece.ink.shape[1] + gap for piece in pieces)]).astype(int)
    ink = np.zeros((height, starts[-1] - int(gap) + 1), np.uint8)
    for piece, x in zip(pieces, starts, strict=False):
        ink[rise - piece.rise :, x:][: len(piece.ink), : piece.ink.shape[1]] = piece.ink
    return Word(ink, rise)


def stack(pieces: Sequence[Word], gap: int, align: float = 0.5) -> Word:
    """It has the baseline of its middle piece."""
    width = max(piece.ink.shape[1] for piece in pieces)
    tops = np.cumsum([0, *(len(piece.ink) + gap for piece in pieces)])
    ink = np.zeros((tops[-1] - gap, width), np.uint8)
    for piece, y in zip(pieces, tops, strict=False):
        x = int(align * (width - piece.ink.shape[1]))
        ink[y:, x:][: len(piece.ink), : piece.ink.shape[1]] = piece.ink
    return Word(ink, tops[middle := len(pieces) // 2] + pieces[middle].rise)


class Formulas:
    def __init__(self, font: Path, size: int, rng: Generator) -> None:
        self.font, self.size, self.rng = font, size, rng

    def equation(self) -> Word:
        sides = self.sum(1, 1), self.sign("====≤≥≈∼≡", 1), self.sum(1, int(self.rng.integers(3)))
        return row(sides, 0.28 * self.size)

    def sum(self, size: float, depth: int) -> Word:
        terms = [self.term(size, depth)]
        for _ in range(self.rng.poisson(0.3 + 0.5 * depth)):
            terms += self.sign("++−−×,", size), self.term(size, depth)
        return row(terms, 0.22 * self.size * size)

    def term(self, size: float, depth: int) -> Word:
        forms = [self.fraction, self.bracketed, self.bracketed, self.operator]
        factors = [
            forms[self.rng.integers(len(forms))](size, depth - 1)
            if depth and self.rng.random() < 0.45
            else self.symbol(size)
            for _ in range(1 + self.rng.poisson(0.7))
        ]
        return row(factors, 1)

    def sign(self, choices: Sequence[str], size: float) -> Word:
        return drawn(
            choices[int(self.rng.integers(len(choices)))], self.font, round(size * self.size)
        )

    def symbol(self, size: float) -> Word:
        luck = self.rng.random()
        pieces = [
            self.sign(_ITALICS if luck < 0.8 else "1220345" if luck < 0.95 else _FUNCTIONS, size)
        ]
        for lift in (lift for lift in (-0.2, 0.4) if self.rng.random() < 0.3):
            ink, rise = self.sign(_ITALICS + ["2", "1", "0"] * 15, 0.7 * size)
            pieces.append(Word(ink, rise + round(lift * size * self.size)))
        return row(pieces)

    def fraction(self, size: float, depth: int) -> Word:
        above, below = self.sum(size, depth), self.sum(size, 0)
        width = max(above.ink.shape[1], below.ink.shape[1])
        bar = Word(np.full((1, width), 255, np.uint8), self.size // 4)
        return stack([above, bar, below], self.size // 5)

    def bracketed(self, size: float, depth: int) -> Word:
        inner = self.sum(size, depth)
        height = max(self.size, len(inner.ink) + 2)
        rise = inner.rise + (height - len(inner.ink)) // 2
        signs = (
            self.sign(sign, size).ink for sign in self.rng.choice(["()"] * 4 + ["[]", "||", "{}"])
        )
        left, right = (
            Word(np.asarray(cv2.resize(s, (s.shape[1], height)), np.uint8), rise) for s in signs
        )
        return row([self.symbol(size), left, inner, right])

    def operator(self, size: float, depth: int) -> Word:
        limits = self.symbol(0.7 * size), self.term(0.7 * size, 0)
        sign = stack([limits[0], self.sign("∑∑∫∏", 1.5 * size), limits[1]], self.size // 8)
        return row([sign, self.term(size, depth)], 0.15 * self.size)
