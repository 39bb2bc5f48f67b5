"""Turns the table of actions into menus and hotkeys."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from gedi.ui.actions import ANYWHERE, CANVAS_ONLY, ONE_OF
from gedi.ui.actions.action import Action, shown_keys
from gedi.ui.actions.keymap import Chosen, Keymap
from gedi.ui.keys import latin_equivalent

Commands = Mapping[str, Callable[[], object]]  # by the id of an action


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        canvas: QWidget,
        rows: Sequence[Action],
        keymap: Keymap,
        settle: Callable[[], object],
    ) -> None:
        """`settle` finishes any long work."""
        super().__init__(window)
        self.actions: dict[str, QAction] = {}
        self.keymap, self._settle = keymap, settle
        self.rows: list[Action] = []  # with the keys in force
        self._defaults = [row for row in rows if row.id]
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self._by_key: dict[str, QAction] = {}
        self._enabled: dict[str, bool] = {}
        self._handed: Commands | None = None
        for row in rows:
            if row.id:
                self._add(row, canvas if row.id in CANVAS_ONLY else window)
            else:
                self.menu(row.menu).addSeparator()
        for prefix in ONE_OF:
            group = QActionGroup(self)
            for name in (name for name in self.actions if name.startswith(prefix)):
                group.addAction(self.actions[name])
        self._assign_keys()

    def menu(self, path: str) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            holder = self.menu(parent) if parent else self._window.menuBar()
            self._menus[path] = holder.addMenu(title)
            self._menus[path].aboutToShow.connect(self.refresh)
        return self._menus[path]

    def use_scripts(self, rows: Sequence[Action]) -> None:
        """In place of the scripts that had keys so far."""
        old = [row for row in self._defaults if row.is_script]
        for row in old:
            self._defaults.remove(row)
            action = self.actions.pop(row.id)
            self._window.removeAction(action)
            self.menu(row.menu).removeAction(action)
            action.deleteLater()
        self._defaults += rows
        for row in rows:
            self._add(row, self._window)
        if old or rows:
            self._assign_keys()
            self.refresh()

    def rebind(self, chosen: Chosen) -> None:
        self.keymap.choose(chosen)
        self._assign_keys()

    def hand_over(self, commands: Commands | None) -> None:
        """While something hides the page, actions do these instead, and the rest are off."""
        self._handed = commands
        self.refresh()

    def refresh(self) -> None:
        handed = self._handed
        for row in self.rows:
            if handed is None or (row.id not in handed and row.id.startswith(ANYWHERE)):
                enabled = not row.enabled or bool(row.enabled())
            else:
                enabled = row.id in handed
            if enabled is not self._enabled.get(row.id):  # calls into Qt would add up
                self._enabled[row.id] = enabled
                self.actions[row.id].setEnabled(enabled)
            if row.checked:
                self.actions[row.id].setChecked(bool(row.checked()))

    def row_on(self, keys: str) -> Action | None:
        return next((row for row in self.rows if keys in row.keys), None)

    def action_on(self, event: QKeyEvent) -> QAction | None:
        """The action that Qt has missed: it is off, or its key types no Latin letter or digit."""
        if action := self._by_key.get(QKeySequence(event.keyCombination()).toString()):
            # What it types is a hotkey itself, as the French [ and Ctrl+- are.
            return None if action.isEnabled() else action
        keys = latin_equivalent(event)
        return self._by_key.get(keys.toString()) if keys else None

    def _add(self, row: Action, scope: QWidget) -> None:
        def run() -> None:
            if not row.menu.startswith(("View", "Help")) and row.id != "peek":
                self._settle()  # which may change the selection, and so what can be done
            if action.isEnabled():
                (self._handed or {}).get(row.id, row.run)()
            self.refresh()

        action = self.actions[row.id] = QAction(row.title, self._window)
        self._enabled[row.id] = True
        action.setObjectName(row.id)
        action.setCheckable(bool(row.checked))
        action.setIconVisibleInMenu(False)
        action.triggered.connect(run)
        if scope is not self._window:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        scope.addAction(action)
        if row.menu:
            self.menu(row.menu).addAction(action)

    def _assign_keys(self) -> None:
        self.rows = self.keymap.applied(self._defaults)
        self._by_key = {key: self.actions[row.id] for row in self.rows for key in row.keys}
        for row in self.rows:
            self.actions[row.id].setShortcuts([QKeySequence(key) for key in row.keys])
            self.actions[row.id].setToolTip(f"{row.name} ({shown_keys(row)})".removesuffix(" ()"))
        taken = set(self._by_key)
        for title, menu in self._menus.items():  # Alt opens a menu by its first letter that is free
            free = [at for at, letter in enumerate(title) if f"Alt+{letter.upper()}" not in taken]
            menu.setTitle(title.rpartition("/")[2])
            if free and "/" not in title:
                taken.add(f"Alt+{title[free[0]].upper()}")
                menu.setTitle(f"{title[: free[0]]}&{title[free[0] :]}")
