"""Holds the names in a request against those in the labels, to catch slips of the finger."""

import warnings
from collections.abc import Collection, Iterable
from typing import NamedTuple

from gedi.errors import GediError, closest, some
from gedi.model.page import Page
from gedi.scripting.query.fields import PAGE_FIELDS, ZONE_FIELDS

TYPE, ATTRIBUTE, PAGE_ATTRIBUTE = range(3)
Word = tuple[int, str]  # its kind, and the name
# When a name that is nowhere stops the work. Otherwise it only gets a note.
NEVER, IF_LIKE_ANOTHER, UNLESS_WRITTEN, ALWAYS = range(4)

_ABSENT = ("No zone has the type", "No zone has the attribute", "No page has the attribute")
FIELDS: tuple[Collection[str], ...] = ((), ZONE_FIELDS, PAGE_FIELDS)


class Mention(NamedTuple):
    word: Word
    stops: int = IF_LIKE_ANOTHER
    bare: bool = False  # without quotes, so it may be a slip for a field
    any_case: bool = False


class Vocabulary:
    """What a pass has met. It only grows, so a worker sends it only when its length has changed."""

    def __init__(self) -> None:
        self.names: tuple[set[str], ...] = (set(), set(), set())  # by kind
        self.mentions: set[Mention] = set()  # in the expressions that a script has used
        self.rows: set[int] = set()  # of a mapping table, that have found a zone

    def __len__(self) -> int:
        types, attributes, of_pages = self.names
        return len(types) + len(attributes) + len(of_pages) + len(self.mentions) + len(self.rows)

    def meet(self, pages: Iterable[Page]) -> None:
        types, attributes, page_attributes = self.names
        for page in pages:
            page_attributes.update(page.attributes)
            for zone in page.zones:
                types.add(zone.type)
                attributes.update(zone.attributes)

    def update(self, other: "Vocabulary") -> None:
        for ours, theirs in zip(self.names, other.names, strict=True):
            ours |= theirs
        self.mentions |= other.mentions
        self.rows |= other.rows

    def lacks(self, mention: Mention) -> bool:
        kind, name = mention.word
        known = self.names[kind]
        if mention.any_case:
            return name.casefold() not in {other.strip().casefold() for other in known}
        return name not in known

    def check(self, mentions: Collection[Mention], written: Collection[Word] = ()) -> list[str]:
        """Returns notes, or raises GediError. The request itself brings in those `written`."""
        notes, meant = {}, {*written, *(mention.word for mention in mentions)}
        for mention in filter(self.lacks, mentions):
            (kind, name), stops, bare, _ = mention
            if kind == TYPE or stops == ALWAYS or mention.word not in written:
                known = [*self.names[kind], *(FIELDS[kind] if bare else ())]
                close = closest(name, (other for other in known if (kind, other) not in meant))
                note = (
                    f"{_ABSENT[kind]} “{name}”.{self._hint(mention, close or closest(name, known))}"
                )
                if stops >= UNLESS_WRITTEN or (close and stops == IF_LIKE_ANOTHER):
                    raise GediError(note)
                notes[kind, name] = note
        spellings = {n.casefold(): n for n in self.names[ATTRIBUTE] if (ATTRIBUTE, n) not in meant}
        for name in (n for kind, n in written if kind == ATTRIBUTE and n not in self.names[kind]):
            if other := spellings.get(name.casefold()):
                raise GediError(f"“{name}” would be a new attribute. Did you mean “{other}”?")
        return list(notes.values())

    def _hint(self, mention: Mention, close: str | None) -> str:
        (kind, name), stops, bare, _ = mention
        if bare and name in self.names[TYPE]:
            return f' Did you mean the type? That needs quotes: type == "{name}".'
        if name in FIELDS[kind]:
            return " It is a field, which an expression names without quotes."
        if close:
            return f" Did you mean “{close}”?"
        known = sorted(self.names[kind])
        listed = f" There are {some(known, 12)}." if known and stops != NEVER else ""
        return listed + " Text needs quotes." * (bare and kind == ATTRIBUTE)


def check_in_part(mentions: Collection[Mention], pages: Iterable[Page]) -> None:
    """One document may well lack a name. So only a slip for a field is an error, and a name that
    is close to another gets a warning."""
    (met := Vocabulary()).meet(pages)
    for mention in filter(met.lacks, mentions):
        kind, name = mention.word
        if mention.bare and (field := closest(name, FIELDS[kind], 0.75)):
            raise GediError(f'“{name}” is unknown. Did you mean “{field}”, or zone["{name}"]?')
        if close := closest(name, met.names[kind], 0.75):
            warnings.warn(f"{_ABSENT[kind]} “{name}” here. Did you mean “{close}”?", stacklevel=4)
