"""The window's way in to similar pages, whose code is imported only when it is first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gedi.ui.similar.runs import Runs
    from gedi.ui.window import MainWindow


class Likener:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._runs: Runs | None = None

    @property
    def runs(self) -> Runs:
        from gedi.ui.similar.runs import Runs

        self._runs = self._runs or Runs(self._window)
        return self._runs

    @property
    def busy(self) -> bool:
        return bool(self._runs and self._runs.host.busy)

    def close(self) -> None:
        if self._runs:
            self._runs.host.stop()
