"""ALTO and hOCR have no text of a line beside its words. This makes the one from the other."""

from collections import Counter

from gedi.model.text import gaps_around, interleaved
from gedi.model.zone import TEXT

_DIFFERING = "texts that differ from their parts', which only GEDI reads back"
_TOLD = "textOfParts"  # beside a text that is not that of its parts: what theirs was


def spaced(words: list[str], gaps: list[str]) -> str:
    """Some programs mark no spaces at all."""
    if not (any(gaps[1:-1]) and any(words)):
        return " ".join(filter(None, words))
    return interleaved(["", *gaps[1:-1], ""], words)


def gaps_for(words: list[str], line: str) -> list[str]:
    """Where spaces go, so that the words read as the line does."""
    gaps = (gaps_around(words, line) if line else None) or [" "] * (len(words) + 1)
    return ["", *(gap and " " for gap in gaps[1:-1]), ""]


def keep_text_if_other(attributes: dict[str, str], told: str, lost: Counter[str]) -> None:
    """Leave a zone's text among its further attributes only if its children tell another."""
    text = attributes.get(TEXT)
    if text == told or not (text or told.isspace()):
        attributes.pop(TEXT, None)
    else:
        attributes[_TOLD] = told
        lost[_DIFFERING] += (text or "").split() != told.split()


def drop_text_of_parts(attributes: dict[str, str], parts: list[str], lost: Counter[str]) -> None:
    """A region's text usually just repeats that of its lines."""
    if (text := attributes.get(TEXT, "")) == "\n".join(parts):
        attributes.pop(TEXT, None)
    elif text.strip():
        lost[_DIFFERING] += text.split() != " ".join(parts).split()


def settle_text(attributes: dict[str, str], told: str) -> None:
    """The text that the file shows wins over one kept beside it, if someone has changed it."""
    was = attributes.pop(_TOLD, None)
    if told if was is None else was.split() != told.split():
        attributes[TEXT] = told
