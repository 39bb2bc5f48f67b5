"""Reads COCO: boxes, polygons, masks, and bare lists of results."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gedi.formats.foreign import coco_masks
from gedi.formats.foreign.coco_index import CocoIndex, Record, key_of
from gedi.formats.geometry import box_at, number, outline_of
from gedi.formats.labels import IMAGE_ID
from gedi.formats.reading import Reading
from gedi.formats.syntax import as_text, attributes_in, json_of
from gedi.model.raster import filled
from gedi.model.shapes import MAX_COORDINATE, Pixels, Shape
from gedi.model.zone import CONFIDENCE, ID, TEXT

IMAGE_KEYS = frozenset({"id", "file_name", "width", "height"})
KEYS = frozenset({"id", "image_id", "category_id", "bbox", "segmentation", "area"})
_NAMES = {"score": CONFIDENCE, "text": TEXT, "utf8_string": TEXT, "transcription": TEXT}


def read(data: bytes, reading: Reading) -> None:
    index = CocoIndex(data, reading.name, reading.names)
    reading.notes.update(index.notes)
    reading.names = index.names
    for key in index.images:
        read_excerpt(index.excerpt(key), index.types, reading)


def read_excerpt(data: bytes, types: Mapping[str, str], reading: Reading) -> None:
    excerpt = json_of(data, reading.name)
    (image,), annotations = excerpt["images"], excerpt["annotations"]
    size = [number(image.get(side)) for side in ("width", "height")]
    if not all(size):  # a list of results states a size only in its masks
        masks = (a["segmentation"] for a in annotations if type(a.get("segmentation")) is dict)
        size = next(
            ([*map(number, m["size"][::-1])] for m in masks if type(m.get("size")) is list), []
        )
    further = {IMAGE_ID: as_text(image.get("id"))} | attributes_in(image, IMAGE_KEYS)
    page = reading.page(as_text(image.get("file_name") or ""), size, further)
    for annotation in annotations:
        if annotation.get("iscrowd") == 0:
            del annotation["iscrowd"]
        attributes = {ID: str(annotation["id"])} if "id" in annotation else {}
        if not KEYS.issuperset(annotation):
            attributes |= further_attributes(annotation)
        try:
            shape = _shape(annotation, reading)
        except (KeyError, TypeError, ValueError, OverflowError):
            reading.notes.odd["damaged segmentations, read as their boxes"] += 1
            shape = _box(annotation, reading)
        page.add(types[key_of(annotation.get("category_id"))], shape, attributes)


def further_attributes(annotation: Record) -> dict[str, str]:
    further = attributes_in(annotation, KEYS)
    for theirs, ours in _NAMES.items():
        if theirs in further and ours not in further:
            further[ours] = further.pop(theirs)
    return further


def _shape(annotation: Record, reading: Reading) -> Shape | None:
    drawn: Any = annotation.get("segmentation")
    if not drawn:
        return _box(annotation, reading)
    if isinstance(drawn, dict):
        return Pixels(coco_masks.decode(drawn))
    parts = [part for part in drawn if len(part) > 4] if type(drawn[0]) is list else [drawn]
    if len(parts) > 1:
        outlines = [np.array(part, float).reshape(-1, 2) for part in parts]
        if not abs(np.concatenate(outlines)).max() <= MAX_COORDINATE / 100:
            raise ValueError
        shape = Pixels(filled(outlines, (0, 0, MAX_COORDINATE, MAX_COORDINATE)))
        reading.notes.lost["polygons in several parts, read as pixel regions"] += 1
        return shape
    return outline_of(parts[0] if parts else [], reading.notes.odd) or _box(annotation, reading)


def _box(annotation: Record, reading: Reading) -> Shape | None:
    match annotation.get("bbox"):
        case [x, y, width, height]:
            return box_at(number(x), number(y), number(width), number(height), reading.notes.odd)
    return None
