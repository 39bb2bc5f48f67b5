"""A zone as the attributes of a DL_ZONE element, and back."""

import math
import re
from struct import pack
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from gedi.model.notation import number_text, numbers_in, points_text
from gedi.model.runs import Runs
from gedi.model.shapes import (
    MAX_COORDINATE,
    Box,
    OrientedBox,
    Outline,
    Pixels,
    Polygon,
    Shape,
    in_range,
)
from gedi.model.zone import BOX, GEOMETRY, ID, TYPE, Attributes, Key, Zone

_NOT_BOX = GEOMETRY - set(BOX)
_NOT_POLYGON = _NOT_BOX - {"polygon"}
_numbers = msgspec.json.Decoder(list[float]).decode
_Coordinate = Annotated[int, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_coordinates = msgspec.json.Decoder(list[_Coordinate]).decode
_RUNS_HEAD = re.compile(r"\s*(?:\(\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*\)\s*,)?\s*(\d+)\s*;?")


def read_zone(attributes: Attributes, parent: Key | None = None) -> Zone:
    """Raises ValueError, with the cause, if the attributes describe no shape."""
    others = dict(attributes)
    kind = others.pop(TYPE, "")
    if _NOT_BOX.isdisjoint(attributes):  # by far the commonest, so worth a short cut
        shape: Shape = _read_box(attributes)
        del others["col"], others["row"], others["width"], others["height"]
    else:
        shape = _read_shape(attributes)
        for name in GEOMETRY.intersection(attributes):
            del others[name]
    return Zone(kind, shape, others, parent)


def zone_attributes(zone: Zone) -> dict[str, str]:
    name, shape, attributes, _ = zone
    first = {TYPE: name, ID: attributes[ID]} if ID in attributes else {TYPE: name}
    return {**first, **shape_attributes(shape), **attributes}


def shape_attributes(shape: Shape) -> dict[str, str]:
    if type(shape) is Box:
        x, y, width, height = map(number_text, shape)
        return {"col": x, "row": y, "width": width, "height": height}
    if isinstance(shape, Pixels):
        left, top = shape.runs.window[:2]
        runs = points_text(shape.runs.array - np.array([top, left, left]))
        text = f"({left},{top}),{len(shape.runs)};{runs};"
        return {**shape_attributes(shape.frame), "RLEIMAGE": text}
    if isinstance(shape, Polygon):
        return {"polygon": points_text(shape.outline)}
    return dict(zip((*BOX, "orientationD"), map(number_text, shape), strict=True))


def shape_patch(stored: Attributes, before: Shape, after: Shape) -> dict[str, str | None]:
    """What to set or remove among an element's attributes, so that it has another shape."""
    old, new = shape_attributes(_frame(before)), shape_attributes(after)
    patch: dict[str, str | None] = {
        n: v for n, v in new.items() if v != old.get(n) or not stored.get(n)
    }
    frame = _frame(after)
    if isinstance(frame, OrientedBox) and stored.get("orientation", "").strip():
        # The older spelling wins when read, so it has to follow a turn.
        if new["orientationD"] != old.get("orientationD"):
            patch["orientation"] = number_text(math.radians(frame.angle))
        if "orientationD" not in stored:
            del patch["orientationD"]
    if (
        isinstance(frame, Polygon)
        and type(_frame(before)) is Polygon
        and stored.get("col", "").strip()
    ):
        patch |= shape_attributes(frame.bounds)  # some programs write both
    if type(frame) is not type(_frame(before)):
        patch = {**new, **dict.fromkeys(GEOMETRY - new.keys())}
    if isinstance(before, Pixels) and not isinstance(after, Pixels):
        patch["RLEIMAGE"] = None
    return patch


def _frame(shape: Shape) -> Outline:
    return shape.frame if isinstance(shape, Pixels) else shape


def _read_shape(attributes: Attributes) -> Shape:
    if _NOT_POLYGON.isdisjoint(attributes) and (polygon := _plain_polygon(attributes["polygon"])):
        return polygon
    given = {name: value for name in GEOMETRY if (value := attributes.get(name, "").strip())}
    runs = given.get("RLEIMAGE", "0")
    frame: Outline | None = None
    angled = "orientation" in given or "orientationD" in given
    if angled and ("col" in given or "polygon" not in given):
        frame = OrientedBox(*_read_box(given), _read_angle(given))
    elif "polygon" in given:
        frame = Polygon(_read_tuples(given["polygon"], 2, "polygon"))
    elif "col" in given or not runs.startswith("("):
        frame = _read_box(given)
    pixels = _read_runs(runs, frame)
    shape = Pixels(pixels, frame) if pixels else frame or _read_box(given)
    if not in_range(shape):
        raise ValueError(f"it reaches beyond {MAX_COORDINATE:,} pixels")
    return shape


def _plain_polygon(text: str) -> Polygon | None:
    """A short cut for (x,y);(x,y), exactly so. The careful way names any fault."""
    try:
        numbers = _numbers(f"[{text[1:-1].replace(');(', ',')}]")
        if text[0] + text[-1] == "()" and len(numbers) == 2 * text.count("("):
            x, y, width, height = (polygon := Polygon.of(numbers)).bounds
            return polygon if abs(x) + abs(y) + width + height <= MAX_COORDINATE else None
    except (IndexError, ValueError):
        pass
    return None


def _read_box(attributes: Attributes) -> Box:
    try:
        x, y = int(attributes["col"]), int(attributes["row"])
        width, height = int(attributes["width"]), int(attributes["height"])
        if width >= 0 and height >= 0 and abs(x) + abs(y) + width + height <= MAX_COORDINATE:
            return Box(x, y, width, height)
    except (KeyError, ValueError):
        pass  # decimals, or a fault that the careful way below will name
    box = Box(*(_read_number(attributes, name) for name in BOX))
    if min(box.width, box.height) < 0:
        raise ValueError("its size is negative")
    return box


def _read_angle(attributes: Attributes) -> float:
    if "orientation" in attributes:
        return round(math.degrees(_read_number(attributes, "orientation")), 9)
    return _read_number(attributes, "orientationD")


def _read_number(attributes: Attributes, name: str) -> float:
    try:
        number = float(attributes[name])
    except KeyError:
        raise ValueError(f"it has no {name}") from None
    except ValueError:
        number = math.nan
    if not abs(number) <= MAX_COORDINATE:
        raise ValueError(f"{name}=“{attributes[name][:20]}” is not a usable number")
    return int(number) if number.is_integer() else number


def _read_tuples(text: str, size: int, name: str) -> NDArray[np.float64]:
    try:
        numbers = np.array(numbers_in(text))
    except ValueError:
        raise ValueError(f"its {name} holds something that is not a number") from None
    if len(numbers) % size or text.count("(") not in (0, len(numbers) // size):
        raise ValueError(f"its {name} is not made of groups of {size} numbers")
    if not (abs(numbers) <= MAX_COORDINATE).all():
        raise ValueError(f"its {name} reaches beyond {MAX_COORDINATE:,} pixels")
    return numbers.reshape(-1, size)


def _read_runs(text: str, frame: Outline | None) -> Runs | None:
    if text == "0":
        return None
    head = _RUNS_HEAD.match(text)
    if not head or not (head[1] or frame):
        raise ValueError("its RLEIMAGE does not begin with a reference point and a count")
    listed = text[head.end() :]
    if (runs := _plain_runs(listed)) is None:
        runs = _read_tuples(listed, 3, "RLEIMAGE").round().astype(np.int64)
    if len(runs) != int(head[3]):
        raise ValueError(f"its RLEIMAGE announces {head[3]} runs and has {len(runs)}")
    if frame and not head[1]:  # the older form counts from the zone's bounds
        x, y = frame.bounds.window[:2]
    else:
        x, y = map(round, _read_tuples(f"{head[1]} {head[2]}", 2, "RLEIMAGE")[0])
    return Runs(runs + np.array([y, x, x]))


def _plain_runs(text: str) -> NDArray[np.int64] | None:
    """A short cut for whole numbers in (row,from,to);(row,from,to); exactly so."""
    try:
        numbers = _coordinates(f"[{text[1:-2].replace(');(', ',')}]")
    except ValueError:
        return None
    if text[:1] + text[-2:] != "();" or len(numbers) != 3 * text.count("("):
        return None
    return np.frombuffer(pack(f"{len(numbers)}q", *numbers), np.int64).reshape(-1, 3)
