"""Which keys the actions have: their own, or those that the user has chosen."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QKeySequence

from gedi.errors import GediError
from gedi.ui.actions.action import Action
from gedi.ui.settings import Settings

Chosen = dict[str, list[str]]  # keys, by the id of an action

PRESETS: dict[str, Chosen] = {
    "Default": {},
    "Java GEDI": {
        "merge": ["Ctrl+M", "M"],
        "tool_split": ["Ctrl+P", "X"],
        "shrink": ["Ctrl+S", "Z"],
        "to_pixels": ["Ctrl+R", "Shift+B"],
        "tool_order": ["Ctrl+O", "N"],
        "save": ["Alt+S", "Alt+A"],
        "open_folder": ["Alt+O"],
        # These make way.
        "scripts": ["Ctrl+Alt+P"],
        "score_again": ["Ctrl+Shift+R"],
    },
}
_ON_THE_PAGE = ("Return", "Enter", "Space", "Esc", "Left", "Right", "Up", "Down")
_SETTING = "keys"


def spelt(keys: str) -> str:
    """One spelling for each key."""
    return QKeySequence(keys).toString()


class Keymap:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @property
    def chosen(self) -> Chosen:
        stored = self._settings.get(_SETTING)
        listed = stored.items() if isinstance(stored, dict) else ()
        return {
            name: [spelt(str(key)) for key in keys]
            for name, keys in listed
            if isinstance(keys, list)
        }

    def choose(self, chosen: Mapping[str, Sequence[str]]) -> None:
        self._settings.set(_SETTING, {name: list(keys) for name, keys in chosen.items()})

    def applied(self, rows: Sequence[Action]) -> list[Action]:
        """A key that the user gave to an action or a script is no other action's."""
        chosen = self.chosen | {row.id: list(row.keys) for row in rows if row.is_script}
        known = {row.id for row in rows}
        taken = {key for name, keys in chosen.items() if name in known for key in keys}
        own = ((row, (key for key in row.keys if key not in taken)) for row in rows)
        return [row._replace(keys=tuple(chosen.get(row.id, keys))) for row, keys in own]


def check_free(keys: str, rows: Sequence[Action]) -> None:
    """Raises GediError."""
    users = [row.name or "a type or a value" for row in rows if spelt(keys) in map(spelt, row.keys)]
    if users or keys.removeprefix("Shift+") in _ON_THE_PAGE:
        raise GediError(f"{keys} is the key for {next(iter(users), 'something on the page')}.")
