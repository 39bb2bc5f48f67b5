"""What the user has chosen in the panel. It is remembered between starts."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gedi.assist.detectors import Request, detectors
from gedi.assist.methods import Job, Method, Value
from gedi.assist.table import LEARNED, USUAL
from gedi.errors import GediError
from gedi.locations import home
from gedi.storage import disk
from gedi.ui.session import Session
from gedi.ui.settings import Settings

_SETTING = "assist"


class Choices:
    def __init__(self, settings: Settings, session: Session) -> None:
        self.jobs: dict[str, Job] = detectors()
        self._settings, self._session = settings, session

    @property
    def detector(self) -> str:
        name = str(self._all.get("detector"))
        return name if name in self.jobs else USUAL

    @property
    def method(self) -> Method:
        """Until the user picks one, what was learned comes first."""
        name = self._all.get(f"method of {self.detector}") or LEARNED
        return next((method for method in self.methods if method.name == name), self.methods[0])

    @property
    def methods(self) -> Sequence[Method]:
        """The learned one only once there is a model, unless there is no other."""
        methods = self.jobs[self.detector].methods
        others = [method for method in methods if method.name != LEARNED]
        return methods if self.own_model.is_file() else others or methods

    @property
    def own_model(self) -> Path:
        """Where what is learned from this collection is kept."""
        collection = self._session.collection
        folder = os.fsencode(disk.identity(collection.xml_dir) if collection else "")
        return home() / "models" / f"{disk.digest(folder)[:24]}.gedimodel"

    @property
    def model(self) -> Path | None:
        if self.method.name == LEARNED:
            return self.own_model
        chosen = self.method.needs_model and self._all.get(f"model of {self._method_name}")
        return Path(str(chosen)) if chosen else None

    @property
    def is_ready(self) -> bool:
        """Whether the method has the model that it needs."""
        return not self.method.needs_model or bool((model := self.model) and model.is_file())

    @property
    def values(self) -> dict[str, Value]:
        """Those that differ from the defaults, and that the method still takes."""
        stored, values = self._table(f"values of {self._method_name}"), {}
        for parameter in self.method.parameters:
            with contextlib.suppress(GediError, KeyError):
                if (value := parameter.checked(stored[parameter.name])) != parameter.default:
                    values[parameter.name] = value
        return values

    @property
    def request(self) -> Request:
        return Request(self.detector, self.method.name, self.model, self.values)

    @property
    def types(self) -> dict[str, str]:
        """The user's type for each proposed one, where they have overruled the guess."""
        stored = self._table(self._types_name)
        return {name: own for name, own in stored.items() if isinstance(own, str)}

    @property
    def runs_ahead(self) -> bool:
        return bool(self._all.get("run ahead"))

    @property
    def learns(self) -> bool:
        return bool(self._all.get("learn", True))

    @property
    def shows_options(self) -> bool:
        return bool(self._all.get("options"))

    def choose_showing_options(self, wanted: bool) -> None:
        self._set("options", wanted)

    def choose_learning(self, wanted: bool) -> None:
        self._set("learn", wanted)

    def choose_detector(self, name: str) -> None:
        self._set("detector", name)

    def choose_method(self, name: str) -> None:
        """Only a choice against the default is kept, so another collection has its own default."""
        self._set(f"method of {self.detector}", "")
        if name != self.method.name:
            self._set(f"method of {self.detector}", name)

    def choose_model(self, path: Path) -> None:
        self._set(f"model of {self._method_name}", str(path))

    def choose_values(self, values: dict[str, Value]) -> None:
        self._set(f"values of {self._method_name}", values)

    def choose_type(self, proposed: str, own: str) -> None:
        self._set(self._types_name, self.types | {proposed: own})

    def choose_running_ahead(self, wanted: bool) -> None:
        self._set("run ahead", wanted)

    @property
    def _all(self) -> dict[str, Any]:
        stored = self._settings.get(_SETTING)
        return stored if isinstance(stored, dict) else {}

    @property
    def _method_name(self) -> str:
        return f"{self.detector} by {self.method.name}"

    @property
    def _types_name(self) -> str:
        return f"types of {self._session.config and self._session.config.path}"

    def _table(self, name: str) -> dict[str, Any]:
        stored = self._all.get(name)
        return stored if isinstance(stored, dict) else {}

    def _set(self, name: str, value: object) -> None:
        self._settings.set(_SETTING, self._all | {name: value})
