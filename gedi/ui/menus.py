"""Turns the table of actions into menus, a tool bar and hotkeys."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QWidget

from gedi.ui import theme
from gedi.ui.actions import CANVAS_ONLY, TOOL_BAR, Action
from gedi.ui.keys import latin_equivalent


class Menus(QObject):
    def __init__(self, window: QMainWindow, canvas: QWidget, rows: Sequence[Action]) -> None:
        super().__init__(window)
        self.actions: dict[str, QAction] = {}
        self.rows = [row for row in rows if row.id]
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self._by_key: dict[str, QAction] = {}
        for row in rows:
            if row.id:
                self._add(row, canvas if row.id in CANVAS_ONLY else window)
            else:
                self.menu(row.menu).addSeparator()
        self._build_tool_bar()

    def menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            holder = self.menu(parent) if parent else self._window.menuBar()
            self._menus[path] = holder.addMenu(title if parent else f"&{title}")
        return self._menus[path]

    def replace(self, prefix: str, rows: Sequence[Action]) -> None:
        """Put these in place of the actions whose ids begin so."""
        for row in [row for row in self.rows if row.id.startswith(prefix)]:
            self.rows.remove(row)
            action = self.actions.pop(row.id)
            self._by_key = {key: kept for key, kept in self._by_key.items() if kept is not action}
            self._window.removeAction(action)
            self.menu(row.menu).removeAction(action)
            action.deleteLater()
        self.rows += rows
        for row in rows:
            self._add(row, self._window)

    def refresh(self) -> None:
        for row in self.rows:
            if row.enabled:
                self.actions[row.id].setEnabled(bool(row.enabled()))
            if row.checked:
                self.actions[row.id].setChecked(bool(row.checked()))

    def load_icons(self) -> None:
        for name, icon, _ in filter(None, TOOL_BAR):
            self.actions[name].setIcon(theme.icon(icon))

    def under_other_layout(self, event: QKeyEvent) -> QAction | None:
        """The action of a key that Qt would miss, because it types no Latin letter or digit."""
        if QKeySequence(event.keyCombination()).toString() in self._by_key:
            return None  # what it types is a hotkey itself, as the French [ and Ctrl+- are
        keys = latin_equivalent(event)
        return self._by_key.get(keys.toString()) if keys else None

    def _add(self, row: Action, scope: QWidget) -> None:
        def run() -> None:
            row.run()
            self.refresh()

        action = self.actions[row.id] = QAction(row.title, self._window)
        action.setObjectName(row.id)
        action.setCheckable(bool(row.checked))
        action.setIconVisibleInMenu(False)
        action.setShortcuts([QKeySequence(key) for key in row.keys])
        action.triggered.connect(run)
        if scope is not self._window:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        scope.addAction(action)
        self._by_key.update(dict.fromkeys(row.keys, action))
        if row.menu:
            self.menu(row.menu).addAction(action)

    def _build_tool_bar(self) -> None:
        bar = QToolBar("Tool Bar", movable=False, iconSize=QSize(theme.ICON_SIZE, theme.ICON_SIZE))
        bar.setObjectName("tool bar")
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        bar.toggleViewAction().setVisible(False)
        for item in TOOL_BAR:
            if item:
                action = self.actions[item[0]]
                action.setIconText(item[2])
                key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                action.setToolTip(f"{action.text().rstrip('…')} ({key})")
                bar.addAction(action)
            else:
                bar.addSeparator()
        self._window.addToolBar(bar)
