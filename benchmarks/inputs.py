"""Generated pages and labels, the same for both editors."""

import json
import math
import os
import random
import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

PAGE = (2560, 3300)
FOLDER_SIZE = 26_000
Corners = tuple[int, int, int, int]


def printed(size: tuple[int, int], seed: int) -> Image.Image:
    chance, (width, height) = random.Random(seed), size
    page = Image.new("L", size, "white")
    font = ImageFont.load_default(width / 60)
    for line in range(3, 60):
        words = [
            "".join(chance.sample("abcdeghilmnorstu", chance.randint(2, 8))) for _ in range(18)
        ]
        ImageDraw.Draw(page).text((width / 14, line * height / 63), " ".join(words), 0, font)
    return page


def in_colour(size: tuple[int, int]) -> Image.Image:
    grain = np.random.default_rng(1).integers(0, 20, size[::-1], dtype=np.uint8)
    grey = Image.fromarray(np.asarray(printed(size, 0)) // 5 * 4 + grain)
    return Image.merge(
        "RGB", [grey.point([min(255, v + t) for v in range(256)]) for t in (25, 14, 0)]
    )


def make(folder: Path) -> None:
    for name in ("fax", "colour", "huge-jpeg", "huge-tiff", "many"):
        (folder / name).mkdir(parents=True)
    for number in range(10):
        bilevel = printed(PAGE, number).convert("1", dither=Image.Dither.NONE)
        bilevel.save(folder / f"fax/{number}.tif", compression="group4")
    for number in range(FOLDER_SIZE):
        os.link(folder / f"fax/{number % 10}.tif", folder / f"many/page-{number}.tif")
    in_colour((5100, 7100)).save(folder / "colour/0.jpg", quality=85)
    huge = in_colour((8500, 11800))
    huge.save(folder / "huge-jpeg/0.jpg", quality=85)
    huge.save(folder / "huge-tiff/0.tif", compression="tiff_lzw")
    for first, copies in (("colour/0.jpg", 5), ("huge-jpeg/0.jpg", 2), ("huge-tiff/0.tif", 2)):
        for number in range(1, copies + 1):
            os.link(folder / first, (folder / first).with_stem(str(number)))


def word_boxes(count: int) -> list[Corners]:
    across = math.ceil(math.sqrt(count / 2))
    width, height = (PAGE[0] - 160) / across, (PAGE[1] - 160) / math.ceil(count / across)
    origins = [(80 + at % across * width, 80 + at // across * height) for at in range(count)]
    return [(int(x), int(y), int(x + 0.85 * width), int(y + 0.75 * height)) for x, y in origins]


def labelled(inputs: Path, folder: Path, count: int, kind: str, editor: str) -> None:
    """A page with no labels, then three with `count` zones."""
    folder.mkdir()
    for number in range(4):
        image = Path(shutil.copy(inputs / f"fax/{number}.tif", folder))
        if number:
            (_for_gedi if editor == "gedi" else _for_labelme)(image, word_boxes(count), kind)


def _hexagon(left: int, top: int, right: int, bottom: int) -> list[tuple[int, int]]:
    middle, inset = (top + bottom) // 2, (right - left) // 5
    upper = [(left, middle), (left + inset, top), (right - inset, top)]
    return [*upper, (right, middle), (right - inset, bottom), (left + inset, bottom)]


def _for_gedi(image: Path, boxes: list[Corners], kind: str) -> None:
    zones = []
    for number, (left, top, right, bottom) in enumerate(boxes, 1):
        width, height = right - left, bottom - top
        shape = f'col="{left}" row="{top}" width="{width}" height="{height}"'
        if kind == "polygons":
            points = ";".join(f"({x},{y})" for x, y in _hexagon(left, top, right, bottom))
            shape = f'polygon="{points}"'
        elif kind == "regions":
            runs = [f"({y},{x},{x + 4});" for y in range(height) for x in range(0, width - 4, 9)]
            shape += f' RLEIMAGE="({left},{top}),{len(runs)};{"".join(runs)}"'
        elif kind == "ordered":
            shape += f' nextZoneID="{number + 1}"'
        zones.append(f'<DL_ZONE gedi_type="type{number % 5}" id="{number}" {shape}/>\n')
    page = f'<DL_PAGE src="{image.name}" pageID="1">\n{"".join(zones)}</DL_PAGE>'
    image.with_suffix(".xml").write_text(f"<GEDI><DL_DOCUMENT>{page}</DL_DOCUMENT></GEDI>")


def _for_labelme(image: Path, boxes: list[Corners], kind: str) -> None:
    shapes = [
        {"label": f"type{number % 5}", "shape_type": "rectangle", "points": [box[:2], box[2:]]}
        for number, box in enumerate(boxes, 1)
    ]
    about = {
        "imagePath": image.name,
        "imageData": None,
        "imageWidth": PAGE[0],
        "imageHeight": PAGE[1],
    }
    image.with_suffix(".json").write_text(json.dumps({"shapes": shapes, "flags": {}, **about}))
