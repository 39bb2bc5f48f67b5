"""The Scripts and Help menus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gedi.ui.actions.action import Action, gap

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, scripter = window.session, window.scripter

    # fmt: off
    return [
        Action("scripts", "Scripts", "Scripts and Console", ("Ctrl+P",), scripter.toggle),
        Action("run_script", "Scripts", "Run and Preview", ("Ctrl+Return", "Ctrl+Enter"), scripter.run, lambda: not scripter.busy),
        Action("apply_script", "Scripts", "Apply the Preview", ("Ctrl+Shift+Return", "Ctrl+Shift+Enter"), lambda: scripter.runs.apply(), lambda: scripter.previewing and not scripter.busy),
        Action("cancel_script", "Scripts", "Cancel or Discard", ("Ctrl+.",), lambda: scripter.runs.cancel(), lambda: scripter.busy or scripter.previewing),
        gap("Scripts"),
        Action("undo_run", "Scripts", "Undo the Last Run on the Collection", (), lambda: scripter.runs.travel_in_ledger(back=True), lambda: not session.read_only),
        Action("redo_run", "Scripts", "Finish or Redo the Last Run", (), lambda: scripter.runs.travel_in_ledger(back=False), lambda: not session.read_only),
        gap("Scripts"),

        Action("palette", "Help", "Find a Command…", ("Ctrl+Shift+P", "/"), window.show_palette),
        Action("help", "Help", "Keys…", ("?",), window.show_keys),
    ]
    # fmt: on
