"""Names for arrays, and the groups that numbered things fall into."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Numbers = NDArray[Any]


def members(groups: Numbers, count: int = 0) -> list[Ints]:
    """Of each group from 0, given the group of each thing. There are at least `count` groups."""
    ends = np.bincount(groups, minlength=count).cumsum()
    return np.split(np.argsort(groups, kind="stable"), ends)[:-1]


def linked_sets(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The sets of numbers that links hold together. For a few thousand, this takes less time than
    importing scipy's graphs would."""
    sets = {number: [number] for number in range(count)}
    for pair in links:
        smaller, larger = sorted((sets[number] for number in pair), key=len)
        if smaller is not larger:
            larger += smaller
            sets |= dict.fromkeys(smaller, larger)
    return [sorted(members) for number, members in sets.items() if members[0] == number]
