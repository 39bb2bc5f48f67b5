"""Errors that nothing caught: the user is told once, the log has the details, and work goes on."""

import sys
import threading

from PySide6.QtCore import QObject, Qt, Signal

from gedi.error_log import logged
from gedi.ui.banners import Banners

_TOPIC = "unexpected"


class Surprises(QObject):
    _met = Signal(str)

    def __init__(self, banners: Banners) -> None:
        super().__init__(banners)
        self._banners = banners
        # Queued, since an error may come from another thread, or from the midst of painting.
        self._met.connect(self._tell, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda _kind, error, _trace: self._meet(error)
        threading.excepthook = lambda thrown: self._meet(thrown.exc_value)

    def _meet(self, error: BaseException | None) -> None:
        if error:
            self._met.emit(logged(error))

    def _tell(self, message: str) -> None:
        """A new banner has the window painted again, which must not bring on yet another."""
        if _TOPIC not in self._banners.shown:
            self._banners.put(_TOPIC, f"{message} Your edits are kept.")
