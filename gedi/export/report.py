"""What a conversion did, found odd, and could not carry over."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from gedi.errors import counted, with_name
from gedi.formats.labels import Notes

_NAMED = 3  # files, of a longer list


@dataclass
class Report:
    format: str
    documents: int = 0
    pages: int = 0
    zones: int = 0
    files: int = 0  # written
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

    def note(self, file: str, notes: Notes) -> None:
        if any(notes.odd.values()) or any(notes.lost.values()):
            self.notes.setdefault(file, Notes()).update(Notes(+notes.odd, +notes.lost))

    def as_json(self) -> dict[str, Any]:
        by_file = {name: {"oddities": n.odd, "losses": n.lost} for name, n in self.notes.items()}
        totals = {"oddities": self.oddities, "losses": self.losses, "notes": by_file}
        return {**vars(self), **totals}

    def __str__(self) -> str:
        lines = [
            f"Converted {counted(self.pages, 'page')} with {counted(self.zones, 'zone')} "
            f"to {self.format}, in {counted(self.files, 'file')}."
        ]
        if self.split:
            parts = ", ".join(f"{part} {len(names):,}" for part, names in self.split.items())
            lines.append(f"Split {counted(self.split_groups, 'group')} of documents: {parts}.")
        if self.unlabelled:
            lines.append(f"Left out {counted(self.unlabelled, 'image')} with no labels.")
        for why in dict.fromkeys(self.skipped.values()):
            lines.append(
                f"Skipped, {why}: {_some([n for n in self.skipped if self.skipped[n] == why])}."
            )
        if oddities := self.oddities:
            lines.append("Odd in the source:")
            for what, number in oddities.most_common():
                where = _some([name for name, notes in self.notes.items() if what in notes.odd])
                lines.append(f"{number:9,}  {what} ({where})")
        losses = self.losses
        nothing = "Nothing else" if any("left out" in what for what in oddities) else "Nothing"
        lines.append(
            "Not carried over, or changed:" if losses else f"{nothing} was lost or clipped."
        )
        lines += (f"{number:9,}  {what}" for what, number in losses.most_common())
        if self.failures:
            lines.append(f"{counted(len(self.failures), 'file')} failed:")
            lines += (f"  {with_name(name, why)}" for name, why in self.failures.items())
        return "\n".join(lines)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
