"""Counts of pages and zones by type, attribute, status and annotator."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gedi.errors import counted, failure_lines
from gedi.model.page import IDENTITY, VIEW_TURN, Page
from gedi.model.status import STATUS, STATUSES, status_of
from gedi.model.zone import BASELINE, COMMENT, CUTS, LINE, TEXT, TIES

MOST_VALUES = 1000  # of one attribute. Past this its values are not told apart.
_SHOWN_VALUES, _BAR = 8, 24
_UNCOUNTED = TIES | IDENTITY | {VIEW_TURN, STATUS}
_PROSE = frozenset({TEXT, COMMENT, BASELINE, CUTS, LINE})  # only how many have one is of use
NOBODY = "(not recorded)"


class Plot(NamedTuple):
    title: str
    bars: list[tuple[str, int]]


@dataclass
class Stats:
    documents: int = 0
    types: Counter[str] = field(default_factory=Counter)  # zones
    statuses: Counter[str] = field(default_factory=Counter)  # pages
    attributes: Counter[str] = field(default_factory=Counter)  # those of pages begin with "page."
    values: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    annotators: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    failures: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, pages: Sequence[Page], users: Sequence[str]) -> "Stats":
        """One document. It counts in full for each person who has saved it."""
        stats, pairs = cls(documents=1), Counter[tuple[str, str]]()
        for page in pages:
            stats.statuses[status_of(page.attributes)] += 1
            stats.types.update(zone.type for zone in page.zones)
            pairs.update(p for z in page.zones for p in z.attributes.items() if p[0] not in TIES)
            pairs.update(
                (f"page.{n}", v) for n, v in page.attributes.items() if n not in _UNCOUNTED
            )
        for (name, value), count in pairs.items():
            if value.strip():
                stats.attributes[name] += count
                if name.removeprefix("page.") not in _PROSE:
                    stats.values[name][value] = count
        for user in dict.fromkeys(users or [NOBODY] * bool(stats.zones)):
            stats.annotators[user].update(
                documents=1, pages=len(pages), zones=stats.zones, **stats.statuses
            )
        return stats

    def add(self, other: "Stats") -> None:
        self.documents += other.documents
        self.types.update(other.types)
        self.statuses.update(other.statuses)
        for name, values in other.values.items():
            if name in self.values or name not in self.attributes:
                self.values[name].update(values)
                if len(self.values[name]) > MOST_VALUES:
                    del self.values[name]
        self.attributes.update(other.attributes)
        for name, counts in other.annotators.items():
            self.annotators[name].update(counts)

    @property
    def pages(self) -> int:
        return self.statuses.total()

    @property
    def zones(self) -> int:
        return self.types.total()

    @property
    def failed(self) -> bool:
        return bool(self.failures)

    @property
    def headline(self) -> str:
        totals = (self.documents, "document"), (self.pages, "page"), (self.zones, "zone")
        return ", ".join(counted(*total) for total in totals)

    def plots(self) -> Iterator[Plot]:
        yield Plot("Zones by type", self.types.most_common())
        yield Plot("Pages by status", [(name, self.statuses[name]) for name in STATUSES])
        for unit in ("pages", "zones") if self.annotators else ():
            counts = Counter({name: counts[unit] for name, counts in self.annotators.items()})
            yield Plot(f"{unit.capitalize()} by annotator", counts.most_common())
        if self.attributes:
            yield Plot("Attributes with a value", self.attributes.most_common())
        for name, values in sorted(self.values.items()):
            bars = values.most_common(_SHOWN_VALUES)
            title = (
                f"{name}, the commonest of {len(values):,} values"
                if len(values) > len(bars)
                else name
            )
            if bars[0][1] > 1 or len(values) == len(bars):
                yield Plot(title, bars)

    def as_json(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "pages": self.pages,
            "zones": self.zones,
            "types": dict(self.types.most_common()),
            "statuses": {name: self.statuses[name] for name in STATUSES},
            "annotators": {name: dict(counts) for name, counts in self.annotators.items()},
            "attributes": dict(self.attributes.most_common()),
            "values": {name: dict(values.most_common()) for name, values in self.values.items()},
            "failures": self.failures,
        }

    def __str__(self) -> str:
        lines = [f"{self.headline}."]
        for title, bars in self.plots():
            names = [" ".join(name.split())[:40] or "(none)" for name, _ in bars]
            width, most = max(map(len, names), default=0), max([1, *(count for _, count in bars)])
            lines += ["", title]
            for name, (_, count) in zip(names, bars, strict=True):
                bar = "#" * -(-_BAR * count // most)
                lines.append(f"  {name:{width}} {count:{len(f'{most:,}')},} {bar}".rstrip())
        return "\n".join([*lines, *([""] if self.failures else []), *failure_lines(self.failures)])
