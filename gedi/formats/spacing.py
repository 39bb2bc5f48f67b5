"""ALTO and hOCR have no text of a line beside its words. This makes the one from the other."""

from collections import Counter

from gedi.model.text import gaps_around, interleaved
from gedi.model.zone import TEXT

OTHER_TEXT = "otherText"


def spaced(words: list[str], gaps: list[str]) -> str:
    """Some programs mark no spaces at all."""
    if not any(gaps[1:-1]):
        return " ".join(filter(None, words))
    return interleaved(["", *gaps[1:-1], ""], words)


def gaps_for(words: list[str], line: str) -> list[str]:
    """Where spaces go, so that the words read as the line does."""
    gaps = (gaps_around(words, line) if line else None) or [" "] * (len(words) + 1)
    return ["", *(gap and " " for gap in gaps[1:-1]), ""]


def keep_text_if_other(attributes: dict[str, str], told: str, lost: Counter[str]) -> None:
    """Leave a zone's text among its further attributes only if its children tell another."""
    text = attributes.get(TEXT)
    if not text or text == told:
        attributes.pop(TEXT, None)
    elif told.strip() and _squeezed(text) != _squeezed(told):
        lost[f"texts that differ from their parts', kept only as the attribute {OTHER_TEXT}"] += 1
        attributes[OTHER_TEXT] = attributes.pop(TEXT)


def settle_text(attributes: dict[str, str], told: str) -> None:
    """The text that the file shows wins over one kept beside it, if someone changed it."""
    if told.strip() and _squeezed(attributes.get(TEXT, "")) != _squeezed(told):
        attributes[TEXT] = told


def _squeezed(text: str) -> str:
    return "".join(text.split())
