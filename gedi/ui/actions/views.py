"""The View menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gedi.ui import commands, theme
from gedi.ui.actions.action import Action, gap, option
from gedi.ui.canvas.canvas import ZOOM_STEP
from gedi.ui.panels.display import colour_by_next

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, canvas, comparer, browser = (
        window.session,
        window.canvas,
        window.comparer,
        window.browser,
    )
    options = session.options

    def turn(degrees: int) -> None:
        if session.editable:
            commands.set_view_turn(session, (canvas.view.state.turn + degrees) % 360)
        else:
            canvas.fit((canvas.view.state.turn + degrees) % 360)

    def zoom(steps: int) -> None:
        canvas.zoom_to(canvas.view.zoom * ZOOM_STEP**steps)

    def toggle_zones() -> None:
        window.docks.place_zones(not window.docks.zones_apart)

    def browse(name: str, title: str, key: str) -> Action:
        shown = partial(browser.is_shown, name)
        return Action(
            name,
            "View",
            title,
            (key,),
            partial(browser.toggle, name),
            lambda: not comparer.view,
            shown,
        )

    # fmt: off
    return [
        Action("zoom_in", "View", "Zoom In", ("Ctrl++", "Ctrl+="), partial(zoom, 2)),
        Action("zoom_out", "View", "Zoom Out", ("Ctrl+-",), partial(zoom, -2)),
        Action("fit", "View", "Fit the Page", ("F",), canvas.fit),
        Action("actual_size", "View", "Actual Size", ("A",), partial(canvas.zoom_to, 1)),
        Action("turn_right", "View", "Turn Right", ("Ctrl+]",), partial(turn, 90)),
        Action("turn_left", "View", "Turn Left", ("Ctrl+[",), partial(turn, -90)),
        gap("View"),
        option(options, "labels", None, "View", "Type Labels", ("L",)),
        option(options, "order", None, "View", "Reading Order", ("Shift+N",)),
        Action("colour_by", "View", "Colour by the Next Attribute", ("Shift+C",), partial(colour_by_next, session)),
        option(options, "ink_view", None, "View", "Ink View", ("Shift+I",)),
        option(options, "true_proportions", None, "View", "True Proportions"),
        Action("display", "View", "Display Settings", ("Ctrl+L",), window.toggle_display),
        Action("peek", "", "Hide the zones while it is held", ("H",), canvas.peek),
        gap("View"),
        browse("grid", "Grid of Pages", "Ctrl+Shift+B"),
        browse("gallery", "Gallery of Zones", "Ctrl+B"),
        gap("View"),
        *(option(options, "theme", name, "View/Theme", name) for name in theme.THEMES),
        Action("zones_apart", "View/Panels", "Zones on the Right", (), toggle_zones, lambda: not comparer.view, lambda: window.docks.zones_apart),
        gap("View/Panels"),
    ]
    # fmt: on
