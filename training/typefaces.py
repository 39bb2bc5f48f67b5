"""Words drawn in a random font."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from training.sheets import Grey

SCRIPTS = {"latin": 12, "arabic": 3, "han": 2.5, "cyrillic": 1, "devanagari": 0.7, "hebrew": 0.7}
SCRIPTS |= dict.fromkeys(("greek", "bengali", "tamil", "kannada", "thai", "korean"), 0.3)
_VOCABULARY = 90  # words on a page; each is drawn once


def any_script(rng: Generator) -> str:
    weights = np.array([*SCRIPTS.values()])
    return str(rng.choice([*SCRIPTS], p=weights / weights.sum()))


class Word(NamedTuple):
    ink: Grey
    rise: int  # of its top above the middle of the line


class Typeface:
    def __init__(
        self,
        folder: Path,
        script: str,
        handwritten: bool,
        height: float,
        rng: Generator,
        spaced: float = 0,
    ) -> None:
        """`spaced` is the chance of spaces between its letters."""
        self.script, self.handwritten, self.height, self._rng = script, handwritten, height, rng
        fonts = [font for font in _index(folder)[script] if font.handwritten == handwritten]
        self._source = source = fonts[rng.integers(len(fonts))]
        self._font = ImageFont.truetype(source.path, max(4, round(height / source.height)))
        self._middle = source.middle * self._font.size
        self._stretch = np.exp(rng.normal(0, 0.2 if handwritten else 0.08))
        self._slant = rng.normal(0.15, 0.3) if handwritten else 0.0
        self._weight = rng.choice([0, 0, 0, 1, -handwritten]) * (height > 22)
        self._capitals = not handwritten and rng.random() < 0.06 + spaced
        self._words: dict[int, Word] = {}
        self.space = height * (rng.uniform(0.2, 0.7) if handwritten else 0.0)
        self.space = self.space or max(
            0.24 * height, self._font.getlength(" ") * rng.uniform(0.9, 1.5)
        )

        self._spaced = script in ("latin", "cyrillic") and not handwritten and rng.random() < spaced
        self.space *= 2.3 if self._spaced else 1
        self.emphasis = self  # the face of the odd word in italics or bold

    @property
    def leftwards(self) -> bool:
        return self.script in ("arabic", "hebrew")

    def word(self, sideways_letter: bool = False) -> Word:
        if (number := int(self._rng.integers(_VOCABULARY))) not in self._words:
            word = self.drawn(self.text()[: 1 if sideways_letter else None])
            turned = Word(np.rot90(word.ink), word.ink.shape[1] // 2)
            self._words[number] = turned if sideways_letter else word
        return self._words[number]

    def text(self) -> str:
        rng, words = self._rng, self._source.words
        text = words[rng.integers(len(words))]
        text += words[rng.integers(len(words))] * (len(text) == 1)  # catalogues are full of %s
        text = text.upper() if self._capitals else text
        if (luck := rng.random()) < 0.04:
            text = self.number()
        elif luck < 0.2 and self.script in ("latin", "cyrillic", "greek"):
            text = str(rng.choice(["{},", "{},", "{}.", "{}.", "{};", "({})", '"{}"'])).format(text)
        return text

    def number(self) -> str:
        digits = str(self._rng.integers(1, 10 ** self._rng.integers(1, 5)))
        return digits if self._source.has_digits else self._source.words[int(digits) % 99][:2]

    def drawn(self, text: str) -> Word:
        ink, top = _drawn(self._font, " ".join(text) if self._spaced else text)
        rise, rng = self._middle - top, self._rng
        if self.handwritten or abs(self._stretch - 1) > 0.08:
            size = np.exp(rng.normal(0, 0.09 * self.handwritten))
            slant = self._slant + rng.normal(0, 0.06 * self.handwritten)
            height, width = ink.shape
            matrix = size * np.array([[self._stretch, -slant, max(0, slant) * height], [0, 1, 0]])
            shape = size * np.array([self._stretch * width + abs(slant) * height, height])
            ink = np.asarray(
                cv2.warpAffine(ink, matrix, np.ceil(shape).astype(int).tolist()), np.uint8
            )
            rise *= size
        if self._weight:
            other = (cv2.dilate if self._weight > 0 else cv2.erode)(ink, np.ones((2, 2), np.uint8))
            ink = np.asarray(cv2.addWeighted(ink, 0.3, other, 0.7, 0), np.uint8)
        left, _, width, _ = cv2.boundingRect(ink)
        return Word(ink[:, left : left + max(1, width)], round(rise))


class _Font(NamedTuple):
    path: Path
    handwritten: bool
    words: list[str]
    has_digits: bool
    height: float  # of a line's ink, and of its middle over the baseline, in ems
    middle: float


def _drawn(font: ImageFont.FreeTypeFont, text: str) -> tuple[Grey, int]:
    """The ink, and how far below the baseline its top lies."""
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, font, "ls")
    return np.asarray(image), top


@cache
def _index(folder: Path) -> dict[str, list[_Font]]:
    index: dict[str, list[_Font]] = {}
    for script, entry in json.loads((folder / "index.json").read_text("utf-8")).items():
        for name, handwritten, letters in entry["fonts"]:
            words = [*filter(set(letters).issuperset, entry["words"])] or [
                *filter(str.isprintable, letters.replace(" ", ""))
            ]
            ink, top = _drawn(ImageFont.truetype(folder / name, 40), " ".join(words[:25]))
            shares = ink.sum(axis=1).cumsum() / ink.sum()
            first, middle, last = np.searchsorted(shares, (0.002, 0.5, 0.998)).tolist()
            sizes = (last - first + 3) / 40, (top + middle + 0.5) / 40
            font = _Font(folder / name, handwritten, words, "7" in letters, *sizes)
            index.setdefault(script, []).append(font)
    return index
