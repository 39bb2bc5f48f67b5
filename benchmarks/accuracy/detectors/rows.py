"""A line of the detectors' table, and the counts behind it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    method: str
    set: str
    pages: int
    measure: str
    value: float  # rates are in percent
    target: float | None = None
    corrections: Sequence[float] = ()  # for each true zone: deletes, draws and retypes


class Tally(NamedTuple):
    truth: int
    found: int
    paired: int

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip((0, 0, 0), *tallies, strict=True)))

    @property
    def f(self) -> float:
        return 200 * self.paired / max(1, self.truth + self.found)
