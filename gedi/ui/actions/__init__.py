"""Every command of the window, as one table. Menus, tool bar, palette and hotkeys come from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.ui.actions import alikes, assist, files, pages, reviews, scripts, similar, views, zones
from gedi.ui.actions.action import Action

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

# These keys have other work to do in text fields.
CANVAS_ONLY = ("next_zone", "previous_zone")
# Of those whose ids begin alike, one is chosen at a time.
ONE_OF = ("tool_", "theme_")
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
    menus = files, views, pages, zones, assist, alikes, similar, reviews, scripts
    return [row for some in menus for row in some.rows(window)]
