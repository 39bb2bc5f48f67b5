"""Asks what to export and how, runs the conversion in the background, and shows its report."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QWidget,
)

from gedi.errors import GediError
from gedi.export.conversion import convert
from gedi.formats import table
from gedi.model.levels import LEVELS
from gedi.storage.collection import Collection
from gedi.ui.worker import Worker


class ExportDialog(QDialog):
    _progressed = Signal(int)

    def __init__(self, parent: QWidget, collection: Collection, index: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Export")
        self._collection, self._current = collection, collection.names[index]
        self._worker, self._stopping = Worker(self), threading.Event()
        self.format, self.scope, self.level = QComboBox(), QComboBox(), QComboBox()
        table.add_plugins()
        for name in table.WRITABLE:
            self.format.addItem(table.FORMATS[name].title, name)
        self.scope.addItems(["The whole collection", "This document"])
        self.level.addItem("All", None)
        for level in LEVELS:
            self.level.addItem(f"Only {level}s", level)
        self.folder, self.split = (
            QLineEdit(),
            QLineEdit(placeholderText="None, or such as 80/10/10"),
        )
        self.seed = QSpinBox(prefix="Seed ", maximum=10**9)
        self.copy_images = QCheckBox("Copy the images too")
        self.overwrite = QCheckBox("Replace files that were not exported, or were changed since")
        self._bar = QProgressBar()
        self.report = QPlainTextEdit(
            readOnly=True, placeholderText="What the format cannot hold is counted here."
        )
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self._start = self._buttons.addButton("Export", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out()
        self._set_running(False)
        self._buttons.accepted.connect(self._export)
        self._buttons.rejected.connect(self.reject)
        self._progressed.connect(self._bar.setValue)
        self.finished.connect(self.worker_stopper())
        self.format.currentIndexChanged.connect(self._suggest_folder)
        self.format.setCurrentIndex(table.WRITABLE.index("page"))

    def worker_stopper(self) -> Callable[[], None]:
        """It may be called after the dialog is gone."""
        stopping, worker = self._stopping, self._worker

        def stop(*_: object) -> None:
            stopping.set()
            worker.close()

        return stop

    def _lay_out(self) -> None:
        browse = QPushButton("Choose…", autoDefault=False)
        browse.clicked.connect(self._choose_folder)
        form = QFormLayout(self)
        for label, widgets in (
            ("Format", [self.format]),
            ("Documents", [self.scope]),
            ("Zones", [self.level]),
            ("To folder", [self.folder, browse]),
            ("Split", [self.split, self.seed]),
            ("", [self.copy_images]),
            ("", [self.overwrite]),
        ):
            row = QHBoxLayout()
            for widget in widgets:
                row.addWidget(widget)
            widgets[0].setAccessibleName(label)
            form.addRow(label, row)
        for wide in (self.report, self._bar, self._buttons):
            form.addRow(wide)
        self.resize(720, 460)

    def _suggest_folder(self) -> None:
        """Beside the collection: inside it, the export would open as part of it."""
        if not self.folder.isModified():
            here = self._collection.xml_dir
            self.folder.setText(str(here.parent / f"{here.name}-{self.format.currentData()}"))

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Export To", self.folder.text()):
            self.folder.setText(name)
            self.folder.setModified(True)

    def _export(self) -> None:
        out, one = Path(self.folder.text().strip()).expanduser(), self.scope.currentIndex() == 1
        options: dict[str, Any] = {
            "to": self.format.currentData(),
            "level": self.level.currentData(),
            "split": self.split.text().strip() or None,
            "seed": self.seed.value(),
            "copy_images": self.copy_images.isChecked(),
            "overwrite": self.overwrite.isChecked(),
        }

        def run() -> str:
            try:
                if not out.is_absolute():
                    raise GediError("Choose a folder to export to.")
                collection = self._collection.afresh(out, self._current if one else None)
                return str(convert(collection, out, progress=self._note_progress, **options))
            except GediError as error:
                return str(error)

        self._set_running(True)
        self._worker.submit(run, self._show_report)

    def _note_progress(self, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise GediError("The export was stopped.")
        if 100 * done // total != 100 * (done - 1) // total:
            self._progressed.emit(100 * done // total)

    def _show_report(self, text: str) -> None:
        self._set_running(False)
        self.report.setPlainText(text)

    def _set_running(self, running: bool) -> None:
        self._start.setEnabled(not running)
        self._bar.setValue(0)
        self._bar.setVisible(running)
        self.report.clear()
        self._buttons.button(QDialogButtonBox.StandardButton.Close).setText(
            "Stop" if running else "Close"
        )
