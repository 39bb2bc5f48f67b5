"""What a run, an undo or a redo did."""

from collections import Counter
from dataclasses import dataclass, field

from gedi.errors import counted, failure_lines
from gedi.scripting.batch.summary import Summary


@dataclass
class Report:
    dry_run: bool = False
    documents: int = 0  # that were read
    changed: int = 0  # documents
    summary: Summary = field(default_factory=Summary)
    notes: list[str] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)  # by file, which is as it was
    failed_line: int | None = None  # of the script, in the first failure
    skipped: dict[str, str] = field(default_factory=dict)  # their changes were not written
    headline: str = ""  # of an undo or a redo

    @property
    def counts(self) -> Counter[str]:
        return self.summary.counts

    @property
    def failed(self) -> bool:
        return bool(self.failures or self.skipped)

    def __str__(self) -> str:
        lines = [self.headline or self._outcome(), *self.summary.count_lines()]
        if self.dry_run and (examples := self.summary.example_lines()):
            lines += ["For example:", *examples]
        lines += self.notes
        lines += failure_lines(self.skipped, "skipped")
        lines += failure_lines(_without_repeats(self.failures))
        return "\n".join(lines)

    def _outcome(self) -> str:
        if not self.changed and self.failures:
            return "Nothing was changed."
        if not self.changed:
            return f"Nothing to change in {counted(self.documents, 'document')}."
        where = f"{self.changed:,} of {counted(self.documents, 'document')}"
        what = f"{self.summary.extent} in {where}"
        if self.skipped:
            return f"Meant to change {what}, but skipped {len(self.skipped):,} of them."
        return f"{'Would change' if self.dry_run else 'Changed'} {what}."


def _without_repeats(failures: dict[str, str]) -> dict[str, str]:
    """A traceback is given once. The others that ended on that line get their own last line."""
    first: dict[str, str] = {}
    short = {}
    for name, message in failures.items():
        where, _, what = message.rpartition("\n")
        like = first.setdefault(where, name) if where else name
        short[name] = message if like == name else f"{what} (at the same line as {like})"
    return short
