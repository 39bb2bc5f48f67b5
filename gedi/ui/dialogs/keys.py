"""The key sheet: every command with its keys, to search and to change."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import GediError
from gedi.ui import theme
from gedi.ui.actions.action import Action, shown_keys
from gedi.ui.actions.keymap import PRESETS, Chosen, check_free
from gedi.ui.actions.menus import Menus
from gedi.ui.key_field import KeyField
from gedi.ui.keys import ENTER
from gedi.ui.widgets import button, plain_label, row_of
from gedi.version import __version__

_ID = Qt.ItemDataRole.UserRole
_HOW = "To change a command's key, double-click it or press Enter."
_ON_THE_PAGE = {
    "Choose a type; retype the selection": "1 to 9, F1 to F12",
    "Set a value of the selected zones": "Ctrl+digit",
    "Set a value of the page": "Alt+digit",
    "Nudge by 1, or by 10": "Arrows, Shift+arrows",
    "Finish a shape; type a zone's text": "Enter",
    "Drop a shape; deselect; cancel": "Esc",
    "Zoom at the pointer": "Ctrl+wheel",
    "Scroll, or sideways": "Wheel, Shift+wheel",
    "Pan": "Space+drag, middle button",
}


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, menus: Menus) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Keys of GEDI {__version__}")
        self._menus = menus
        self.search = QLineEdit(placeholderText="Search by command or key", clearButtonEnabled=True)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.message = plain_label(_HOW, theme.Role.PlaceholderText)
        self.message.setWordWrap(True)
        self.field = KeyField("Press the new key. Backspace leaves the command with none.")
        self.field.hide()
        presets = QPushButton("Use a Preset", autoDefault=False)
        presets.setMenu(menu := QMenu(presets))
        for title, chosen in PRESETS.items():
            menu.addAction(f"{title} Keys", partial(self._choose, chosen))
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self.tree)
        layout.addLayout(row_of(self.message, self.field, stretch=self.message, margin=0))
        layout.addLayout(
            row_of(
                presets, spring := QWidget(), button("Close", self.reject), stretch=spring, margin=0
            )
        )
        self._items: dict[str, QTreeWidgetItem] = {}
        self._fill()
        self.search.textChanged.connect(self._filter)
        self.tree.itemDoubleClicked.connect(self._ask)
        self.field.pressed.connect(self._bind)
        self.resize(580, min(720, parent.height() - 40))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape and self.field.isVisible():
            self._stop_asking(_HOW)
        elif key in ENTER:
            self._ask()
        elif key == Qt.Key.Key_Down:
            self.tree.setFocus()
        else:
            super().keyPressEvent(event)

    def _fill(self) -> None:
        sections = {"": QTreeWidgetItem(self.tree, ["On the page"])}
        sections[""].addChildren([QTreeWidgetItem(list(row)) for row in _ON_THE_PAGE.items()])
        for row in (row for row in self._menus.rows if row.title):
            menu = row.menu.partition("/")[0]
            if menu not in sections:
                sections[menu] = QTreeWidgetItem(self.tree, [menu])
            self._items[row.id] = item = QTreeWidgetItem(
                sections[menu], [row.name, shown_keys(row)]
            )
            item.setData(0, _ID, None if row.is_script else row.id)
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)

    def _filter(self, text: str) -> None:
        words, found = text.casefold().split(), []
        for section in filter(
            None, map(self.tree.topLevelItem, range(self.tree.topLevelItemCount()))
        ):
            items = [item for at in range(section.childCount()) if (item := section.child(at))]
            for item in items:
                keys = item.text(1).casefold()
                # One letter can only be meant as a key.
                about = (
                    keys.split(", ")
                    if len(text.strip()) == 1
                    else f"{section.text(0)} {item.text(0)} {keys}".casefold()
                )
                item.setHidden(not all(word in about for word in words))
            section.setHidden(all(item.isHidden() for item in items))
            found += [item for item in items if not item.isHidden()]
        if found and words:
            self.tree.setCurrentItem(found[0])

    def _row(self) -> Action | None:
        name = (item := self.tree.currentItem()) and item.data(0, _ID)
        return next((row for row in self._menus.rows if row.id == name), None)

    def _ask(self) -> None:
        if row := self._row():
            self.message.setText(
                f"Press the key for {row.name}. Backspace removes it; Esc keeps it."
            )
            self.field.show()
            self.field.setFocus()
        else:
            self.message.setText("That key cannot be changed here.")

    def _bind(self, keys: str) -> None:
        if row := self._row():
            try:
                check_free(keys, [other for other in self._menus.rows if other.id != row.id])
            except GediError as error:
                self.message.setText(f"{error} Press another, or free that one first.")
            else:
                self._choose(self._menus.keymap.chosen | {row.id: [keys] * bool(keys)})

    def _choose(self, chosen: Chosen) -> None:
        try:
            for keys in {key for own in chosen.values() for key in own}:
                check_free(keys, [row for row in self._menus.rows if row.is_script])
        except GediError as error:
            self._stop_asking(f"{error} Take it from that script first.")
            return
        self._menus.rebind(chosen)
        for row in (row for row in self._menus.rows if row.id in self._items):
            self._items[row.id].setText(1, shown_keys(row))
        self._stop_asking(_HOW)

    def _stop_asking(self, message: str) -> None:
        self.tree.setFocus()
        self.field.hide()
        self.message.setText(message)
