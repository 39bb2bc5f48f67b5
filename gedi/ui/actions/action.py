"""A command of the window."""

from collections.abc import Callable
from typing import NamedTuple

from gedi.ui.keys import as_shown
from gedi.ui.options import Options

SCRIPT = "script:"  # begins the id of a script that has a key


class Action(NamedTuple):
    id: str
    menu: str  # none for a bare hotkey; "View/Theme" is a submenu
    title: str
    keys: tuple[str, ...]
    run: Callable[[], object]
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None

    @property
    def name(self) -> str:
        """The title as it reads outside its menu."""
        submenu, title = self.menu.partition("/")[2], self.title.rstrip("…").replace("&&", "&")
        return f"{submenu}: {title}" if submenu else title

    @property
    def is_script(self) -> bool:
        return self.id.startswith(SCRIPT)


def gap(menu: str) -> Action:
    return Action("", menu, "", (), lambda: None)


def option(
    options: Options, name: str, value: object, menu: str, title: str, keys: tuple[str, ...] = ()
) -> Action:
    """A value of None toggles it."""

    def choose() -> None:
        options[name] = not options[name] if value is None else value

    def chosen() -> object:
        return options[name] == (True if value is None else value)

    return Action(
        name if value is None else f"{name}_{value}".lower(),
        menu,
        title,
        keys,
        choose,
        None,
        chosen,
    )


def shown_keys(row: Action) -> str:
    return ", ".join(map(as_shown, row.keys))
