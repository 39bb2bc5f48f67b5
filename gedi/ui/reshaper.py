"""What the Zone menu does to the selection. Without one, some commands take the whole page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from gedi import editing
from gedi.errors import GediError, counted
from gedi.model import edits, levels, ordering
from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.types import ZoneType
from gedi.model.zone import Key
from gedi.storage.document_file import DocumentFile
from gedi.ui.long_edits import edit_in_steps, edit_many
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.work import WAITING

_LARGE = 16_000_000  # pixels, from which finding the ink takes long enough to show progress


def each(
    session: Session,
    label: str,
    keys: Sequence[Key],
    make: Callable[[Draft, Key], object],
    inky: bool = False,
) -> None:
    """One edit that does something to each zone."""
    _in_steps(session, label, len(keys), lambda draft: (make(draft, key) for key in keys), inky)


def type_for(session: Session, level: int) -> ZoneType:
    """The user's own type for lines, words or glyphs, if they have one."""
    kinds = (session.types.current, *session.types.all.zone_types)
    plain = session.types[levels.PLAIN_TYPES[level]]
    return next((kind for kind in kinds if levels.level_of_type(kind.name) == level), plain)


def shrink(session: Session) -> None:
    page = session.page
    keys, depths = page.tree()
    inner_first = keys[np.argsort(-depths, kind="stable")]
    chosen = inner_first[np.isin(inner_first, list(session.selection))].tolist()
    each(
        session,
        "Shrink to ink",
        chosen,
        lambda d, key: editing.shrink(d, key, session.ink()),
        inky=True,
    )


def convert(session: Session, kind: str) -> None:
    inky = kind == "pixels"

    def make(draft: Draft, key: Key) -> None:
        editing.convert(draft, key, kind, session.ink() if inky else None)

    each(session, f"Convert to {kind}", sorted(session.selection), make, inky)


def simplify(session: Session) -> None:
    each(session, "Simplify", sorted(session.selection), editing.simplify)


def merge(session: Session) -> None:
    _make_one(
        session,
        f"Merge {counted(len(session.selection), 'zone')}",
        editing.merge,
    )


def subtract(session: Session) -> None:
    """The others from the largest. From a zone alone, its neighbours."""
    page, keys = session.page, session.selection
    largest = max(keys, key=lambda key: page[key].shape.area)

    def make(draft: Draft, _: Key) -> None:
        others = keys - {largest} or editing.rivals(draft, largest, session.types.shown(page))
        editing.subtract(draft, largest, others)

    each(session, "Subtract", [largest], make)


def remove_overlaps(session: Session) -> None:
    keys = _several_or_all(session)
    _in_steps(
        session, "Remove overlaps", len(keys), lambda draft: editing.remove_overlaps(draft, keys)
    )


def nest(session: Session) -> None:
    keys = sorted(session.selection) or _all(session)
    _in_steps(session, "Nest", len(keys), lambda draft: editing.nest_by_position(draft, keys))


def unnest(session: Session) -> None:
    keys = session.selection
    edit_many(
        session,
        "Take out of its parent",
        lambda d: editing.unnest(d, keys),
        len(keys),
        partial(_report, session),
    )


def wrap(session: Session) -> None:
    _make_one(
        session,
        "Wrap in a new zone",
        partial(editing.wrap, kind=session.types.current),
    )


def group(session: Session) -> None:
    _make_one(session, "Group", partial(editing.group, kind=session.types.current))


def ungroup(session: Session) -> None:
    """The selected groups, and those of the selected members."""
    page, chosen = session.page, session.selection
    groups = chosen & page.ties.groups or {
        g for g in page.ties.groups if chosen.intersection(page.members(g))
    }
    members = [member for key in groups for member in page.members(key)]
    if not groups:
        session.said.emit("No group is selected.")
    elif session.edit("Ungroup", lambda draft: edits.delete(draft, groups)):
        session.select(member for member in members if member in page)


def lines_from_words(session: Session) -> None:
    keys, kind = _several_or_all(session), type_for(session, levels.LINE)
    _in_steps(
        session,
        "Make lines",
        len(keys) // 8,
        lambda d: editing.lines_from_words(d, keys, kind, session.ink()),
        True,
    )


def order_by_position(session: Session) -> None:
    _order(session, "Order by position", editing.order_by_position)


def order_as_drawn(session: Session) -> None:
    _order(
        session, "Order as drawn", lambda d, keys: ordering.chain(d, *ordering.by_parent(d, keys))
    )


def copy_previous_page(session: Session, index: PageIndex) -> None:
    def copy(draft: Draft) -> None:
        added.extend(editing.copy_layout(draft, _previous_page(session)))

    def show(change: Change) -> None:
        session.types.reveal({session.page[key].type for key in added})
        session.select(added)
        session.said.emit(
            f"Copied {counted(len(added), 'zone')} from the previous page, without their text."
        )

    added: list[Key] = []
    known = (index.summaries.get(session.index - back) for back in (0, 1))
    previous_zones = max((max(summary.zone_counts) for summary in known if summary), default=0)
    edit_many(session, "Copy the previous page's zones", copy, previous_zones, show)


def _previous_page(session: Session) -> Page:
    assert session.file and session.collection
    if session.page.index:
        return session.file.document.pages[session.page.index - 1]
    if not session.index:
        raise GediError("This is the first page.")
    pair = session.collection[session.index - 1]
    return (session.saver.edited(pair) or DocumentFile(pair)).document.pages[-1]


def _order(session: Session, label: str, make: Callable[[Draft, list[Key]], object]) -> None:
    """Of a whole page, ruled lines and groups are left out."""
    page, keys = session.page, _several_or_all(session)
    if len(session.selection) < 2:
        keys = [key for key in keys if not (page[key].is_ruling or key in page.ties.groups)]
    edit_many(session, label, lambda draft: make(draft, keys), len(keys), partial(_report, session))
    session.order_wanted.emit()


def _in_steps(
    session: Session,
    label: str,
    total: int,
    make: Callable[[Draft], Iterable[object]],
    inky: bool = False,
) -> None:
    def steps(draft: Draft) -> Iterator[object]:
        pictures, shift = session.pictures, session.options.ink_shift
        if inky and session.size[0] * session.size[1] > _LARGE:
            pictures.prepare_ink(shift)
            while not pictures.has_ink(shift) and pictures.working and not session.work.hurried:
                yield WAITING
        yield from make(draft)

    edit_in_steps(session, label, steps, total, partial(_report, session))


def _make_one(session: Session, label: str, make: Callable[[Draft, frozenset[Key]], Key]) -> None:
    """Of the selection."""

    def show(_: Change) -> None:
        session.types.reveal([session.page[made[0]].type])
        session.select(made)

    made, keys = list[Key](), session.selection
    edit_many(session, label, lambda draft: made.append(make(draft, keys)), len(keys), show)


def _report(session: Session, change: Change) -> None:
    session.said.emit(f"{change.label}: {counted(len(change.zones), 'zone')} changed.")


def _several_or_all(session: Session) -> list[Key]:
    return sorted(session.selection) if len(session.selection) > 1 else _all(session)


def _all(session: Session) -> list[Key]:
    return list(np.flatnonzero(session.types.shown(session.page)).tolist())
