"""Holds the names in a request against those in the labels, to catch slips of the finger."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gedi.errors import GediError, closest, some
from gedi.model.document import Document
from gedi.scripting.query.fields import PAGE_FIELDS, ZONE_FIELDS

TYPE, ATTRIBUTE, PAGE_ATTRIBUTE = range(3)
Word = tuple[int, str]  # its kind, and the name
# When a name that is nowhere stops the work. Otherwise it only gets a note.
NEVER, IF_LIKE_ANOTHER, ALWAYS = range(3)

_ABSENT = ("No zone has the type", "No zone has the attribute", "No page has the attribute")
_FIELDS: tuple[Iterable[str], ...] = ((), ZONE_FIELDS, PAGE_FIELDS)


class Mention(NamedTuple):
    word: Word
    stops: int = IF_LIKE_ANOTHER


class Vocabulary:
    def __init__(self) -> None:
        self.names: tuple[set[str], ...] = (set(), set(), set())  # by kind

    def __len__(self) -> int:
        types, attributes, page_attributes = self.names
        return len(types) + len(attributes) + len(page_attributes)

    def meet(self, document: Document) -> "Vocabulary | None":
        """Returns itself if the document taught it something."""
        (types, attributes, page_attributes), before = self.names, len(self)
        for page in document.pages:
            page_attributes.update(page.attributes)
            for zone in page.zones:
                types.add(zone.type)
                attributes.update(zone.attributes)
        return self if len(self) > before else None

    def update(self, other: "Vocabulary") -> None:
        for ours, theirs in zip(self.names, other.names, strict=True):
            ours |= theirs

    def check(self, mentions: Collection[Mention], written: Collection[Word] = ()) -> list[str]:
        """Returns notes, or raises GediError. The request itself brings in those `written`."""
        notes, meant = {}, {*written, *(mention.word for mention in mentions)}
        for (kind, name), stops in mentions:
            if name not in self.names[kind] and (kind == TYPE or (kind, name) not in written):
                known = [*self.names[kind], *(_FIELDS[kind] if stops == ALWAYS else ())]
                close = closest(name, (other for other in known if (kind, other) not in meant))
                hint = self._hint(kind, name, close or closest(name, known), stops)
                note = f"{_ABSENT[kind]} “{name}”.{hint}"
                if stops == ALWAYS or (close and stops == IF_LIKE_ANOTHER):
                    raise GediError(note)
                notes[kind, name] = note
        return list(notes.values())

    def _hint(self, kind: int, name: str, close: str | None, stops: int) -> str:
        if kind == ATTRIBUTE and name in self.names[TYPE]:
            return f' Did you mean the type? That needs quotes: type == "{name}".'
        if close:
            return f" Did you mean “{close}”?"
        known = sorted(self.names[kind])
        listed = f" There are {some(known, 12)}." if known and stops != NEVER else ""
        return listed + " Text needs quotes." * (kind == ATTRIBUTE and stops == ALWAYS)
