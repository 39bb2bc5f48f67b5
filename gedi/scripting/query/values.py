"""How values combine. Attributes are text, which counts as a number wherever one is wanted, and a
missing one is None, which passes through everything and is neither less nor more than anything."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from gedi.errors import GediError

Value = Any
_PATTERN_SECONDS = 2


def number(value: Value) -> float | None:
    if type(value) is not str:
        return value if isinstance(value, int | float) else None
    try:
        return found if math.isfinite(found := float(value)) else None
    except ValueError:
        return None


def text(value: Value) -> str | None:
    return (
        f"{value:.15g}" if isinstance(value, int | float) else value if type(value) is str else None
    )


def equal(a: Value, b: Value) -> bool:
    if type(a) is type(b):
        return bool(a == b)
    if bool in (type(a), type(b)) and str(a).lower() == str(b).lower():
        return True
    return (found := number(a)) is not None and found == number(b)


def among(value: Value, others: Value) -> bool:
    if type(others) is tuple:
        return any(equal(value, other) for other in others)
    return type(others) is str and (part := text(value)) is not None and part in others


def ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def apply(a: Value, b: Value) -> bool:
        if (x := number(a)) is not None and (y := number(b)) is not None:
            return compare(x, y)
        return type(a) is type(b) is str and bool(a and b) and compare(a, b)

    return apply


def on_numbers(function: Callable[..., Any]) -> Callable[..., Value]:
    def apply(*values: Value) -> Value:
        try:
            return function(*(float(number(value)) for value in values))  # type: ignore[arg-type]
        except (TypeError, ValueError, ArithmeticError):
            return None

    return apply


def on_text(method: Callable[..., Any]) -> Callable[..., Value]:
    def apply(*values: Value) -> Value:
        try:
            return method(*(value if type(value) is tuple else text(value) for value in values))
        except TypeError:
            return None

    return apply


@lru_cache(maxsize=64)
def pattern(source: str) -> Any:
    import regex

    # Repeats are written out in memory, and those of groups may lie inside each other.
    groups = map(float, regex.findall(r"\)\{([0-9]+)", source))
    others = map(float, regex.findall(r"[^)]\{([0-9]+)", source))
    if math.prod(max(1, count) for count in groups) * max([1, *others]) > 10_000:
        raise GediError(f"The pattern “{source}” repeats too often.")
    try:
        return regex.compile(source)
    except (regex.error, RecursionError) as error:
        raise GediError(f"The pattern “{source}” is no regular expression: {error}.") from None


def matches(value: Value, source: str) -> bool:
    try:
        found = text(value)
        return found is not None and bool(pattern(source).search(found, timeout=_PATTERN_SECONDS))
    except TimeoutError:
        raise GediError(f"The pattern “{source}” takes too long.") from None


_METHODS = ("lower", "upper", "strip", "isdigit", "isalpha", "isupper", "islower", "isspace")
# Each with the least and the most arguments.
METHODS = {name: (on_text(getattr(str, name)), 0, 0) for name in _METHODS} | {
    name: (on_text(getattr(str, name)), 1, 1) for name in ("startswith", "endswith", "count")
}
FUNCTIONS: dict[str, tuple[Callable[..., Value], int, int]] = {
    "matches": (matches, 2, 2),
    "len": (lambda value: len(text(value) or ""), 1, 1),
    "str": (text, 1, 1),
    "float": (number, 1, 1),
    "int": (on_numbers(int), 1, 1),
    "abs": (on_numbers(abs), 1, 1),
    "min": (on_numbers(min), 2, 9),
    "max": (on_numbers(max), 2, 9),
}
OPERATORS: dict[str, Callable[..., Value]] = {
    "Eq": equal,
    "Is": equal,
    "NotEq": lambda a, b: not equal(a, b),
    "IsNot": lambda a, b: not equal(a, b),
    "In": among,
    "NotIn": lambda a, b: not among(a, b),
    "Lt": ordered(operator.lt),
    "LtE": ordered(operator.le),
    "Gt": ordered(operator.gt),
    "GtE": ordered(operator.ge),
    "Add": on_numbers(operator.add),
    "Sub": on_numbers(operator.sub),
    "Mult": on_numbers(operator.mul),
    "Div": on_numbers(operator.truediv),
    "FloorDiv": on_numbers(operator.floordiv),
    "Mod": on_numbers(operator.mod),
    "USub": on_numbers(operator.neg),
    "UAdd": on_numbers(operator.pos),
}
