"""Character and word errors. A character is what a reader takes for one: a grapheme."""

import html
import unicodedata
from collections.abc import Sequence

import regex
from rapidfuzz.distance import Levenshtein

from gedi.eval.outcomes import COLOURS, FALSE, MISSED

_GRAPHEME = regex.compile(r"\X")
_EXPECTED = 31  # errors; with a guess, two long texts that are alike cost far less


def normalised(text: str) -> str:
    """NFC, with one space for any white space."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def graphemes(text: str) -> Sequence[str]:
    return text if text.isascii() else _GRAPHEME.findall(text)


def errors(truth: str, result: str) -> tuple[int, int, int, int]:
    """The truth's characters and the errors in them, then the same for words."""
    truth, result = normalised(truth), normalised(result)
    characters, words = graphemes(truth), truth.split()
    if not truth or truth == result:
        return len(characters), 0, len(words), 0
    return (
        len(characters),
        Levenshtein.distance(characters, graphemes(result), score_hint=_EXPECTED),
        len(words),
        Levenshtein.distance(words, result.split(), score_hint=_EXPECTED),
    )


def marked_up(truth: str, result: str) -> tuple[str, str]:
    """Both texts as HTML, with what the other lacks in colour."""
    ours, theirs = graphemes(normalised(truth)), graphemes(normalised(result))
    sides: tuple[list[str], list[str]] = [], []
    for step in Levenshtein.opcodes(ours, theirs):
        spans = ours[step.src_start : step.src_end], theirs[step.dest_start : step.dest_end]
        for pieces, span, outcome in zip(sides, spans, (MISSED, FALSE), strict=True):
            text = html.escape("".join(span))
            style = f"color:#fff;background:{COLOURS[outcome]}"
            pieces.append(
                f'<span style="{style}">{text}</span>' if text and step.tag != "equal" else text
            )
    return "".join(sides[0]), "".join(sides[1])
