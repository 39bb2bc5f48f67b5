"""Runs a detector on the open page, and quietly on the next ones."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.error_log import UNEXPECTED
from gedi.imaging.decode import PageImage
from gedi.ui.host import DIED, Host
from gedi.ui.session import Session

_AHEAD = 2  # pages
_DOCUMENTS = 6  # among which those are sought, since pages that are done are passed over


class PageRuns(QObject):
    """The host stays warm, with the page's analysis in it. So a newer run waits for the one under
    way, and takes the place of any other that waits."""

    changed = Signal()
    failed = Signal(str)
    reached = Signal(object)  # the image of a run that was abandoned, and now has its proposals

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._host = Host(self)
        self._waiting: Callable[[], object] | None = None
        self._wanted: Search | None = None
        self._host.failed.connect(self._fail)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def warm_up(self, request: Request, suggest: Callable[[dict[str, list[str]]], object]) -> None:
        def done(suggestions: dict[str, list[str]]) -> None:
            suggest(suggestions)
            self._go_on()

        if not self.busy:
            self._queue(partial(self._host.call, "live.assisting.warm_up", request, done=done))

    def run(
        self, image: PageImage, search: Search, keep: bool, show: Callable[[Found], object]
    ) -> None:
        def done(found: Found) -> None:
            if self._wanted is search:
                self._wanted = None
                show(found)
                self.changed.emit()
            elif keep:
                self.reached.emit(image)
            self._go_on()

        self._wanted = search
        self._queue(
            partial(self._host.call, "live.assisting.on_page", image, search, keep, done=done)
        )
        self.changed.emit()

    def abandon(self) -> None:
        """The run under way ends unheard."""
        if self.busy:
            self._wanted = self._waiting = None
            self.changed.emit()

    def stop(self) -> None:
        self._host.stop()
        self._waiting = None
        self.abandon()

    def _queue(self, call: Callable[[], object]) -> None:
        self._waiting = call
        self._go_on()

    def _go_on(self) -> None:
        if (call := self._waiting) and not self._host.busy:
            self._waiting = None
            call()

    def _fail(self, message: str) -> None:
        if self._wanted and not self._waiting:
            name = self._wanted.request.name
            self.abandon()
            self.failed.emit(plainly(name, message))
        self._go_on()


class RunsAhead(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._host = session, Host(self)
        self._waiting: Request | None = None

    @property
    def busy(self) -> bool:
        return self._host.busy

    def run(self, request: Request | None) -> None:
        """What fails here is reported when the user gets to its page."""
        session, collection = self._session, self._session.collection
        self._waiting = request if self.busy else None
        if request and collection and not self.busy:
            indexes = range(session.index, min(session.index + 1 + _DOCUMENTS, len(collection)))
            pages = [collection[index] for index in indexes], session.page.index + 1, _AHEAD
            self._host.call(
                "live.assisting.ahead",
                *pages,
                request,
                session.types.all,
                done=lambda _: self.run(self._waiting),
            )

    def stop(self) -> None:
        self._waiting = None
        self._host.stop()


def plainly(detector: str, message: str) -> str:
    """The host's message, in terms of the detector."""
    if message.startswith(DIED):
        return f"The detector “{detector}” crashed, or ran out of memory. The page is as it was."
    return message.replace(UNEXPECTED, f"The detector “{detector}” failed", 1)
