"""Times steps in a real window, whichever editor and binding of Qt it has."""

import json
import os
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path
from typing import Any

from benchmarks.window.editors import Editor

Action = Callable[[], object]
FRAME, SECOND = 16, 1000  # the targets, in milliseconds
_ENOUGH = 2000  # milliseconds of one step, after which it is not repeated


def nothing() -> None:
    pass


class Driver:
    def __init__(self, kind: type[Editor], rests: float) -> None:
        self._core, self._gui, widgets = (
            import_module(f"{kind.binding}.Qt{name}") for name in ("Core", "Gui", "Widgets")
        )
        self._app, self._rests, self._paints = widgets.QApplication.instance(), rests, 0
        self._deletion = self._core.QEvent.Type.DeferredDelete.value
        self._spent: dict[str, float] = {}
        self.folder = Path.cwd()
        self.window: Any = next(
            w for w in self._app.topLevelWidgets() if isinstance(w, widgets.QMainWindow)
        )
        self.window.showNormal()
        self.window.resize(1600, 1000)
        self.editor = kind(self.window)
        methods = {"eventFilter": lambda _spy, _canvas, event: self._count_paint(event)}
        self._spy = type("Spy", (self._core.QObject,), methods)()
        self.editor.canvas.installEventFilter(self._spy)
        self.wait(lambda: not self._paints)
        self.record("Start", 1000 * (time.time() - float(os.environ["SPAWNED"])))

    def open(self) -> None:
        self.editor.open(self.folder)

    def wait(self, busy: Action = nothing, since: float = 0) -> float:
        """Until the work is done, the page is on screen and no more is painted. It gives the
        longest that the window did not answer."""
        calm, longest, last = 0, 0.0, since or time.perf_counter()
        while calm < 2:
            paints = self._paints
            self._app.processEvents()
            self._app.sendPostedEvents(None, self._deletion)  # as a real event loop does
            longest = max(longest, time.perf_counter() - last)
            if waiting := busy() or not self.editor.has_page:
                time.sleep(0.001)
            calm = 0 if waiting or self._paints > paints else calm + 1
            last = time.perf_counter()
        return longest

    def rest(self, seconds: float) -> None:
        """The user looks at the page, and background work goes on."""
        until = time.monotonic() + seconds * self._rests
        self.wait(lambda: time.monotonic() < until or self.editor.saving)

    def time(self, name: str, step: Action, busy: Action = nothing, target: float = inf) -> None:
        start = time.perf_counter()
        step()
        longest = self.wait(busy, start)
        self.record(name, took := 1000 * (time.perf_counter() - start), 1000 * longest, target)
        self._spent[name] = self._spent.get(name, 0) + took

    def repeat(
        self,
        name: str,
        step: Callable[[int], object],
        times: int = 15,
        rest: float = 0,
        target: float = inf,
    ) -> None:
        for turn in range(times):
            if self._spent.get(name, 0) < _ENOUGH:
                if rest:
                    self.rest(rest)
                self.time(name, partial(step, turn), target=target)

    def record(self, name: str, value: float, longest: float = inf, target: float = inf) -> None:
        """At once, in case a later step fails."""
        with (Path.home() / "steps.jsonl").open("a") as file:
            print(json.dumps([name, value, longest, target]), file=file)

    def action(self, name: str) -> Action:
        """Of GEDI."""
        trigger: Action = self.window.menus.actions[name].trigger
        return trigger

    def mouse(self, what: str, x: float, y: float) -> None:
        """It hovers, presses, drags or drops at a point of the page."""
        qt, kinds = self._core.Qt, self._core.QEvent.Type
        left, none = qt.MouseButton.LeftButton, qt.MouseButton.NoButton
        kind, *buttons = {
            "hover": (kinds.MouseMove, none, none),
            "press": (kinds.MouseButtonPress, left, left),
            "drag": (kinds.MouseMove, none, left),
            "drop": (kinds.MouseButtonRelease, left, none),
        }[what]
        canvas, at = self.editor.canvas, self.editor.on_canvas(self._core.QPointF(x, y))
        plain = qt.KeyboardModifier.NoModifier
        event = self._gui.QMouseEvent(kind, at, canvas.mapToGlobal(at), *buttons, plain)
        self._app.sendEvent(canvas, event)

    def _count_paint(self, event: Any) -> bool:
        self._paints += event.type() == self._core.QEvent.Type.Paint
        return False


def megabytes(field: str) -> float:
    """From /proc, because getrusage would count the process that started this one."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024
