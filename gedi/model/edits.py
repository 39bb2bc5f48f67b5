"""Edits to zones and pages. Each writes into a draft; nothing changes until that is committed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise

import numpy as np

from gedi.errors import EditError
from gedi.model import cuts
from gedi.model.change import Change, PageEntry
from gedi.model.draft import Draft
from gedi.model.notation import baseline_of, points_text
from gedi.model.page import IDENTITY, Page
from gedi.model.runs import Runs
from gedi.model.shapes import DECIMALS, Box, Pixels, Points, Shape, box_around, in_range
from gedi.model.text import gaps_around, interleaved
from gedi.model.types import TypeSet, ZoneType
from gedi.model.zone import BASELINE, LINE, NEXT, TEXT, TIES, Key, Zone, updated

GROUP_MARGIN = 10


def create(draft: Draft, kind: ZoneType, shape: Shape, parent: Key | None = None) -> Key:
    return draft.add(Zone(kind.name, shape, kind.defaults, parent))


def retype(draft: Draft, keys: Iterable[Key], kind: ZoneType) -> None:
    """Zones keep their attributes, and gain the new type's defaults where they have no value."""
    defaults = kind.defaults
    for key in keys:
        zone = draft[key]
        if zone.type != kind.name:
            missing = defaults and {n: v for n, v in defaults.items() if n not in zone.attributes}
            attributes = {**zone.attributes, **missing} if missing else zone.attributes
            draft[key] = Zone(kind.name, zone.shape, attributes, zone.parent)


def set_attributes(draft: Draft, keys: Iterable[Key], values: Mapping[str, str | None]) -> None:
    if tie := TIES & values.keys():
        raise EditError(f"“{min(tie)}” ties zones together, so it cannot be set directly.")
    _set_each(draft, ((key, values) for key in keys))


def set_texts(draft: Draft, texts: Mapping[Key, str]) -> None:
    _set_each(draft, ((key, {TEXT: text}) for key, text in texts.items()))


def set_keyed_values(draft: Draft, keys: Iterable[Key], types: TypeSet, digit: int) -> None:
    """What each zone's type has on a digit's key."""
    for key in keys:
        set_attributes(draft, [key], types[draft[key].type].values_for(digit))


def set_page_attributes(page: Page, values: Mapping[str, str | None], label: str) -> Change:
    if fixed := IDENTITY & values.keys():
        raise EditError(f"“{min(fixed)}” describes the page's image, so it cannot be set.")
    after = updated(page.attributes, values)
    changed = after != page.attributes
    return Change(label, pages=(PageEntry(page.index, page.attributes, after),) if changed else ())


def carried(page: Page, keys: Iterable[Key]) -> set[Key]:
    """The zones with all that travels with them: their children, and the members of groups."""
    family = page.with_descendants(keys)
    while (
        members := {m for group in family & page.ties.groups for m in page.members(group)} - family
    ):
        family |= page.with_descendants(members)
    return family


def move(draft: Draft, keys: Iterable[Key], dx: int, dy: int) -> None:
    family = carried(draft.page, keys)
    for key in family:
        draft[key] = _moved(draft[key], dx, dy)
    _refit_groups(draft, family)


def reshape(draft: Draft, key: Key, shape: Shape) -> None:
    zone = draft[key]
    if shape != zone.shape:
        old, new = zone.shape.bounds, shape.bounds if in_range(shape) else zone.shape.bounds
        dx, dy = round(new.x - old.x), round(new.y - old.y)
        moved = _moved(zone, dx, dy)
        same = shape == moved.shape or not in_range(shape)
        draft[key] = moved._replace(shape=shape) if same else cuts.with_shape(zone, shape)
        _refit_groups(draft, {key})


def set_pixels(draft: Draft, key: Key, runs: Runs) -> None:
    """Give a pixel region other pixels. Left with none it goes, unless it holds other zones."""
    shape = draft[key].shape
    assert isinstance(shape, Pixels)
    if runs:
        if runs != shape.runs:
            reshape(draft, key, shape.with_runs(runs))
    elif len(draft.page.with_descendants([key])) > 1:
        reshape(draft, key, shape.frame)
    else:
        delete(draft, [key])


def nest(draft: Draft, key: Key, parent: Key | None) -> None:
    """Put a zone, with all that it holds, inside another. None takes it out."""
    if key in draft.lineage(parent):
        raise EditError("A zone cannot lie inside itself.")
    draft[key] = draft[key]._replace(parent=parent)
    draft.check_depth(max(len(draft.lineage(inner)) for inner in draft.page.nested([key])))


def delete(draft: Draft, keys: Iterable[Key]) -> None:
    """Delete zones with their children. Their neighbours in the reading order are joined."""
    discard(draft, draft.page.with_descendants(keys))


