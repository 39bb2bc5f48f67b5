"""Opens and leaves the compare view. It imports the scorer only when that is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from gedi.errors import GediError, SaveError
from gedi.locations import bundled
from gedi.storage.collection import Collection
from gedi.storage.sample import sample_copy, sample_folder
from gedi.ui.worker import Worker

if TYPE_CHECKING:
    from gedi.eval.partners import Partners
    from gedi.eval.rules import Rules
    from gedi.ui.compare.view import CompareView
    from gedi.ui.window import MainWindow

_SAMPLE_RESULTS = "resources/sample-results"


class Comparer(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.view: CompareView | None = None
        self._window, self._session = window, window.session
        self._worker = Worker(self)
        self._closed = False
        window.session.collection_leaving.connect(self.leave)

    def open(self, partners: Partners, rules: Rules, from_worst: bool = True) -> None:
        from gedi.ui.compare.view import CompareView

        session, collection = self._session, partners.truth.collection
        index, page, config = partners.indexes[0], 0, None
        if (old := session.collection) and old.folder == collection.folder:
            config = session.config.path if session.config else None
            if not from_worst and (name := old.names[session.index]) in collection.names:
                index, page = collection.names.index(name), session.page.index
        session.open(collection, config, index, page)
        self._window.assistant.hide()  # its dashes would pass for results
        self.view = CompareView(self._window, partners, rules, from_worst)
        self._window.menus.refresh()

    def toggle(self) -> None:
        """The sample has results of its own, so there it takes one click."""
        collection = self._session.collection
        if self.view:
            self.leave()
        elif collection and collection.folder == sample_folder():
            self.compare([bundled(_SAMPLE_RESULTS)])
        else:
            self.ask(folder=True)

    def open_sample(self) -> None:
        with self._window.troubles.reported():
            self._window.opener.open(sample_copy())
            self.toggle()

    def ask(self, folder: bool, more: bool = False) -> None:
        start = str(self._session.collection.xml_dir.parent) if self._session.collection else ""
        if folder:
            name = QFileDialog.getExistingDirectory(self._window, "Folder of the Results", start)
        else:
            name = QFileDialog.getOpenFileName(self._window, "File of Results", start)[0]
        if name:
            earlier = self.view.comparison.partners.paths[1:] if self.view and more else ()
            self.compare([*earlier, Path(name)])

    def score_again(self) -> None:
        if self.view:
            self.compare(self.view.comparison.partners.paths[1:])

    def leave(self) -> None:
        if view := self.view:
            self.view = None
            view.close()
            self._window.menus.refresh()

    def save_picture(self) -> None:
        if self.view and (
            path := self._ask_target("Save the View", "comparison.png", "PNG (*.png)")
        ):
            with self._window.troubles.reported():
                collection = self._session.collection
                if collection and any(
                    collection.folder / name == path for name in collection.images
                ):
                    raise SaveError(
                        f"{path.name} is a page of this collection, so it is not replaced."
                    )
                if path.suffix.lower() != ".png":
                    raise SaveError(
                        f"The name of the picture must end in .png, unlike {path.name}."
                    )
                if not self.view.picture().save(str(path), "PNG"):
                    raise SaveError(f"{path} could not be saved.")
                self._session.said.emit(f"The view is saved as {path}.")

    def save_report(self) -> None:
        from gedi.eval.scoring import score_partners
        from gedi.parallel.runner import Runner

        kinds = "Web page (*.html);;JSON (*.json);;CSV (*.csv)"
        if not (self.view and (path := self._ask_target("Save a Report", "report.html", kinds))):
            return
        partners, rules = self.view.comparison.partners, self.view.comparison.rules

        def stop_if_closed(done: int, total: int) -> None:
            if self._closed:
                raise GediError("The window was closed.")

        def write() -> GediError | None:
            try:
                score_partners(partners, rules, Runner(progress=stop_if_closed)).save(path)
            except GediError as error:
                return error
            return None

        def done(error: GediError | None) -> None:
            self._window.troubles.warn(str(error or ""))
            self._session.said.emit(
                "No report was saved." if error else f"The report is saved as {path}."
            )

        with self._window.troubles.reported():
            self._session.save_for("a report")
            self._session.said.emit("Writing the report…")
            self._worker.submit(write, done)

    def close(self) -> None:
        self._closed = True
        self.leave()
        self._worker.close()

    def compare(self, results: Sequence[Path]) -> None:
        from gedi.eval.rules import Rules

        session, collection = self._session, self._session.collection
        assert collection
        session.save()
        with self._window.troubles.reported():
            if self.view:
                before = self.view.comparison
                self.open(before.partners.with_results(results), before.rules, from_worst=False)
            else:
                self.open(
                    _partners_of(collection, session.index, results), Rules(), from_worst=False
                )

    def _ask_target(self, title: str, name: str, kinds: str) -> Path | None:
        """Not in the collection, where a picture would be taken for a page."""
        assert self._session.collection
        dialog = QFileDialog(
            self._window, title, str(self._session.collection.folder.parent / name), kinds
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(kind.rpartition(".")[2][:-1])
        )
        chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
        dialog.deleteLater()
        return Path(chosen) if chosen else None


def _partners_of(collection: Collection, index: int, results: Sequence[Path]) -> Partners:
    """The whole folder is the truth, unless it has other labels in place of the open ones."""
    from gedi.eval.partners import Partners

    images = None if collection.folder == collection.xml_dir else collection.folder
    if collection.path.is_file() and collection.label_of(index):
        usual = Collection(collection.xml_dir, image_dir=images, leaving_out=results)
        name, ours = collection.names[index], collection[index]
        if name not in usual.names or usual[usual.names.index(name)].labels != ours.labels:
            return Partners(ours.origin.path if ours.origin else ours.labels, results, images)
    return Partners(collection.xml_dir, results, images)
