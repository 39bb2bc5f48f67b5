"""The Page menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gedi.model.status import DONE, NEEDS_REVIEW, TO_DO
from gedi.ui import reshaper
from gedi.ui.actions.action import Action, gap

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, comparer, reviewer = window.session, window.comparer, window.reviewer

    def editable() -> object:
        return session.editable

    def turn(step: int) -> None:
        comparer.view.walker.turn(step) if comparer.view else session.turn(step)

    def go_to_end(last: bool) -> None:
        if (ranking := window.pages.list.ranking) and ranking.places:
            session.go_to(*ranking.places[-1 if last else 0])
        elif session.collection:
            session.go_to(len(session.collection) - 1, -1) if last else session.go_to(0)

    # fmt: off
    return [
        Action("next_page", "Page", "Next Page", ("PgDown",), partial(turn, 1)),
        Action("previous_page", "Page", "Previous Page", ("PgUp",), partial(turn, -1)),
        Action("first_page", "Page", "First Page", ("Ctrl+Home",), partial(go_to_end, False)),
        Action("last_page", "Page", "Last Page", ("Ctrl+End",), partial(go_to_end, True)),
        Action("next_unfinished", "Page", "Next Unfinished Page", ("Q",), reviewer.next_unfinished),
        gap("Page"),
        Action("mark_done", "Page", "Mark Done and Go On", ("D",), partial(reviewer.mark, DONE, True), editable),
        Action("mark_for_review", "Page", "Mark as Needing Review", ("Shift+D",), partial(reviewer.mark, NEEDS_REVIEW, False), editable),
        Action("mark_to_do", "Page", "Mark as To Do", ("Ctrl+Shift+D",), partial(reviewer.mark, TO_DO, False), editable),
        gap("Page"),
        Action("find_page", "Page", "Find Pages or Zones…", ("Ctrl+F", "Ctrl+G"), window.find_page),
        Action("next_found", "Page", "Next Page Found", ("Ctrl+J",), partial(window.pages.step_through_found, 1)),
        Action("previous_found", "Page", "Previous Page Found", ("Ctrl+Shift+J",), partial(window.pages.step_through_found, -1)),
        gap("Page"),
        Action("copy_previous", "Page", "Copy the Previous Page's Zones", ("Ctrl+D",), partial(reshaper.copy_previous_page, session, window.index), lambda: session.reshapable),
        Action("information", "Page", "Information…", ("Ctrl+I",), window.show_information),
    ]
    # fmt: on
