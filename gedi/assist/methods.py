"""The rows of the tables of detectors and enhancers. Reading them imports no algorithm."""

import math
from collections.abc import Callable, Mapping
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from gedi.errors import GediError, hint_among

Value = float | str


class Parameter(NamedTuple):
    """A number in a range, one of some choices, or else free text. None is in pixels."""

    name: str
    title: str
    default: Value
    range: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()

    def checked(self, value: Any) -> Value:
        """The value may be text, as it is on a command line."""
        if self.range:
            try:
                number = float(value)
            except (TypeError, ValueError):
                number = math.nan
            whole = isinstance(self.default, int)
            if not self.range[0] <= number <= self.range[1] or (whole and number % 1):
                wanted = f"a {'whole ' * whole}number from {self.range[0]} to {self.range[1]}"
                raise GediError(f"“{self.name}” takes {wanted}, not “{value}”.")
            return int(number) if whole else number
        if self.choices and value not in self.choices:
            hint = hint_among(str(value), self.choices)
            raise GediError(f"“{self.name}” cannot be “{value}”.{hint}")
        return str(value)


class Method(NamedTuple):
    """Functions are named as "module:function", within `gedi.assist`."""

    name: str
    title: str
    function: str  # takes a Scan, and each parameter by name
    parameters: tuple[Parameter, ...] = ()
    in_zones: str = ""  # takes a Scan and zones, if running on a cut-out of each will not do
    needs_model: bool = False  # it then takes `model`, a path

    def arguments(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        known = {parameter.name: parameter for parameter in self.parameters}
        for name in settings.keys() - known.keys():
            hint = hint_among(name, known) if known else " It has none."
            raise GediError(f"The method “{self.name}” has no parameter “{name}”.{hint}")
        return {name: p.checked(settings.get(name, p.default)) for name, p in known.items()}


class Gives(StrEnum):
    """What a detector gives to the zones that are there. The first two name attributes."""

    TEXT = "contents"
    SCRIPT = "script"
    TYPE = "type"


class Job(NamedTuple):
    title: str
    methods: tuple[Method, ...]  # the first is the default
    ordered: bool = False  # whether its proposals come in reading order
    gives: Gives | None = None

    def method(self, name: str = "", with_model: bool = False) -> Method:
        known = {method.name: method for method in self.methods}
        if name and name not in known:
            raise GediError(f"There is no method “{name}”.{hint_among(name, known)}")
        fitting = (method for method in self.methods if method.needs_model == with_model)
        method = known[name] if name else next(fitting, self.methods[0])
        if method.needs_model != with_model:
            need = "needs a" if method.needs_model else "takes no"
            raise GediError(f"The method “{method.name}” {need} model file.")
        return method


def share(name: str, value: Any) -> float:
    """An argument from 0 to 1, such as a confidence or a likeness. Raises GediError."""
    return float(Parameter(name, name, 0.0, (0, 1)).checked(value))


def imported(function: str) -> Callable[..., Any]:
    module, _, name = function.partition(":")
    found: Callable[..., Any] = getattr(import_module(f"gedi.assist.{module}"), name)
    return found
