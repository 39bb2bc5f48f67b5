"""What the page list shows of a document, found without opening it for editing."""

from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats import gedi_xml
from gedi.imaging.decode import PageImage
from gedi.model.status import TO_DO, status_of
from gedi.storage.document_file import DocumentFile, read_pair
from gedi.storage.pages import Pair, lay_out


class Summary(NamedTuple):
    zone_counts: list[int]  # one a page
    images: list[PageImage | None]
    statuses: list[str]
    types: frozenset[str] = frozenset()
    fault: str = ""


def summarise(pair: Pair) -> Summary:
    try:
        data, _, frames, _ = read_pair(pair)
        pages = lay_out(gedi_xml.parse(data, pair.labels.name), pair, frames)
    except ReadError as error:
        return Summary(
            [0], [PageImage(pair.image) if pair.image else None], [TO_DO], fault=str(error)
        )
    types = [list(gedi_xml.zone_types(page.element)) if page.element else [] for page, _ in pages]
    images = [image for _, image in pages]
    statuses = [status_of(page.element.attributes if page.element else {}) for page, _ in pages]
    counts = list(map(len, types)) or [0]
    return Summary(counts, images or [None], statuses or [TO_DO], frozenset().union(*types))


def summary_of(file: DocumentFile) -> Summary:
    """With its edits."""
    pages = file.document.pages
    return Summary(list(map(len, pages)), file.images, [status_of(p.attributes) for p in pages])
