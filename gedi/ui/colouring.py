"""The colour of each zone: its type's, or one for its value of an attribute."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gedi.model.page import Page
from gedi.model.types import distinct_colour
from gedi.model.zone import CONFIDENCE, Key
from gedi.ui.options import Options
from gedi.ui.type_state import TypeState

_NO_VALUE = "#9aa0a6"
_RAMP = ("#6a1b9a", "#3558c4", "#12929c", "#56a81f", "#d9a400")
_DISTINCT = 40  # colours, after which they repeat
_LISTED = 12


class Scheme(NamedTuple):
    numbers: NDArray[np.int32]  # for each key, its place among the colours
    colours: list[str]
    legend: list[tuple[str, str]]  # colour and text


class Colouring:
    def __init__(self, types: TypeState, options: Options) -> None:
        self._types, self._options = types, options
        self._page: Page | None = None
        self._name = ""
        self._known = {"": 0}  # the values met, so that each keeps its colour from page to page
        self._numbers = np.zeros(0, np.int32)
        self._outdated: set[Key] = set()
        self._scheme: Scheme | None = None

    def forget(self, page: Page, keys: Iterable[Key]) -> None:
        """These zones have changed."""
        if page is self._page:
            self._outdated.update(keys)
            self._scheme = None

    def colour_of(self, page: Page, key: Key) -> str:
        numbers, colours, _ = self.scheme(page)
        return colours[int(numbers[key])]

    def scheme(self, page: Page) -> Scheme:
        if not (name := self._options["colour_by"]):
            self._page = None
            return Scheme(page.rows["type"], [self._types[n].colour for n in page.type_names], [])
        if name != self._name or len(self._known) > 100_000:
            self._page, self._name, self._known = None, name, {"": 0}
        if page is not self._page:
            self._page, self._outdated, self._scheme = page, set(page), None
            self._numbers = np.zeros(0, np.int32)
        if not self._scheme:
            self._read_values(page)
            self._scheme = self._make_scheme(page)
        return self._scheme

    def _read_values(self, page: Page) -> None:
        keys, known, name = sorted(self._outdated), self._known, self._name
        self._numbers = np.pad(self._numbers, (0, page.unused_key - len(self._numbers)))
        values = ((zone := page.get(key)) and zone.attributes.get(name, "").strip() for key in keys)
        self._numbers[keys] = [known.setdefault(value or "", len(known)) for value in values]
        self._outdated = set()

    def _make_scheme(self, page: Page) -> Scheme:
        counts, values = (
            np.bincount(self._numbers[page.rows["type"] >= 0], minlength=1),
            list(self._known),
        )
        used = np.flatnonzero(counts[1:]) + 1
        without = [(_NO_VALUE, f"no value ({counts[0]:,})")] * bool(counts[0])
        if (amounts := self._amounts([values[at] for at in used.tolist()])) is not None:
            fractions = amounts.min() >= 0 and amounts.max() <= 1
            least, most = (0, 1) if fractions else (amounts.min(), amounts.max())
            edges = np.linspace(least, most, len(_RAMP) + 1)
            shades = np.zeros(len(values), np.int32)
            shades[used] = np.digitize(amounts, edges[1:-1]) + 1
            legend = [(c, f"{edges[at]:.3g} to {edges[at + 1]:.3g}") for at, c in enumerate(_RAMP)]
            return Scheme(shades[self._numbers], [_NO_VALUE, *_RAMP], legend + without)
        colours = [_NO_VALUE, *map(distinct_colour, range(_DISTINCT))]
        listed = used[np.argsort(-counts[used], kind="stable")[:_LISTED]].tolist()
        legend = [
            (colours[(at - 1) % _DISTINCT + 1], f"{_isolated(values[at][:40])} ({counts[at]:,})")
            for at in listed
        ]
        more = [("", f"and {len(used) - _LISTED:,} more")] * (len(used) > _LISTED)
        numbers = np.where(self._numbers, (self._numbers - 1) % _DISTINCT + 1, 0)
        return Scheme(numbers, colours, legend + more + without)

    def _amounts(self, values: list[str]) -> NDArray[np.float64] | None:
        """If the values are measures. Whole numbers are mostly names, as those of lines are."""
        try:
            amounts = list(map(float, values))
        except ValueError:
            return None
        measured = self._name == CONFIDENCE or any(amount % 1 for amount in amounts)
        return np.array(amounts) if amounts and measured and math.isfinite(sum(amounts)) else None


def _isolated(text: str) -> str:
    """So that right-to-left text does not draw the count into itself."""
    return text if text.isascii() else f"\u2068{text}\u2069"
