"""Numbers and points as the text of attributes."""

import msgspec
import numpy as np

from gedi.model.shapes import MAX_COORDINATE, Points
from gedi.model.zone import BASELINE, Attributes

_PUNCTUATION = str.maketrans("(),;", "    ")


def number_text(number: float) -> str:
    return str(int(number)) if number == int(number) else repr(float(number))


def points_text(points: Points) -> str:
    """(x,y);(x,y). A JSON encoder spells numbers ten times as fast as Python does."""
    text = msgspec.json.encode(points.tolist()).decode()
    return f"({text[2:-2]})".replace("],[", ");(").replace(".0,", ",").replace(".0)", ")")


def numbers_in(text: str) -> list[float]:
    """Raises ValueError."""
    return list(map(float, text.translate(_PUNCTUATION).split()))


def points_in(text: str) -> Points | None:
    """The points of any list of coordinates, if it is one."""
    try:
        points = np.array(numbers_in(text)).reshape(-1, 2)
    except ValueError:
        return None
    return points if len(points) and abs(points).max() <= MAX_COORDINATE else None


def baseline_of(attributes: Attributes) -> Points | None:
    points = points_in(attributes[BASELINE]) if BASELINE in attributes else None
    return points if points is not None and len(points) > 1 else None
