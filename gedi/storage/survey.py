"""What the page list shows of a document, found without opening it for editing."""

from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats import gedi_xml
from gedi.imaging.decode import PageImage
from gedi.storage.document_file import read_pair
from gedi.storage.pages import Pair, lay_out


class Summary(NamedTuple):
    zone_counts: list[int]  # one a page
    images: list[PageImage | None]
    types: frozenset[str] = frozenset()
    fault: str = ""


def summarise(pair: Pair) -> Summary:
    try:
        data, _, frames, _ = read_pair(pair)
        pages = lay_out(gedi_xml.parse(data, pair.labels.name), pair, frames)
    except ReadError as error:
        return Summary([0], [PageImage(pair.image) if pair.image else None], fault=str(error))
    types = [list(gedi_xml.zone_types(page.element)) if page.element else [] for page, _ in pages]
    images = [image for _, image in pages]
    return Summary(list(map(len, types)) or [0], images or [None], frozenset().union(*types))
