"""Compiles a function with numba, once for each installation."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True, error_model="numpy"))
    except RuntimeError:  # no folder can be written, as in some containers
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


class _Notice(event.Listener):
    """Or the first command after installing would seem to hang."""

    given = False

    def on_start(self, started: Any) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith("gedi.")
        if ours and not self.given and sys.stderr and sys.stderr.isatty():
            self.given = True
            print("gedi: Compiling for this machine, which is done once.", file=sys.stderr)

    def on_end(self, _ended: Any) -> None:
        pass


event.register("numba:compile", _Notice())  # type: ignore[no-untyped-call]
