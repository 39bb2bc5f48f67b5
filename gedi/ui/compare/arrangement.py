"""Swaps the editor's panels for those of the compare view, and back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gedi.ui.docks import LEFT, RIGHT

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

# Percent of the window's height, on the right.
_WHILE_LOCKED = {"Pairs": 42, "Confusion": 38}
_WHILE_EDITING = {"Pairs": 44, "Types": 20, "Attributes": 16}


class Arrangement:
    def __init__(
        self,
        window: MainWindow,
        panels: Mapping[str, QWidget],
        above: Sequence[QWidget],
        beside: QWidget,
        below: QWidget,
    ) -> None:
        """All but the `panels` go around the page."""
        self._window, self._before = window, window.saveState()
        self.typed = True
        self._titles, self._widgets = list(panels), [*above, beside, below]
        for dock in window.docks.values():
            dock.hide()
        for title, panel in panels.items():
            window.docks.add(title, panel, RIGHT if title in _WHILE_LOCKED else LEFT)
        for title in list(_WHILE_EDITING)[1:]:
            window.addDockWidget(RIGHT, window.docks[title])
        for place, widget in enumerate(above):
            window.column.insertWidget(place, widget)
        window.column.addWidget(below)
        window.scrolled.put_beside(beside)
        QTimer.singleShot(0, beside, self._share_width)  # once the window has its size

    def follow_mode(self) -> None:
        """With types left out of the score, there is none to confuse."""
        window = self._window
        shares = dict(_WHILE_LOCKED if window.session.read_only else _WHILE_EDITING)
        if not self.typed:
            shares.pop("Confusion", None)
        for title in {*_WHILE_LOCKED, *_WHILE_EDITING}:
            window.docks[title].setVisible(title in shares)
        window.docks.share({title: window.height() * part // 100 for title, part in shares.items()})

    def undo(self) -> None:
        window = self._window
        window.scrolled.share(False)
        for title in self._titles:
            window.docks.remove(title)
        for widget in self._widgets:
            widget.hide()
            widget.deleteLater()
        window.restoreState(self._before)

    def _share_width(self) -> None:
        window = self._window
        if "Pairs" in window.docks:
            docks = [window.docks[title] for title in ("Worst Pages", "Pairs")]
            widths = [window.width() * 16 // 100, min(430, window.width() * 30 // 100)]
            window.resizeDocks(docks, widths, Qt.Orientation.Horizontal)
            self.follow_mode()
