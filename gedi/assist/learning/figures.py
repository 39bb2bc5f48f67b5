"""What users are told of learning. The window reads these without importing any algorithm."""

from collections.abc import Sequence
from typing import NamedTuple

from gedi.errors import counted, some
from gedi.model.shapes import Box


class Figures(NamedTuple):
    """The corrections for each true zone, on pages that were left out."""

    learned: float
    bundled: float
    pages: int

    def __str__(self) -> str:
        return (
            f"On {counted(self.pages, 'page')} left out: {self.learned:.2f} corrections a zone, "
            f"against {self.bundled:.2f} without learning."
        )


class Summary(NamedTuple):
    types: list[str]
    pages: int
    figures: Figures | None

    def __str__(self) -> str:
        tried = self.figures or "With one page, none can be left out to try it on."
        return f"Learned {some(self.types)} from {counted(self.pages, 'page')}. {tried}"


class Standing(NamedTuple):
    """Of the editor's learning."""

    in_use: Summary | None = None
    beaten: Summary | None = None  # a newer model, which was not kept
    failures: Sequence[str] = ()

    def __str__(self) -> str:
        state = "Mark two pages done, and it learns your types and how you cut zones."
        if self.in_use:
            state = f"{self.in_use}{' Your latest pages brought no gain.' * bool(self.beaten)}"
        elif self.beaten:
            state = f"Learning has not clearly helped yet. {self.beaten.figures}"
        return "\n".join([state, *self.failures[:2]])


class Dispute(NamedTuple):
    file: str
    page: int  # from 1
    id: str
    box: Box
    type: str
    likelier: str
    doubt: float

    def __str__(self) -> str:
        zone = f"zone {self.id}" if self.id else f"at {self.box.x:g}, {self.box.y:g}"
        return (
            f"{self.doubt:.0%}  {self.file}, page {self.page}, {zone}: "
            f"{self.type} looks like {self.likelier}"
        )