def discard(draft: Draft, gone: set[Key]) -> None:
    """Delete zones that hold no others any more."""
    page = draft.page
    for key in gone:
        draft[key] = None
    # A link from a zone that stays to one that goes, in this call or earlier in the draft.
    linking = (key for to in draft.zones if to in page for key in page.predecessors(to))
    for key in sorted(key for key in linking if not draft.removes(key)):
        last, passed = key, {key}
        while (to := page.successor(last)) is not None and draft.removes(to) and to not in passed:
            passed.add(last := to)
        if last != key:
            # Where the link that we inherit names no zone here, it may name one on another page.
            onward = page[last].next_id if to is None else ""
            joined = onward if to is None or to in passed else draft.id_for_link(to)
            draft[key] = draft[key].with_attributes({NEXT: joined or None})
    for group in page.ties.groups:
        if not draft.removes(group) and gone.intersection(page.members(group)):
            staying = [name for name in draft[group].member_ids if page.with_id(name) not in gone]
            draft[group] = draft[group].with_members(staying)
            if not staying:
                delete(draft, [group])
    _refit_groups(draft, gone)


def copy(page: Page, keys: Iterable[Key]) -> dict[Key, Zone]:
    """The zones, with only those links that are sound and stay among them."""
    family = carried(page, keys)
    chains = page.order.chains if any(page.successor(key) in family for key in family) else []
    linked = {a for chain in chains for a, b in pairwise(chain) if b in family}
    return {
        key: page[key] if key in linked else page[key].with_attributes({NEXT: None})
        for key in page.nested(sorted(key for key in family if page[key].parent not in family))
    }


def paste(draft: Draft, zones: Mapping[Key, Zone], dx: int = 0, dy: int = 0) -> list[Key]:
    """Add copies with new ids. Nesting, groups and order hold among the copies alone."""
    keys: dict[Key | None, Key] = {}
    ids: dict[str, str] = {}
    for old, (name, shape, attributes, parent) in zones.items():
        # Another file's namespaces have no meaning here.
        usable = {n: value for n, value in attributes.items() if not draft.document.names.fault(n)}
        keys[old] = draft.add(_moved(Zone(name, shape, usable, keys.get(parent)), dx, dy))
        if zones[old].id:
            ids.setdefault(zones[old].id, draft[keys[old]].id)
    for key in keys.values():
        zone = draft[key]
        if zone.next_id:
            zone = zone.with_attributes({NEXT: ids.get(zone.next_id)})
        if zone.attributes.get(LINE) in ids:
            zone = zone.with_attributes({LINE: ids[zone.attributes[LINE]]})
        if zone.member_ids:
            zone = zone.with_members([ids[name] for name in zone.member_ids if name in ids])
        draft[key] = zone
    return list(keys.values())


def set_baseline(draft: Draft, key: Key, points: Points | None) -> None:
    if points is not None and not (len(points) > 1 and in_range(Box.around(points))):
        raise EditError("A baseline needs two points or more, on or near the page.")
    draft[key] = draft[key].with_attributes(
        {BASELINE: None if points is None else points_text(points)}
    )


def group_box(shapes: Iterable[Shape]) -> Box:
    left, top, right, bottom = box_around(shapes).window
    return Box(left, top, right - left, bottom - top).grown(GROUP_MARGIN)


def _refit_groups(draft: Draft, changed: Collection[Key]) -> None:
    page, done = draft.page, set(changed)
    while groups := {g for g in page.ties.groups - done if not done.isdisjoint(page.members(g))}:
        for group in groups:
            shapes = [draft[m].shape for m in page.members(group) if not draft.removes(m)]
            if shapes and not draft.removes(group) and type(draft[group].shape) is Box:
                draft[group] = draft[group]._replace(shape=group_box(shapes))
        done |= groups


def _moved(zone: Zone, dx: int, dy: int) -> Zone:
    name, shape, attributes, parent = zone
    if (baseline := baseline_of(attributes)) is not None:
        shifted = (baseline + np.array([dx, dy])).round(DECIMALS)
        attributes = {**attributes, BASELINE: points_text(shifted)}
    return Zone(name, shape.moved(dx, dy), attributes, parent)


def _set_each(draft: Draft, changes: Iterable[tuple[Key, Mapping[str, str | None]]]) -> None:
    told: dict[Key, dict[Key, str]] = defaultdict(dict)  # the old texts of each parent's children
    for key, values in changes:
        before, draft[key] = draft[key], draft[key].with_attributes(values)
        if TEXT in values and before.parent is not None:
            told[before.parent][key] = before.text
    for parent, old_texts in told.items():
        _retell(draft, parent, old_texts)


def _retell(draft: Draft, parent: Key, old_texts: dict[Key, str]) -> None:
    """A line whose text is that of its words follows them, and so does a region its lines."""
    if not (
        any(old_texts.values()) and draft[parent].attributes.get(TEXT) and parent in draft.page
    ):
        return
    children = sorted(draft.page.children(parent), key=draft.page.order.rank)
    texts = {key: draft[key].attributes.get(TEXT, "") for key in children}
    gaps = gaps_around((texts | old_texts).values(), draft[parent].attributes[TEXT])
    if gaps and old_texts.keys() <= texts.keys():
        set_attributes(draft, [parent], {TEXT: interleaved(gaps, texts.values())})
