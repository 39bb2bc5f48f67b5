"""Place and drag the cuts that align a zone's text with its ink."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gedi import editing
from gedi.model import cuts
from gedi.model.zone import Key, Zone
from gedi.ui.canvas.cuts_layer import draw_cells
from gedi.ui.canvas.drawing import draw_segments
from gedi.ui.theme import ACCENT, faded
from gedi.ui.tools.tool import Pointer, Tool


class CutsTool(Tool):
    hint = (
        "Click to place a cut, or once all are there to bring the nearest. Drag moves one, "
        "the right button removes it. Enter proposes cuts and goes on to the next line."
    )
    uses_selection = True
    shows_cells = True
    slop = 2
    uses_ink = True

    def reset(self) -> None:
        self._held: tuple[Key, list[float]] | None = None  # a zone, and its cuts that stay

    @property
    def busy(self) -> bool:
        return self._held is not None

    def hover(self, pointer: Pointer) -> None:
        key = self._target(pointer)
        on_cut = key is not None and self._cut_at(self.session.page[key], pointer) is not None
        self.cursor = Qt.CursorShape.SizeAllCursor if on_cut else Qt.CursorShape.CrossCursor

    def click(self, pointer: Pointer) -> None:
        if (key := self._target(pointer)) is None:
            self.session.select(())
            return
        zone = self.session.page[key]
        cut, offsets = self._cut_at(zone, pointer), cuts.cuts_of(zone)
        if pointer.secondary:
            self._set(key, [other for other in offsets if other != cut])
        elif cut is None and (
            key in self.session.selection or not offsets or not self._is_full(zone)
        ):
            self.begin(pointer)
            self.end(pointer)
        else:  # a first click on a line that is aligned only chooses it
            self.session.select([key])

    def begin(self, pointer: Pointer) -> None:
        if not pointer.secondary and (key := self._target(pointer)) is not None:
            zone = self.session.page[key]
            cut = self._cut_at(zone, pointer, anywhere=self._is_full(zone))
            self._held = key, [other for other in cuts.cuts_of(zone) if other != cut]

    def end(self, pointer: Pointer) -> None:
        held, self._held = self._held, None
        if held and (zone := self.session.page.get(held[0])):
            self._set(held[0], [*held[1], self._offset(zone, pointer)])

    def confirm(self) -> bool:
        session, page, key = self.session, self.session.page, self.session.only_selected

        def is_bare(key: Key) -> bool:
            zone = page[key]
            return not cuts.cuts_of(zone) and len(cuts.spans_of(zone.text, cuts.unit_of(zone))) > 1

        types = session.types
        if key is None or not is_bare(key):
            onward = types.lines(page) if key is None else types.onward(page, key)
            key = next((other for other in onward if page[other].text), None)
        if key is None:
            session.select(())
            session.said.emit("No further line has text.")
            return True
        session.select([key])
        session.spotlight.emit(page[key].shape.bounds)
        if is_bare(key):
            session.edit(
                "Propose cuts", lambda d: editing.propose_cuts(d, key, session.ink_if_any())
            )
        return True

    def paint(self, painter: QPainter) -> None:
        page, pointer = self.session.page, self.pointer
        if self._held and pointer and (zone := page.get(self._held[0])):
            draw_cells(
                painter,
                self.view,
                cuts.with_cuts(zone, [*self._held[1], self._offset(zone, pointer)]),
            )
            return
        hovered = self._target(pointer) if pointer else None
        if (shown := self.session.only_selected) is not None or (shown := hovered) is not None:
            draw_cells(painter, self.view, page[shown])
        if pointer and hovered is not None:
            line = cuts.ruler_of(page[hovered]).across(self._offset(page[hovered], pointer))
            draw_segments(painter, self.view, line.reshape(1, 4), faded(ACCENT, 130))

    def _target(self, pointer: Pointer) -> Key | None:
        """The selected zone holds on to the pointer, since the boxes of lines overlap."""
        page, key = self.session.page, self.session.only_selected
        if (
            key is not None
            and not page.children(key)
            and page[key].shape.bounds.holds(self.spot(pointer))
        ):
            return key
        return next(
            (key for key in self.zones_under(pointer) if page[key].text or not page.children(key)),
            None,
        )

    def _offset(self, zone: Zone, pointer: Pointer) -> int:
        ruler = cuts.ruler_of(zone)
        return int(
            np.clip(round(float(ruler.offsets(np.array(pointer.at)))), 1, max(1, ruler.length - 1))
        )

    def _cut_at(self, zone: Zone, pointer: Pointer, anywhere: bool = False) -> float | None:
        at = self._offset(zone, pointer)
        near = [cut for cut in cuts.cuts_of(zone) if anywhere or abs(cut - at) <= self.reach]
        return min(near, key=lambda cut: abs(cut - at), default=None)

    def _is_full(self, zone: Zone) -> bool:
        return 0 < len(cuts.spans_of(zone.text, cuts.unit_of(zone))) <= len(cuts.cuts_of(zone)) + 1

    def _set(self, key: Key, offsets: list[float]) -> None:
        self.session.select([key])
        zone = self.session.page[key]
        if len(offsets) > len(cuts.cuts_of(zone)) and self._is_full(zone):
            self.session.said.emit(
                f"Its text is one {cuts.unit_of(zone)}. The Text menu can cut it by characters."
            )
        else:
            self.session.edit("Cuts", lambda draft: editing.set_cuts(draft, key, offsets))
