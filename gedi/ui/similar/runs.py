"""Ranks, classifies and carries in a host process, and shows the outcome in the page list."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog

from gedi.assist.similar.class_attribute import LAYOUT, give
from gedi.assist.similar.matches import page_name
from gedi.errors import GediError, failure_lines
from gedi.imaging.decode import PageImage
from gedi.storage import ledger
from gedi.ui.banners import Level
from gedi.ui.host import Host

if TYPE_CHECKING:
    from gedi.scripting.live.similar import Outcome, Row
    from gedi.ui.window import MainWindow

_TOPIC = "similar"  # of the banner
_MOST_LINES = 4  # about failures


class Runs(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.host = Host(self)
        self._window, self._session = window, window.session
        self._doing, self._root = "", Path()
        self._has_ranked = False
        self._listing = 0  # counts the times that a collection was opened
        self._classes: list[str] = []  # given so far, the latest first
        self.host.progressed.connect(self._show_progress)
        self.host.failed.connect(self._fail)
        self.host.busy_changed.connect(window.menus.refresh)
        window.pages.ranking_changed.connect(self._follow_list)
        self._session.collection_leaving.connect(self._leave_collection)

    def rank(self) -> None:
        with self._window.troubles.reported():
            title = f"Pages like {self._name}"
            done, part = partial(self._end, title), partial(self._list_so_far, title)
            self._call(
                "Comparing the pages", "rank", self._listing, self._image, done=done, part=part
            )

    def ask_class(self) -> None:
        session, dialog = self._session, QInputDialog(self._window)
        present = session.page.attributes.get(LAYOUT, "")
        dialog.setWindowTitle("Layout Class")
        dialog.setLabelText("This page is an example of the class:")
        dialog.setComboBoxEditable(True)
        dialog.setComboBoxItems(
            list(dict.fromkeys(filter(None, [present, *self._classes]))) or [""]
        )
        dialog.textValueSelected.connect(self._give_class)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def classify(self) -> None:
        session = self._session
        with self._window.troubles.reported():
            session.refuse_if_read_only()
            self._window.scripter.saved_collection()
            assert session.config
            given = session.config.path, session.saver.user
            self._call("Classifying the pages", "classify", *given, done=self._apply)

    def carry(self) -> None:
        """The selected zones with what they hold, or else all."""
        from gedi.assist.similar.form import Form

        session, page = self._session, self._session.page
        with self._window.troubles.reported():
            self._window.scripter.saved_collection()
            chosen = () if session.just_drawn else session.selection
            form = Form.of(page, page.with_descendants(chosen) or page)
            desk = self._window.assistant.desk
            done = partial(self._end, f"Zones carried from {self._name}")
            given = form, self._image
            self._call("Carrying", "carry", *given, done=done, part=desk.collection.reached.emit)

    def cancel(self) -> None:
        """What is indexed, ranked or proposed by now stays."""
        if self.host.busy:
            self.host.stop()
            ledger.drop_dead_previews(self._root)
            self._tell("")

    def _leave_collection(self) -> None:
        self.cancel()
        self._listing += 1

    @property
    def _name(self) -> str:
        session = self._session
        assert session.collection
        return page_name(session.collection.names[session.index], session.page.index + 1)

    @property
    def _image(self) -> PageImage:
        if not self._session.image:
            raise GediError("That needs the page's image.")
        return self._session.image

    def _call(self, doing: str, name: str, *given: object, **handlers: Any) -> None:
        """It takes the place of the one under way."""
        self.cancel()
        collection = self._session.collection
        assert collection
        self._doing, self._root, self._has_ranked = doing, collection.root, False
        self.host.call(f"live.similar.{name}", collection.recipe, *given, progress=True, **handlers)
        self._session.said.emit(f"{doing}…")

    def _show_progress(self, done: int, total: int) -> None:
        text, banners = f"{self._doing}… {done:,} of {total:,}", self._window.banners
        if (banner := banners.shown.get(_TOPIC)) and banner.label.text().startswith(self._doing):
            banner.label.setText(text)  # a new one would lose a click on its button
        else:
            banners.put(_TOPIC, text, Level.NOTE, {"Cancel": self.cancel})

    def _list_so_far(self, title: str, rows: list[Row]) -> None:
        self._list(f"{title}, of those indexed so far", rows)

    def _list(self, title: str, rows: list[Row]) -> None:
        collection = self._session.collection
        assert collection
        indexes = {name: at for at, name in enumerate(collection.names)}
        rows = [row for row in rows if row[0] in indexes]
        places = [(indexes[name], page) for name, page, _ in rows]
        self._window.docks.show("Pages")
        self._window.pages.rank(title, places, [note for _, _, note in rows])
        self._has_ranked = True

    def _follow_list(self) -> None:
        """Or an early ranking that the user has left would come back."""
        if self._has_ranked and not self._window.pages.is_ranked:
            self.cancel()

    def _end(self, title: str, outcome: Outcome) -> None:
        rows, message, failures = outcome
        if rows:
            self._list(title, rows)
        lines = [message, *failure_lines(failures)[:_MOST_LINES]]
        self._tell("\n".join(filter(None, lines)), Level.WARNING if failures else Level.NOTE)

    def _apply(self, planned: tuple[Path | None, Outcome]) -> None:
        record, outcome = planned
        self._tell("")
        with self._window.troubles.reported():
            if record:
                self._window.scripter.apply(record)
            self._end("Pages by layout class", outcome)

    def _give_class(self, text: str) -> None:
        name, page = text.strip(), self._session.page
        self._classes = list(dict.fromkeys([name, *self._classes]))
        self._session.attempt(lambda file: file.document.commit(give(LAYOUT, name, page)))

    def _fail(self, message: str, _line: object) -> None:
        self._tell(message, Level.WARNING)

    def _tell(self, message: str, level: Level = Level.NOTE) -> None:
        self._window.banners.put(_TOPIC, message, level)
