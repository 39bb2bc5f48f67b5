"""What the Text menu does. The card is made when it is first needed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog

from gedi import editing
from gedi.errors import counted
from gedi.model import cuts, levels
from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.model.zone import Key
from gedi.ui.long_edits import edit_in_steps, edit_many
from gedi.ui.reshaper import each, type_for

if TYPE_CHECKING:
    from gedi.ui.transcribe.card import Card
    from gedi.ui.window import MainWindow

_LEVELS = {cuts.LINES: levels.LINE, cuts.WORDS: levels.WORD, cuts.CHARACTERS: levels.GLYPH}
_HARMLESS = "undo", "redo", "next_zone", "previous_zone"


class Transcriber(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.card: Card | None = None
        self._window, self._session = window, window.session

    def start_typing(self) -> None:
        """Enter. What has no text to type has its attributes in the panel."""
        session, key = self._session, self._session.only_selected
        if (
            key is not None
            and session.editable
            and editing.takes_text(session.page[key], session.types.all)
        ):
            self.transcribe()
        else:
            self._window.edit_attributes()

    def transcribe(self) -> None:
        from gedi.ui.transcribe.card import Card

        self.card = self.card or Card(
            self._session, self._window.canvas, self.edit_characters, self._is_held_back
        )
        self.card.start(self._session.only_selected)

    def paste_transcript(self) -> None:
        """Over the lines in the selection, from the one selected line on, or over all."""
        session, page, dealt = self._session, self._session.page, list[int]()
        keys = session.types.lines(page, session.selection or None)
        if keys == [session.only_selected]:
            keys += session.types.onward(page, keys[0])
        text = QGuiApplication.clipboard().text()

        def report(_: Change) -> None:
            lines, zones = counted(dealt[0], "line"), counted(len(keys), "zone")
            if dealt[0] > len(keys):
                session.refused.emit(
                    f"The transcript has {lines}, for {zones}. The last zone has taken the rest."
                )
            else:
                session.said.emit(f"Dealt {lines} out over {zones}.")

        edit_many(
            session,
            "Paste a transcript",
            lambda d: dealt.append(editing.deal(d, keys, text)),
            len(keys),
            report,
        )

    def propose_cuts(self, unit: str | None = None) -> None:
        """With nothing selected, for all lines that have none yet."""
        session, page = self._session, self._session.page
        keys = sorted(session.selection)
        keys = keys if unit == cuts.LINES else self._lines(keys)
        keys = [key for key in keys if session.selection or not cuts.cuts_of(page[key])]
        each(
            session,
            "Propose cuts",
            keys,
            lambda d, key: editing.propose_cuts(d, key, session.ink_if_any(), unit),
            inky=True,
        )

    def clear_cuts(self) -> None:
        each(
            self._session,
            "Remove the cuts",
            sorted(self._session.selection),
            lambda d, key: editing.set_cuts(d, key, ()),
        )

    def split_at_cuts(self, inside: bool) -> None:
        """`inside`: the parts become children of the zone, which stays."""
        session, page, parts = self._session, self._session.page, list[Key]()
        keys = self._lines(sorted(session.selection))
        if any(cuts.cuts_of(page[key]) for key in keys):
            keys = [key for key in keys if key in session.selection or not page.children(key)]
        else:
            keys = []

        def split(draft: Draft) -> Iterator[None]:
            for key in keys:
                kind = type_for(session, _LEVELS[cuts.unit_of(page[key])]) if inside else None
                parts.extend(editing.split_at_cuts(draft, key, kind))
                yield

        def show(change: Change) -> None:
            session.select(parts)
            session.said.emit(
                f"Made {counted(len(parts), 'zone')}." if change else "No zone here has cuts."
            )

        edit_in_steps(session, "Split at the cuts", split, len(keys), show)

    def edit_characters(self) -> None:
        options = self._session.options
        prompt = (
            "Separate them with spaces. U+0304 spells a character that you cannot type.\n"
            "Ctrl+1 to Ctrl+0 type the first ten."
        )
        text, given = QInputDialog.getMultiLineText(
            self._window, "Special Characters", prompt, options["characters"]
        )
        if given:
            options["characters"] = text

    def _is_held_back(self, keys: str) -> bool:
        """Whether a key would change zones, which no slip of the fingers should while typing."""
        row = self._window.menus.row_on(keys)
        changing = row and (
            row.menu.startswith(("Edit", "Zone", "Text", "Review", "Tools"))
            or row.id.startswith(("mark_", "copy_previous", "next_unfinished"))
        )
        return bool(row and changing and row.id not in _HARMLESS)

    def _lines(self, keys: list[Key]) -> list[Key]:
        """These zones; or the lines in them if they hold any, or with none the page's."""
        page = self._session.page
        if keys and not any(map(page.children, keys)):
            return keys
        return self._session.types.lines(page, keys or None)
