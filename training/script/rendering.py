"""Lines of random words in a font."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from training.script import fonts
from training.sheets import Grey
from training.splits import Part

SQUARE = "Hani", "Jpan", "Kore"  # these may be written downwards
_UNSPACED = "Hani", "Jpan", "Thai"
_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)} | {ord("ー"): None}
_VOWELS = {"Hebr": "\u05b0\u05b4\u05b5\u05b6\u05b7\u05b8\u05b9", "Arab": "\u064e\u064f\u0650\u0652"}


class Pen(NamedTuple):
    """A font, a language and a manner."""

    script: str
    font: ImageFont.FreeTypeFont
    words: list[str]
    vertical: bool
    manner: float  # the lowest have capitals, vowel points or hiragana; the highest are spaced
    rng: Generator

    @classmethod
    def of(cls, script: str, part: Part, path: Path, size: int, rng: Generator) -> "Pen":
        languages = fonts.words(script, part)
        words, vertical = languages[rng.integers(len(languages))], script in SQUARE
        font = ImageFont.truetype(path, size)
        return cls(script, font, words, vertical and rng.random() < 0.4, rng.random(), rng)

    def word(self) -> str:
        """One that the font has the letters for. Some have no capitals."""
        for tries, at in enumerate(self.rng.integers(len(self.words), size=500)):
            word = self._mannered(self.words[at]) if tries < 100 else self.words[at]
            if all(self._has(letter) for letter in word if not letter.isspace()):
                return word
        raise ValueError(f"{self.font.path!r} lacks the letters of {self.script}")

    def text(self, letters: int) -> str:
        text, rng = "", self.rng
        while len(text) < letters:
            luck, space = rng.random(), " " * int(rng.choice([1, 1, 1, 2]))
            stop = "、。" if self.script in ("Hani", "Jpan") else ",.,.:;"
            extra = str(rng.integers(2000)) if luck < 0.03 else stop[rng.integers(len(stop))]
            text += self.word() + extra * (luck < 0.15 and self._has(extra[0]))
            text += space * (self.script not in _UNSPACED or rng.random() < 0.1)
        return text

    def drawn(self, text: str) -> Grey:
        """The ink, two ems high. A vertical line lies with its top to the left."""
        size = int(self.font.size)
        if not self.vertical:
            image = Image.new("L", (int(self.font.getlength(text)) + size // 4, 2 * size))
            ImageDraw.Draw(image).text((size // 8, 1.3 * size), text, 255, self.font, "ls")
            return np.asarray(image)
        image = Image.new("L", (2 * size, int(1.3 * size * (len(text) + 1))))
        draw, top, is_brushed = ImageDraw.Draw(image), 0.1 * size, 0.2 < self.manner < 0.6
        for letter in text:
            # A brush gives each letter only the room that it needs.
            _, above, _, below = self.font.getbbox(letter) if is_brushed else (0, 0, 0, size)
            x = size * self.rng.normal(0.5, 0.05 * is_brushed)
            draw.text((x, top - above), letter, 255, self.font)
            top += below - above + size * (self.rng.uniform(-0.05, 0.25) if is_brushed else 0.05)
        return np.rot90(np.asarray(image)[: int(top + size / 2)])

    def _has(self, letter: str) -> bool:
        """Some fonts list letters that they leave blank."""
        ink, missing = (_ink(str(self.font.path), some) for some in (letter, "\U0010fffd"))
        return any(ink) and ink != missing

    def _mannered(self, word: str) -> str:
        if self.script == "Jpan":  # catalogues have far more katakana than books do
            return word.translate(_HIRAGANA) if self.manner < 0.6 else word
        if self.manner < 0.12 and (vowels := _VOWELS.get(self.script)):
            points = [*filter(self._has, vowels), "", ""]
            return re.sub(r"\w", lambda at: at[0] + self.rng.choice(points), word)
        if self.manner > 0.93 and self.script in ("Latn", "Cyrl", "Grek"):
            return " ".join(word.title()) + " "
        return word.upper() if self.manner < 0.12 else word


@cache
def _ink(path: str, letter: str) -> bytes:
    return bytes(_small(path).getmask(letter))


@cache
def _small(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 8, layout_engine=ImageFont.Layout.BASIC)
