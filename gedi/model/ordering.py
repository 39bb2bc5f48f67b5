"""Edits to the reading order. They only ever lay out whole chains, so no cycle can arise."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from gedi.model.draft import Draft
from gedi.model.zone import NEXT, Key


def chain(draft: Draft, keys: Sequence[Key]) -> None:
    """Make these zones one chain. The chains that they leave close up."""
    taken = dict.fromkeys(keys)
    for old in _chains_of(draft, taken):
        _lay(draft, [key for key in old if key not in taken])
    _lay(draft, list(taken))


def follow(draft: Draft, first: Key, second: Key) -> None:
    """Put `second` right after `first`. The end of one chain and the start of another join."""
    page = draft.page
    is_loose = first != second and page.successor(second) is None and not page.predecessors(second)
    if is_loose and page.successor(first) is None:  # no need to work out the page's chains
        draft[first] = draft[first].with_attributes({NEXT: draft.id_for_link(second)})
        return
    ours, theirs = draft.page.order.chain_of(first), draft.page.order.chain_of(second)
    if ours[-1] == first and theirs[0] == second and first not in theirs:
        chain(draft, ours + theirs)
    else:
        place(draft, [second], first, after=True)


def place(draft: Draft, keys: Sequence[Key], target: Key, *, after: bool) -> None:
    """Put zones before or after another, in its chain."""
    moving = set(keys)
    if target not in moving:
        rest = [key for key in draft.page.order.chain_of(target) if key not in moving]
        at = rest.index(target) + after
        chain(draft, [*rest[:at], *keys, *rest[at:]])


def remove(draft: Draft, keys: Iterable[Key]) -> None:
    """Take zones out of the order, joining their neighbours."""
    taken = set(keys)
    for old in _chains_of(draft, taken):
        _lay(draft, [key for key in old if key not in taken])
    for key in taken:
        _lay(draft, [key])


def split(draft: Draft, keys: Iterable[Key]) -> None:
    """Begin a new chain at each of these zones."""
    starts = set(keys)
    for key, successor in draft.page.order.successors.items():
        if successor in starts:
            _lay(draft, [key])


def _chains_of(draft: Draft, keys: Iterable[Key]) -> list[list[Key]]:
    return list({found[0]: found for found in map(draft.page.order.chain_of, keys)}.values())


def _lay(draft: Draft, keys: list[Key]) -> None:
    successors = draft.page.order.successors
    for key, successor in pairwise(keys):
        if successors.get(key) != successor:
            link = draft.id_for_link(successor)
            draft[key] = draft[key].with_attributes({NEXT: link})
    if keys and keys[-1] in successors:
        draft[keys[-1]] = draft[keys[-1]].with_attributes({NEXT: None})
