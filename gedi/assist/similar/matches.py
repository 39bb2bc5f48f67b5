"""A ranking, as the shell and Python give it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gedi.errors import failure_lines


class Match(NamedTuple):
    document: str  # its name in the collection
    page: int  # from 1
    likeness: float  # from 0 to 1


@dataclass
class Matches:
    pages: list[Match]  # the likest first
    failures: dict[str, str]

    @property
    def failed(self) -> bool:
        return bool(self.failures)

    def as_json(self) -> dict[str, Any]:
        return {"pages": [match._asdict() for match in self.pages], "failures": self.failures}

    def __str__(self) -> str:
        lines = (f"{likeness:4.0%}  {page_name(name, page)}" for name, page, likeness in self.pages)
        return "\n".join([*lines, *failure_lines(self.failures)])


def page_name(document: str, page: int) -> str:
    return document if page == 1 else f"{document} (page {page})"
