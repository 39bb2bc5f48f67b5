"""The panels around the page, by title: where they lie, and which are in sight."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from gedi.ui.widgets import heading

Side = Qt.DockWidgetArea
LEFT, RIGHT, BELOW = Side.LeftDockWidgetArea, Side.RightDockWidgetArea, Side.BottomDockWidgetArea


class Docks(dict[str, QDockWidget]):
    def __init__(self, window: QMainWindow, menu: QMenu) -> None:
        """The `menu` lists them."""
        super().__init__()
        self._window, self._menu = window, menu
        window.setDockOptions(QMainWindow.DockOption.AnimatedDocks)  # a tab has no handle to drag
        window.setTabPosition(LEFT, QTabWidget.TabPosition.North)
        window.setDocumentMode(True)
        window.setCorner(Qt.Corner.BottomLeftCorner, LEFT)

    def add(self, title: str, panel: QWidget, side: Side, headed: bool = True) -> None:
        dock = self[title] = QDockWidget(title, self._window)
        dock.setObjectName(f"{title} panel")
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        dock.setWidget(panel)
        self._head(title, headed)
        self._window.addDockWidget(side, dock)
        self._menu.addAction(dock.toggleViewAction())

    def open(self, title: str, panel: QWidget, height: int | None = None) -> None:
        """A panel with a heading of its own: below the page, or with no height as a tab."""
        if title not in self:
            self.add(title, panel, BELOW if height else LEFT, headed=False)
            self[title].show()
            if height:
                self.share({title: height})
            else:
                self._window.tabifyDockWidget(self["Pages"], self[title])
        self.show(title)

    def show(self, title: str) -> None:
        self[title].show()
        self[title].raise_()

    def toggle(self, title: str) -> None:
        """Qt does not hide a tab at the back, but moves it out of the window."""
        self[title].hide() if self.is_shown(title) and self[title].x() >= 0 else self.show(title)

    def is_shown(self, title: str) -> bool:
        return title in self and not self[title].isHidden()

    def remove(self, title: str) -> None:
        self._window.removeDockWidget(dock := self.pop(title))
        dock.deleteLater()

    def share(self, heights: dict[str, int]) -> None:
        docks = [self[title] for title in heights]
        self._window.resizeDocks(docks, [*heights.values()], Qt.Orientation.Vertical)

    @property
    def zones_apart(self) -> bool:
        """Whether the zones are listed beside the pages, and not on a tab behind them."""
        return "Zones" in self and self._window.dockWidgetArea(self["Zones"]) != LEFT

    def place_zones(self, apart: bool) -> None:
        if apart:
            for title in ("Zones", "Attributes"):
                self._window.addDockWidget(RIGHT, self[title])
            self.show("Zones")
        else:
            self._window.tabifyDockWidget(self["Pages"], self["Zones"])
            self["Pages"].raise_()
        self.head_lists()

    def head_lists(self) -> None:
        """A tab needs no heading."""
        for title in ("Pages", "Zones"):
            self._head(title, self.zones_apart)

    def _head(self, title: str, headed: bool) -> None:
        if old := self[title].titleBarWidget():
            old.deleteLater()
        self[title].setTitleBarWidget(heading(title, margin=5) if headed else QWidget())
