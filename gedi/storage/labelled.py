"""A document's labels in any format, for those that only read them."""

from typing import NamedTuple

from gedi.errors import ReadError
from gedi.formats import gedi_xml
from gedi.formats.labels import Names, Notes, PageLabels
from gedi.formats.markup import Element, Markup
from gedi.model.page import Page
from gedi.storage import disk
from gedi.storage.origins import DIGEST, SOURCE, note_misfits, read_origin
from gedi.storage.pages import Pair, frames_of, lay_out

_ENVELOPE = ("src", "docTag", "NrOfPages", SOURCE, DIGEST)


class Labelled(NamedTuple):
    pages: list[PageLabels]  # not the pages of an image that the file does not mention
    notes: Notes
    names: Names = Names()
    gedi_xml: bytes | None = None  # the file, if it is ours


def read_labels(pair: Pair) -> Labelled:
    if (data := disk.read_file(pair.labels)) is None:
        if not pair.origin:
            raise ReadError(f"{pair.labels.name} does not exist.")
        return read_source(pair)
    frames = frames_of(pair)
    markup = gedi_xml.parse(data, pair.labels.name)
    laid = [(page, image) for page, image in lay_out(markup, pair, frames) if page.element]
    faults, notes = list[tuple[Element, str]](), Notes()
    pages = [PageLabels(*gedi_xml.read_page(page, faults)) for page, _ in laid]
    src = next((gedi_xml.image_source(d.attributes) for d in markup.root.find("DL_DOCUMENT")), "")
    for page, (_, image) in zip(pages, laid, strict=True):
        page.image, page.attributes["src"] = image, gedi_xml.image_source(page.attributes) or src
        note_misfits(page, notes)
    notes.odd["zones that cannot be understood, left out"] += len(faults)
    _note_envelope(markup, notes)
    return Labelled(pages, notes, gedi_xml=data)


def read_source(pair: Pair) -> Labelled:
    """The other program's file, whatever has been edited since."""
    return Labelled(*read_origin(pair, frames_of(pair)))


def labels_of(page: Page) -> PageLabels:
    places = {key: place for place, key in enumerate(page.nested())}
    zones = (page[key] for key in places)
    placed = [z if z.parent is None else z._replace(parent=places[z.parent]) for z in zones]
    return PageLabels(dict(page.attributes), placed)


def _note_envelope(markup: Markup, notes: Notes) -> None:
    for element in markup.root.children:
        if element.name == "DL_DOCUMENT":
            notes.lost.update(
                f"document attributes “{n}”" for n in element.attributes if n not in _ENVELOPE
            )
        else:
            notes.lost[f"<{element.tag}> elements"] += 1
