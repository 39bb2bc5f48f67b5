"""Reads another program's labels, and fits them to their images."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from gedi.errors import ReadError
from gedi.formats import table
from gedi.formats.labels import Names, Notes, PageLabels
from gedi.imaging.decode import Frame, Size
from gedi.model.checks import storable
from gedi.model.zone import Attributes
from gedi.storage import disk
from gedi.storage.pages import Pair, image_size, images_of, stated_size

SOURCE = "gedi_source"  # of a DL_DOCUMENT: the file that its labels were first read from


def read_origin(pair: Pair, frames: Sequence[Frame]) -> tuple[list[PageLabels], Notes, Names]:
    from gedi.formats.reading import Reading

    assert pair.origin
    path, format, names_file, excerpt = pair.origin

    def size_of(number: int, name: str) -> Size | None:
        return image_size(images_of([{"src": name, "pageID": str(number)}], pair, frames)[0])

    reading = Reading(path.name, load_names(names_file) if names_file else Names(), size_of)
    if excerpt:
        table.call("foreign.coco_reader.read_excerpt", *excerpt, reading)
    else:
        table.call(table.FORMATS[format].reader, disk.read_existing(path), reading)
    pages = reading.finish()
    for page, image in zip(
        pages, images_of([p.attributes for p in pages], pair, frames), strict=True
    ):
        page.image = image
        if size := image_size(image):
            assert image
            if not stated_size(page.attributes):
                page.attributes["width"], page.attributes["height"] = map(str, size)
            if page.image_name.rpartition("/")[2] != image.path.name:
                page.attributes["src"] = storable(image.path.name)
        note_misfits(page, reading.notes)
    return pages, reading.notes, reading.names


def note_misfits(page: PageLabels, notes: Notes) -> None:
    stated = stated_size(page.attributes)
    width, height = size = image_size(page.image) or stated or (float("inf"),) * 2
    notes.odd["pages whose stated size is not their image's"] += bool(stated and stated != size)
    for zone in page.zones:
        x, y, across, down = zone.shape.bounds
        if x < 0 or y < 0:
            notes.odd["zones with negative coordinates"] += 1
        elif x + across > width + 1e-3 or y + down > height + 1e-3:
            notes.odd["zones that reach beyond the page"] += 1


def source_attribute(pair: Pair) -> Attributes:
    assert pair.origin
    return {
        SOURCE: storable(Path(os.path.relpath(pair.origin.path, pair.labels.parent)).as_posix())
    }


def load_names(path: Path) -> Names:
    """From a COCO file, a data.yaml, or a name on each line."""
    return _names(path, disk.stamp(path))


@lru_cache(maxsize=16)
def _names(path: Path, _version: tuple[int, ...]) -> Names:
    from gedi.formats.foreign import coco_index, yolo

    data = disk.read_existing(path)
    if table.recognise(data[: 1 << 16]) is table.FORMATS["coco"]:
        return coco_index.CocoIndex(data, path.name, Names()).names
    if (names := yolo.read_names(data, path.name)) is None:
        raise ReadError(f"{path.name} names no classes.")
    return names
