"""Compiles a function with numba, once for each installation."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True, error_model="numpy"))
    except RuntimeError:  # no folder can be written, as in some containers
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))
