"""Draw a stroke through zones to split them, or click where one is to be cut straight."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QPainter

from gedi import editing
from gedi.errors import counted
from gedi.model import cuts, levels
from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.model.shapes import Box, Points, frame_of
from gedi.model.zone import Key
from gedi.ui.canvas.drawing import draw_segments, segments_along
from gedi.ui.long_edits import edit_in_steps
from gedi.ui.theme import DANGER
from gedi.ui.tools.stroke import steadied
from gedi.ui.tools.tool import Pointer, Tool

_SQUARE = math.tan(math.radians(5))  # a stroke this close to an axis is taken to follow it
_LONG = 3  # times its height, from which a zone is a line


class SplitTool(Tool):
    hint = (
        "Stroke through zones to split them, or click to cut straight; Shift turns that cut. "
        "With a selection, only that is split."
    )
    uses_selection = True
    slop = 8
    uses_ink = True

    def reset(self) -> None:
        self._stroke: list[tuple[float, float]] = []

    @property
    def busy(self) -> bool:
        return bool(self._stroke)

    def click(self, pointer: Pointer) -> None:
        if not pointer.secondary and (key := self._target(pointer)) is not None:
            self._split([key], self._straight_cut(key, pointer))

    def begin(self, pointer: Pointer) -> None:
        self._stroke = [] if pointer.secondary else [pointer.at]

    def drag(self, pointer: Pointer) -> None:
        if self._stroke:
            self._stroke.append(pointer.at)

    def end(self, pointer: Pointer) -> None:
        if len(self._stroke) > 1:
            stroke = self._steady_stroke()
            self._split(self._crossed(stroke), stroke)
        self.reset()

    def paint(self, painter: QPainter) -> None:
        if len(self._stroke) > 1:
            draw_segments(painter, self.view, segments_along(self._steady_stroke()), DANGER, 1.5)
        elif self.pointer and (key := self._target(self.pointer)) is not None:
            self.highlight(painter, key)
            draw_segments(
                painter,
                self.view,
                segments_along(self._straight_cut(key, self.pointer)),
                DANGER,
                1.5,
            )

    @property
    def _chosen(self) -> frozenset[Key]:
        """A zone that was just drawn is selected, but not meant."""
        return frozenset() if self.session.just_drawn else self.session.selection

    def _target(self, pointer: Pointer) -> Key | None:
        under = self.zones_under(pointer)
        return next((key for key in under if key in self._chosen), next(iter(under), None))

    def _straight_cut(self, key: Key, pointer: Pointer) -> Points:
        """Between the words of a line, and between the lines of anything else."""
        page = self.session.page
        frame = editing.reading_frame(page[key].shape, page.view_turn)
        line = levels.level_in(page, key) or frame.width > _LONG * frame.height
        ruler = cuts.Ruler(frame, down=bool(line) == pointer.shift)
        return ruler.across(round(float(ruler.offsets(np.array(pointer.at)))))

    def _steady_stroke(self) -> Points:
        stroke = steadied(self._stroke, self.view.scale)
        if len(stroke) == 2:
            middle, lengths = Pointer(*stroke.mean(axis=0)), stroke[1] - stroke[0]
            key = self._target(middle)
            axes = np.eye(2) if key is None else frame_of(self.session.page[key].shape).axes
            along = axes @ lengths
            if abs(along).min() <= _SQUARE * abs(along).max():
                half = axes[abs(along).argmax()] * abs(along).max() / 2
                return np.array([np.round(middle.at) - half, np.round(middle.at) + half])
        return stroke

    def _crossed(self, stroke: Points) -> list[Key]:
        """The outermost that it runs right through, or else the one that it lies in."""
        session, page = self.session, self.session.page
        longer = editing.extended(stroke, self.reach)
        near = page.touching(Box.around(longer))
        keys = [
            key
            for key in near[session.types.shown(page)[near]].tolist()
            if editing.crosses(page[key].shape, longer)
        ]
        chosen = set(keys) & self._chosen or set(keys)
        outermost = [key for key in sorted(chosen) if page[key].parent not in chosen]
        inside = self._target(Pointer(*(stroke[0] + stroke[-1]) / 2))
        return outermost or [inside][: inside is not None]  # type: ignore[return-value]

    def _split(self, keys: list[Key], stroke: Points) -> None:
        session, parts = self.session, list[Key]()

        def split(draft: Draft) -> Iterator[None]:
            for key in keys:
                if key not in draft.zones or draft[key].shape == draft.page[key].shape:
                    ink = session.ink_if_any() if draft[key].text else None
                    parts.extend(made := editing.split(draft, key, stroke, ink))
                    if (
                        len(made) > 1
                        and session.options["shrink_as_drawn"]
                        and not draft.page.children(key)
                    ):
                        for part in made if session.ink_if_any() is not None else ():
                            editing.shrink(draft, part, session.ink())
                yield

        def show(change: Change) -> None:
            session.select(parts if change and self._chosen else ())
            session.said.emit(
                f"Split into {counted(len(parts), 'zone')}."
                if change
                else "The stroke crosses no zone."
            )

        edit_in_steps(session, "Split", split, len(keys), show)
