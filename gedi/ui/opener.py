"""Opens collections, and remembers where the user was in them."""

import contextlib
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from gedi.errors import GediError, ReadError
from gedi.formats import table
from gedi.formats.config import FILE_NAME
from gedi.imaging.decode import SUFFIXES
from gedi.storage.collection import Collection
from gedi.storage.names import suffix
from gedi.storage.sample import sample_copy
from gedi.ui.session import Session
from gedi.ui.settings import Settings
from gedi.ui.troubles import Troubles


class Opener(QObject):
    def __init__(
        self, window: QWidget, session: Session, settings: Settings, troubles: Troubles
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._settings, self._troubles = settings, troubles
        session.page_changed.connect(self._remember_place)

    def open(
        self,
        path: Path,
        xml_dir: Path | None = None,
        config: Path | None = None,
        resume: bool = False,
        labels: Path | None = None,
    ) -> None:
        """A folder opens where the user left it, and a file at itself. Raises ReadError.

        `labels` is the label file of the image that `path` names, whatever it is called."""
        collection = Collection(
            path, labels.parent if labels else xml_dir, label=labels.name if labels else ""
        )
        index, page = collection.start, 0
        place = self._settings.place_in(str(collection.folder))
        if place and (resume or path.is_dir()) and place[0] in collection.names:
            index, page = collection.names.index(place[0]), place[1]
        config = config and config.absolute()
        self._session.open(collection, config, index, page)
        given = (
            collection.path,
            xml_dir and collection.xml_dir,
            config,
            labels and labels.absolute(),
        )
        self._settings.set("last", [path and str(path) for path in given])

    def open_last(self) -> None:
        """Where the user was, or else the sample."""
        if last := self._settings.get("last"):
            path, xml_dir, config, labels, *_ = (
                Path(name) if name else None for name in [*last, None]
            )
            with contextlib.suppress(ReadError):
                if path:
                    self.open(path, xml_dir, config, resume=True, labels=labels)
                    return
        self.open(sample_copy())
        if last:
            self._session.said.emit(f"{last[0]} cannot be opened any more, so here is the sample.")

    def open_reporting(self, path: Path, xml_dir: Path | None = None) -> None:
        with self._troubles.reported():
            self.open(path, xml_dir)

    def open_dropped(self, paths: list[Path]) -> None:
        """An image with a label file, a config for the open collection, or else the first."""
        configs = [path for path in paths if path.name.casefold() == FILE_NAME.casefold()]
        paths, collection = (
            [path for path in paths if path not in configs],
            self._session.collection,
        )
        images = [path for path in paths if suffix(path.name) in SUFFIXES]
        config = next(iter(configs), None)
        with self._troubles.reported():
            if not paths and collection:
                self._session.open(
                    collection, config, self._session.index, self._session.page.index
                )
            elif len(paths) == 2 and len(images) == 1 and all(map(Path.is_file, paths)):
                self.open(
                    images[0], config=config, labels=next(p for p in paths if p not in images)
                )
            else:
                self.open(paths[0], config=config)

    def open_sample(self) -> None:
        with self._troubles.reported():
            self.open(sample_copy())

    def ask_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, "Open Folder", self._here):
            self.open_reporting(Path(name))

    def ask_file(self) -> None:
        table.add_plugins()
        patterns = " ".join(f"*.{suffix}" for suffix in sorted({*SUFFIXES, *table.SUFFIXES}))
        kinds = f"Images and labels ({patterns});;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Open File", self._here, kinds)[0]:
            self.open_reporting(Path(name))

    def ask_xml_folder(self) -> None:
        if collection := self._session.collection:
            title, start = "Folder of the Label Files", str(collection.xml_dir)
            if name := QFileDialog.getExistingDirectory(self._window, title, start):
                self.open_reporting(collection.folder, Path(name))

    def show_zone(self, name: str) -> None:
        session = self._session
        for page in session.file.document.pages if session.file else ():
            if (key := page.with_id(name)) is not None:
                session.go_to(session.index, page.index)
                session.select([key])
                return
        raise GediError(f"This document has no zone with the id “{name}”.")

    @property
    def _here(self) -> str:
        return str(self._session.collection.folder) if self._session.collection else ""

    def _remember_place(self) -> None:
        session = self._session
        if collection := session.collection:
            document = collection.names[session.index]
            self._settings.remember_place(str(collection.folder), document, session.page.index)
