"""Edits to the reading order. They only ever lay out whole chains, so no cycle can arise."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from gedi.model.draft import Draft
from gedi.model.levels import level_in
from gedi.model.zone import NEXT, Key


def chain(draft: Draft, *chains: Sequence[Key]) -> None:
    """Make one chain of each list of zones. The chains that they leave close up."""
    taken = {key for keys in chains for key in keys}
    for old in _chains_of(draft, taken):
        _lay(draft, [key for key in old if key not in taken])
    for keys in chains:
        _lay(draft, list(dict.fromkeys(keys)))


def by_parent(draft: Draft, keys: Iterable[Key]) -> list[list[Key]]:
    siblings: dict[Key | None, list[Key]] = {}
    for key in keys:
        siblings.setdefault(draft[key].parent, []).append(key)
    return list(siblings.values())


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


def insert(draft: Draft, key: Key, new: Sequence[Key]) -> None:
    """Put zones that are in no chain right after another, in its chain."""
    onward = draft[key].next_id
    for first, second in pairwise([key, *new]):
        link = draft.id_for_link(second)
        draft[first] = draft[first].with_attributes({NEXT: link})
    if new:
        draft[new[-1]] = draft[new[-1]].with_attributes({NEXT: onward or None})


def make_explicit(draft: Draft, key: Key) -> bool:
    """Chain a zone with its siblings if only the file orders them: new zones come last there.

    False for a zone with nothing to read, such as a logo, which stays out of the order."""
    page = draft.page
    if key not in page or draft[key].next_id or page.order.label(key):
        return True
    zone, level = page[key], level_in(page, key)

    def is_read(k: Key) -> bool:
        return bool(level or zone.parent is not None or page[k].text or page.children(k))

    def is_alike(k: Key) -> bool:
        apart = draft.removes(k) or page[k].is_ruling or k in page.ties.groups
        return (
            not apart and level_in(page, k) == level and (is_read(k) or page[k].type == zone.type)
        )

    if is_read(key):
        siblings = (page.rows["parent"] == page.rows["parent"][key]) & (page.rows["type"] >= 0)
        siblings[page.order.keys] = False
        keys = [k for k in np.flatnonzero(siblings).tolist() if k == key or is_alike(k)]
        if not any(draft[k].next_id or draft[k].parent != zone.parent for k in keys):
            insert(draft, keys[0], keys[1:])
    return is_read(key)


def stand_in(draft: Draft, key: Key, keys: Sequence[Key]) -> None:
    """Put a new zone in the place of these, if they are one stretch of a chain."""
    ids, inside = {draft[k].id for k in keys} - {""}, set(keys)
    entries = [k for k in _linking_to(draft, keys) if k not in inside and draft[k].next_id in ids]
    exits = [k for k in keys if draft[k].next_id and draft[k].next_id not in ids]
    if sum(draft[k].next_id in ids for k in keys) == len(keys) - 1:
        for last in exits:
            draft[key] = draft[key].with_attributes({NEXT: draft[last].next_id})
            draft[last] = draft[last].with_attributes({NEXT: None})
        for entry in entries:
            draft[entry] = draft[entry].with_attributes({NEXT: draft[key].id})


def regroup(draft: Draft, families: Sequence[Sequence[Key]], always: bool = False) -> None:
    """Lay the links among these zones anew, family by family, as the draft has them.

    A stretch of a longer chain stays one stretch. Zones in several stretches stay as they are."""
    keys = [key for family in families for key in family]
    ids, inside = {draft[key].id for key in keys} - {""}, set(keys)
    entries = [k for k in _linking_to(draft, keys) if k not in inside and draft[k].next_id in ids]
    exits = [link for key in keys if (link := draft[key].next_id) and link not in ids]
    stretches = len(keys) - sum(draft[key].next_id in ids for key in keys)
    if ((entries or exits) and stretches > 1) or (stretches == len(keys) and not always):
        return
    for key in keys:
        draft[key] = draft[key].with_attributes({NEXT: None})
    for family in [keys] if exits or entries else filter(None, families):
        draft[family[0]] = draft[family[0]].with_attributes({NEXT: next(iter(exits), None)})
        insert(draft, family[0], family[1:])
    for entry in entries:
        link = draft.id_for_link(keys[0])
        draft[entry] = draft[entry].with_attributes({NEXT: link})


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


def _linking_to(draft: Draft, keys: Iterable[Key]) -> list[Key]:
    """Those that may, on the page or in the draft."""
    page = draft.page
    linking = {*draft.zones, *(p for key in keys if key in page for p in page.predecessors(key))}
    return [key for key in linking if not draft.removes(key)]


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
