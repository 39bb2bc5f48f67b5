"""Every command of the window, as one table. Menus, tool bar, palette and hotkeys come from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.ui.actions import alikes, assist, files, reviews, scripts, similar, views, zones
from gedi.ui.actions.action import Action
from gedi.ui.tools import TOOLS

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_MENU_ONLY = "measure", "area"
# Action id, icon and label. None is a separator.
TOOL_BAR = (
    ("open_folder", "open", "Open"),
    ("previous_page", "previous", "Previous"),
    ("next_page", "next", "Next"),
    None,
    *((f"tool_{name}", name, TOOLS[name].title) for name in TOOLS if name not in _MENU_ONLY),
    None,
    ("undo", "undo", "Undo"),
    ("redo", "redo", "Redo"),
    None,
    ("fit", "fit", "Fit"),
    ("turn_right", "turn", "Turn"),
    ("edit_types", "types", "Types"),
    ("assist", "assist", "Assist"),
    ("compare", "compare", "Compare"),
)
# These keys have other work to do in text fields.
CANVAS_ONLY = ("next_zone", "previous_zone")
# These need no page in sight, and so work in the grid and the gallery too.
ANYWHERE = (
    "open_",
    "type_",
    "theme_",
    "quit",
    "save",
    "read_only",
    "grid",
    "gallery",
    "palette",
    "help",
    "find_page",
    "statistics",
    "edit_types",
    "geometry_locked",
    "cancel_script",
)


def table(window: MainWindow) -> list[Action]:
    menus = files, views, zones, assist, alikes, similar, reviews, scripts
    return [row for some in menus for row in some.rows(window)]
