"""What the headings of a mapping table mean."""

import re
from typing import NamedTuple

from gedi.model.zone import TEXT

TYPE_COLUMN = "type"

_PREFIXED = re.compile(
    r"(?i)(?:(?P<old>old|from|source|before|original|current)|(?P<new>new|to|target|after))"
    r"(?:[ _-]+(?P<name>.+))?"
)
_TYPE = re.compile(r"(?i)((gedi|zone)[ _]?)?type")
_LIKE_TYPE = re.compile(r"(?i)label|class|name|category")  # where no column is called type


class Columns(NamedTuple):
    """By place: the type or attribute that selects, and the one that is set."""

    keys: dict[int, str]
    targets: dict[int, str]
    plain: bool  # it has only such words as old, new and type, and so is no row of data


def columns_of(headings: list[str]) -> Columns | None:
    """None if this is no row of headings."""
    parts = {at: _parts(heading) for at, heading in enumerate(headings) if heading}
    synonyms = not any(_TYPE.fullmatch(name) for _, name in parts.values())
    names = {at: _meaning(name, synonyms) for at, (_, name) in parts.items()}
    others = {at: names[at] or TYPE_COLUMN for at, (side, _) in parts.items() if side != "new"}
    spelt = {name.casefold(): name for name in others.values()}
    targets: dict[int, str] = {}
    for at in (at for at in parts if at not in others):
        # A bare "new" is the new value of the column before it.
        name = names[at] or next((n for k, n in reversed(others.items()) if k < at), TYPE_COLUMN)
        expected = name == TYPE_COLUMN or (names[at] and name.casefold() in spelt)
        # "New" is no type's name, but new_logo may be, and "to do" heads a column of notes.
        if expected or re.match(r"(?i)new" + ("" if targets else "( |$)"), headings[at]):
            targets[at] = spelt.get(name.casefold(), name)
    first, paired = min(targets, default=0), {TYPE_COLUMN, *targets.values()}
    keys = {at: n for at, n in others.items() if at < first or n in paired or parts[at][0]}
    plain = all(not parts[at][1] or _TYPE.fullmatch(parts[at][1]) for at in (*keys, *targets))
    return Columns(keys, targets, plain) if keys and targets else None


def _parts(heading: str) -> tuple[str, str]:
    """Whether it is old or new or neither, and of what."""
    found = _PREFIXED.fullmatch(heading)
    return ("old" if found["old"] else "new", found["name"] or "") if found else ("", heading)


def _meaning(name: str, synonyms: bool) -> str:
    if _TYPE.fullmatch(name) or (synonyms and _LIKE_TYPE.fullmatch(name)):
        return TYPE_COLUMN
    return TEXT if name.lower() == "text" else name
