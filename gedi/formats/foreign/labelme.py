"""LabelMe JSON. Text is a shape's description, and further attributes go into its `attributes`."""

import base64
import io
import math
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from gedi.errors import ForeignFileError
from gedi.formats.geometry import ellipse, number, oriented_box, outline_of
from gedi.formats.labels import PageLabels
from gedi.formats.reading import Reading
from gedi.formats.syntax import TYPED_KEYS, as_text, attributes_in, json_of, keys_for
from gedi.formats.writing import Writing, flat_attributes
from gedi.model.runs import Runs
from gedi.model.shapes import MAX_COORDINATE, Box, OrientedBox, Pixels, Polygon, Shape
from gedi.model.zone import CONFIDENCE, TEXT

Record = dict[str, Any]

_FILE_KEYS = ("version", "flags", "shapes", "imagePath", "imageData", "imageWidth", "imageHeight")
_SHAPE_KEYS = ("label", "points", "shape_type", "flags", "mask", "description", "score")
_FLAG = "flags."
_DRAWN_AS = "shape_type"  # kept for the shapes that GEDI does not have
_OPEN = ("line", "linestrip", "points")


def read(data: bytes, reading: Reading) -> None:
    file = json_of(data, reading.name)
    if not isinstance(file, dict) or not isinstance(file.get("shapes"), list):
        raise ForeignFileError(f"{reading.name} is JSON, but not COCO's or LabelMe's.")
    typed: set[str] = set()
    size = [number(file.get(side)) for side in ("imageWidth", "imageHeight")]
    page = reading.page(
        as_text(file.get("imagePath") or ""), size, _attributes(file, _FILE_KEYS, typed)
    )
    reading.notes.lost["images embedded in a label file"] += bool(file.get("imageData"))
    for record in file["shapes"]:
        if not isinstance(record, dict):
            raise reading.error("one of its shapes is not a JSON object")
        attributes = _attributes(record, _SHAPE_KEYS, typed)
        for theirs, ours in (("description", TEXT), ("score", CONFIDENCE)):
            if record.get(theirs) not in (None, ""):
                attributes[ours] = as_text(record[theirs])
        try:
            shape = _shape(record, attributes, reading)
        except (
            KeyError,
            IndexError,
            TypeError,
            ValueError,
            OverflowError,
            OSError,
            Image.DecompressionBombError,
        ):
            shape = None
        page.add(as_text(record.get("label", "")), shape, attributes)
    if typed := typed - {"group_id"}:
        page.attributes[TYPED_KEYS] = reading.storable_text(" ".join(sorted(typed)))


def _attributes(record: Record, known: Sequence[str], typed: set[str]) -> dict[str, str]:
    flags = record["flags"] if isinstance(record.get("flags"), dict) else {}
    return attributes_in(record, known, typed) | {
        _FLAG + name: as_text(on) for name, on in flags.items()
    }


def _shape(record: Record, attributes: dict[str, str], reading: Reading) -> Shape | None:
    kind, points = record.get("shape_type") or "polygon", np.array(record["points"], float)
    if points.shape[1:] != (2,) or not abs(points).max() <= MAX_COORDINATE / 4:
        return None
    if kind == "rectangle":
        return Box.around(points)
    if kind == "mask":
        with Image.open(io.BytesIO(base64.b64decode(record["mask"])), formats=["PNG"]) as mask:
            left, top = points.min(axis=0).round().astype(int).tolist()
            return Pixels(Runs.from_mask(np.asarray(mask.convert("L")) > 0, left, top))
    if kind not in ("circle", "point", *_OPEN):
        xy = points.ravel().tolist()
        turned = (
            kind in ("oriented_rectangle", "rotation") and len(xy) == 8 and oriented_box(xy, 0.1)
        )
        return turned or outline_of(xy, reading.notes.odd)
    attributes[_DRAWN_AS] = kind
    reading.notes.lost["circles, lines and points, read as outlines"] += 1
    if kind == "circle":
        radius = math.dist(*points[:2])
        return ellipse(points[0, 0], points[0, 1], radius, radius)
    return Box.around(points) if len(points) == 1 else Polygon([*points, *points[::-1][:-1]])


def write(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    return _encoded(_file(pages, writing))


def merge(old: bytes, pages: Sequence[PageLabels], writing: Writing) -> bytes:
    file, new = json_of(old, "The source"), _file(pages, writing)
    return _encoded(
        file | {key: new[key] for key in ("flags", "shapes", "attributes") if key in new}
    )


def _file(pages: Sequence[PageLabels], writing: Writing) -> Record:
    (page,), shapes = pages, []
    further = page.further
    typed = set(further.pop(TYPED_KEYS, "").split()).difference(
        _FILE_KEYS, _SHAPE_KEYS, ["group_id"]
    )
    for zone, attributes in zip(page.zones, flat_attributes(page), strict=True):
        group = attributes.get("group_id", "")
        shape = {
            "label": zone.type,
            **_drawn(zone.shape, attributes.pop(_DRAWN_AS, "")),
            "group_id": int(attributes.pop("group_id"))
            if group.isdecimal() and len(group) < 18
            else None,
            "description": attributes.pop(TEXT, ""),
        }
        shapes.append(shape | _further(attributes, typed))
    image = {
        "imagePath": page.image_name,
        "imageData": None,
        "imageHeight": page.size[1],
        "imageWidth": page.size[0],
    }
    return {"version": "5.7.0", **_further(further, typed), "shapes": shapes, **image}


def _further(attributes: dict[str, str], typed: set[str]) -> Record:
    flags = [
        n for n, value in attributes.items() if n.startswith(_FLAG) and value in ("true", "false")
    ]
    further: Record = {"flags": {n.removeprefix(_FLAG): attributes.pop(n) == "true" for n in flags}}
    return further | keys_for(attributes, typed)


def _drawn(shape: Shape, was: str) -> Record:
    (x, y, width, height), points, kind, mask = (
        shape.bounds,
        shape.outline.tolist(),
        "polygon",
        None,
    )
    if isinstance(shape, Pixels):
        Image.fromarray(shape.runs.mask().view(np.uint8)).save(png := io.BytesIO(), "PNG")
        kind, mask = "mask", base64.b64encode(png.getvalue()).decode()
        points = [[x, y], [x + width - 1, y + height - 1]]
    elif isinstance(shape, OrientedBox):
        points = shape.outline.round(
            6
        ).tolist()  # as a polygon, which every release of labelme opens
    elif was == "point" and not (width or height):
        kind, points = was, [[x, y]]
    elif isinstance(shape, Box):
        kind, points = "rectangle", [[x, y], [x + width, y + height]]
    elif was in _OPEN and points[1:] == points[:0:-1]:
        kind, points = was, points[: (len(points) + 1) // 2]
    elif was == "circle" and math.isclose(shape.area, math.pi * width * width / 4, rel_tol=0.01):
        kind, points = was, [[x + width / 2, y + height / 2], [x + width, y + height / 2]]
    return {"points": points, "shape_type": kind, "mask": mask}


def _encoded(file: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"
