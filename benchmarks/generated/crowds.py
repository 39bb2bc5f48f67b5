"""Pages with many zones, or with heavy ones."""

import json
import math
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import gedi
from benchmarks.generated.scans import HEIGHT, PAGE, WIDTH, fax, stem

_VERTICES = 6000


def tiled(folder: Path, count: int, kind: str) -> None:
    """A page with no labels, then three that `count` zones cover without touching.

    The kinds are curves (of 6,000 vertices), regions (of runs), and boxes in the files of gedi,
    labelme or xany."""
    fax(folder, 4)
    for name in map(stem, range(1, 4)):
        if kind in ("labelme", "xany"):
            (folder / f"{name}.json").write_text(_as_json(name, count, kind))
        else:
            (folder / f"{name}.xml").write_text(as_xml(name, count, kind))


def text(folder: Path, zones: int) -> None:
    """Lines of nine words, with text and a reading order; then the same page with no labels."""
    chance, font = random.Random(zones), ImageFont.load_default(17)
    draw = ImageDraw.Draw(image := Image.new("1", PAGE, 1))
    image.save(folder / "a.tif")
    page, lines = gedi.open(folder / "a.tif").pages[0], []
    for number in range(zones // 10):
        x, y = 60 + number // 125 * 620, 60 + number % 125 * 25
        words = ["".join(chance.sample("abdehnopu", chance.randint(3, 5))) for _ in range(9)]
        line = page.add("TextLine", (x - 3, y - 2, 580, 26), {"contents": " ".join(words)})
        lines.append(line)
        for at, word in enumerate(words):
            draw.text((x + 64 * at, y), word, 0, font)
            values = {"contents": word, "lineID": line.id, "confidence": f"{chance.random():.2f}"}
            page.add("Word", (x + 64 * at - 2, y - 1, 58, 23), values, line)
    page.order(lines)
    for name in "ab":
        image.save(folder / f"{name}.tif", compression="group4")
    page.document.save()


def as_xml(name: str, count: int, kind: str, shift: int = 0) -> str:
    zones = []
    for number, (x, y, width, height) in enumerate(_tiles(count), 1):
        shape = f'col="{x + shift}" row="{y}" width="{width}" height="{height}"'
        if kind == "curves":
            turns = np.linspace(0, 2 * np.pi, _VERTICES, False)
            ring = np.exp(1j * turns) * (0.45 + 0.05 * np.cos(150 * turns)) + 0.5 + 0.5j
            points = (f"({x + width * at.real:.0f},{y + height * at.imag:.0f})" for at in ring)
            shape = f'polygon="{";".join(points)}"'
        elif kind == "regions":
            runs = [f"({r},{c},{c + 4});" for r in range(height) for c in range(0, width - 4, 9)]
            shape += f' RLEIMAGE="({x},{y}),{len(runs)};{"".join(runs)}"'
        zones.append(f'<DL_ZONE gedi_type="type{number % 5}" id="{number}" {shape}/>\n')
    page = f'<DL_PAGE src="{name}.tif" pageID="1">\n{"".join(zones)}</DL_PAGE>'
    return f"<GEDI><DL_DOCUMENT>{page}</DL_DOCUMENT></GEDI>"


def _as_json(name: str, count: int, editor: str) -> str:
    shapes = []
    for number, (x, y, width, height) in enumerate(_tiles(count), 1):
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        points = corners[::2] if editor == "labelme" else corners
        shapes.append({"label": f"type{number % 5}", "shape_type": "rectangle", "points": points})
    image = {"imagePath": f"{name}.tif", "imageWidth": WIDTH, "imageHeight": HEIGHT}
    return json.dumps(
        {"version": "4.2.1", "shapes": shapes, "flags": {}, "imageData": None} | image
    )


def _tiles(count: int) -> Iterator[tuple[int, int, int, int]]:
    across = math.ceil(math.sqrt(count / 2))
    width, height = (WIDTH - 160) / across, (HEIGHT - 160) / math.ceil(count / across)
    for at in range(count):
        x, y = 80 + at % across * width, 80 + at // across * height
        yield int(x), int(y), int(0.85 * width), int(0.75 * height)
