"""A learned model as one file: NumPy's zip format, with a head in JSON and the trees as arrays."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from gedi.assist.arrays import Numbers
from gedi.assist.learning import archives
from gedi.assist.learning.candidates import ORIGIN_COLUMNS, PAIR_COLUMNS, SOURCES, THINGS
from gedi.assist.learning.course import Course
from gedi.assist.learning.figures import Figures
from gedi.assist.learning.forest import Forest
from gedi.assist.learning.grouping import Cut
from gedi.assist.learning.model import Model
from gedi.assist.learning.traits import COLUMNS
from gedi.errors import GediError, ReadError
from gedi.storage import disk

VERSION = 1
_FORESTS = {"ties": PAIR_COLUMNS, "typer": COLUMNS, "keeper": ORIGIN_COLUMNS}  # that each is given


class _Course(msgspec.Struct):
    level: Annotated[int, msgspec.Meta(ge=0, le=3)]
    types: Annotated[list[str], msgspec.Meta(min_length=1)]
    boosts: list[float]
    rates: dict[str, float]
    styles: list[tuple[str, str, tuple[float, float, float, float]]]
    cut: Cut
    blend: tuple[float, float, float]


class _Version(msgspec.Struct):
    format: Literal["GEDI learned model"]
    version: int


class _Head(_Version):
    courses: Annotated[list[_Course], msgspec.Meta(min_length=1)]
    unmet: list[str]
    lessons: list[str]
    figures: Figures | None


def encoded(model: Model) -> bytes:
    courses = [
        {**course._asdict(), "styles": [(*key, own) for key, own in course.styles.items()]}
        for course in model.courses
    ]
    arrays = {
        f"{at}.{name}.{part}": array
        for at, course in enumerate(courses)
        for name in _FORESTS
        for part, array in course.pop(name)._asdict().items()
    }
    head = {"format": "GEDI learned model", "version": VERSION, "courses": courses}
    head |= {"unmet": model.unmet, "lessons": model.lessons, "figures": model.figures}
    head_bytes = msgspec.json.encode(head)
    return archives.packed({"head": np.frombuffer(head_bytes, np.uint8), **arrays})


def read(path: Path) -> Model:
    """Raises ReadError; or, for a later version, which must not be taken for damage, GediError."""
    return _read(path, disk.stamp(path))


@lru_cache(maxsize=2)
def _read(path: Path, _stamp: object) -> Model:
    try:
        arrays = archives.arrays_in(disk.read_existing(path))
        text = arrays["head"].tobytes()
        if msgspec.json.decode(text, type=_Version).version > VERSION:
            raise GediError(f"{path.name} was learned by a later GEDI. Upgrade to use it.")
        head, courses = msgspec.json.decode(text, type=_Head), []
        for at, (level, types, boosts, rates, styles, cut, blend) in enumerate(
            map(msgspec.structs.astuple, head.courses)
        ):
            if len(boosts) != len(types):
                raise ValueError("its types are broken")
            forests = (
                _forest(arrays, f"{at}.{name}", _FORESTS[name], count)
                for name, count in zip(_FORESTS, (2, len(types) + 1, 2), strict=True)
            )
            margins = {(source, name): [*own] for source, name, own in styles}
            known = {source: rates[source] for source in SOURCES if source in rates}
            courses.append(Course(level, types, boosts, known, margins, cut, [*blend], *forests))
        return Model(courses, [n for n in THINGS if n in head.unmet], head.lessons, head.figures)
    except (ValueError, KeyError, msgspec.DecodeError) as error:
        why = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ReadError(f"{path.name} is no learned model, or is damaged: {why}.") from error


def _forest(arrays: Mapping[str, Numbers], name: str, columns: int, classes: int) -> Forest:
    forest = Forest(*(arrays[f"{name}.{part}"] for part in Forest._fields))
    nodes, kinds = forest.limits.size, "".join(array.dtype.kind for array in forest)
    shapes = [(nodes,), (nodes,), (nodes, 2), (nodes, classes), (forest.roots.size,)]
    limits = (forest.children, nodes), (forest.roots, nodes), (forest.columns, columns)
    if (kinds, [array.shape for array in forest]) != ("ififi", shapes) or not all(
        0 <= numbers.min() <= numbers.max() < limit for numbers, limit in limits
    ):
        raise ValueError("its trees are broken")
    return forest
