"""Tells the user what has gone wrong with their files, and offers the ways out."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gedi.errors import ConflictError, ForeignFileError, GediError, counted
from gedi.storage.disk import identity
from gedi.storage.journaled_file import JournaledFile
from gedi.storage.names import OWN_SUFFIX
from gedi.ui.banners import Banners, Level
from gedi.ui.session import Session
from gedi.ui.widgets import xml_path

Buttons = dict[str, Callable[[], object]]


class Troubles(QObject):
    def __init__(self, window: QWidget, session: Session, banners: Banners) -> None:
        super().__init__(window)
        self._window, self._session, self._banners = window, session, banners
        session.page_changed.connect(self._report_page)
        session.pictures.changed.connect(self._report_image)
        session.saver.changed.connect(self._report_saving)
        session.collection_changed.connect(self._report_config)
        session.refused.connect(self.warn)
        session.edited.connect(lambda: self.warn(""))

    def warn(self, text: str) -> None:
        self._banners.put("warning", text)

    @contextlib.contextmanager
    def reported(self) -> Iterator[None]:
        try:
            yield
        except GediError as error:
            self.warn(str(error))

    def recover(self) -> None:
        """Bring back the edits of an editor that died, without a question."""
        files, faults = self._session.saver.recover()
        if files:
            names = ", ".join(file.pair.labels.name for file in files[:3])
            more = f" and {len(files) - 3} more" if len(files) > 3 else ""
            text = f"GEDI stopped early last time. All edits to {names}{more} were recovered."
            self._banners.put("recovery", text, Level.NOTE)
        self._banners.put("journals", "\n".join(faults))

    def save_as(self) -> None:
        """The documents that cannot be saved, or else the current one."""
        session = self._session
        session.typing_ends.emit()
        files = list(session.saver.failures) or [file for file in [session.file] if file]
        with self.reported():
            if len(files) == 1:
                start = str(files[0].pair.labels)
                name, _ = QFileDialog.getSaveFileName(
                    self._window, "Save As", start, "GEDI XML (*.xml)"
                )
                if name:
                    session.saver.save_as(files[0], xml_path(name))
            elif files and (
                folder := QFileDialog.getExistingDirectory(self._window, "Save All To")
            ):
                self._save_all(files, Path(folder))

    def may_close(self) -> bool:
        """Save, and ask only if something could not be."""
        session = self._session
        if session.frozen:
            self.warn(session.frozen)
            return False
        session.page_leaving.emit()
        session.save()
        unsaved = session.saver.unsaved
        kept = not any(file.journal_fault for file in unsaved)
        if not unsaved or (session.read_only and kept):
            return True
        box = QMessageBox(QMessageBox.Icon.Warning, "Not saved", "", parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(
            f"{counted(len(unsaved), 'document')} could not be saved. If you quit, the edits "
            + ("will be back at the next start." if kept else "will be lost.")
        )
        save_as = box.addButton("Save As…", QMessageBox.ButtonRole.AcceptRole)
        leave = box.addButton("Quit", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.exec()
        box.deleteLater()
        if box.clickedButton() is save_as:
            self.save_as()
        return box.clickedButton() is leave or not session.saver.unsaved

    def _save_all(self, files: list[JournaledFile], folder: Path) -> None:
        collection = self._session.collection
        for file in files:
            labels = file.pair.labels
            inside = collection and labels.is_relative_to(collection.xml_dir)
            path = folder / (
                labels.relative_to(collection.xml_dir) if collection and inside else labels.name
            )
            if path.exists():
                raise GediError(f"{path} exists already. Choose an empty folder.")
            with contextlib.suppress(OSError):  # the save will name the cause
                path.parent.mkdir(parents=True, exist_ok=True)
            self._session.saver.save_as(file, path)
        self._session.said.emit(f"{counted(len(files), 'document')} saved to {folder}.")

    def _report_config(self) -> None:
        fault = self._session.config_fault
        self._banners.put("config", fault and f"{fault} The built-in types apply instead.")

    def _report_page(self) -> None:
        session, fault = self._session, self._session.fault
        buttons: Buttons = {"Try Again": session.reload}
        foreign = isinstance(fault, ForeignFileError) or (fault and self._unread_origin())
        if foreign and session.image and not session.read_only:
            buttons[f"Label in a {OWN_SUFFIX} File"] = self._label_separately
        text = (
            f"{fault} Nothing here can be edited, and the file is left as it is." if fault else ""
        )
        self._banners.put("document", text, Level.ERROR, buttons)
        faults = session.file.source.faults if session.file else []
        listed = [
            *faults[:3],
            *["…"] * (len(faults) > 3),
            "What cannot be shown stays in the file.",
        ]
        self._banners.put("zones", "\n".join(listed) if faults else "")
        self._report_oddities()
        self.warn("")
        self._report_image()
        self._report_saving()

    def _unread_origin(self) -> bool:
        pair = self._session.collection[self._session.index] if self._session.collection else None
        return bool(pair and pair.origin and not pair.labels.exists())

    def _report_oddities(self) -> None:
        file, text = self._session.file, ""
        if file and file.origin and file.oddities:
            listed = "; ".join(f"{what}: {number:,}" for what, number in file.oddities.items())
            text = f"Odd in {file.origin.name}: {listed}."
        self._banners.put("oddities", text, Level.NOTE)

    def _report_image(self) -> None:
        session = self._session
        text = session.pictures.fault
        if session.file and not session.image:
            text = f"This page's image, “{session.page.attributes.get('src', '')}”, was not found."
        self._banners.put("image", "" if text == str(session.fault) else text)

    def _report_saving(self) -> None:
        session, failures = self._session, self._session.saver.failures
        text, buttons = "", Buttons({"Save As…": self.save_as})
        if failures:
            file = session.file if session.file in failures else next(iter(failures))
            assert file
            text = f"{failures[file]} Your edits are still here."
            if isinstance(failures[file], ConflictError):
                text += " Whichever version you pass over is kept as a .bak file."
                buttons = {
                    "Keep Mine": lambda: self._keep_ours(file),
                    "Load Theirs": lambda: self._take_theirs(file),
                    **buttons,
                }
            if len(failures) > 1:
                text += f" In all, {len(failures)} documents are not saved."
        self._banners.put("saving", text, Level.ERROR, buttons)
        now = session.file.pair.labels if session.file else None
        paired = session.collection[session.index].labels if session.collection else None
        moved = now and paired and now != paired and identity(now) != identity(paired)
        self._banners.put("moved", f"This document is saved to {now}." if moved else "", Level.NOTE)
        fault = session.file.journal_fault if session.file else ""
        self._banners.put("journal", fault and f"{fault} A crash would lose edits not yet saved.")

    def _keep_ours(self, file: JournaledFile) -> None:
        with self.reported():
            self._session.refuse_if_read_only()
            if backup := self._session.saver.keep_ours(file):
                self._session.said.emit(f"The other version is kept as {backup}.")

    def _take_theirs(self, file: JournaledFile) -> None:
        session = self._session
        session.typing_ends.emit()
        with self.reported():
            backup = file.set_ours_aside(session.saver.user)
            session.reload() if file is session.file else session.saver.forget(file)
            self._report_saving()
            session.said.emit(f"Your version is kept as {backup}.")

    def _label_separately(self) -> None:
        assert self._session.collection
        self._session.collection.label_separately(self._session.index)
        self._session.reload()
