"""Lists the hotkeys."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gedi.ui.actions import Action
from gedi.version import __version__

_ON_THE_PAGE = {
    "Choose a type; retype the selection": "1 to 9, F1 to F12",
    "Set a value of the selected zones": "Ctrl+digit",
    "Set a value of the page": "Alt+digit",
    "Nudge by 1, or by 10": "Arrows, Shift+arrows",
    "Finish a shape; type a zone's text": "Enter",
    "Drop a shape; deselect": "Esc",
    "Zoom at the pointer": "Ctrl+wheel",
    "Scroll, or sideways": "Wheel, Shift+wheel",
    "Pan": "Space+drag, middle button",
}


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, actions: Iterable[Action]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Keys of GEDI {__version__}")
        sections = {"On the page": dict(_ON_THE_PAGE)}
        for action in actions:
            if action.menu and action.keys:
                keys = (
                    QKeySequence(k).toString(QKeySequence.SequenceFormat.NativeText)
                    for k in action.keys
                )
                sections.setdefault(action.menu, {})[action.title.rstrip("…")] = ", ".join(keys)
        tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        for title, rows in sections.items():
            section = QTreeWidgetItem(tree, [title])
            section.addChildren([QTreeWidgetItem(list(row)) for row in rows.items()])
        tree.expandAll()
        tree.resizeColumnToContents(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(tree)
        layout.addWidget(buttons)
        self.resize(540, 620)
