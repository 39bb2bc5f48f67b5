"""A page as the rules see it, and what they report."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gedi.imaging.decode import PageImage, Size
from gedi.model.draft import Draft
from gedi.model.notation import place_of
from gedi.model.page import Page
from gedi.model.runs import Mask
from gedi.model.shapes import Box
from gedi.model.types import TypeSet
from gedi.model.zone import Key
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import image_size


class Fix(NamedTuple):
    """Only for a cure that loses nothing which someone meant."""

    title: str
    make: Callable[[Draft], object]


class Problem(NamedTuple):
    rule: str
    message: str
    key: Key | None = None  # None for the page
    fault: bool = True  # or else a hint
    fix: Fix | None = None
    box: Box | None = None  # where to look, if not at a zone


@dataclass(frozen=True)
class Inspection:
    page: Page
    pages: Sequence[Page]  # of its document
    types: TypeSet
    image: PageImage | None
    ink: Mask | None
    unreadable: Sequence[str]  # a message for each zone that is not on the page

    @classmethod
    def of(cls, file: DocumentFile, page: Page, types: TypeSet, ink: Mask | None) -> Inspection:
        unreadable = () if page.index else file.source.faults
        return cls(page, file.document.pages, types, file.images[page.index], ink, unreadable)

    @cached_property
    def image_size(self) -> Size | None:
        return image_size(self.image)

    def page_with_id(self, name: str) -> Page | None:
        """The first."""
        return next((page for page in self.pages if name in page.ties.holders), None)

    def name(self, key: Key) -> str:
        return describe(self.page, key)


def describe(page: Page, key: Key) -> str:
    zone = page[key]
    return f"{zone.type or 'zone'}{zone.id and f' “{zone.id}”'} at {place_of(zone.shape)}"
