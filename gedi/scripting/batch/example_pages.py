"""The page that a command is given as its example."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from gedi.assist.index import pages_of
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.locations import PathLike, absolute
from gedi.model.page import Page
from gedi.storage.collection import Collection

Item = TypeVar("Item")


def example_page(
    example: PathLike, number: int, collection: Collection, with_zones: bool
) -> tuple[PageImage, Page]:
    """One of the collection's own is paired as it is there."""
    path, at = example_file(example), None
    with suppress(ValueError):
        at = collection.names.index(path.relative_to(collection.folder).as_posix())
    if at is None and path.is_relative_to(collection.xml_dir):
        label = path.relative_to(collection.xml_dir).as_posix()
        at = collection.indexes_of({label}).get(label)
    if at is None:
        at = (collection := Collection.for_batch(path, None)).start
    image, zones = numbered(pages_of(collection[at], with_zones), number, path)
    if not image:
        raise GediError(f"The image of {path.name} was not found.")
    return image, Page(0, {}, zones)


def example_file(example: PathLike) -> Path:
    if (path := absolute(example)).is_dir():
        raise GediError(f"{path} is a folder. Name an image or a label file as the example.")
    return path


def numbered(pages: Sequence[Item], number: int, file: Path) -> Item:
    """The page with this number, from 1."""
    if not 1 <= number <= len(pages):
        raise GediError(f"{file.name} has no page {number}: it has {len(pages)}.")
    return pages[number - 1]
