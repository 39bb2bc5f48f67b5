"""Matches the pages of a label file with the pages of its images."""

import contextlib
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats.gedi_xml import PageSource, image_source, page_number
from gedi.formats.markup import Markup
from gedi.imaging.decode import Frame, PageImage, Size, probe
from gedi.model.checks import storable
from gedi.model.zone import Attributes


class Pair(NamedTuple):
    """A document's files. The label file may not exist yet."""

    labels: Path
    image: Path | None
    folders: tuple[Path, ...] = ()  # where else the images that its pages name may be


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


def lay_out(
    markup: Markup, pair: Pair, frames: Sequence[Frame]
) -> list[tuple[PageSource, PageImage | None]]:
    """The file's pages, and between them those pages of the image that it does not mention."""
    listed = [
        (page, image_source(page.attributes) or image_source(document.attributes))
        for document in markup.root.find("DL_DOCUMENT")
        for page in document.find("DL_PAGE")
    ]
    ids = [page_number(page.attributes, at) for at, (page, _) in enumerate(listed)]
    first_id = 0 if 0 in ids else 1
    # One name on every page means the paired image, even if that has since been renamed.
    one_image = pair.image and len({Path(source).name for _, source in listed}) <= 1
    paths = [pair.image if one_image else _find(source, pair, frames) for _, source in listed]
    sharing = Counter(paths)
    pages: list[tuple[PageSource, PageImage | None]] = []
    for (element, _), page_id, path in zip(listed, ids, paths, strict=True):
        image = None
        if path:
            # A page with an image to itself shows that, even if it is number 2.
            alone = sharing[path] == 1 and (
                (len(sharing) > 1 and path != pair.image) or _is_single(path, pair, frames)
            )
            size, dpi = stated_size(element.attributes), _positive(element.attributes, "pdf_dpi")
            image = PageImage(path, 1 if alone else page_id + 1 - first_id, size, dpi)
        pages.append((PageSource(element, _unrecorded(image)), image))
    if pair.image and one_image:
        mentioned = {image.number for _, image in pages if image}
        for number, attributes in enumerate(described(pair.image, frames), 1):
            if number not in mentioned:  # a new page is named and numbered as the file's own are
                source = (listed[0][1] if listed else "") or attributes["src"]
                own = {**attributes, "src": source, "pageID": str(number - 1 + first_id)}
                pages.append((PageSource(None, own), PageImage(pair.image, number)))
        pages.sort(key=lambda page: page[1].number if page[1] else 0)
    return pages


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
    for folder in (*beside, pair.labels.parent, *pair.folders):
        for name in (source, Path(source).name):
            with contextlib.suppress(OSError):
                if (folder / name).is_file():
                    return folder / name
    return pair.image if len(frames) > 1 else None


def _positive(attributes: Attributes, name: str) -> float:
    try:
        number = float(attributes.get(name, ""))
    except ValueError:
        return 0
    return number if math.isfinite(number) and 0 < number < 1e7 else 0
