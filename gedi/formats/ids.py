"""Ids as XML allows them."""

from collections.abc import Iterable
from itertools import count

from gedi.formats.labels import PageLabels
from gedi.model.checks import is_name

ID_PREFIX = "gedi_"  # makes an XML id of one that begins with a digit
HOLDER = "gedi-holder-"  # begins the id of an element that is no zone, but that the tree needs


class Ids:
    """Hands out the XML ids of one file."""

    def __init__(self, pages: Iterable[PageLabels]) -> None:
        self._wanted = {zone.id for page in pages for zone in page.zones}
        self._given: set[str] = set()
        self._numbers = count(1)

    def new(self, prefix: str) -> str:
        while (name := f"{prefix}{next(self._numbers)}") in self._wanted or name in self._given:
            pass
        self._given.add(name)
        return name

    def like(self, wish: str) -> str | None:
        for name in (wish, ID_PREFIX + wish) if wish else ():
            if name not in self._given and _is_id(name) and wish not in self._given:
                self._given.add(name)
                return name
        return None


def is_holder(name: str) -> bool:
    return name.startswith(HOLDER)


def _is_id(name: str) -> bool:
    return (name.isascii() and name.isidentifier()) or (is_name(name) and ":" not in name)
