"""Says what a change does, in counts and in examples."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from gedi.errors import counted
from gedi.model.change import Change
from gedi.model.notation import place_of
from gedi.model.zone import NEXT, TEXT, Attributes, Zone, difference

_MOST_KINDS, _MOST_EXAMPLES = 60, 12
_EXAMPLES_OF_A_KIND = 3
_TITLES = {NEXT: "reading order", TEXT: "text"}

Examples = list[tuple[str, str]]  # each with its kind


@dataclass
class Summary:
    zones: int = 0
    pages: int = 0  # whose own attributes change
    counts: Counter[str] = field(default_factory=Counter)  # by kind, such as "DLLogo -> LOGO"
    examples: Examples = field(default_factory=list)

    @property
    def extent(self) -> str:
        numbers = (self.zones, "zone"), (self.pages, "page")
        return " and ".join(counted(*number) for number in numbers if number[0])

    def add(self, zones: int, pages: int, kinds: list[str], examples: Examples) -> None:
        self.zones += zones
        self.pages += pages
        for kind in kinds:
            self.counts[kind] += 1
        for example in examples if len(self.examples) < _MOST_KINDS else ():
            if sum(kind == example[0] for kind, _ in self.examples) < _EXAMPLES_OF_A_KIND:
                self.examples.append(example)

    def count_lines(self) -> list[str]:
        lines = [f"{number:9,}  {kind}" for kind, number in self.counts.most_common(_MOST_KINDS)]
        more = len(self.counts) - _MOST_KINDS
        return lines + [f"{'':9}  and {more:,} rarer kinds of change"] * (more > 0)

    def example_lines(self) -> list[str]:
        """One of each kind before a second of any."""
        turns = [
            [kind for kind, _ in self.examples[:at]].count(k)
            for at, (k, _) in enumerate(self.examples)
        ]
        ranked = sorted(range(len(turns)), key=turns.__getitem__)[:_MOST_EXAMPLES]
        return [f"  {self.examples[at][1]}" for at in sorted(ranked)]


class Narrator:
    """It spells out only the first few changes of each kind."""

    def __init__(self) -> None:
        self._told: Counter[str] = Counter()

    def describe(self, change: Change, name: str) -> tuple[int, int, list[str], Examples]:
        kinds, examples = list[str](), Examples()
        for page, _, before, after in change.zones:
            kinds += (own := list(_kinds(before, after)))
            if self._is_wanted(own[0]):
                examples.append((own[0], f"{_where(name, page)}{_example(before, after)}"))
        for page, old, new in change.pages:
            kinds += (own := list(_attribute_kinds("page", old, new)))
            if self._is_wanted(own[0]):
                examples.append(
                    (own[0], f"{_where(name, page)}page: {'; '.join(_values(old, new))}")
                )
        return len(change.zones), len(change.pages), kinds, examples

    def _is_wanted(self, kind: str) -> bool:
        if wanted := self._told[kind] < _EXAMPLES_OF_A_KIND:
            self._told[kind] += 1
        return wanted


def summary_of(change: Change) -> Summary:
    (summary := Summary()).add(*Narrator().describe(change, ""))
    return summary


def _kinds(before: Zone | None, after: Zone | None) -> Iterator[str]:
    if not (before and after):
        yield f"{before.type} deleted" if before else f"{after and after.type} added"
        return
    if before.type != after.type:
        yield f"{before.type} -> {after.type}"
    if before.shape is not after.shape and before.shape != after.shape:
        yield f"{after.type}: reshaped or moved"
    if before.parent != after.parent:
        yield f"{after.type}: parent changed"
    if before.attributes is not after.attributes:
        yield from _attribute_kinds(after.type, before.attributes, after.attributes)


def _attribute_kinds(owner: str, before: Attributes, after: Attributes) -> Iterator[str]:
    for name, value in difference(before, after).items():
        what = "removed" if value is None else "changed" if name in before else "set"
        yield f"{owner}: {_TITLES.get(name, name)} {what}"


def _where(name: str, page: int) -> str:
    parts = [*filter(None, [name]), *[f"page {page + 1}"] * bool(page)]
    return ", ".join(parts) + ": " * bool(parts)


def _example(before: Zone | None, after: Zone | None) -> str:
    zone = before or after
    assert zone
    parts = ["deleted" if before else "added"]
    if before and after:
        parts = [f"{before.type} -> {after.type}"] * (before.type != after.type)
        parts += [f"now at {place_of(after.shape)}"] * (before.shape != after.shape)
        parts += ["in another parent"] * (before.parent != after.parent)
        parts += _values(before.attributes, after.attributes)
    return f"{zone.type} at {place_of(zone.shape)}: {'; '.join(parts)}"


def _values(before: Attributes, after: Attributes) -> list[str]:
    def shown(value: str | None) -> str:
        return "none" if value is None else repr(value[:40] + "…" * (len(value) > 40))

    changes = difference(before, after).items()
    return [f"{name} {shown(before.get(name))} -> {shown(value)}" for name, value in changes]
