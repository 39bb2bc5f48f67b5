"""The View and Go menus."""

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

    def turn_page(step: int) -> None:
        comparer.view.walker.turn(step) if comparer.view else session.turn(step)

    def step_zone(step: int) -> None:
        commands.step_through_order(session, step)
        canvas.reveal_selection()

    def turn(degrees: int) -> None:
        if session.editable:
            commands.set_view_turn(session, (canvas.view.state.turn + degrees) % 360)
        else:
            canvas.fit((canvas.view.state.turn + degrees) % 360)

    def zoom(steps: int) -> None:
        canvas.zoom_to(canvas.view.zoom * ZOOM_STEP**steps)

    def go_to_end(last: bool) -> None:
        if (ranking := window.pages.list.ranking) and ranking.places:
            session.go_to(*ranking.places[-1 if last else 0])
        elif session.collection:
            session.go_to(len(session.collection) - 1, -1) if last else session.go_to(0)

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
        Action("display", "View", "Brightness, Contrast, Lines and Fill", ("Ctrl+L",), window.toggle_display),
        Action("peek", "", "Hide all zones while it is held", ("H",), canvas.peek),
        gap("View"),
        browse("grid", "Grid of Pages", "Ctrl+Shift+B"),
        browse("gallery", "Gallery of Zones", "Ctrl+B"),
        gap("View"),
        *(option(options, "theme", name, "View/Theme", name) for name in theme.THEMES),

        Action("next_page", "Go", "Next Page", ("PgDown",), partial(turn_page, 1)),
        Action("previous_page", "Go", "Previous Page", ("PgUp",), partial(turn_page, -1)),
        Action("first_page", "Go", "First Page", ("Ctrl+Home",), partial(go_to_end, False)),
        Action("last_page", "Go", "Last Page", ("Ctrl+End",), partial(go_to_end, True)),
        Action("find_page", "Go", "Find…", ("Ctrl+F", "Ctrl+G"), window.find_page),
        Action("next_found", "Go", "Next Page Found", ("Ctrl+J",), partial(window.pages.step_through_found, 1)),
        Action("previous_found", "Go", "Previous Page Found", ("Ctrl+Shift+J",), partial(window.pages.step_through_found, -1)),
        gap("Go"),
        Action("next_zone", "Go", "Next Zone", ("Tab",), partial(step_zone, 1)),
        Action("previous_zone", "Go", "Previous Zone", ("Shift+Tab",), partial(step_zone, -1)),
    ]
    # fmt: on
