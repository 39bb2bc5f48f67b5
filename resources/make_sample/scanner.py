"""Turns a sheet into the image that a flatbed scanner or a fax machine makes of it."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from .ink import Ink
from .noise import Array, blur, clouds, noise
from .sheet import BORDER, HEIGHT, WIDTH, Colour, Sheet, Zone
from .typeset import Face

SIZE = (WIDTH + 2 * BORDER, HEIGHT + 2 * BORDER)
LID = 0.24  # its brightness


@dataclass(frozen=True)
class Scan:
    image: Image.Image
    sheet: Sheet


def on_glass(sheet: Sheet, field: Array) -> Array:
    return cv2.warpAffine(field, sheet.placement, SIZE, flags=cv2.INTER_CUBIC)


def flatbed(sheet: Sheet, paper: Colour, binding: int | None = None) -> Scan:
    """A colour scan. The page lifts off the glass at the x of its `binding`, if it has one."""
    rng, page = sheet.rng, (HEIGHT, WIDTH)
    fibres = 0.009 * noise(rng, page, 2, 1.6) + 0.005 * noise(rng, page, 7)
    shade = 1 + fibres + 0.008 * clouds(rng, page, 500)
    if binding is not None:
        distance = np.abs(np.arange(WIDTH) - binding)
        shade *= 1 - 0.3 * np.exp(-distance / 55) - 0.3 * np.exp(-distance / 9)
    seen = on_glass(sheet, sheet.light * shade[..., None] * np.array(paper, np.float32))

    cover = on_glass(sheet, np.ones(page, np.float32))
    edge_shadow = 0.72 + 0.28 * blur(cover, 7)
    lid = 255 * LID * (1 - cover) * (1 - blur(cover, 5))
    lamp = 1 - 0.045 * np.linspace(-0.7, 1, SIZE[0]) ** 2 + 0.003 * noise(rng, (1, SIZE[0]), 12)
    seen = blur((seen * edge_shadow[..., None] + lid[..., None]) * lamp[..., None], 0.5)
    return Scan(Image.fromarray(seen.clip(0, 255).astype(np.uint8)), sheet)


def facsimile(sheet: Sheet, header: str) -> Scan:
    """A bilevel scan, under the line that the sending machine adds square to the page."""
    rng, shape = sheet.rng, (SIZE[1], SIZE[0])
    seen = blur(on_glass(sheet, 1 - sheet.light[..., 1]), 0.75)
    for row in np.flatnonzero(rng.random(shape[0]) < 0.12):  # the feed rollers slip
        seen[row] = np.roll(seen[row], rng.choice((-1, 1)))

    cover = on_glass(sheet, np.ones((HEIGHT, WIDTH), np.float32))
    edge = 4 * blur(cover, 2.5) * (1 - blur(cover, 2.5))
    seen += edge * (0.27 + 0.13 * clouds(rng, shape, 600))
    seen[:, 1648:1650] += 0.27 + 0.14 * clouds(rng, (shape[0], 2), 300)  # dirt on the sensor
    black = seen + 0.06 * noise(rng, shape, 1.6) + 0.025 * noise(rng, shape, 200) > 0.37

    # Set at half size and doubled, for the coarse dots of the machine's own font.
    small = Face("LiberationMono-Regular.ttf", 14).line(header, 40, 30).ink
    doubled = np.kron(small.coverage > 0.33, np.ones((2, 2), np.float32))
    dots = Ink(doubled, small.x * 2, small.y * 2)
    black[dots.window] = dots.coverage > 0
    sheet.zones.insert(0, Zone("MACHINEPRINT", dots, header))
    return Scan(Image.fromarray(~black), sheet)
