"""How the user has set the editor. Whatever could mislead on another day is not remembered."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from gedi.ui.settings import Settings

_REMEMBERED = {
    "theme": "System",
    "labels": True,
    "order": False,
    "side_by_side": False,
    "tint": True,
    "thickness": 1,
    "fill": 0,  # percent
    "true_proportions": True,
    "shrink_as_drawn": False,
    "characters": "ſ ß æ œ ’ ¬ – — § ¶ † … „ “ ⟨ ⟩\n"
    "U+0304 U+0303 U+0364 U+200C U+200D U+200E U+200F",
}
_PASSING = {
    "brightness": 0,  # these three from -100 to 100
    "contrast": 0,
    "threshold": 0,
    "ink_view": False,
    "colour_by": "",
    "geometry_locked": False,
}
DEFAULTS: dict[str, Any] = _REMEMBERED | _PASSING


class Options(QObject):
    changed = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._settings = settings
        stored = {name: settings.get(name) for name in _REMEMBERED}
        self._values = DEFAULTS | {n: v for n, v in stored.items() if type(v) is type(DEFAULTS[n])}

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __setitem__(self, name: str, value: object) -> None:
        if value != self._values[name]:
            self._values[name] = value
            if name in _REMEMBERED:
                self._settings.set(name, value)
            self.changed.emit(name)

    @property
    def ink_shift(self) -> int:
        """The tools take the ink that the user sees."""
        return int(self["threshold"]) if self["ink_view"] else 0
