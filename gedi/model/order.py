"""The reading order of a page, worked out from its zones' links."""

import itertools
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gedi.model.zone import Key


class Order:
    """Chains of zones. Links that close a cycle or converge, as in some files, are ignored."""

    def __init__(self, successors: Mapping[Key, Key]) -> None:
        self.successors = successors
        self.chains: list[list[Key]] = []
        seen: set[Key] = set()
        heads = sorted(successors.keys() - successors.values())
        for head in heads:
            self._walk(head, seen)
        for head in sorted(successors.keys() - seen):  # what is left lies on cycles
            self._walk(head, seen)

    def _walk(self, key: Key | None, seen: set[Key]) -> None:
        chain, following = [], self.successors.get
        while key is not None and key not in seen:
            seen.add(key)
            chain.append(key)
            key = following(key)
        if len(chain) > 1:
            self.chains.append(chain)

    @cached_property
    def keys(self) -> NDArray[np.intp]:
        """The zones of all chains, in order."""
        return np.fromiter(itertools.chain.from_iterable(self.chains), np.intp)

    @cached_property
    def chain_numbers(self) -> NDArray[np.intp]:
        """The chain of each of `keys`."""
        return np.repeat(np.arange(len(self.chains)), list(map(len, self.chains)))

    @cached_property
    def _positions(self) -> NDArray[np.intp]:
        positions = np.full(self.keys.max(initial=-1) + 1, -1)
        positions[self.keys] = np.arange(len(self.keys))
        return positions

    def _place(self, key: Key) -> tuple[int, int] | None:
        if key >= len(self._positions) or (at := int(self._positions[key])) < 0:
            return None
        number = int(self.chain_numbers[at])
        return number, at - int(self.chain_numbers.searchsorted(number))

    def rank(self, key: Key) -> tuple[int, int]:
        """Sorts the chains first, and then the other zones in file order."""
        return self._place(key) or (len(self.chains), key)

    def chain_of(self, key: Key) -> list[Key]:
        """The chain that holds a zone. A zone outside the order is a chain of one."""
        return self.chains[place[0]] if (place := self._place(key)) else [key]

    def label(self, key: Key) -> str:
        """A zone's number: 3, or 2.3 for the third zone of the second of several chains."""
        if not (place := self._place(key)):
            return ""
        chain, index = place
        return f"{chain + 1}.{index + 1}" if len(self.chains) > 1 else str(index + 1)
