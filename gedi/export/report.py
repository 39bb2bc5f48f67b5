"""What a conversion did, found odd, and could not carry over."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from gedi.errors import counted, failure_lines, some
from gedi.export.rendering import Rendered
from gedi.formats.labels import Notes


@dataclass
class Report:
    format: str
    documents: int = 0
    pages: int = 0
    zones: int = 0
    files: int = 0  # written
    resumed: int = 0  # documents that a run which was stopped had done
    unlabelled: int = 0  # images
    notes: dict[str, Notes] = field(default_factory=dict)  # by source file
    failures: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # files, and why
    split: dict[str, list[str]] = field(default_factory=dict)  # the documents of each part
    split_groups: int = 0

    @property
    def oddities(self) -> Counter[str]:
        return sum((notes.odd for notes in self.notes.values()), Counter())

    @property
    def losses(self) -> Counter[str]:
        return sum((notes.lost for notes in self.notes.values()), Counter())

    @property
    def failed(self) -> bool:
        return bool(self.failures)

    def note(self, file: str, notes: Notes) -> None:
        if any(notes.odd.values()) or any(notes.lost.values()):
            self.notes.setdefault(file, Notes()).update(Notes(+notes.odd, +notes.lost))

    def count(self, file: str, done: Rendered) -> None:
        self.note(file, done.notes)
        self.documents += 1
        self.pages += done.pages
        self.zones += done.zones
        self.resumed += done.resumed

    def as_json(self) -> dict[str, Any]:
        by_file = {name: {"oddities": n.odd, "losses": n.lost} for name, n in self.notes.items()}
        totals = {"oddities": self.oddities, "losses": self.losses, "notes": by_file}
        return {**vars(self), **totals}

    def __str__(self) -> str:
        lines = [self._headline()]
        if self.resumed:
            lines.append(f"An earlier run had done {counted(self.resumed, 'document')} of them.")
        if self.split:
            parts = ", ".join(f"{part} {len(names):,}" for part, names in self.split.items())
            lines.append(f"Split {counted(self.split_groups, 'group')} of documents: {parts}.")
        if self.unlabelled:
            lines.append(f"Left out {counted(self.unlabelled, 'image')} with no labels.")
        for why in dict.fromkeys(self.skipped.values()):
            lines.append(
                f"Skipped, {why}: {some([n for n in self.skipped if self.skipped[n] == why])}."
            )
        if oddities := self.oddities:
            lines.append("Odd in the source:")
            for what, number in oddities.most_common():
                where = some([name for name, notes in self.notes.items() if what in notes.odd])
                lines.append(f"{number:9,}  {what} ({where})")
        lines += self._loss_lines()
        return "\n".join([*lines, *failure_lines(self.failures)])

    def _headline(self) -> str:
        return (
            f"Converted {counted(self.pages, 'page')} with {counted(self.zones, 'zone')} "
            f"to {self.format}, in {counted(self.files, 'file')}."
        )

    def _loss_lines(self) -> list[str]:
        if losses := self.losses.most_common():
            return ["Not carried over, or changed:", *(f"{n:9,}  {what}" for what, n in losses)]
        nothing = "Nothing else" if any("left out" in what for what in self.oddities) else "Nothing"
        return [f"{nothing} was lost or clipped."]
