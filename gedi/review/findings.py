"""The report of `gedi check`."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gedi.errors import counted, failure_lines

_HINTS_SHOWN = 3  # of each rule


class Finding(NamedTuple):
    file: str
    page: int
    zone: int | None  # its number on the page, in file order
    id: str
    rule: str
    fault: bool
    where: str
    message: str

    def __str__(self) -> str:
        zone = "" if self.zone is None else f", zone {self.zone}, {self.where}"
        return f"{self.file}, page {self.page}{zone}: {self.message} [{self.rule}]"


@dataclass
class Findings:
    documents: int = 0
    faults: list[Finding] = field(default_factory=list)
    hints: list[Finding] = field(default_factory=list)
    failures: dict[str, str] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return bool(self.faults or self.failures)

    def as_json(self) -> dict[str, Any]:
        def listed(findings: list[Finding]) -> list[dict[str, Any]]:
            return [{n: v for n, v in f._asdict().items() if n != "fault"} for f in findings]

        found = {"faults": listed(self.faults), "hints": listed(self.hints)}
        return {"documents": self.documents, **found, "failures": self.failures}

    def text(self, all_hints: bool = False) -> str:
        lines, seen = list[str](), Counter[str]()
        totals = Counter(hint.rule for hint in self.hints)
        for hint in sorted(self.hints, key=lambda hint: hint.rule):
            seen[hint.rule] += 1
            if all_hints or seen[hint.rule] <= _HINTS_SHOWN:
                lines.append(f"hint: {hint}")
            elif seen[hint.rule] == totals[hint.rule]:
                lines.append(f"hint: and {totals[hint.rule] - _HINTS_SHOWN:,} more. [{hint.rule}]")
        lines += (f"fault: {fault}" for fault in self.faults)
        counts = f"{counted(len(self.faults), 'fault')}, {counted(len(self.hints), 'hint')}"
        total = f"{counted(self.documents, 'document')} checked: {counts}."
        return "\n".join([*lines, *failure_lines(self.failures), total])

    def __str__(self) -> str:
        return self.text()
