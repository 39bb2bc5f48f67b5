"""The window's way in to scripts. Their code is imported only when it is first needed."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from gedi.errors import GediError
from gedi.storage import disk, ledger
from gedi.storage.collection import Collection
from gedi.storage.transaction import APPLYING, UNDOING, remove
from gedi.ui import commands
from gedi.ui.actions.action import SCRIPT, Action

if TYPE_CHECKING:
    from gedi.ui.scripts.panel import ScriptPanel
    from gedi.ui.scripts.runs import Runs
    from gedi.ui.window import MainWindow

_KEYS = "script_keys"  # a setting of the user's, so no collection can bring one
_TITLE = "Scripts"


class Scripter(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.panel: ScriptPanel | None = None
        self._window = window
        self._runs: Runs | None = None
        self._warm_up = QTimer(self, singleShot=True, interval=2000)
        self._warm_up.timeout.connect(lambda: self.runs.pages.host.start())
        window.session.collection_changed.connect(self._report_stopped_run)

    @property
    def runs(self) -> Runs:
        from gedi.ui.scripts.runs import Runs

        if not self._runs:
            self._runs = Runs(self._window)
            self._runs.changed.connect(self._window.menus.refresh)
        return self._runs

    @property
    def keys(self) -> dict[str, str]:
        """By the script's name or path."""
        return dict(self._window.settings.get(_KEYS, {}))

    @property
    def busy(self) -> bool:
        return bool(self._runs and self._runs.busy)

    @property
    def previewing(self) -> bool:
        return bool(self._runs and self._runs.previewing)

    def saved_collection(self) -> Collection:
        """For other work on its files. Raises GediError."""
        if self.busy:
            raise GediError("A script is still running. Wait for it, or choose Scripts > Cancel.")
        return self.runs.history.saved_collection()

    def apply(self, record: Path, changes: bool = True) -> None:
        """A run that other work has planned, as one step for Undo. Raises GediError."""
        try:
            if changes:
                self._window.session.refuse_if_read_only()
                self.saved_collection()
                self.runs.history.add(ledger.enter(record), scripted=False)
        finally:
            remove(record)

    def show(self) -> ScriptPanel:
        from gedi.ui.scripts.panel import ScriptPanel

        window = self._window
        self.panel = self.panel or ScriptPanel(window, self.runs)
        window.docks.open(_TITLE, self.panel, window.height() // 3)
        return self.panel

    def toggle(self) -> None:
        if self.panel and self.panel.isVisible():
            self._window.docks[_TITLE].hide()
            self._window.canvas.setFocus()
        else:
            self.show().editor.setFocus()

    def run(self) -> None:
        """A script that is out of sight is shown first."""
        self.panel.run() if self.panel and self.panel.isVisible() else self.toggle()

    def bind(self, script: str, keys: str) -> None:
        """No keys take the binding away. Another script loses these."""
        kept = {name: old for name, old in self.keys.items() if name != script and old != keys}
        self._window.settings.set(_KEYS, kept | ({script: keys} if keys else {}))
        self.list_bound()

    def list_bound(self) -> None:
        rows = [
            Action(
                SCRIPT + name,
                _TITLE,
                Path(name).stem.replace("&", "&&"),
                (keys,),
                partial(self._run_bound, name),
            )
            for name, keys in self.keys.items()
        ]
        self._window.menus.use_scripts(rows)
        if rows:
            self._warm_up.start()

    def can_travel(self, back: bool) -> bool:
        """Whether Undo, or else Redo, means a run on the collection."""
        return bool(self._runs and self._runs.history.is_next(back))

    def travel(self, back: bool) -> None:
        if self.can_travel(back):
            self.runs.travel(back)
        else:
            (commands.undo if back else commands.redo)(self._window.session)

    def close(self) -> None:
        self._warm_up.stop()
        if self.panel:
            self.panel.shelf.save()
        if self._runs:
            self._runs.close()

    def _report_stopped_run(self) -> None:
        collection, text, buttons = self._window.session.collection, "", {}
        assert collection
        with suppress(GediError):
            for _, head in ledger.unfinished([disk.identity(collection.xml_dir)]):
                if head.state in (APPLYING, UNDOING):
                    text = f"“{head.title}” was stopped halfway, so only some files here have it."
                    buttons = {
                        title: partial(self._settle_run, back, Path(head.path))
                        for title, back in (("Finish It", False), ("Take It Back", True))
                    }
        self._window.banners.put("run", text, buttons=buttons)

    def _settle_run(self, back: bool, path: Path) -> None:
        self.runs.travel_in_ledger(back, path)

    def _run_bound(self, name: str) -> None:
        if self.panel:
            self.panel.shelf.save()
        self.runs.run_at_once(name)
