"""Exports the labels: to any format, or back into the other program's files that they came from."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gedi.errors import GediError, counted
from gedi.storage import disk
from gedi.storage.document_file import DocumentFile
from gedi.storage.names import OWN_SUFFIX
from gedi.ui.session import Session
from gedi.ui.troubles import Troubles

if TYPE_CHECKING:
    from gedi.export.back import Export

_LISTED = 12  # kinds of loss in a question


class Exporter(QObject):
    def __init__(
        self, window: QWidget, session: Session, troubles: Troubles, announce: Callable[[str], None]
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._troubles, self._announce = troubles, announce
        self._told = False
        self._stop: Callable[[], None] = lambda: None
        session.edited.connect(self._say_where_edits_go)
        session.collection_changed.connect(self._start_over)

    def ask(self) -> None:
        from gedi.ui.dialogs.export import ExportDialog

        with self._troubles.reported():
            self._save()
            assert self._session.collection
            dialog = ExportDialog(self._window, self._session.collection, self._session.index)
            self._stop = dialog.worker_stopper()
            dialog.open()

    def export_back(self) -> None:
        with self._troubles.reported():
            self._save()
            if not ((file := self._session.file) and file.pair.labels.exists()):
                raise GediError("This document has no edits to export.")
            self._offer([file])

    def export_all_back(self) -> None:
        with self._troubles.reported():
            self._save()
            collection = self._session.collection
            assert collection
            pairs = (collection[index] for index in range(len(collection)))
            edited = (p for p in pairs if p.labels.name.endswith(OWN_SUFFIX) and p.labels.exists())
            files = [DocumentFile(pair) for pair in edited]
            if not (files := [file for file in files if file.origin]):
                raise GediError("No labels from another program's files have been edited here.")
            self._offer(files)

    def close(self) -> None:
        self._stop()

    def _save(self) -> None:
        self._session.page_leaving.emit()
        self._session.save_for("an export")

    def _offer(self, files: list[DocumentFile]) -> None:
        from gedi.export.back import exports_of

        exports = exports_of(files)
        what = exports[0].source.name if len(exports) == 1 else counted(len(exports), "source file")
        losses = sum((export.notes.lost for export in exports), Counter[str]()).most_common()
        lines = [f"{number:,}  {name}" for name, number in losses[:_LISTED]]
        lines += ["…"] * (len(losses) > _LISTED)
        outdated = [export.source.name for export in exports if export.outdated]
        warning = (
            f"Something else has changed {', '.join(outdated[:3])} since GEDI first read it. "
            "Those changes would go.\n\n"
        )
        box = QMessageBox(QMessageBox.Icon.Question, "Export Back", "", parent=self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(
            f"Replace {what} with the edited labels? What is replaced is kept as a .bak file.\n\n"
            + (warning if outdated else "")
            + (
                "\n".join(["Not carried over, or changed:", *lines])
                if lines
                else "The format holds all of them."
            )
        )
        box.addButton("Replace", QMessageBox.ButtonRole.AcceptRole).clicked.connect(
            lambda: self._replace(exports, what)
        )
        if len(exports) == 1:
            copy = box.addButton("Save a Copy…", QMessageBox.ButtonRole.ActionRole)
            copy.clicked.connect(lambda: self._save_copy(exports[0]))
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        box.open()

    def _replace(self, exports: list["Export"], what: str) -> None:
        with self._troubles.reported():
            for export in exports:
                export.replace_source()
                for file in export.files:  # an undo now differs from the source
                    self._session.saver.keep_file(file.pair.labels)
            self._session.said.emit(f"{what} replaced.")

    def _save_copy(self, export: "Export") -> None:
        start = export.source.with_stem(f"{export.source.stem}-edited")
        if name := QFileDialog.getSaveFileName(self._window, "Save a Copy", str(start))[0]:
            with self._troubles.reported():
                if (old := disk.read_file(Path(name))) is not None:
                    disk.back_up(Path(name), old, "before-export")
                disk.write_file(Path(name), export.new)
                self._session.said.emit(f"Exported to {name}.")

    def _say_where_edits_go(self) -> None:
        file = self._session.file
        if file and file.origin and not (file.existed or self._told):
            self._told = True
            text = (
                f"Edits are saved to {file.pair.labels.name}, which GEDI reads from now on. "
                f"{file.origin.name} stays as it is, until you choose File > Export Back."
            )
            self._announce(text)

    def _start_over(self) -> None:
        self._told = False
