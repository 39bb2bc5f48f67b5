"""Matches the pages of a label file with the pages of its images."""

import contextlib
import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats.gedi_xml import PageSource, image_source, page_number, pages_in
from gedi.formats.markup import Markup
from gedi.imaging.decode import SUFFIXES, Frame, PageImage, Size, probe
from gedi.model.checks import storable
from gedi.model.page import Page
from gedi.model.zone import Attributes
from gedi.storage.names import base, suffix


class Origin(NamedTuple):
    """Another program's label file."""

    path: Path
    format: str
    names_file: Path | None = None  # says what its numbers stand for
    excerpt: tuple[bytes, Mapping[str, str]] | None = None  # of COCO: one image, and the classes


class Pair(NamedTuple):
    """A document's files. The label file may not exist yet."""

    labels: Path
    image: Path | None
    folders: tuple[Path, ...] = ()  # where else the images that its pages name may be
    origin: Origin | None = None  # stands in for the label file until that exists


def frames_of(pair: Pair) -> tuple[Frame, ...]:
    """An image that cannot be read has no pages here; the fault shows when it is displayed."""
    with contextlib.suppress(ReadError):
        if pair.image:
            return probe(pair.image)
    return ()


def described(image: Path, frames: Sequence[Frame]) -> list[Attributes]:
    """The attributes of each page, as a new file states them."""
    return [
        {
            "gedi_type": "DL_PAGE",
            "src": storable(image.name),
            "pageID": str(number),
            "width": str(frame.width),
            "height": str(frame.height),
            **({"pdf_dpi": f"{frame.dpi:g}"} if frame.dpi else {}),
        }
        for number, frame in enumerate(frames, 1)
    ]


def stated_size(attributes: Attributes) -> Size | None:
    width, height = (round(_positive(attributes, name)) for name in ("width", "height"))
    return (width, height) if width and height else None


def image_size(image: PageImage | None) -> Size | None:
    with contextlib.suppress(ReadError):
        if image:
            return image.size
    return None


def page_size(page: Page, image: PageImage | None) -> Size:
    """The image's, since stated sizes can be dummies. Without one, the best guess there is."""
    if size := image_size(image):
        return size
    if size := stated_size(page.attributes):
        return size
    _, _, right, bottom = page.bounds_of(page).window if page else (0, 0, 0, 0)
    return max(850, right), max(1100, bottom)


def images_of(
    pages: Sequence[Attributes], pair: Pair, frames: Sequence[Frame]
) -> list[PageImage | None]:
    ids = [page_number(page, at) for at, page in enumerate(pages)]
    one_image = _share_one_image(pages, pair)
    paths = [pair.image if one_image else _find(image_source(page), pair, frames) for page in pages]
    sharing, first_id = Counter(paths), _first_id(pages)
    images: list[PageImage | None] = []
    for page, page_id, path in zip(pages, ids, paths, strict=True):
        # A page with an image to itself shows that, even if it is number 2.
        alone = (
            path
            and sharing[path] == 1
            and ((len(sharing) > 1 and path != pair.image) or _is_single(path, pair, frames))
        )
        number = 1 if alone else page_id + 1 - first_id
        size, dpi = stated_size(page), _positive(page, "pdf_dpi")
        images.append(PageImage(path, number, size, dpi) if path else None)
    return images


def lay_out(
    markup: Markup, pair: Pair, frames: Sequence[Frame]
) -> list[tuple[PageSource, PageImage | None]]:
    """The file's pages, and between them those pages of the image that it does not mention."""
    elements = {
        page: {
            **page.attributes,
            "src": image_source(page.attributes) or image_source(document.attributes),
        }
        for page, document in pages_in(markup)
    }
    listed = list(elements.values())
    images = zip(elements, images_of(listed, pair, frames), strict=True)
    pages = [(PageSource(element, _unrecorded(image)), image) for element, image in images]
    if pair.image and _share_one_image(listed, pair):
        first_id = _first_id(listed)
        mentioned = {image.number for _, image in pages if image}
        for number, attributes in enumerate(described(pair.image, frames), 1):
            if number not in mentioned:  # a new page is named and numbered as the file's own are
                source = (listed[0]["src"] if listed else "") or attributes["src"]
                own = {**attributes, "src": source, "pageID": str(number - 1 + first_id)}
                pages.append((PageSource(None, own), PageImage(pair.image, number)))
        pages.sort(key=lambda page: page[1].number if page[1] else 0)
    return pages


def _share_one_image(pages: Sequence[Attributes], pair: Pair) -> bool:
    """One name on every page means the paired image, even if that has since been renamed."""
    return bool(pair.image) and len({base(image_source(p)) for p in pages}) <= 1


def _first_id(pages: Sequence[Attributes]) -> int:
    return int(all(page_number(page, at) for at, page in enumerate(pages)))


def _is_single(path: Path, pair: Pair, frames: Sequence[Frame]) -> bool:
    return len(frames if path == pair.image else frames_of(pair._replace(image=path))) == 1


def _unrecorded(image: PageImage | None) -> Attributes:
    """The resolution of a PDF page, where nothing in the file gives it."""
    with contextlib.suppress(ReadError):
        if image and image.is_pdf and not image.pdf_dpi and image.size != image.stated_size:
            return {"pdf_dpi": f"{image.frame.dpi:g}"}
    return {}


def _find(source: str, pair: Pair, frames: Sequence[Frame]) -> Path | None:
    beside = [pair.image.parent] if pair.image else []
    beside += [pair.origin.path.parent] if pair.origin else []
    folders = dict.fromkeys((*beside, pair.labels.parent, *pair.folders))
    places = [
        (folder, name) for folder in folders for name in dict.fromkeys((source, base(source)))
    ]
    if "/" in source:  # as in an OCR-D workspace
        places.append((pair.labels.parent.parent, source))
    for folder, name in places if suffix(source) in SUFFIXES else ():
        if os.path.isfile(f"{folder}/{name}"):
            return folder / name
    return pair.image if len(frames) > 1 else None


def _positive(attributes: Attributes, name: str) -> float:
    try:
        number = float(attributes.get(name, ""))
    except ValueError:
        return 0
    return number if math.isfinite(number) and 0 < number < 1e7 else 0
