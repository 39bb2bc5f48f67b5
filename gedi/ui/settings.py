"""What the editor remembers between starts. Losing it costs no work, so failures are quiet."""

import contextlib
import json
from typing import Any

from PySide6.QtCore import QObject

from gedi.errors import SaveError
from gedi.locations import home
from gedi.storage import disk
from gedi.ui.worker import Worker

_REMEMBERED_COLLECTIONS = 50


class Settings(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._path = home() / "settings.json"
        self._values: dict[str, Any] = {}
        with contextlib.suppress(OSError, ValueError, TypeError):
            self._values = dict(json.loads(self._path.read_bytes()))
        self._written = self._values
        self._worker = Worker(self)

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, name: str, value: object) -> None:
        """Stored at once, in the background, so that it survives a crash too."""
        self._values = {**self._values, name: value}
        self._worker.submit(self._write)

    def place_in(self, folder: str) -> list[Any] | None:
        """The document and page that were last open in a collection."""
        return dict(self.get("places", {})).get(folder)

    def remember_place(self, folder: str, document: str, page: int) -> None:
        places = [item for item in self.get("places", {}).items() if item[0] != folder]
        self.set("places", dict([*places[-_REMEMBERED_COLLECTIONS:], (folder, [document, page])]))

    def close(self) -> None:
        self._worker.close()
        self._write()

    def _write(self) -> None:
        if (values := self._values) is not self._written:
            self._written = values
            with contextlib.suppress(OSError, SaveError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                disk.write_file(self._path, json.dumps(values, indent=1).encode())
