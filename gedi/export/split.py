"""Deals documents out to training, validation and test, the same way for the same seed."""

import hashlib
import math
import re
from collections import defaultdict
from collections.abc import Sequence

from gedi.errors import GediError

PARTS = ("train", "val", "test")
_PAGE_NUMBER = re.compile(r"[-_ /.](p|pg|page)?[-_ ]?\d+$", re.IGNORECASE)


def shares_of(split: str | Sequence[float]) -> dict[str, float]:
    try:
        numbers = list(map(float, re.split("[/,:]", split) if isinstance(split, str) else split))
    except ValueError:
        numbers = []
    if (
        len(numbers) not in (2, 3)
        or not all(0 <= n < math.inf for n in numbers)
        or not any(numbers)
    ):
        raise GediError(f"A split is two or three shares, such as 80/10/10, not “{split}”.")
    return {part: share for part, share in zip(PARTS, numbers, strict=False) if share}


def grouped(stems: Sequence[str], pattern: str | None) -> list[list[str]]:
    """Documents that must stay together, because they are pages of one thing."""
    try:
        wanted = re.compile(pattern) if pattern else None
    except re.error as error:
        raise GediError(f"The group “{pattern}” is no regular expression: {error}.") from None
    groups = defaultdict(list)
    for stem in stems:
        if not wanted:
            groups[_without_page_number(stem)].append(stem)
        elif found := wanted.search(stem):
            groups[found[1] if wanted.groups else found[0]].append(stem)
        else:
            raise GediError(f"The group “{pattern}” does not match {stem}.")
    # scan_1, scan_2 and so on are just numbered.
    return [[stem] for stem in stems] if not wanted and len(groups) == 1 else list(groups.values())


def deal(groups: list[list[str]], shares: dict[str, float], seed: int) -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {part: [] for part in shares}
    shuffled = sorted(
        groups, key=lambda g: hashlib.sha256(f"{seed}/{min(g)}".encode(errors="replace")).digest()
    )
    # A group too large for the smallest part goes first, while there is room for it.
    room = sum(map(len, groups)) * min(shares.values()) / sum(shares.values())
    shuffled.sort(key=lambda group: -len(group) if len(group) > 2 * room else 0)
    for dealt, group in enumerate(shuffled):
        empty = [part for part in parts if not parts[part]]
        open_parts = empty if len(empty) >= len(groups) - dealt else parts
        parts[min(open_parts, key=lambda p: (len(parts[p]) + len(group) / 2) / shares[p])] += group
    return parts


def _without_page_number(stem: str) -> str:
    if "__" in stem:
        return stem.partition("__")[0]
    while found := _PAGE_NUMBER.search(stem):
        stem = stem[: found.start()]
        if found[0][0] == "/":
            break
    return stem
