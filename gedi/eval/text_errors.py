"""Character and word errors. A character is what a reader takes for one: a grapheme."""

import html
import unicodedata
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from gedi.eval.outcomes import COLOURS, FALSE, MISSED
from gedi.model.text import graphemes

_LEAD, _STEPS_SHOWN = 8, 16  # of an excerpt
_EXPECTED = 31  # errors; with a guess, two long texts that are alike cost far less


def normalised(text: str) -> str:
    """NFC, with one space for any white space."""
    return " ".join(unicodedata.normalize("NFC", text).split())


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
    steps = _steps(truth, result)
    return (
        "".join(_marked(ours, None if equal else MISSED) for equal, ours, _ in steps),
        "".join(_marked(theirs, None if equal else FALSE) for equal, _, theirs in steps),
    )


def excerpt(truth: str, result: str) -> str:
    """One line of HTML, from just before the first difference, with both readings of each."""
    steps = _steps(truth, result)[:_STEPS_SHOWN]
    if steps and steps[0][0] and len(start := graphemes(steps[0][1])) > _LEAD:
        steps[0] = True, "…" + "".join(start[-_LEAD:]), ""
    return "".join(
        html.escape(ours[:80])
        if equal
        else _marked(ours[:80], MISSED) + _marked(theirs[:80], FALSE)
        for equal, ours, theirs in steps
    )


def _steps(truth: str, result: str) -> list[tuple[bool, str, str]]:
    ours, theirs = graphemes(normalised(truth)), graphemes(normalised(result))
    steps = []
    for equal, group in groupby(
        Levenshtein.opcodes(ours, theirs), lambda step: step.tag == "equal"
    ):
        first, last = (listed := list(group))[0], listed[-1]
        spans = ours[first.src_start : last.src_end], theirs[first.dest_start : last.dest_end]
        steps.append((equal, "".join(spans[0]), "".join(spans[1])))
    return steps


def _marked(text: str, outcome: int | None) -> str:
    if outcome is None or not text:
        return html.escape(text)
    return f'<span style="color:#fff;background:{COLOURS[outcome]}">{html.escape(text)}</span>'
