"""Numbers and points as the text of attributes."""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from gedi.model.shapes import MAX_COORDINATE, Points, Shape
from gedi.model.zone import BASELINE, Attributes

_encode = msgspec.json.encode  # which spells numbers several times as fast as Python does
_PUNCTUATION = str.maketrans("(),;", "    ")


def number_text(number: float) -> str:
    if type(number) is int:
        return str(number)
    return _encode(float(number)).decode().removesuffix(".0")


def points_text(points: NDArray[Any]) -> str:
    """(x,y);(x,y)"""
    text = f"({_encode(points.tolist()).decode()[2:-2]})".replace("],[", ");(")
    return text.replace(".0,", ",").replace(".0)", ")") if "." in text else text


def place_of(shape: Shape) -> str:
    """For messages."""
    return "{:.0f}, {:.0f} ({:.0f} x {:.0f})".format(*shape.bounds)


def numbers_in(text: str) -> list[float]:
    """Raises ValueError."""
    return list(map(float, text.translate(_PUNCTUATION).split()))


def points_in(text: str) -> Points | None:
    """The points of any list of coordinates, if it is one."""
    try:
        xy = numbers_in(text)
        usable = xy and all(abs(number) <= MAX_COORDINATE for number in xy)
        return np.array(xy).reshape(-1, 2) if usable else None
    except ValueError:
        return None


def baseline_of(attributes: Attributes) -> Points | None:
    points = points_in(attributes[BASELINE]) if BASELINE in attributes else None
    return points if points is not None and len(points) > 1 else None
