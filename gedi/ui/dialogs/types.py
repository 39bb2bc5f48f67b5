"""Edits the list of types, and loads, merges and exports configs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QWidget,
)

from gedi.errors import EditError, GediError
from gedi.formats.config import FILE_NAME
from gedi.model.types import PAGE_TYPE, TypeSet, ZoneType
from gedi.storage import configs
from gedi.ui import theme
from gedi.ui.dialogs.type_form import TypeForm, button, swatch
from gedi.ui.widgets import xml_path

_KINDS = "GEDI XML (*.xml)"


class TypesDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        types: TypeSet,
        first: str,
        folder: Path,
        store: Callable[[TypeSet], None],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Types")
        self._store = store
        self._opened_with = types
        self._folder = folder
        self._types: list[ZoneType] = []  # the page's entry is always the last
        self._row = 0
        self.list = QListWidget()
        self.list.setMaximumWidth(230)
        self.list.setIconSize(QSize(14, 14))
        self.list.setSpacing(2)
        self.list.currentRowChanged.connect(lambda row: self._attempt(lambda: row))
        self.form = TypeForm()
        self.form.look_edited.connect(self._mirror_form)
        self.fault = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        palette = self.fault.palette()
        palette.setColor(QPalette.ColorRole.WindowText, theme.DANGER)
        self.fault.setPalette(palette)
        self._lay_out()
        self._use(types)
        self._show(next((i for i, kind in enumerate(self._types) if kind.name == first), 0))

    def accept(self) -> None:
        if self._attempt(lambda: self._row):
            self._store(self._result)
            super().accept()

    def _lay_out(self) -> None:
        edits = QGridLayout()
        steps: dict[str, Callable[[], int]] = {
            "Add": self._add,
            "Remove": self._remove,
            "Move Up": partial(self._move, -1),
            "Move Down": partial(self._move, 1),
        }
        for at, (title, step) in enumerate(steps.items()):
            edits.addWidget(button(title, partial(self._attempt, step)), *divmod(at, 2))
        answers = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        answers.accepted.connect(self.accept)
        answers.rejected.connect(self.reject)
        bottom = QHBoxLayout()
        bottom.addWidget(self._sources("Load", self._use))
        bottom.addWidget(
            self._sources("Merge", lambda types: self._use(self._result.merged(types)))
        )
        bottom.addWidget(button("Export…", partial(self._attempt, self._export)))
        bottom.addWidget(answers, 1)
        grid = QGridLayout(self)
        grid.addWidget(self.list, 0, 0)
        grid.addLayout(edits, 1, 0)
        grid.addWidget(self.form, 0, 1, 2, 1)
        grid.addWidget(self.fault, 2, 0, 1, 2)
        grid.addLayout(bottom, 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        self.resize(860, 460)

    def _sources(self, title: str, take: Callable[[TypeSet], None]) -> QPushButton:
        def from_preset(name: str) -> int:
            take(configs.preset(name))
            return 0

        def from_file() -> int:
            if name := QFileDialog.getOpenFileName(
                self, f"{title} Types", str(self._folder), _KINDS
            )[0]:
                take(configs.load(Path(name)))
            return 0 if name else self._row

        made = QPushButton(title, autoDefault=False)
        menu = QMenu(made)
        menu.addAction("From a File…", lambda: self._attempt(from_file))
        menu.addSeparator()
        for name in configs.PRESETS:
            menu.addAction(name, partial(self._attempt, partial(from_preset, name)))
        made.setMenu(menu)
        return made

    @property
    def _result(self) -> TypeSet:
        return TypeSet(kind for kind in self._types if kind.name != PAGE_TYPE or kind.attributes)

    def _attempt(self, step: Callable[[], int]) -> bool:
        """Take in the form, then do a step, which returns the row to show."""
        try:
            self._take_form()
            row = step()
        except GediError as error:
            self.fault.setText(str(error))
            with QSignalBlocker(self.list):
                self.list.setCurrentRow(self._row)
            return False
        self.fault.clear()
        self._show(row)
        return True

    def _take_form(self) -> None:
        kind, others = self.form.read(), self._types[: self._row] + self._types[self._row + 1 :]
        if any(other.name == kind.name for other in others):
            raise EditError(f"There is a type named “{kind.name}” already.")
        self._types = [replace(k, hotkey="") if k.hotkey == kind.hotkey else k for k in others]
        self._types.insert(self._row, kind)

    def _use(self, types: TypeSet) -> None:
        # Zones with no type are listed in the palette, but there is nothing to configure.
        self._types = [*(kind for kind in types.zone_types if kind.name.strip()), types[PAGE_TYPE]]

    def _show(self, row: int) -> None:
        self._row = row
        with QSignalBlocker(self.list):
            while self.list.count() > len(self._types):
                self.list.takeItem(self.list.count() - 1)
            for at, kind in enumerate(self._types):
                item = self.list.item(at) or QListWidgetItem(self.list)
                item.setText("Page attributes" if kind.name == PAGE_TYPE else kind.name)
                item.setIcon(theme.icon("fit") if kind.name == PAGE_TYPE else swatch(kind.colour))
            self.list.setCurrentRow(row)
        self.form.write(self._types[row])

    def _mirror_form(self) -> None:
        self.list.item(self._row).setText(self.form.name.text())
        self.list.item(self._row).setIcon(swatch(self.form.colour))
        old = self._types[self._row].name
        if old in self._opened_with and old != self.form.name.text().strip():
            self.fault.setText(
                f"Existing zones keep the type {old} until you select and retype them."
            )

    def _add(self) -> int:
        names = {kind.name for kind in self._types}
        name = next(f"TYPE{n}" for n in count(len(self._types)) if f"TYPE{n}" not in names)
        self._types.insert(-1, self._result.with_plain([name])[name])
        self.form.name.setFocus()
        QTimer.singleShot(0, self.form.name, self.form.name.selectAll)
        return len(self._types) - 2

    def _remove(self) -> int:
        if self._row < len(self._types) - 1:
            del self._types[self._row]
        return min(self._row, max(0, len(self._types) - 2))

    def _move(self, step: int) -> int:
        row, last = self._row, len(self._types) - 2
        if not (row <= last and 0 <= row + step <= last):
            return row
        self._types.insert(row + step, self._types.pop(row))
        return row + step

    def _export(self) -> int:
        if name := QFileDialog.getSaveFileName(
            self, "Export Types", str(self._folder / FILE_NAME), _KINDS
        )[0]:
            configs.export(self._result, xml_path(name))
        return self._row
