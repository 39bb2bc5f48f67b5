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
from gedi.storage.names import OWN_SUFFIX, base
from gedi.storage.pages import Pair, image_size, images_of, stated_size

# Of a DL_DOCUMENT: the file that its labels were first read from, and what that said of them then.
SOURCE, DIGEST = "gedi_source", "gedi_source_digest"
MISFITS = _OTHER_SIZE, _NEGATIVE, _BEYOND = (
    "pages whose stated size is not their image's",
    "zones with negative coordinates",
    "zones that reach beyond the page",
)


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
    ending = path.stem.removeprefix(f"{pair.image.stem}-") if pair.image else path.stem
    if len(reading.pages) == 1 and ending != path.stem and ending.isdecimal():
        reading.pages[0].number = int(ending)  # x-0002.xml labels the second page of x.tif
    pages = reading.finish(len(frames))
    for page, image in zip(
        pages, images_of([p.attributes for p in pages], pair, frames), strict=True
    ):
        page.image = image
        if size := image_size(image):
            assert image
            if not stated_size(page.attributes):
                page.attributes["width"], page.attributes["height"] = map(str, size)
            if base(page.image_name) != image.path.name:
                reading.notes.lost["names of images, changed to those found"] += bool(
                    page.image_name
                )
                page.attributes["src"] = storable(image.path.name)
        note_misfits(page, reading.notes)
    return pages, reading.notes, reading.names


def note_misfits(page: PageLabels, notes: Notes) -> None:
    stated = stated_size(page.attributes)
    width, height = size = image_size(page.image) or stated or (float("inf"),) * 2
    notes.odd[_OTHER_SIZE] += bool(stated and stated != size)
    for zone in page.zones:
        x, y, across, down = zone.shape.bounds
        if x < 0 or y < 0:
            notes.odd[_NEGATIVE] += 1
        elif x + across > width + 1e-3 or y + down > height + 1e-3:
            notes.odd[_BEYOND] += 1


def source_attributes(pair: Pair) -> Attributes:
    """A file of one document goes by how its name differs from ours, so both can be renamed."""
    assert pair.origin
    path, _, _, excerpt = pair.origin
    name = f"*{path.name.removeprefix(pair.labels.name.removesuffix(OWN_SUFFIX))}"
    if excerpt:
        name = Path(os.path.relpath(path, pair.labels.parent)).as_posix()
    return {
        SOURCE: storable(name),
        DIGEST: fingerprint(excerpt[0] if excerpt else disk.read_existing(path)),
    }


def source_of(labels: Path, stated: str) -> Path | None:
    """Only a .gedi.xml stands in for a source; a copy under another name does not."""
    if not (stated and labels.name.endswith(OWN_SUFFIX)):
        return None
    own = labels.name.removesuffix(OWN_SUFFIX)
    return Path(
        os.path.normpath(labels.parent / (own + stated[1:] if stated[0] == "*" else stated))
    )


def fingerprint(data: bytes) -> str:
    return disk.digest(data)[:16]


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
