"""What the editor remembers between starts."""

import contextlib
import json
from datetime import datetime
from typing import Annotated, Any

import msgspec
from PySide6.QtCore import QObject

from gedi.errors import GediError
from gedi.locations import home
from gedi.storage import disk, own_files
from gedi.ui.worker import Worker

_REMEMBERED_COLLECTIONS = 50
# The parts that use the other settings fall back by themselves on whatever they find.
_SHAPES: dict[str, Any] = {
    "assist": dict[str, Any],
    "keys": dict[str, list[str]],
    "last": Annotated[list[str | None], msgspec.Meta(min_length=3)],
    "layout": tuple[str, str],
    "places": dict[str, tuple[str, Annotated[int, msgspec.Meta(ge=0)]]],
    "script": str,
    "script_files": list[str],
    "script_keys": dict[str, str],
}


class Settings(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._path = home() / "settings.json"
        self._values, damage = self._read()
        self._written = {} if damage else self._values
        self._worker = Worker(self)
        self.fault = damage and self._set_aside(damage)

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

    def _read(self) -> tuple[dict[str, Any], str]:
        """The settings that can be used, and what is wrong with the others."""
        try:
            stored = msgspec.convert(json.loads(disk.read_file(self._path) or "{}"), dict[str, Any])
        except (GediError, ValueError, RecursionError, msgspec.ValidationError) as error:
            return {}, str(error).rstrip(".")
        faults = []
        for name in sorted(_SHAPES.keys() & stored.keys()):
            try:
                msgspec.convert(stored[name], _SHAPES[name])
            except msgspec.ValidationError:
                faults.append(f"“{name}” cannot be used")
                del stored[name]
        return stored, ", ".join(faults)

    def _set_aside(self, damage: str) -> str:
        """The file may hold keys that took long to choose, and that can be got back by hand."""
        kept = self._path.with_name(f"settings-{datetime.now():%Y%m%d-%H%M%S}.damaged.json")
        told = f"The settings are damaged, and the defaults stand in: {damage}."
        with contextlib.suppress(OSError):
            return f"{told} The file is kept as {self._path.rename(kept)}."
        return f"{told} The file is {self._path}."

    def _write(self) -> None:
        """Only what was set here, or it would take back what was chosen in another window."""
        values = self._values
        new = {name: value for name, value in values.items() if value != self._written.get(name)}
        if new:
            stored, damage = self._read()
            if not damage:  # or else the next start sets it aside
                with contextlib.suppress(OSError, GediError):  # the next write tries again
                    data = json.dumps(stored | new, indent=1).encode()
                    own_files.write(self._path, data, durable=True)
                    self._written = values
