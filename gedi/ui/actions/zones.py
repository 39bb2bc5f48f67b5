"""The Tools, Zone and Text menus."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gedi.model import cuts
from gedi.ui import commands, reshaper
from gedi.ui.actions.action import Action, gap, option
from gedi.ui.tools import TOOLS

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_ORDER, _NESTING = "Zone/Reading Order", "Zone/Nesting"


def rows(window: MainWindow) -> list[Action]:
    session, tools, text = window.session, window.canvas.tools, window.transcriber
    options = session.options

    def editable() -> object:
        return session.editable

    def changeable() -> object:
        return session.editable and session.selection

    def free() -> object:
        return session.reshapable

    def some() -> object:
        return session.reshapable and session.selection

    def several() -> object:
        return session.reshapable and len(session.selection) > 1

    def toggle_lock() -> None:
        tools.current.finish()
        options["geometry_locked"] = not options["geometry_locked"]

    def step(by: int) -> None:
        commands.step_through_order(session, by)
        window.canvas.reveal_selection()

    def tool(name: str) -> Action:
        choose, usable = partial(tools.choose, name), partial(tools.is_usable, name)
        return Action(
            f"tool_{name}", "Tools", *TOOLS[name][:2], choose, usable, lambda: tools.name == name
        )

    # fmt: off
    return [
        *map(tool, TOOLS),
        gap("Tools"),
        Action("larger_brush", "Tools", "Larger Brush", ("]",), partial(tools.resize_brush, 1)),
        Action("smaller_brush", "Tools", "Smaller Brush", ("[",), partial(tools.resize_brush, -1)),

        Action("next_zone", "Zone", "Next Zone", ("Tab",), partial(step, 1)),
        Action("previous_zone", "Zone", "Previous Zone", ("Shift+Tab",), partial(step, -1)),
        gap("Zone"),
        Action("shrink", "Zone", "Shrink to Ink", ("Z",), partial(reshaper.shrink, session), some),
        option(options, "shrink_as_drawn", None, "Zone", "Shrink as Drawn", ("Shift+Z",)),
        Action("merge", "Zone", "Merge", ("M",), partial(reshaper.merge, session), several),
        Action("subtract", "Zone", "Subtract", ("Shift+X",), partial(reshaper.subtract, session), some),
        Action("remove_overlaps", "Zone", "Remove Overlaps", ("Shift+V",), partial(reshaper.remove_overlaps, session), free),
        Action("simplify", "Zone", "Simplify the Outline", ("Shift+S",), partial(reshaper.simplify, session), some),
        Action("to_rectangle", "Zone/Convert to", "Rectangle", ("Shift+R",), partial(reshaper.convert, session, "rectangle"), some),
        Action("to_oriented", "Zone/Convert to", "Oriented Box", ("Shift+O",), partial(reshaper.convert, session, "oriented box"), some),
        Action("to_polygon", "Zone/Convert to", "Polygon", ("Shift+P",), partial(reshaper.convert, session, "polygon"), some),
        Action("to_pixels", "Zone/Convert to", "Pixel Region", ("Shift+B",), partial(reshaper.convert, session, "pixels"), some),
        gap("Zone"),
        Action("order_by_position", _ORDER, "By Position", ("Ctrl+N",), partial(reshaper.order_by_position, session), editable),
        Action("order_as_drawn", _ORDER, "As Drawn", ("Ctrl+Shift+N",), partial(reshaper.order_as_drawn, session), editable),
        Action("split_order", _ORDER, "Start a New Chain Here", (), partial(commands.split_order, session), changeable),
        Action("leave_order", _ORDER, "Take Out of the Order", (), partial(commands.leave_order, session), changeable),
        Action("nest", _NESTING, "Nest in the Zone Around", (">",), partial(reshaper.nest, session), editable),
        Action("unnest", _NESTING, "Take Out of Its Parent", ("<",), partial(reshaper.unnest, session), changeable),
        Action("wrap", _NESTING, "Wrap in a New Zone", ("Shift+W",), partial(reshaper.wrap, session), some),
        Action("group", "Zone", "Group", ("G",), partial(reshaper.group, session), several),
        Action("ungroup", "Zone", "Ungroup", ("Shift+G",), partial(reshaper.ungroup, session), some),
        Action("make_lines", _NESTING, "Make Lines from Words by lineID", (), partial(reshaper.lines_from_words, session), free),
        gap("Zone"),
        Action("geometry_locked", "Zone", "Lock the Geometry", ("Shift+L",), toggle_lock, checked=lambda: options["geometry_locked"]),

        Action("transcribe", "Text", "Transcribe", ("Shift+T",), text.transcribe, editable),
        Action("paste_transcript", "Text", "Paste a Transcript over the Lines", ("Ctrl+Shift+V",), text.paste_transcript, editable),
        Action("characters", "Text", "Special Characters…", (), text.edit_characters),
        gap("Text"),
        Action("propose_cuts", "Text", "Propose Cuts", ("Shift+K",), text.propose_cuts, free),
        *(Action(f"cut_by_{unit}", "Text/Propose Cuts by", f"{unit.capitalize()}s", (), partial(text.propose_cuts, unit), some)
          for unit in cuts.UNITS),
        Action("clear_cuts", "Text", "Remove the Cuts", (), text.clear_cuts, some),
        Action("zones_from_cuts", "Text", "Make Child Zones at the Cuts", ("Ctrl+Shift+K",), partial(text.split_at_cuts, True), free),
        Action("split_at_cuts", "Text", "Split at the Cuts", ("Ctrl+Shift+X",), partial(text.split_at_cuts, False), free),
    ]
    # fmt: on
