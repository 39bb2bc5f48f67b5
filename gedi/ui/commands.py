"""What keys and menus do to the selection and the page."""

import json
import math
from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from gedi.errors import counted
from gedi.formats import records
from gedi.model import edits, ordering
from gedi.model.change import Change
from gedi.model.checks import without_unstorable
from gedi.model.page import VIEW_TURN
from gedi.model.shapes import Box
from gedi.model.types import PAGE_TYPE
from gedi.model.zone import TEXT, Key
from gedi.storage.journaled_file import JournaledFile
from gedi.ui.session import Session

_CLIPBOARD_TYPE = "application/x-gedi-zones"
_PASTE_STEP = 10


def choose_type(session: Session, name: str) -> None:
    """Choose the next zone's type, and retype the zones that the user selected."""
    session.work.finish()
    if session.selection and not session.just_drawn and session.editable:
        retype_selection(session, name)
    session.types.choose(name)
    session.type_picked.emit(name)


def retype_selection(session: Session, name: str) -> bool:
    keys, kind, count = (
        session.selection,
        session.types[name],
        counted(len(session.selection), "zone"),
    )
    if done := session.edit(f"Retype {count}", lambda draft: edits.retype(draft, keys, kind)):
        session.said.emit(f"{count} set to {name}.")
        session.types.reveal([name])
    return done


def choose_type_by_key(session: Session, hotkey: str) -> None:
    if (name := session.types.all.hotkeys.get(hotkey)) is not None:
        choose_type(session, name)


def set_zone_values(session: Session, digit: int) -> None:
    page, keys = session.page, session.selection
    values = {name: session.types[name].values_for(digit) for name in page.type_names}
    if not any(values[page[key].type] for key in keys):
        session.said.emit(f"No attribute of the selected zones has a value on key {digit}.")

    session.edit("Set value", lambda d: edits.set_keyed_values(d, keys, session.types.all, digit))


def set_page_values(session: Session, values: dict[str, str | None], label: str) -> bool:
    return session.attempt(
        lambda file: file.document.commit(edits.set_page_attributes(session.page, values, label))
    )


def set_typed(
    session: Session, keys: Collection[Key], name: str, value: str | None, label: str
) -> bool:
    """A value of these zones, or with none of the page."""
    values = {name: value and without_unstorable(value)}
    if keys:
        done = session.edit(label, lambda draft: edits.set_attributes(draft, keys, values))
    else:
        done = set_page_values(session, values, label)
    if values[name] != value:
        session.refused.emit(f"Control characters, which XML cannot hold, were left out of {name}.")
    return done


def set_page_values_by_key(session: Session, digit: int) -> None:
    set_page_values(session, {**session.types[PAGE_TYPE].values_for(digit)}, "Set page value")


def set_view_turn(session: Session, turn: int) -> None:
    set_page_values(session, {VIEW_TURN: str(turn) if turn else None}, "Turn view")


def kept_on_page(session: Session, bounds: Box, dx: int, dy: int) -> tuple[int, int]:
    """As much of a move as takes the box no further off the page."""
    width, height = session.size
    dx = min(max(dx, min(0, math.ceil(-bounds.x))), max(0, math.floor(width - bounds.right)))
    dy = min(max(dy, min(0, math.ceil(-bounds.y))), max(0, math.floor(height - bounds.bottom)))
    return dx, dy


def move(session: Session, dx: int, dy: int) -> None:
    if keys := session.selection:
        dx, dy = kept_on_page(session, session.page.bounds_of(keys), dx, dy)
        session.edit("Move", lambda draft: edits.move(draft, keys, dx, dy))


def delete(session: Session) -> None:
    keys = session.selection
    session.edit(f"Delete {counted(len(keys), 'zone')}", lambda draft: edits.delete(draft, keys))


def copy(session: Session) -> None:
    session.typing_ends.emit()
    zones = edits.copy(session.page, session.selection)
    data = QMimeData()
    listed = [[key, records.zone_record(zone)] for key, zone in zones.items()]
    data.setData(_CLIPBOARD_TYPE, json.dumps(listed).encode())
    data.setText("\n".join(filter(None, (zone.attributes.get(TEXT) for zone in zones.values()))))
    QGuiApplication.clipboard().setMimeData(data)
    session.said.emit(f"Copied {counted(len(zones), 'zone')}.")


def cut(session: Session) -> None:
    copy(session)
    delete(session)


def paste(session: Session) -> None:
    """In the same place, unless that is off the page or the original is still there."""
    data = QGuiApplication.clipboard().mimeData()
    if not (data and data.hasFormat(_CLIPBOARD_TYPE)):
        text = " To deal its text out over the lines, use the Text menu." * bool(
            data and data.hasText()
        )
        session.said.emit(f"The clipboard holds no zones.{text}")
        return
    zones = records.read_zones(json.loads(bytes(data.data(_CLIPBOARD_TYPE).data())))
    page, first = session.page, next(iter(zones.values())).shape
    bounds = Box.around([zone.shape.bounds.outline for zone in zones.values()])
    width, height = session.size
    dx = 0 if bounds.x < width else -min(int(bounds.x), int(bounds.right - width))
    dy = 0 if bounds.y < height else -min(int(bounds.y), int(bounds.bottom - height))
    while True:
        landed = first.moved(dx, dy)
        if not any(page[key].shape == landed for key in page.touching(landed.bounds).tolist()):
            break
        dx, dy = dx + _PASTE_STEP, dy + _PASTE_STEP
    keys: list[Key] = []
    label = f"Paste {counted(len(zones), 'zone')}"
    if session.edit(label, lambda draft: keys.extend(edits.paste(draft, zones, dx, dy))):
        session.types.reveal({zone.type for zone in zones.values()})
        session.select(keys)
        session.attention.emit()
        session.said.emit(f"Pasted {counted(len(keys), 'zone')}.")


def select_all(session: Session, name: str | None = None) -> None:
    keys = np.flatnonzero(session.types.shown(session.page)).tolist()
    session.select(key for key in keys if name is None or session.page[key].type == name)


def step_through_order(session: Session, step: int) -> None:
    sequence = session.page.sequence()
    sequence = sequence[session.types.shown(session.page)[sequence]]
    if len(sequence):
        at = np.flatnonzero(np.isin(sequence, list(session.selection)))
        start = (at[-1] if step > 0 else at[0]) if len(at) else (-1 if step > 0 else 0)
        session.select([int(sequence[(start + step) % len(sequence)])])


def leave_order(session: Session) -> None:
    session.edit("Take out of the order", lambda draft: ordering.remove(draft, session.selection))


def split_order(session: Session) -> None:
    session.edit("Start a new chain", lambda draft: ordering.split(draft, session.selection))


def undo(session: Session) -> None:
    session.attempt(lambda file: _show(session, file.document.undo(), "Undone"))


def redo(session: Session) -> None:
    session.attempt(lambda file: _show(session, file.document.redo(), "Redone"))


def revert(session: Session) -> None:
    """One more edit, so that it can be undone like any other."""

    def commit(file: JournaledFile) -> None:
        file.document.commit(file.document.since_opened().inverse("Revert to as opened"))
        session.said.emit("The document is as it was opened. Undo brings the edits back.")

    if session.attempt(commit):
        session.save()


def _show(session: Session, change: Change | None, verb: str) -> None:
    """Let the user see what changed, even on another page of the document."""
    if change:
        if session.page.index not in (touched := change.touched_pages):
            session.go_to(session.index, min(touched))
        session.attention.emit()
        session.said.emit(f"{verb}: {change.label}.")
