"""A sheet of paper: the ink put on it, and the zones which that ink will fill in the scan."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import cv2
import numpy as np

from .ink import Ink
from .noise import Array, blur, noise, ramp
from .typeset import Text

Colour: TypeAlias = tuple[int, int, int]
Outline: TypeAlias = Literal["box", "oriented", "hull", "flowed", "pixels"]

WIDTH, HEIGHT = 1700, 2200  # letter size at 200 dpi
BORDER = 16  # of scanner lid, seen round the sheet
BLACK: Colour = (30, 28, 30)


@dataclass(eq=False)
class Zone:
    kind: str
    ink: Ink  # where the scan has it, after the skew
    contents: str = ""
    outline: Outline = "box"
    children: list["Zone"] = field(default_factory=list)


class Sheet:
    def __init__(self, seed: int, skew: float) -> None:
        self.rng = np.random.default_rng(seed)
        self.light: Array = np.ones((HEIGHT, WIDTH, 3), np.float32)  # what the ink lets through
        self.placement: Array = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), skew, 1)
        self.placement[:, 2] += BORDER
        self.zones: list[Zone] = []
        self.reading_order: list[Zone] = []

    def press(self, mark: Ink | Text, colour: Colour = BLACK) -> None:
        """Puts ink on the sheet, spread along the fibres and missing in spots."""
        ink = mark.ink if isinstance(mark, Text) else mark
        shape = ink.coverage.shape
        spread = 1.15 + 0.13 * noise(self.rng, shape, 1.6) + 0.06 * noise(self.rng, shape, 60)
        dropouts = ramp(noise(self.rng, shape, 2), 1.5, 3.2)
        coverage = (blur(ink.coverage, 0.4) * spread).clip(0, 1) * (1 - 0.6 * dropouts)
        self.light[ink.window] *= 1 - coverage[..., None] * (1 - np.array(colour) / 255)

    def zone(self, kind: str, mark: Ink | Text, outline: Outline = "box") -> Zone:
        ink, contents = (mark.ink, mark.contents) if isinstance(mark, Text) else (mark, "")
        return Zone(kind, ink.mapped(self.placement), contents, outline)

    def add(
        self, kind: str, mark: Ink | Text, colour: Colour = BLACK, outline: Outline = "box"
    ) -> Zone:
        """Presses a mark and labels it."""
        self.press(mark, colour)
        self.zones.append(self.zone(kind, mark, outline))
        return self.zones[-1]

    def read(
        self, kind: str, mark: Ink | Text, colour: Colour = BLACK, outline: Outline = "box"
    ) -> Zone:
        """Adds a mark as the next in the reading order."""
        self.reading_order.append(self.add(kind, mark, colour, outline))
        return self.reading_order[-1]
