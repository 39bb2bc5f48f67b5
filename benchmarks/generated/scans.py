"""Images of typed pages."""

import os
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gedi.model.shapes import Box

PAGE = WIDTH, HEIGHT = 2560, 3300
BLOCKS = [Box(180 + at % 2 * 1150, 200 + at // 2 * 490, 1050, 420) for at in range(12)]
DISTINCT = 10  # pages in a folder; the others are links to these
_LINES = 30


def stem(number: int) -> str:
    return f"{number:06}"


def fax(folder: Path, pages: int, seed: int = 0) -> None:
    """Group 4 TIFFs of about 60 kB, as a typed letter is."""

    def write(path: Path, number: int) -> None:
        _bilevel(seed + number).save(path, compression="group4", strip_size=1 << 24)

    _fill(folder, ".tif", pages, DISTINCT, write)


def colour(folder: Path, pages: int, megapixels: int, suffix: str) -> None:
    """JPEGs or LZW TIFFs of grainy paper."""
    grey = np.asarray(_typed(0, (1e6 * megapixels / WIDTH / HEIGHT) ** 0.5)) // 5 * 4
    grey += np.random.default_rng(0).integers(0, 20, grey.shape, dtype=np.uint8)
    page = Image.merge("RGB", [Image.fromarray(grey + tint) for tint in (25, 14, 0)])
    options = {"quality": 85} if suffix == "jpg" else {"compression": "tiff_lzw"}
    _fill(folder, f".{suffix}", pages, 1, lambda path, _: page.save(path, None, **options))


def book(folder: Path, pages: int, suffix: str) -> None:
    """One TIFF or PDF."""
    distinct = [_bilevel(number) for number in range(min(pages, DISTINCT))]
    first, *rest = (distinct[number % DISTINCT] for number in range(pages))
    path = folder / f"book.{suffix}"
    first.save(path, save_all=True, append_images=rest, compression="group4", resolution=300)


def _fill(
    folder: Path, suffix: str, pages: int, distinct: int, write: Callable[[Path, int], None]
) -> None:
    folder.mkdir(exist_ok=True)
    for number in range(pages):
        path = folder / f"{stem(number)}{suffix}"
        if number < distinct:
            write(path, number)
        else:
            os.link(path.with_stem(stem(number % distinct)), path)


def _bilevel(seed: int) -> Image.Image:
    return _typed(seed).convert("1", dither=Image.Dither.NONE)


def _typed(seed: int, scale: float = 1) -> Image.Image:
    page = Image.new("L", (round(scale * WIDTH), round(scale * HEIGHT)), "white")
    chance = random.Random(seed)
    for box in BLOCKS:
        for y in range(int(box.y), int(box.bottom) - 50, 74):
            corner = round(scale * (box.x + 10)), round(scale * (y + 10))
            page.paste(_line(chance.randrange(_LINES), scale), corner)
    return page


@cache  # setting type is most of the time to make a page
def _line(seed: int, scale: float) -> Image.Image:
    line = Image.new("L", (round(1030 * scale), round(60 * scale)), "white")
    text = "".join(random.Random(seed).choices("etaoin shrdlu cmfw", k=44))
    ImageDraw.Draw(line).text((0, 0), text, 0, ImageFont.load_default(44 * scale))
    return line
