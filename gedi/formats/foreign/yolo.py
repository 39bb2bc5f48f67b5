"""YOLO: a row for each zone, with its class's number and fractions of the image's size."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from gedi.errors import GediError, ReadError
from gedi.formats.geometry import box_at, number, oriented_box, outline_of
from gedi.formats.labels import Names, PageLabels
from gedi.formats.reading import Reading
from gedi.formats.syntax import rows_of, text_of
from gedi.formats.writing import CLIPPED, OFF_THE_PAGE, Writing
from gedi.imaging.decode import Size
from gedi.model.notation import number_text
from gedi.model.shapes import Box, OrientedBox, Points, Polygon, Shape
from gedi.model.zone import CONFIDENCE

_MAX_CLASSES = 100_000


def read(data: bytes, reading: Reading) -> None:
    rows = list(rows_of(data, reading.name))
    size = reading.needed_size() if rows else reading.size_of_next() or (0, 0)
    page, odd, classes = reading.page("", size), reading.notes.odd, reading.names.classes
    slack = 0.005 + 1.5e-6 * max(size)  # what six decimals lose
    for line, row in rows:
        values = [value for value in map(number, row.split()) if value is not None]
        if len(values) != len(row.split()) or len(values) < 5 or values[0] < 0 or values[0] % 1:
            raise reading.error(
                "a row needs the number of a class and at least four fractions", line
            )
        attributes = {CONFIDENCE: number_text(values.pop())} if len(values) % 2 == 0 else {}
        if max(map(abs, values[1:])) >= 2:
            raise reading.error(
                "its coordinates are not fractions of the image's size, or are key points", line
            )
        points = np.array(values[1:]).reshape(-1, 2) * size
        if len(points) == 2:
            points[0] -= points[1] / 2
        xy = (
            np.where(abs(points - points.round()) < slack, points.round(), points.round(2))
            .ravel()
            .tolist()
        )
        shape = box_at(xy[0], xy[1], xy[2], xy[3], odd) if len(xy) == 4 else outline_of(xy, odd)
        if isinstance(shape, Polygon) and len(xy) == 8:
            shape = oriented_box(xy, 10 * slack) or shape
        if (kind := int(values[0])) >= len(classes):
            odd["zones of a class with a number but no name"] += 1
        page.add(classes[kind] if kind < len(classes) else str(kind), shape, attributes)


def read_names(data: bytes, name: str) -> Names | None:
    """From a data.yaml, or from a name on each line."""
    if not name.lower().endswith((".yaml", ".yml")):
        return Names(tuple(line.strip() for line in text_of(data, name).strip().splitlines()))
    import yaml

    try:  # with no types, so that a class called "no" or "007" stays so
        settings = yaml.load(text_of(data, name), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ReadError(f"{name} is damaged: {' '.join(str(error).split())}.") from None
    names = settings.get("names") if isinstance(settings, dict) else None
    if not isinstance(names, list | dict):
        return None
    if "kpt_shape" in settings:
        raise ReadError(f"{name} describes key points, which GEDI does not read.")
    numbered = dict(
        names if isinstance(names, dict) else ((str(n), v) for n, v in enumerate(names))
    )
    if not all(
        n.isdecimal() and int(n[:9]) < _MAX_CLASSES and isinstance(v, str)
        for n, v in numbered.items()
    ):
        raise ReadError(f"{name}: its names are not a list of numbered names.")
    total = max(map(int, numbered), default=-1) + 1
    return Names(tuple(numbered.get(str(n), str(n)) for n in range(total)))


def sidecars(names: Names, folders: list[str]) -> dict[str, bytes]:
    import yaml

    places = {part: part for part in folders} or {"train": ".", "val": "."}
    settings = {**places, "names": dict(enumerate(names.classes))}
    return {
        "data.yaml": yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode(),
        "classes.txt": "".join(
            f"{' '.join(name.splitlines())}\n" for name in names.classes
        ).encode(),
    }


def write_boxes(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    def centre_and_size(shape: Shape, size: Size) -> Points | None:
        box = writing.box_on(size, shape)
        return box and np.array([(box.x + box.width / 2, box.y + box.height / 2), box[2:]])

    return _write(pages, writing, centre_and_size)


def write_oriented(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    def corners(shape: Shape, size: Size) -> Points:
        points = shape.outline
        if not isinstance(shape, Box | OrientedBox) and len(points := writing.outline(shape)) != 4:
            writing.lost["outlines, written as oriented boxes"] += 1
            points = np.asarray(cv2.boxPoints(cv2.minAreaRect(points.astype(np.float32))), float)
        inside = points.clip(0, size)
        writing.lost[CLIPPED] += bool(abs(inside - points).max() > 0.01)
        return inside

    return _write(pages, writing, corners)


def write_outlines(pages: Sequence[PageLabels], writing: Writing) -> bytes:
    return _write(pages, writing, lambda shape, size: writing.outline_on(size, shape))


def _write(
    pages: Sequence[PageLabels], writing: Writing, place: Callable[[Shape, Size], Points | None]
) -> bytes:
    (page,), rows = pages, []
    size, numbers = page.size, writing.names.numbers
    writing.lose_all_but(page)
    for name, shape, _, _ in page.zones:
        if name not in numbers:
            raise GediError(
                f"The type “{name}” is not among the YOLO classes. Add it to their list."
            )
        box = shape.bounds
        if min(box.right, size[0]) <= max(box.x, 0) or min(box.bottom, size[1]) <= max(box.y, 0):
            writing.lost[OFF_THE_PAGE] += 1
        elif (points := place(shape, size)) is not None:
            fractions = (points / size).ravel().tolist()
            rows.append(str(numbers[name]) + " %.6f" * len(fractions) % tuple(fractions) + "\n")
    return "".join(rows).encode()
