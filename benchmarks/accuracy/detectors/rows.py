"""A line of the detectors' table."""

from collections.abc import Sequence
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
