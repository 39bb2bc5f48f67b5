"""Reads GEDI XML into a Document, remembering which element each page and zone came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PureWindowsPath

from gedi.errors import ForeignFileError
from gedi.formats.markup import Element, Markup, Splice
from gedi.formats.zone_attributes import read_zone, shape_attributes
from gedi.model.checks import NameRules
from gedi.model.document import Document
from gedi.model.edits import group_box
from gedi.model.page import Page
from gedi.model.shapes import Box
from gedi.model.zone import GEOMETRY, ID, MEMBERS, TYPE, Attributes, Key, Zone
from gedi.parallel.garbage import in_one_go

NAMESPACE = "http://lamp.cfar.umd.edu/media/projects/GEDI/"
OPENING = f'<?xml version="1.0" encoding="UTF-8"?>\n<GEDI xmlns="{NAMESPACE}" GEDI_version="2.4">'
EMPTY = f"{OPENING}\n</GEDI>\n".encode()

_LISTED_FAULTS = 20
_PLAIN_NAME = re.compile(r"\w[^/\\:]*")


@dataclass
class PageSource:
    element: Element | None  # None for a page of the image that the file does not mention
    implied: Attributes  # what the image says of the page, written once the page is edited
    zones: list[Element] = field(default_factory=list)  # by key
    parents: list[Key | None] = field(default_factory=list)
    # The writer's notes: each save holds all edits since opening, and most were in the last one.
    patched: dict[Key, tuple[Zone, Splice | None]] = field(default_factory=dict)
    added: dict[Key, tuple[Zone, str]] = field(default_factory=dict)


@dataclass
class Source:
    """A file as it was opened. It never changes, so any thread may write from it."""

    markup: Markup
    pages: list[PageSource]
    faults: list[str]  # zones that could not be read; they stay in the file

    @property
    def envelope(self) -> Attributes:
        return next(self.markup.root.find("DL_DOCUMENT")).attributes


@in_one_go
def parse(data: bytes, name: str) -> Markup:
    markup = Markup(data, name)
    markup.require_root("GEDI")
    if not next(markup.root.find("DL_DOCUMENT"), None):
        line = markup.line(markup.root)
        raise ForeignFileError(
            f"{name}, line {line}: it has no DL_DOCUMENT, so it holds no labels."
        )
    return markup


def pages_in(markup: Markup) -> list[tuple[Element, Element]]:
    """Each DL_PAGE with its DL_DOCUMENT."""
    documents = markup.root.find("DL_DOCUMENT")
    return [(page, document) for document in documents for page in document.find("DL_PAGE")]


def page_number(attributes: Attributes, position: int) -> int:
    number = attributes.get("pageID", "").strip().removesuffix(".0")
    return int(number) if number.isdecimal() and len(number) < 10 else position + 1


def image_source(attributes: Attributes) -> str:
    return image_name(attributes.get("src", ""))


def image_name(stated: str) -> str:
    """With forward slashes. Of a whole path, another machine's, only the name counts."""
    if _PLAIN_NAME.fullmatch(source := stated.strip()):
        return source
    path = PureWindowsPath(source)  # which takes either kind of slash
    return path.name if path.anchor or not path.name else path.as_posix()


@in_one_go
def read(markup: Markup, pages: Sequence[PageSource]) -> tuple[Source, Document]:
    faults: list[tuple[Element, str]] = []
    models = [Page(index, *read_page(page, faults)) for index, page in enumerate(pages)]
    other_ids = [element.attributes.get(ID, "").strip() for element, _ in faults] if faults else ()
    names = _name_rules(tuple(markup.root.attributes), markup.codec)
    messages = _messages(markup, faults) if faults else []
    return Source(markup, list(pages), messages), Document(models, other_ids, names)


@lru_cache(maxsize=64)
def _name_rules(of_root: tuple[str, ...], codec: str) -> NameRules:
    prefixes = [name[6:] for name in of_root if name.startswith("xmlns:")]
    return NameRules(frozenset(["xml", *prefixes]), codec)


def _messages(markup: Markup, faults: list[tuple[Element, str]]) -> list[str]:
    messages = [
        f"{markup.name}, line {markup.line(element)}: a zone cannot be shown, because {reason}."
        for element, reason in faults[:_LISTED_FAULTS]
    ]
    if len(faults) > _LISTED_FAULTS:
        messages.append(f"{len(faults) - _LISTED_FAULTS:,} more zones cannot be shown.")
    return messages


def users_in(markup: Markup) -> dict[str, str]:
    """Each person who has saved the file, and when they last did."""
    users = (child.attributes for child in markup.root.children if child.name == "USER")
    return {user["name"]: user.get("date", "") for user in users if user.get("name")}


def zone_types(element: Element) -> Iterator[str]:
    """The type of each zone below an element, without the cost of reading their shapes."""
    for zone in element.find("DL_ZONE"):
        yield zone.attributes.get(TYPE, "")
        if zone.children:
            yield from zone_types(zone)


def read_page(
    source: PageSource, faults: list[tuple[Element, str]]
) -> tuple[dict[str, str], list[Zone]]:
    """Its attributes and zones. `faults` gains the zones that cannot be read."""
    if source.element is None:
        return dict(source.implied), []
    zones: list[Zone] = []
    boxless: list[Key] = []

    # A stack, so that parents come first.
    waiting: list[tuple[Element, Key | None]] = [(e, None) for e in source.element.find("DL_ZONE")]
    waiting.reverse()
    while waiting:
        element, key = waiting.pop()
        attributes = element.attributes
        if (
            "col" not in attributes
            and GEOMETRY.isdisjoint(attributes)
            and any(map(attributes.get, MEMBERS))
        ):
            boxless.append(len(zones))
            attributes = attributes | shape_attributes(Box(0, 0, 0, 0))
        try:
            zones.append(read_zone(attributes, key))
            source.zones.append(element)
            source.parents.append(key)
            key = len(zones) - 1
        except ValueError as error:
            faults.append((element, str(error)))
        if element.children:
            waiting += [(child, key) for child in element.find("DL_ZONE")][::-1]
    shapes = {zone.id: zone.shape for zone in reversed(zones)} if boxless else {}
    for key in boxless:  # a group's box follows from its members
        if members := [shapes[name] for name in zones[key].member_ids if name in shapes]:
            zones[key] = zones[key]._replace(shape=group_box(members))
    return {**source.implied, **source.element.attributes}, zones
