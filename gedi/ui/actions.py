"""Every command of the window, as one table. Menus, tool bar and hotkeys are built from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from gedi.model.types import HOTKEYS
from gedi.ui import commands, theme
from gedi.ui.canvas.canvas import ZOOM_STEP
from gedi.ui.tools import TOOLS

if TYPE_CHECKING:
    from gedi.ui.compare.view import CompareView
    from gedi.ui.window import MainWindow


class Action(NamedTuple):
    id: str
    menu: str  # none for a bare hotkey; "View/Theme" is a submenu
    title: str
    keys: tuple[str, ...]
    run: Callable[[], object]
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None


def gap(menu: str) -> Action:
    return Action("", menu, "", (), lambda: None)


# Action id, icon and label. None is a separator.
TOOL_BAR = (
    ("open_folder", "open", "Open"),
    ("previous_page", "previous", "Previous"),
    ("next_page", "next", "Next"),
    None,
    *((f"tool_{name}", name, row.title) for name, row in TOOLS.items()),
    None,
    ("undo", "undo", "Undo"),
    ("redo", "redo", "Redo"),
    None,
    ("fit", "fit", "Fit"),
    ("turn_right", "turn", "Turn"),
    ("edit_types", "types", "Types"),
    ("compare", "compare", "Compare"),
)
# These keys have other work to do in text fields.
CANVAS_ONLY = ("next_zone", "previous_zone")


def table(window: MainWindow) -> list[Action]:
    session, canvas, opener = window.session, window.canvas, window.opener
    tools, comparer, scripter = canvas.tools, window.comparer, window.scripter

    def on(command: Callable[..., object], *arguments: object) -> Callable[[], object]:
        return partial(command, session, *arguments)

    def editable() -> object:
        return session.editable

    def selected() -> object:
        return session.selection

    def changeable() -> object:
        return session.editable and session.selection

    def can_undo() -> object:
        own = session.editable and session.file and session.file.document.undo_stack
        return own or scripter.can_travel(back=True)

    def can_redo() -> object:
        own = session.editable and session.file and session.file.document.redo_stack
        return own or scripter.can_travel(back=False)

    def edited() -> object:
        return session.editable and session.file and session.file.document.revision

    def has_origin() -> object:
        return session.editable and session.file and session.file.origin

    def comparing() -> object:
        return comparer.view

    def correcting() -> object:
        return comparer.view and not session.read_only

    def in_view(command: Callable[[CompareView], object]) -> Callable[[], object]:
        return lambda: comparer.view and command(comparer.view)

    def turn_page(step: int) -> None:
        comparer.view.walker.turn(step) if comparer.view else session.turn(step)

    def toggle_lock() -> None:
        session.set_read_only(not session.read_only)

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

    def save() -> None:
        session.save()
        if not session.saver.failures:
            session.said.emit("Everything is saved.")

    def go_to_end(last: bool) -> None:
        if session.collection:
            session.go_to(len(session.collection) - 1, -1) if last else session.go_to(0)

    def tool(name: str) -> Action:
        title, keys, _ = TOOLS[name]
        usable = None if name == "select" else lambda: not session.read_only
        choose = partial(tools.choose, name)
        return Action(
            f"tool_{name}", "Tools", title, keys, choose, usable, lambda: tools.name == name
        )

    def option(
        name: str, value: object, menu: str, title: str, keys: tuple[str, ...] = ()
    ) -> Action:
        """A remembered setting. A value of None toggles it."""

        def choose() -> None:
            window.set_option(name, not window.option(name) if value is None else value)

        def chosen() -> object:
            return window.option(name) == (True if value is None else value)

        return Action(f"{name}_{value or 'shown'}".lower(), menu, title, keys, choose, None, chosen)

    # fmt: off
    return [
        Action("open_folder", "File", "Open Folder…", ("Ctrl+O",), opener.ask_folder),
        Action("open_file", "File", "Open File…", ("Ctrl+Shift+O",), opener.ask_file),
        Action("xml_folder", "File", "Use XML Folder…", (), opener.ask_xml_folder),
        Action("open_sample", "File", "Open the Sample", (), opener.open_sample),
        gap("File"),
        Action("save", "File", "Save", ("Ctrl+S",), save, lambda: not session.read_only),
        Action("save_as", "File", "Save As…", ("Ctrl+Shift+S",), window.troubles.save_as, editable),
        Action("revert", "File", "Revert to as Opened", (), on(commands.revert), edited),
        Action("read_only", "File", "Read-only", (), toggle_lock, checked=lambda: session.read_only),
        gap("File"),
        Action("export", "File", "Export…", ("Ctrl+E",), window.exporter.ask),
        Action("export_back", "File", "Export Back…", (), window.exporter.export_back, has_origin),
        Action("export_all_back", "File", "Export All Edited Back…", (), window.exporter.export_all_back, editable),
        gap("File"),
        Action("quit", "File", "Quit", ("Ctrl+Q",), window.close),

        Action("undo", "Edit", "Undo", ("Ctrl+Z",), partial(scripter.travel, True), can_undo),
        Action("redo", "Edit", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), partial(scripter.travel, False), can_redo),
        gap("Edit"),
        Action("cut", "Edit", "Cut", ("Ctrl+X",), on(commands.cut), changeable),
        Action("copy", "Edit", "Copy", ("Ctrl+C",), on(commands.copy), selected),
        Action("paste", "Edit", "Paste", ("Ctrl+V",), on(commands.paste), editable),
        Action("delete", "Edit", "Delete", ("Del", "Backspace"), on(commands.delete), changeable),
        Action("select_all", "Edit", "Select All", ("Ctrl+A",), on(commands.select_all)),
        gap("Edit"),
        Action("split_order", "Edit", "Start a New Chain Here", (), on(commands.split_order), changeable),
        Action("leave_order", "Edit", "Take Out of the Order", (), on(commands.leave_order), changeable),
        gap("Edit"),
        Action("edit_types", "Edit", "Types…", ("Ctrl+T",), window.edit_types),

        Action("zoom_in", "View", "Zoom In", ("Ctrl++", "Ctrl+="), partial(zoom, 2)),
        Action("zoom_out", "View", "Zoom Out", ("Ctrl+-",), partial(zoom, -2)),
        Action("fit", "View", "Fit the Page", ("F",), canvas.fit),
        Action("actual_size", "View", "Actual Size", ("A",), partial(canvas.zoom_to, 1)),
        Action("turn_right", "View", "Turn Right", ("Ctrl+]",), partial(turn, 90)),
        Action("turn_left", "View", "Turn Left", ("Ctrl+[",), partial(turn, -90)),
        gap("View"),
        option("labels", None, "View", "Type Labels", ("L",)),
        option("order", None, "View", "Reading Order", ("Shift+N",)),
        *(option("theme", name, "View/Theme", name) for name in theme.THEMES),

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

        *map(tool, TOOLS),
        gap("Tools"),
        Action("larger_brush", "Tools", "Larger Brush", ("]",), partial(tools.resize_brush, 1)),
        Action("smaller_brush", "Tools", "Smaller Brush", ("[",), partial(tools.resize_brush, -1)),

        Action("compare", "Compare", "Compare", ("Ctrl+K",), comparer.toggle, None, comparing),
        Action("compare_folder", "Compare", "With a Folder of Results…", (), partial(comparer.ask, True)),
        Action("compare_file", "Compare", "With a File of Results…", (), partial(comparer.ask, False)),
        Action("compare_more", "Compare", "With One More Folder…", (), partial(comparer.ask, True, True), comparing),
        Action("compare_sample", "Compare", "The Sample with Its Results", (), comparer.open_sample),
        Action("score_rules", "Compare", "What to Score…", (), in_view(lambda view: view.ask_rules()), comparing),
        Action("score_again", "Compare", "Score Again", ("Ctrl+R",), comparer.score_again, comparing),
        gap("Compare"),
        Action("next_error", "Compare", "Next Error", ("J",), in_view(lambda view: view.walker.step(1)), comparing),
        Action("previous_error", "Compare", "Previous Error", ("Shift+J",), in_view(lambda view: view.walker.step(-1)), comparing),
        Action("edit_truth", "Compare", "Edit the Truth", ("U",), toggle_lock, comparing, correcting),
        Action("adopt", "Compare", "Adopt the Result", ("T",), in_view(lambda view: view.adopt()), comparing),
        gap("Compare"),
        option("side_by_side", None, "Compare", "Side by Side", ("S",))._replace(id="side_by_side", enabled=comparing),
        option("tint", None, "Compare", "Tint the Ink", ("I",))._replace(enabled=comparing),
        gap("Compare"),
        Action("save_view", "Compare", "Save the View as PNG…", (), comparer.save_picture, comparing),
        Action("save_report", "Compare", "Save a Report…", (), comparer.save_report, comparing),

        Action("scripts", "Scripts", "Scripts and Console", ("Ctrl+P",), scripter.toggle),
        Action("run_script", "Scripts", "Run to a Preview", ("Ctrl+Return", "Ctrl+Enter"), scripter.run, lambda: not scripter.busy),
        Action("apply_script", "Scripts", "Apply the Preview", ("Ctrl+Shift+Return", "Ctrl+Shift+Enter"), lambda: scripter.runs.apply(), lambda: scripter.previewing and not scripter.busy),
        Action("cancel_script", "Scripts", "Cancel or Discard", ("Ctrl+.",), lambda: scripter.runs.cancel(), lambda: scripter.busy or scripter.previewing),
        gap("Scripts"),
        Action("undo_run", "Scripts", "Undo the Last Run on the Collection", (), lambda: scripter.runs.travel_in_ledger(back=True), lambda: not session.read_only),
        Action("redo_run", "Scripts", "Finish or Redo It", (), lambda: scripter.runs.travel_in_ledger(back=False), lambda: not session.read_only),
        gap("Scripts"),

        Action("help", "Help", "Keys…", ("?",), window.show_keys),

        *(Action(f"type_{key}", "", "", (key,), on(commands.choose_type_by_key, key)) for key in HOTKEYS),
        *(Action(f"value_{n}", "", "", (f"Ctrl+{n}",), on(commands.set_zone_values, n), editable)
          for n in range(10)),
        *(Action(f"page_value_{n}", "", "", (f"Alt+{n}",), on(commands.set_page_values_by_key, n), editable)
          for n in range(10)),
    ]
    # fmt: on
