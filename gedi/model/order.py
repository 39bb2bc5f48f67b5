"""The reading order of a page, worked out from its zones' links."""

from collections.abc import Mapping
from functools import cached_property

from gedi.model.zone import Key


class Order:
    """Chains of zones. Links that close a cycle or converge, as in some files, are ignored."""

    def __init__(self, successors: Mapping[Key, Key]) -> None:
        self.successors = successors
        self.chains: list[list[Key]] = []
        seen: set[Key] = set()
        heads = sorted(successors.keys() - successors.values())
        for head in [*heads, *successors]:  # what is left after the heads lies on cycles
            if head in seen:
                continue
            chain: list[Key] = []
            key: Key | None = head
            while key is not None and key not in seen:
                seen.add(key)
                chain.append(key)
                key = successors.get(key)
            if len(chain) > 1:
                self.chains.append(chain)

    @cached_property
    def _places(self) -> dict[Key, tuple[int, int]]:
        return {k: (c, i) for c, chain in enumerate(self.chains) for i, k in enumerate(chain)}

    def chain_of(self, key: Key) -> list[Key]:
        """The chain that holds a zone. A zone outside the order is a chain of one."""
        return self.chains[self._places[key][0]] if key in self._places else [key]

    def label(self, key: Key) -> str:
        """A zone's number: 3, or 2.3 for the third zone of the second of several chains."""
        if key not in self._places:
            return ""
        chain, index = self._places[key]
        return f"{chain + 1}.{index + 1}" if len(self.chains) > 1 else str(index + 1)
