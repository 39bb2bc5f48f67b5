"""The File and Edit menus, and the hotkeys of types and values."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gedi.model.types import HOTKEYS
from gedi.ui import commands
from gedi.ui.actions.action import Action, gap

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow


def rows(window: MainWindow) -> list[Action]:
    session, opener, scripter = window.session, window.opener, window.scripter
    assistant = window.assistant

    def editable() -> object:
        return session.editable

    def selected() -> object:
        return session.selection

    def changeable() -> object:
        return session.editable and session.selection

    def can_undo() -> object:
        own = session.editable and session.file and session.file.document.undo_stack
        return own or assistant.can_undo or scripter.can_travel(back=True)

    def undo() -> None:
        assistant.desk.review.undo_rejection() if assistant.can_undo else scripter.travel(back=True)

    def can_redo() -> object:
        own = session.editable and session.file and session.file.document.redo_stack
        return own or scripter.can_travel(back=False)

    def edited() -> object:
        return session.editable and session.file and session.file.document.revision

    def has_origin() -> object:
        return session.editable and session.file and session.file.origin

    def save() -> None:
        session.save()
        if not session.saver.failures:
            session.said.emit("Everything is saved.")

    # fmt: off
    return [
        Action("open_folder", "File", "Open Folder…", ("Ctrl+O",), opener.ask_folder),
        Action("open_file", "File", "Open File…", ("Ctrl+Shift+O",), opener.ask_file),
        Action("xml_folder", "File", "Use a Folder of Labels…", (), opener.ask_xml_folder),
        Action("open_sample", "File", "Open the Sample", (), opener.open_sample),
        gap("File"),
        Action("save", "File", "Save", ("Ctrl+S",), save, lambda: not session.read_only),
        Action("save_as", "File", "Save As…", ("Ctrl+Shift+S",), window.troubles.save_as, editable),
        Action("revert", "File", "Revert to the Document as Opened", (), partial(commands.revert, session), edited),
        Action("read_only", "File", "Read-only", (), session.toggle_read_only, checked=lambda: session.read_only),
        gap("File"),
        Action("export", "File", "Export…", ("Ctrl+E",), window.exporter.ask),
        Action("export_back", "File", "Export Back to the Source File…", (), window.exporter.export_back, has_origin),
        Action("export_all_back", "File", "Export All Edited Documents Back…", (), window.exporter.export_all_back, editable),
        gap("File"),
        Action("user", "File", "Your Name…", (), window.ask_user),
        Action("quit", "File", "Quit", ("Ctrl+Q",), window.close),

        Action("undo", "Edit", "Undo", ("Ctrl+Z",), undo, can_undo),
        Action("redo", "Edit", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), partial(scripter.travel, False), can_redo),
        gap("Edit"),
        Action("cut", "Edit", "Cut", ("Ctrl+X",), partial(commands.cut, session), changeable),
        Action("copy", "Edit", "Copy", ("Ctrl+C",), partial(commands.copy, session), selected),
        Action("paste", "Edit", "Paste", ("Ctrl+V",), partial(commands.paste, session), editable),
        Action("delete", "Edit", "Delete", ("Del", "Backspace"), partial(commands.delete, session), changeable),
        Action("select_all", "Edit", "Select All", ("Ctrl+A",), partial(commands.select_all, session)),
        gap("Edit"),
        Action("edit_attributes", "Edit", "Edit the Attributes", ("Shift+A",), window.edit_attributes),
        Action("edit_types", "Edit", "Edit the Types…", ("Ctrl+T",), window.edit_types),
        *(Action(f"type_{key}", "", "", (key,), partial(commands.choose_type_by_key, session, key)) for key in HOTKEYS),
        *(Action(f"value_{n}", "", "", (f"Ctrl+{n}",), partial(commands.set_zone_values, session, n), editable)
          for n in range(10)),
        *(Action(f"page_value_{n}", "", "", (f"Alt+{n}",), partial(commands.set_page_values_by_key, session, n), editable)
          for n in range(10)),
    ]
    # fmt: on
