"""How the text of a zone relates to the texts of the zones inside it."""

from collections.abc import Iterable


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
