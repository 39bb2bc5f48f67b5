"""Characters, directions, and how a zone's text relates to the texts of the zones inside it."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

_STRONG = {"L": False, "R": True, "AL": True}  # Unicode's classes, and whether each runs leftwards


def graphemes(text: str) -> Sequence[str]:
    """Letters with their marks."""
    if text.isascii():
        return text
    import regex

    return regex.findall(r"\X", text)


def direction(text: str) -> bool | None:
    """Whether its first letter is written from right to left. None if it has no letter."""
    classes = map(unicodedata.bidirectional, text)
    return next((_STRONG[name] for name in classes if name in _STRONG), None)


def is_right_to_left(text: str) -> bool:
    return bool(direction(text))


def visual_order(tokens: Sequence[str], right_to_left: bool, letters: bool = False) -> list[int]:
    """The numbers of a line's words, or else its letters, from left to right."""
    ways = list(map(direction, tokens))
    latest = right_to_left
    for at, token in enumerate(tokens):  # a number goes with the words before it
        latest = latest if ways[at] is None else bool(ways[at])
        if ways[at] is None and any(map(str.isdecimal, token)):
            # The digits of one number run to the right in any script.
            ways[at] = latest and not letters
    order: list[int] = []
    known = [at for at, way in enumerate(ways) if way is not None]
    done = 0
    for way, run in groupby(known, ways.__getitem__):
        if way != right_to_left:
            first, *others = run
            end = (others or [first])[-1] + 1
            order += [*range(done, first), *reversed(range(first, end))]
            done = end
    order += range(done, len(tokens))
    return order[::-1] if right_to_left else order


def gaps_around(parts: Iterable[str], whole: str) -> list[str] | None:
    """The white space before, between and after the parts, if the whole is just that and them."""
    gaps, at = [], 0
    for part in parts:
        found = whole.find(part, at)
        if found < 0:
            return None
        gaps.append(whole[at:found])
        at = found + len(part)
    gaps.append(whole[at:])
    return None if "".join(gaps).strip() else gaps


def interleaved(gaps: list[str], parts: Iterable[str]) -> str:
    return gaps[0] + "".join(part + gap for part, gap in zip(parts, gaps[1:], strict=True))
