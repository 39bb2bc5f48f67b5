"""Keeps the text of a zone in step with that of its children, when those are split or merged."""

import re
from collections import Counter
from collections.abc import Sequence

from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.text import gaps_around
from gedi.model.zone import TEXT, Key


def separator_in(draft: Draft, parent: Key, children: Sequence[Key]) -> str | None:
    """The usual white space between the children's texts, if the parent's is just theirs."""
    texts = [text for child in children if (text := draft[child].text)]
    if not texts or (gaps := gaps_around(texts, draft[parent].text)) is None:
        return None
    return Counter(gaps[1:-1] or ["\n"]).most_common(1)[0][0]


def told_by(draft: Draft, children: Sequence[Key], separator: str) -> str:
    return separator.join(text for child in children if (text := draft[child].text))


def replace_in_parent(draft: Draft, parent: Key | None, old: Sequence[str], new: str) -> None:
    """Where the parent's text has these parts one after the other, it gets the new text instead."""
    parts = [part for part in old if part]
    if parent is None or not parts or not (whole := draft[parent].text):
        return
    found = list(re.finditer(r"\s*".join(map(re.escape, parts)), whole))
    if len(found) == 1:
        text = whole[: found[0].start()] + new + whole[found[0].end() :]
        edits.set_attributes(draft, [parent], {TEXT: text})
