"""Time `gedi convert` on generated collections, and print Markdown tables. Linux only."""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image

TARGETS = ("gedi", "alto", "hocr", "coco", "yolo")
_COCO_BYTES = 200_000_000
_LOAD = "import sys; from pycocotools.coco import COCO; COCO(sys.argv[1])"
_UNWRITTEN = """
from gedi import cli
from gedi.export.outbox import Outbox
Outbox.put = lambda *_, **__: {}
cli.main()
"""
_OPEN = """
import os, sys, pathlib
os.environ["QT_QPA_PLATFORM"] = "offscreen"
from gedi.ui import app
qt = app.application(print)
window = app.open_window(pathlib.Path(sys.argv[1]))
qt.processEvents()
os._exit(not len(window.session.page))
"""


def page_xml(name: str, chance: random.Random) -> str:
    """Five regions of eight lines, each with a polygon of 24 points, a baseline and text."""
    regions = []
    for region in range(5):
        lines, top = [], 100 + 600 * region
        for y in range(top, top + 560, 70):
            xs = range(100, 2300, 200)
            points = [(x, y + chance.randrange(9)) for x in xs]
            points += [(x, y + 55 + chance.randrange(9)) for x in reversed(xs)]
            text = "".join(chance.choices("etaoin shrdlu", k=60))
            lines.append(
                f'<TextLine id="l{y}"><Coords points="{" ".join(f"{x},{y}" for x, y in points)}"/>'
                f'<Baseline points="100,{y + 50} 2100,{y + 52}"/>'
                f"<TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextLine>"
            )
        corners = f"90,{top} 2300,{top} 2300,{top + 580} 90,{top + 580}"
        opening = f'<TextRegion id="r{region}" type="paragraph"><Coords points="{corners}"/>'
        regions.append(f"{opening}{''.join(lines)}</TextRegion>")
    page = f'<Page imageFilename="{name}.png" imageWidth="2480" imageHeight="3508">'
    return f"<PcGts><Metadata/>{page}{''.join(regions)}</Page></PcGts>"


def make_pages(folder: Path, pages: int) -> None:
    folder.mkdir(parents=True)
    Image.new("1", (2480, 3508), 1).save(blank := folder / "0.png")
    chance = random.Random(pages)
    for number in range(pages):
        (folder / f"{number}.xml").write_text(page_xml(str(number), chance))
        if number:
            shutil.copy(blank, folder / f"{number}.png")


def make_coco(path: Path, vertices: int) -> None:
    """Ten annotations an image, as PubLayNet has."""
    chance, annotations, size = random.Random(vertices), list[str](), 0
    while size < _COCO_BYTES:
        x, y, number = (
            round(chance.uniform(0, 400), 2),
            round(chance.uniform(0, 600), 2),
            len(annotations),
        )
        outline = [round(at + chance.uniform(0, 150), 2) for _ in range(vertices) for at in (x, y)]
        annotation: dict[str, Any] = {"id": number + 1, "image_id": number // 10, "iscrowd": 0}
        annotation |= {
            "category_id": number % 5 + 1,
            "bbox": [x, y, 150.5, 150.5],
            "area": 22650.25,
        }
        annotations.append(json.dumps(annotation | {"segmentation": [outline] if outline else []}))
        size += len(annotations[-1]) + 9
    images = [
        {"id": n, "file_name": f"{n}.jpg", "width": 612, "height": 792}
        for n in range(len(annotations) // 10 + 1)
    ]
    head = json.dumps(
        {"images": images, "categories": [{"id": n, "name": f"class {n}"} for n in range(1, 6)]}
    )
    path.write_text(f'{head[:-1]}, "annotations": [{", ".join(annotations)}]}}')


def seconds(*arguments: object, home: str = "") -> float:
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "GEDI_HOME": home})
    return time.perf_counter() - start


def converting(
    source: Path, to: str, *options: str, program: tuple[str, str] = ("-m", "gedi")
) -> float:
    """Into memory, so that the drive's speed stays out of it."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        return seconds(
            *program, "convert", source, f"{scratch}/out", "--to", to, *options, home=scratch
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.converting", description=__doc__)
    parser.add_argument(
        "--data", type=Path, default=Path(tempfile.gettempdir()) / "gedi-converting"
    )
    data = parser.parse_args().data
    sizes, files = (
        (1, 1000, 10_000),
        {"Polygons of 24 points": 24, "Polygons of 5 points": 5, "Boxes": 0},
    )
    if not data.exists():
        for pages in sizes:
            make_pages(data / str(pages), pages)
        for vertices in files.values():
            make_coco(data / f"coco-{vertices}.json", vertices)
    print(
        "| PAGE to | 1 page | 1,000 pages | 10,000 pages | 10,000 on one core |\n"
        "|---|--:|--:|--:|--:|"
    )
    for to in TARGETS:
        times = [converting(data / str(pages), to) for pages in sizes]
        times.append(converting(data / str(sizes[-1]), to, "--jobs", "1"))
        print(f"| `{to}` | {' | '.join(f'{t:.1f}' for t in times)} |", flush=True)
    print("\n| 200 MB of COCO | pycocotools loads | To `gedi` | Ratio | With writing |")
    print("|---|--:|--:|--:|--:|")
    for title, vertices in files.items():
        path = data / f"coco-{vertices}.json"
        theirs, ours = (
            seconds("-c", _LOAD, path),
            converting(path, "gedi", program=("-c", _UNWRITTEN)),
        )
        whole = converting(path, "gedi")
        print(
            f"| {title} | {theirs:.1f} | {ours:.1f} | {ours / theirs:.1f} | {whole:.1f} |",
            flush=True,
        )
    print("\n| Start the editor on | To the first page |\n|---|--:|")
    for path in (*(data / str(pages) for pages in sizes), data / "coco-24.json"):
        with tempfile.TemporaryDirectory() as home:
            print(f"| {path.name} | {seconds('-c', _OPEN, path, home=home):.1f} |", flush=True)


if __name__ == "__main__":
    main()
