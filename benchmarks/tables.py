"""Markdown tables. A figure that was not measured is NaN, and so is all that comes of it."""

import math
from collections.abc import Iterable, Sequence

Table = Iterable[Sequence[object]]  # its first row has the headings


def show(table: Table) -> None:
    """Each row as soon as it is known, so that a run that is cut off keeps what it has."""
    print(flush=True)
    for number, row in enumerate(table):
        print("|", " | ".join(map(cell, row)), "|", flush=True)
        if not number:
            print("|---" + "|--:" * (len(row) - 1) + "|")


def cell(value: object) -> str:
    if isinstance(value, float):
        decimals = (value < 100) + (value < 1)
        return "–" if math.isnan(value) else f"{value:,.{decimals}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def target(claim: str, value: float, limit: float) -> str:
    """It is met if the value does not exceed the limit."""
    if math.isnan(value) or math.isnan(limit):
        return f"{claim}: not measured"
    return f"{claim}: {'met' if value <= limit else '**missed**'}"


def faster(times: float, peer: str, ours: float, theirs: float) -> str:
    return target(f"{times:g}x {peer} ({cell(theirs / ours)}x)", times * ours, theirs)
