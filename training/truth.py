"""The lines, zones and words in the labels of the public sets."""

from functools import lru_cache
from pathlib import Path

from gedi.model.levels import LINE, REGION, WORD, levels_of
from gedi.model.shapes import Box
from gedi.model.zone import Zone
from gedi.storage.collection import Collection
from gedi.storage.labelled import read_labels
from training.splits import labels_of

THING_TYPES = {
    "figure": (
        "figure", "graphic", "decoration", "GraphicZone", "GraphicRegion", "ImageRegion",
        "4_illustration",
    ),
    "table": ("table", "TableRegion"),
    "signature": ("DLSignature",),
    "logo": ("DLLogo",),
    "stamp": ("StampZone", "stamp", "5_stamp"),
}  # fmt: skip
PARTLY_LABELLED = "poilu", "cph-paris"  # many of their marginal lines have no label
_JAPANESE_LINES = ("8_textline", "6_headline", "7_caption", "2_handwritten", "3_typography")


@lru_cache(maxsize=4)
def zones_of(image: Path) -> list[Zone]:
    collection = Collection.for_batch(labels_of(image), image.parent)
    (index,) = collection.chosen
    return read_labels(collection[index]).pages[0].zones


def lines(image: Path) -> list[Zone]:
    if image.parent.name == "layout-japanese":
        return [zone for zone in zones_of(image) if zone.type in _JAPANESE_LINES]
    return _at_level(image, LINE)


def regions(image: Path) -> list[Zone]:
    return [zone for zone in _at_level(image, REGION) if not zone.is_ruling]


def words(image: Path) -> list[Zone]:
    return _at_level(image, WORD)


def boxes(image: Path, thing: str) -> list[Box]:
    return [zone.shape.bounds for zone in zones_of(image) if zone.type in THING_TYPES[thing]]


def _at_level(image: Path, level: int) -> list[Zone]:
    zones = zones_of(image)
    return [zone for zone, found in zip(zones, levels_of(zones), strict=True) if found == level]
