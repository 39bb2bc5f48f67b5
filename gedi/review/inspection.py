"""A page as the rules see it, and what they report."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gedi.errors import ReadError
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
    message: str
    key: Key | None = None  # None for the page
    fault: bool = True  # or else a hint
    fix: Fix | None = None
    box: Box | None = None  # where to look, if not at a zone
    other: Key | None = None  # a second zone, on which the fix depends
    rule: str = ""  # which the table of rules fills in


@dataclass(frozen=True)
class Inspection:
    page: Page
    ids: Sequence[Collection[str]]  # on each page of its document, and then of unreadable zones
    types: TypeSet
    image: PageImage | None
    find_ink: Callable[[], Mask | None]
    unreadable: Sequence[str]  # a message for each zone that is not on the page

    @classmethod
    def of(
        cls, file: DocumentFile, page: Page, types: TypeSet, ink: Callable[[], Mask | None]
    ) -> Inspection:
        ids: list[Collection[str]] = [other.ties.holders for other in file.document.pages]
        ids.append(set(file.document.other_ids))
        unreadable = () if page.index else file.source.faults
        return cls(page, ids, types, file.images[page.index], ink, unreadable)

    @cached_property
    def image_size(self) -> Size | None:
        return image_size(self.image)

    @cached_property
    def ink(self) -> Mask | None:
        """None too for an image that cannot be read, which has its own rule."""
        with suppress(ReadError):
            return self.find_ink()
        return None

    def has_id(self, name: str) -> bool:
        return any(name in ids for ids in self.ids)


def describe(page: Page, key: Key) -> str:
    zone = page[key]
    return f"{zone.type or 'zone'}{zone.id and f' “{zone.id}”'} at {place_of(zone.shape)}"
