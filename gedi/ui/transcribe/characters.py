"""The palette of special characters."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolBar

from gedi.model.checks import without_unstorable
from gedi.ui.widgets import tip

_CODE = re.compile(r"U\+((?:10|0?[0-9A-F])?[0-9A-F]{4})", re.IGNORECASE)
_UNSEEN = {"\u200c": "ZWNJ", "\u200d": "ZWJ", "\u200e": "LRM", "\u200f": "RLM", "\u00a0": "NBSP"}
KEYS = "1234567890"  # with Ctrl, for the first entries


def entries_in(setting: str) -> list[str]:
    """Spaces part them, and U+0304 spells one that cannot be typed."""
    spelt = (
        _CODE.sub(lambda code: chr(int(code[1], 16)), entry)
        for entry in re.split("[ \t\n]+", setting)
    )
    return list(filter(None, map(without_unstorable, spelt)))


class CharacterBar(QToolBar):
    def __init__(self, insert: Callable[[str], object], edit: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Special characters")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.entries: list[str] = []
        self._insert, self._edit = insert, edit

    def show_entries(self, setting: str) -> None:
        self.entries = entries_in(setting)
        self.clear()
        for at, entry in enumerate(self.entries):
            action = self.addAction(entry, partial(self._insert, entry))
            action.setIconText(_face(entry).replace("&", "&&"))
            names = (
                unicodedata.name(letter, f"U+{ord(letter):04X}").capitalize() for letter in entry
            )
            action.setToolTip(
                tip(" + ".join(names) + (f" (Ctrl+{KEYS[at]})" if at < len(KEYS) else ""))
            )
        self.addSeparator()
        self.addAction("Edit…", self._edit).setToolTip("Choose these characters")


def _face(entry: str) -> str:
    kind = unicodedata.category(entry[0])[0]
    if kind in "CZ" and len(entry) == 1:
        return _UNSEEN.get(entry, f"{ord(entry):04X}")
    return "◌" * (kind == "M") + entry
