"""Matches the pages of a label file with the pages of its images."""

import contextlib
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats.gedi_xml import PageSource, image_name, page_number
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
        (page, page.attributes if image_name(page.attributes) else document.attributes)
        for document in markup.root.find("DL_DOCUMENT")
        for page in document.find("DL_PAGE")
    ]
    numbers = [page_number(page.attributes, at) for at, (page, _) in enumerate(listed)]
    if 0 in numbers:
        numbers = [number + 1 for number in numbers]
    # One name on every page means the paired image, even if that has since been renamed.
    one_image = pair.image and len({image_name(naming) for _, naming in listed}) <= 1
    paths = [pair.image if one_image else _find(naming, pair, frames) for _, naming in listed]
    sharing = Counter(paths)
    implied = described(pair.image, frames) if pair.image else []
    pages: list[tuple[PageSource, PageImage | None]] = []
    for (element, _), number, path in zip(listed, numbers, paths, strict=True):
        if sharing[path] == 1 and (path != pair.image or len(frames) == 1):
            number = 1  # a file's only page can be number 2
        size, dpi = stated_size(element.attributes), _positive(element.attributes, "pdf_dpi")
        unrecorded = path == pair.image and not size and number <= len(frames)
        recorded = (
            {k: v for k, v in implied[number - 1].items() if k == "pdf_dpi"} if unrecorded else {}
        )
        pages.append(
            (PageSource(element, recorded), PageImage(path, number, size, dpi) if path else None)
        )
    if pair.image and set(paths) <= {pair.image}:
        mentioned = {image.number for _, image in pages if image}
        missing = [
            (PageSource(None, attributes), PageImage(pair.image, number))
            for number, attributes in enumerate(implied, 1)
            if number not in mentioned
        ]
        pages = sorted([*pages, *missing], key=lambda page: page[1].number if page[1] else 0)
    return pages


def _find(naming: Attributes, pair: Pair, frames: Sequence[Frame]) -> Path | None:
    given = PureWindowsPath(naming.get("src", "").strip())  # which takes either kind of slash
    names = [given.name] if given.anchor else [given.as_posix(), given.name]
    beside = [pair.image.parent] if pair.image else []
    for folder in (*beside, pair.labels.parent, *pair.folders):
        for name in names:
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
