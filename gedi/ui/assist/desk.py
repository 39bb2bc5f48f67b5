"""Ties the parts together: what is run when, and what is shown of it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.assist import memory
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.table import LEARNED, USUAL
from gedi.errors import GediError
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Box
from gedi.model.status import DONE, status_of
from gedi.model.zone import Key
from gedi.parallel.garbage import without_collection
from gedi.ui.assist.choices import Choices
from gedi.ui.assist.collection_runs import CollectionRuns
from gedi.ui.assist.layer import ProposalLayer
from gedi.ui.assist.outlook import Outlook
from gedi.ui.assist.page_runs import PageRuns, RunsAhead
from gedi.ui.assist.review import Review
from gedi.ui.assist.stepper import Stepper
from gedi.ui.assist.suggester import Suggester
from gedi.ui.assist.teacher import Teacher

if TYPE_CHECKING:
    from gedi.ui.window import MainWindow

_PAUSE = 200  # milliseconds after a parameter's last change


class Desk(QObject):
    changed = Signal()
    detector_chosen = Signal()
    suggested = Signal(object)  # values, by parameter

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = _, session = window, window.session
        self.choices = Choices(window.settings, session)
        self.review = Review(session, self.choices)
        self.stepper = Stepper(session, window.canvas, self.review)
        self.page_runs, self.ahead = PageRuns(self), RunsAhead(session)
        self.collection = CollectionRuns(window)
        self.teacher, self.suggester = (
            Teacher(window, self.choices),
            Suggester(session, self.choices),
        )
        self.outlook = Outlook(window, self.choices, self.collection)
        self._methods: object = None  # as the panel last listed them for a model
        self.message = ""  # how the last run ended, if its proposals do not tell
        self._active = False
        self._scope: tuple[Collection[Key], Box | None] = (), None  # of the last run on this page
        self._hidden: Found | None = None  # with the panel. Those of an area are kept nowhere else.
        self._layer: ProposalLayer | None = None
        self._preview = QTimer(self, singleShot=True, interval=_PAUSE)
        self._preview.timeout.connect(lambda: self._start(step=False))
        self.review.changed.connect(self._draw)
        self.page_runs.failed.connect(self._tell)
        self.collection.ended.connect(self._tell)
        self.collection.reached.connect(self._take_if_here)
        self.page_runs.reached.connect(self._take_if_here)
        for signal in (
            self.review.changed,
            self.page_runs.changed,
            self.collection.host.busy_changed,
            self.suggester.changed,
        ):
            signal.connect(self.changed)
        self.teacher.improved.connect(self._follow_model)
        session.collection_changed.connect(self.detector_chosen)
        session.page_changed.connect(self._enter_page)
        window.canvas.escaped.connect(lambda: self.cancel() if self.page_runs.busy else None)

    @property
    def busy(self) -> bool:
        return self.page_runs.busy or self.collection.host.busy or self._preview.isActive()

    def set_active(self, active: bool) -> None:
        """Proposals are shown only while the panel is."""
        if active != self._active:
            self._active = self.suggester.active = active
            self.teacher.set_active(active)
            self.stepper.stop()
            if not active and self.review.offer is not None:
                self._hidden = self.review.offer.found
            self._resume()
            self._warm_up() if active else self.ahead.stop()

    # Choosing

    def choose_detector(self, name: str) -> None:
        if name != self.choices.detector:
            self.choices.choose_detector(name)
            self._scope = (), None
            self.detector_chosen.emit()
            self._warm_up()

    def preview(self) -> None:
        """The method or a parameter has changed."""
        if self.choices.model or not self.choices.method.needs_model:
            self._preview.start()

    def run_ahead(self, wanted: bool) -> None:
        self.choices.choose_running_ahead(wanted)
        self._catch_up() if wanted else self.ahead.stop()

    # Running

    def run(self, keys: Collection[Key] = (), area: Box | None = None) -> None:
        """Inside these zones, or else the area, or else the page."""
        self._scope = keys, area
        self._start(step=True)

    def run_usual(self) -> None:
        self.choose_detector(USUAL)
        self.run()

    def run_on_collection(self) -> None:
        with self._window.troubles.reported():
            self.collection.detect(self._request())
            self.ahead.stop()
            self._tell("")

    def accept_on_collection(self) -> None:
        with self._window.troubles.reported():
            self.collection.accept(self.choices.types, self.review.least)

    def discard_on_collection(self) -> None:
        with self._window.troubles.reported():
            self.collection.discard()
            self.discard()

    def discard(self) -> None:
        if self._session.image:
            memory.forget(self._session.image)
        self.stepper.stop()
        self.review.show(None)

    def cancel(self) -> None:
        """The run on the page, or else that on the collection."""
        self._preview.stop()
        self.ahead.stop()
        self.page_runs.stop() if self.page_runs.busy else self.collection.stop()
        self._tell("Cancelled.")

    def close(self) -> None:
        self._active = False
        self._preview.stop()
        self.teacher.set_active(False)
        for runs in (
            *(self.page_runs, self.ahead, self.collection),
            *(self.teacher.host, self.suggester.runs),
        ):
            runs.stop()

    def _follow_model(self) -> None:
        """The proposals in sight stay, since the user may be amid them."""
        if (methods := self.choices.methods) != self._methods:
            self._methods = methods
            self.detector_chosen.emit()
        self._look_ahead()

    def _warm_up(self) -> None:
        self.page_runs.warm_up(self.choices.request, self.suggested.emit)

    def _request(self) -> Request:
        """Raises GediError."""
        request = self.choices.request
        if request.method == LEARNED and not self.teacher.has_model:
            raise GediError(self.teacher.state)
        request.resolved()
        return request

    def _start(self, step: bool) -> None:
        session, (keys, area) = self._session, self._scope
        selection, tool = session.selection, self._window.canvas.tools.name

        def show(found: Found) -> None:
            self.review.show(found)
            tools, idle = self._window.canvas.tools, session.selection in (selection, frozenset())
            if step and idle and tools.name == tool and not tools.current.busy and self._is_on_page:
                self.stepper.begin(show=False)
            self._look_ahead()

        self._preview.stop()
        session.typing_ends.emit()
        try:
            request = self._request()
            if self._window.comparer.view:
                raise GediError("Leave the compare view first.")
            if not session.image:
                raise GediError("That needs the page's image.")
        except GediError as error:
            self._tell(str(error))
            return
        self.message = ""
        search = Search.of(request, session.page, session.types.all, keys, area)
        self.page_runs.run(session.image, search, not keys and area is None, show)

    @property
    def _is_on_page(self) -> bool:
        """Whether the keyboard is free to take: nobody is typing, and the page is in sight."""
        return self._window.focusWidget() is self._window.canvas

    def _enter_page(self) -> None:
        self._scope, self._hidden = ((), None), None
        self._resume()

    def _resume(self) -> None:
        self._preview.stop()
        self.page_runs.abandon()
        self.message = ""
        self._recall()
        self._catch_up()

    @without_collection()
    def _recall(self) -> None:
        wanted = self._active and not self._window.comparer.view and self._session.image
        self.review.show((self._hidden or memory.recall(wanted)) if wanted else None)
        if wanted:
            self._hidden = None

    def _catch_up(self) -> None:
        """The user may have been quicker than the runs ahead."""
        image, page, types = self._session.image, self._session.page, self._session.types.all
        due = self._runs_ahead and not (status_of(page.attributes) == DONE or self.page_runs.busy)
        if (
            due
            and image
            and self.choices.is_ready
            and not memory.is_served(image, Search.of(self.choices.request, page, types))
        ):
            self._scope = (), None
            self._start(step=False)
        else:
            self._look_ahead()

    def _look_ahead(self) -> None:
        if self._runs_ahead and self.choices.is_ready:
            self.ahead.run(self.choices.request)

    @property
    def _runs_ahead(self) -> bool:
        free = not (self.collection.host.busy or self._window.comparer.view)
        return self._active and self.choices.runs_ahead and free

    def _take_if_here(self, image: PageImage) -> None:
        here = self._session.image
        if here and image[:2] == here[:2] and not self.page_runs.busy:
            self._hidden = None
            self._recall()

    def _draw(self) -> None:
        if not (offer := self.review.offer):
            self._layer = None
        elif not (self._layer and self._layer.offer is offer):
            self._layer = ProposalLayer(self._session, self.review, self.stepper, offer)
        self._window.canvas.use_proposals(self._layer)

    def _tell(self, message: str) -> None:
        self.message = message
        self.changed.emit()
