"""The menu Assist > Similar Pages."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.ui.actions.action import Action, gap
from gedi.ui.panels.pages import USUAL_ORDER

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_MENU = "Assist/Similar Pages"


def rows(window: MainWindow) -> list[Action]:
    session, likener, pages = window.session, window.likener, window.pages
    pages.ranking_changed.connect(lambda: window.menus.refresh())

    def has_image() -> object:
        return session.image and not window.comparer.view

    def editable() -> object:
        return session.editable and not window.comparer.view

    # fmt: off
    return [
        Action("rank_similar", _MENU, "Rank by Likeness to This Page", ("Ctrl+Shift+L",), lambda: likener.runs.rank(), has_image),
        Action("leave_ranking", _MENU, USUAL_ORDER, (), pages.unrank, lambda: pages.is_ranked),
        gap(_MENU),
        Action("give_layout", _MENU, "Set This Page's Layout Class…", (), lambda: likener.runs.ask_class(), editable),
        Action("classify_pages", _MENU, "Classify the Other Pages", (), lambda: likener.runs.classify(), editable),
        gap(_MENU),
        Action("carry_zones", _MENU, "Carry the Zones to Similar Pages", (), lambda: likener.runs.carry(), lambda: has_image() and session.page),
        gap(_MENU),
        Action("cancel_similar", _MENU, "Cancel", (), lambda: likener.runs.cancel(), lambda: likener.busy),
    ]
    # fmt: on
