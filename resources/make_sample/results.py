"""Results for the sample, made from its truth with the kinds of mistake that detectors make.

`python -m resources.make_sample.results` writes only these, and needs no fonts.
"""

import random
from pathlib import Path

import cv2

from gedi.formats import gedi_writer
from gedi.formats.labels import PageLabels
from gedi.model.page import Page
from gedi.model.shapes import Box, Pixels, Polygon, Shape
from gedi.model.zone import CONFIDENCE, ID, NEXT, TEXT, Zone
from gedi.storage.collection import Collection
from gedi.storage.labelled import read_labels

RESOURCES = Path(__file__).parent.parent

# By the start of the file's name, and the zone's id.
MISSED = {"1": ["17"], "2": ["14"], "3": ["24"], "5": ["65"]}
SPLIT = {"1": ["8"], "4": ["9"], "5": ["62"]}
MERGED = {"1": ["2"], "2": ["10"], "4": ["3"]}  # with the zone after it
CUT_SHORT = {"1": ["13"], "2": ["4"], "5": ["18"]}
MISTAKEN = {
    "1": {"7": "MACHINEPRINT", "15": "LOGO"},
    "2": {"15": "Image"},
    "5": {"12": "MACHINEPRINT", "53": "HANDPRINT"},
}
INVENTED = {
    "3": Zone("MARKUP", Box(1500, 1000, 110, 140)),
    "4": Zone("GRAPHICS", Box(70, 520, 110, 110)),
}
MISREAD = (("m", "rn"), ("li", "h"), ("e", "c"), ("1", "l"), (",", "."))


def write_results() -> None:
    collection, folder = Collection(RESOURCES / "sample"), RESOURCES / "sample-results"
    folder.mkdir(exist_ok=True)
    for index, name in enumerate(collection.names):
        chance, pair = random.Random(name), collection[index]
        pages = [
            PageLabels(page.attributes, found(page, name[0], chance))
            for page in read_labels(pair).pages
        ]
        (folder / pair.labels.name).write_bytes(gedi_writer.fresh(pages))


def found(page: PageLabels, file: str, chance: random.Random) -> list[Zone]:
    truth = [page.zones[key] for key in Page(0, {}, page.zones).sequence()]
    truth = [zone for zone in truth if zone.parent is None and zone.id not in MISSED.get(file, ())]
    zones = [INVENTED[file]] if file in INVENTED else []
    while truth:
        zone = truth.pop(0)
        shapes, text = [outlined(zone.shape, chance)], zone.attributes.get(TEXT, "")
        x, y, width, height = box = zone.shape.bounds
        if zone.id in SPLIT.get(file, ()):
            shapes = [Box(x, y, width // 2, height), Box(x + width // 2, y, width // 2, height)]
        elif zone.id in CUT_SHORT.get(file, ()):
            shapes = [Box(x, y, round(width * 0.68), height)]
        elif zone.id in MERGED.get(file, ()):
            other = truth.pop(0)
            shapes = [Box.around([box.outline, other.shape.bounds.outline]).grown(3)]
            text += f" {other.attributes.get(TEXT, '')}"
        words = [
            word.replace(*chance.choice(MISREAD)) if chance.random() < 0.2 else word
            for word in text.split()
        ]
        for at, shape in enumerate(shapes):
            own = " ".join(
                words[at * len(words) // len(shapes) : (at + 1) * len(words) // len(shapes)]
            )
            attributes = {
                CONFIDENCE: f"{chance.uniform(0.6, 1):.2f}",
                **({TEXT: own} if own else {}),
            }
            zones.append(Zone(MISTAKEN.get(file, {}).get(zone.id, zone.type), shape, attributes))
    ids = [f"r{page.attributes['pageID']}-{number}" for number in range(1, len(zones) + 1)]
    return [
        zone.with_attributes({ID: own, NEXT: after})
        for zone, own, after in zip(zones, ids, [*ids[1:], None], strict=True)
    ]


def outlined(shape: Shape, chance: random.Random) -> Shape:
    """A little off, and a polygon where the truth is pixels."""
    if isinstance(shape, Pixels):
        hull = cv2.convexHull(shape.runs.points().astype("int32"))
        return Polygon(cv2.approxPolyDP(hull, 2, closed=True).reshape(-1, 2).tolist())
    shape = shape.grown(chance.randint(0, 6)) if isinstance(shape, Box) else shape
    return shape.moved(chance.randint(-3, 3), chance.randint(-2, 2))


if __name__ == "__main__":
    write_results()
