"""Generated pages with truth and results, for timing the scorer."""

import json
import os
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from gedi.formats import gedi_writer
from gedi.formats.labels import PageLabels
from gedi.model.shapes import Box, Polygon
from gedi.model.zone import Zone

WIDTH, HEIGHT = 2560, 3300
TYPES = ("text", "title", "table")
_DISTINCT_IMAGES = 20


def make_collection(folder: Path, pages: int) -> None:
    """Twelve polygons a page, as GEDI XML in truth/ and result/, and as two COCO files."""
    chance, images = random.Random(pages), folder / "scans"
    listed: dict[str, list[dict[str, Any]]] = {"truth": [], "result": []}
    for name in ("scans", *listed):
        (folder / name).mkdir(parents=True)
    for page in range(pages):
        if page < _DISTINCT_IMAGES:
            _scan(chance).save(images / f"{page}.tif", compression="group4", strip_size=1 << 24)
        else:
            os.link(images / f"{page % _DISTINCT_IMAGES}.tif", images / f"{page}.tif")
        for side, shake in (("truth", 12), ("result", 70)):
            zones = [
                Zone(TYPES[(n + (chance.random() < shake / 700)) % 3], _polygon(box, shake, chance))
                for n, box in enumerate(_blocks())
            ]
            _write(folder / side / f"{page}.xml", zones)
            for zone in zones:
                record = {"image_id": page + 1, "category_id": TYPES.index(zone.type) + 1}
                listed[side].append(record | _geometry(zone) | {"id": len(listed[side]) + 1})
    coco = {
        "images": [
            {"id": n + 1, "file_name": f"{n}.tif", "width": WIDTH, "height": HEIGHT}
            for n in range(pages)
        ],
        "categories": [{"id": n, "name": name} for n, name in enumerate(TYPES, 1)],
        "annotations": listed["truth"],
    }
    (folder / "truth.json").write_text(json.dumps(coco))
    results = [record | {"score": round(chance.random(), 4)} for record in listed["result"]]
    (folder / "result.json").write_text(json.dumps(results))


def make_crowded_page(folder: Path, zones: int) -> None:
    """One page of word boxes."""
    chance = random.Random(zones)
    for name in ("scans", "truth", "result"):
        (folder / name).mkdir(parents=True)
    _scan(chance).save(folder / "scans" / "0.tif", compression="group4")
    for side, shake in (("truth", 0), ("result", 2)):
        places = ((30 + n % 100 * 25, 50 + n // 100 * 16) for n in range(zones))
        boxes = (Box(x + chance.randint(0, shake), y, 22, 14) for x, y in places)
        _write(folder / side / "0.xml", (Zone("text", box) for box in boxes))


def _blocks() -> list[Box]:
    return [Box(180 + n % 2 * 1150, 200 + n // 2 * 490, 1050, 420) for n in range(12)]


def _scan(chance: random.Random) -> Image.Image:
    """About 60 kB in Group 4, as a typed letter is."""
    image = Image.new("1", (WIDTH, HEIGHT), 1)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(44)
    for box in _blocks():
        for y in range(int(box.y), int(box.bottom) - 50, 74):
            text = "".join(chance.choices("etaoin shrdlu cmfw", k=46))
            draw.text((box.x + 10, y + 10), text, 0, font)
    return image


def _polygon(box: Box, shake: int, chance: random.Random) -> Polygon:
    xs = [box.x + box.width * step / 7 for step in range(8)]
    points = [(x, box.y) for x in xs] + [(x, box.bottom) for x in reversed(xs)]
    return Polygon([[round(n + chance.uniform(-shake, shake)) for n in at] for at in points])


def _geometry(zone: Zone) -> dict[str, Any]:
    outline = zone.shape.outline.astype(int).ravel().tolist()
    return {
        "bbox": zone.shape.bounds,
        "segmentation": [outline],
        "area": zone.shape.area,
        "iscrowd": 0,
    }


def _write(path: Path, zones: Iterable[Zone]) -> None:
    page = {"gedi_type": "DL_PAGE", "src": f"{path.stem}.tif", "pageID": "1"}
    page |= {"width": str(WIDTH), "height": str(HEIGHT)}
    path.write_bytes(gedi_writer.fresh([PageLabels(page, list(zones))]))
