"""The Review and Compare menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gedi.model.zone import COMMENT
from gedi.ui.actions.action import Action, gap, option

if TYPE_CHECKING:
    from gedi.ui.compare.view import CompareView
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, reviewer, comparer = window.session, window.reviewer, window.comparer
    options = session.options

    def editable() -> object:
        return session.editable

    def comparing() -> object:
        return comparer.view

    def correcting() -> object:
        return comparer.view and not session.read_only

    def in_view(command: Callable[[CompareView], object]) -> Callable[[], object]:
        return lambda: comparer.view and command(comparer.view)

    def panel(name: str, title: str, key: str, show: Callable[[], object]) -> Action:
        return Action(
            name,
            "Review",
            title,
            (key,),
            partial(reviewer.toggle, title, show),
            None,
            lambda: window.docks.is_shown(title),
        )

    # fmt: off
    return [
        Action("comment", "Review", "Comment on the Zone or Page", (";",), partial(window.edit_attributes, COMMENT), editable),
        gap("Review"),
        panel("problems", "Problems", "Ctrl+Shift+M", reviewer.problems),
        Action("next_problem", "Review", "Next Problem", (".",), lambda: reviewer.problems().step(1)),
        Action("previous_problem", "Review", "Previous Problem", (",",), lambda: reviewer.problems().step(-1)),
        Action("fix_problem", "Review", "Fix the Problem", ("Shift+F",), lambda: reviewer.problems().fix(), editable),
        gap("Review"),
        panel("statistics", "Statistics", "Ctrl+Shift+T", reviewer.stats),

        Action("compare", "Compare", "Compare View", ("Ctrl+K",), comparer.toggle, None, comparing),
        Action("compare_folder", "Compare", "With a Folder of Results…", (), partial(comparer.ask, True)),
        Action("compare_file", "Compare", "With a File of Results…", (), partial(comparer.ask, False)),
        Action("compare_more", "Compare", "With One More Folder…", (), partial(comparer.ask, True, True), comparing),
        Action("compare_sample", "Compare", "The Sample with Its Results", (), comparer.open_sample),
        gap("Compare"),
        Action("score_rules", "Compare", "What to Score…", (), in_view(lambda view: view.ask_rules()), comparing),
        Action("score_again", "Compare", "Score Again", ("Ctrl+R",), comparer.score_again, comparing),
        gap("Compare"),
        Action("next_error", "Compare", "Next Error", ("J",), in_view(lambda view: view.walker.step(1)), comparing),
        Action("previous_error", "Compare", "Previous Error", ("Shift+J",), in_view(lambda view: view.walker.step(-1)), comparing),
        Action("edit_truth", "Compare", "Edit the Truth", ("U",), session.toggle_read_only, comparing, correcting),
        Action("adopt", "Compare", "Adopt the Result", ("T",), in_view(lambda view: view.adopt()), comparing),
        gap("Compare"),
        option(options, "side_by_side", None, "Compare", "Side by Side", ("S",))._replace(enabled=comparing),
        option(options, "tint", None, "Compare", "Tint the Ink", ("I",))._replace(enabled=comparing),
        gap("Compare"),
        Action("save_view", "Compare", "Save the View as PNG…", (), comparer.save_picture, comparing),
        Action("save_report", "Compare", "Save a Report…", (), comparer.save_report, comparing),
    ]
    # fmt: on
