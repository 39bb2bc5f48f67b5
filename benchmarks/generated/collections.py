"""Collections of labelled pages."""

import json
import random
from pathlib import Path
from typing import Any

from benchmarks.generated import crowds
from benchmarks.generated.scans import BLOCKS, DISTINCT, HEIGHT, WIDTH, fax, stem
from gedi.formats import gedi_writer
from gedi.formats.labels import PageLabels
from gedi.model.shapes import Box, Polygon
from gedi.model.zone import Zone

_TYPES = "text", "title", "table"
_CATEGORIES = [{"id": number, "name": name} for number, name in enumerate(_TYPES, 1)]


def letters(folder: Path, pages: int) -> None:
    """Up to two boxes a page, as in Tobacco800. Two in three are signatures."""
    fax(folder, pages)
    chance = random.Random(pages)
    for number in range(pages):
        kinds = chance.choices(["DLSignature", "DLLogo"], [2, 1], k=(number + 2) % 3)
        boxes = (Box(*chance.choices(range(50, 1200), k=4)) for _ in kinds)
        zones = [
            Zone(kind, box, {"id": str(at), "AuthorID": "Author, A."})
            for at, (kind, box) in enumerate(zip(kinds, boxes, strict=True), 1)
        ]
        _write(folder, number, zones)


def scored(folder: Path, pages: int) -> None:
    """Twelve polygons a page, as GEDI XML in truth/ and result/, and as two COCO files."""
    fax(folder / "scans", pages)
    chance, listed = random.Random(pages), dict[str, list[dict[str, Any]]](truth=[], result=[])
    for side, shake in (("truth", 12), ("result", 70)):
        (folder / side).mkdir()
        for number in range(pages):
            kinds = [(at + (chance.random() < shake / 700)) % 3 for at in range(len(BLOCKS))]
            shapes = [_shaken(box, shake, chance) for box in BLOCKS]
            _write(folder / side, number, [*map(Zone, (_TYPES[kind] for kind in kinds), shapes)])
            for kind, shape in zip(kinds, shapes, strict=True):
                record = _annotation(len(listed[side]), number, kind, shape.bounds, shape.area)
                listed[side].append(
                    record | {"segmentation": [shape.outline.astype(int).ravel().tolist()]}
                )
    results = [record | {"score": round(chance.random(), 4)} for record in listed["result"]]
    (folder / "truth.json").write_text(_coco(pages, listed["truth"]))
    (folder / "result.json").write_text(json.dumps(results))


def crowded(folder: Path, zones: int) -> None:
    """One page, with boxes in truth/ and result/."""
    fax(folder / "scans", 1)
    for side, shift in (("truth", 0), ("result", 1)):
        (folder / side).mkdir()
        (folder / side / f"{stem(0)}.xml").write_text(crowds.as_xml(stem(0), zones, "gedi", shift))


def paired(folder: Path, pages: int) -> None:
    """Images in truth/ and result/."""
    fax(folder / "truth", pages)
    fax(folder / "result", pages, seed=DISTINCT)


def transcribed(folder: Path, pages: int) -> None:
    """PAGE XML: five regions of eight lines, each with 24 points, a baseline and text."""
    fax(folder, pages)
    chance = random.Random(pages)

    def line(y: int) -> str:
        xs = range(100, 2300, 199)
        points = [f"{x},{y + chance.randrange(9)}" for x in xs]
        points += [f"{x},{y + 55 + chance.randrange(9)}" for x in reversed(xs)]
        text = "".join(chance.choices("etaoin shrdlu", k=60))
        return (
            f'<TextLine id="l{y}"><Coords points="{" ".join(points)}"/>'
            f'<Baseline points="100,{y + 50} 2100,{y + 52}"/>'
            f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
        )

    for name in map(stem, range(pages)):
        regions = "".join(
            f'<TextRegion id="r{top}" type="paragraph">'
            f'<Coords points="90,{top} 2300,{top} 2300,{top + 580} 90,{top + 580}"/>'
            f"{''.join(map(line, range(top, top + 560, 70)))}</TextRegion>"
            for top in range(100, 3000, 600)
        )
        page = f'<Page imageFilename="{name}.tif" imageWidth="{WIDTH}" imageHeight="{HEIGHT}">'
        (folder / f"{name}.xml").write_text(f"<PcGts><Metadata/>{page}{regions}</Page></PcGts>")


def coco(folder: Path, pages: int) -> None:
    """One file of 2 kB a page: ten polygons of five points, as PubLayNet has."""
    chance, annotations = random.Random(pages), []
    for number in range(10 * pages):
        corner = round(chance.uniform(0, 400), 2), round(chance.uniform(0, 600), 2)
        outline = [round(at + chance.uniform(0, 150), 2) for _ in range(5) for at in corner]
        record = _annotation(number, number // 10, number % 3, Box(*corner, 150, 150), 22500)
        annotations.append(record | {"segmentation": [outline]})
    (folder / "coco.json").write_text(_coco(pages, annotations))


def _write(folder: Path, number: int, zones: list[Zone]) -> None:
    page = {"gedi_type": "DL_PAGE", "src": f"{stem(number)}.tif", "pageID": "1"}
    page |= {"width": str(WIDTH), "height": str(HEIGHT)}
    (folder / f"{stem(number)}.xml").write_bytes(gedi_writer.fresh([PageLabels(page, zones)]))


def _shaken(box: Box, shake: int, chance: random.Random) -> Polygon:
    xs = [box.x + box.width * step / 7 for step in range(8)]
    points = [(x, box.y) for x in xs] + [(x, box.bottom) for x in reversed(xs)]
    return Polygon([[round(n + chance.uniform(-shake, shake)) for n in at] for at in points])


def _annotation(number: int, page: int, kind: int, box: Box, area: float) -> dict[str, Any]:
    numbers = {"id": number + 1, "image_id": page + 1, "category_id": kind + 1, "iscrowd": 0}
    return numbers | {"bbox": box, "area": area}


def _coco(pages: int, annotations: list[dict[str, Any]]) -> str:
    size = {"width": WIDTH, "height": HEIGHT}
    images = [{"id": n + 1, "file_name": f"{stem(n)}.tif"} | size for n in range(pages)]
    return json.dumps({"images": images, "categories": _CATEGORIES, "annotations": annotations})
