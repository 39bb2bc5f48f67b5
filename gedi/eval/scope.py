"""Settles what is scored, from a sample of the pages, so that it is the same on all of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gedi.errors import GediError
from gedi.eval.cases import PageCase, read_case
from gedi.eval.fitting import closeness, fitted, page_size, rescaled
from gedi.eval.partners import Partners
from gedi.eval.rules import ALL, INNER, LEVEL_TITLES, OUTER, Rules
from gedi.eval.side import Filter, Side
from gedi.formats.labels import PageLabels
from gedi.formats.writing import confidence_in
from gedi.model.levels import LEVELS, LINE, PLAIN_TYPES, REGION

_ENOUGH_PAGES, _ENOUGH_ZONES = 16, 5000
_MOST_DOCUMENTS = 400  # that are read in search of pages with zones


class Scope(NamedTuple):
    truth: Filter
    results: list[Filter]
    confident: list[bool]  # which results carry confidences
    lines: list[str]  # that tell the user of the choice
    types: set[str]  # all that the sample has

    @property
    def rules(self) -> Rules:
        return self.truth.rules

    @property
    def level(self) -> str:
        return self.truth.level


class _Profile:
    """What the sample shows of one side."""

    def __init__(self, pages: Sequence[PageLabels], wanted: Filter) -> None:
        self.pages, self.wanted = pages, wanted
        sides = [Side(page.zones, wanted) for page in pages]
        self.nested = any(side.is_nested for side in sides)
        self.has_parents = any(side.has_parents for side in sides)
        self.empty = not any(side.parts for side in sides)
        self.flat = not any(side.tells_levels for side in sides)
        self.line_ids = any(side.has_line_ids for side in sides)
        self.nested_regions = any(side.has_nested_regions for side in sides)
        self.stated = {name: level for side in sides for name, level in side.stated.items()}
        kinds = Counter((side.levels[k], name) for side in sides for k, name in side.types.items())
        self.levels = {LEVELS[level] for level, _ in kinds}
        self.line_types = [n for (level, n), _ in kinds.most_common() if level == LINE or self.flat]
        self.confident = {
            LEVELS[side.levels[key]]
            for side in sides
            for key in side.parts
            if confidence_in(side.zones[key].attributes) is not None
        }

    def offers(self, level: str) -> bool:
        lines_of_words = level == LEVELS[LINE] and self.line_ids
        return self.flat or self.empty or level in self.levels or lines_of_words

    def is_confident(self, level: str) -> bool:
        return bool(self.confident) if self.flat or level not in LEVELS else level in self.confident

    def lines(self, level: str) -> Iterator[str]:
        side = "truth" if self.wanted.is_truth else "results"
        if self.pages and (self.empty or (level in LEVELS and not self.offers(level))):
            everything = self.wanted._replace(rules=Rules())
            kinds = {
                (s.levels[k], name)
                for s in (Side(p.zones, everything) for p in self.pages)
                for k, name in s.types.items()
            }
            listed = ", ".join(f"{name} ({LEVELS[level]})" for level, name in sorted(kinds)[:12])
            yield f"No zone of the {side} seems to be of what is scored. There are: {listed}."
        elif self.flat and self.pages and level in LEVELS:
            yield f"With no levels in the {side}, all zones there count as {LEVEL_TITLES[level]}."
        if self.line_ids and level == LEVELS[LINE]:
            yield "Words that share a lineID count as one line."


def sample(partners: Partners) -> dict[int, list[PageCase]]:
    """Documents from all over the collection, by their numbers, until they show enough."""
    count, read, pages, zones = len(partners.indexes), {}, 0, 0
    spread = (int(step * 0.6180339887 % 1 * count) for step in range(4 * _MOST_DOCUMENTS))
    for at in list(dict.fromkeys(spread))[:_MOST_DOCUMENTS]:
        read[index] = cases = read_case(partners.case(index := partners.indexes[at]))
        for page in _telling(cases):
            pages += 1
            zones += sum(len(labels.page.zones) for labels in (page.truth, *page.results) if labels)
        if pages >= _ENOUGH_PAGES or (zones >= _ENOUGH_ZONES and pages >= 4):
            break
    return read


def survey(read: Iterable[list[PageCase]], rules: Rules, results: int) -> Scope:
    pages = _telling(page for cases in read for page in cases)[: 2 * _ENOUGH_PAGES]
    profiles = _profiles(pages, rules, results)
    types = {zone.type for p in profiles for page in p.pages for zone in page.zones}
    line_type = next((name for p in profiles for name in p.line_types), PLAIN_TYPES[LINE])

    def scope(level: str, *lines: str) -> Scope:
        truth, *others = (
            p.wanted._replace(level=level, any_level=p.flat, line_type=line_type) for p in profiles
        )
        told = dict.fromkeys([*lines, *(line for p in profiles for line in p.lines(level))])
        confident = [p.is_confident(level) for p in profiles[1:]]
        return Scope(truth, others, confident, list(told), types)

    # Lines and words that only lie side by side are scored together, if all sides have the same.
    parents = any(p.has_parents for p in profiles)
    alike = len({(frozenset(p.levels), p.line_ids) for p in profiles if not p.empty}) == 1
    if rules.level or not any(p.nested for p in profiles) or (alike and not parents):
        return scope(rules.level or ALL)
    drawn = [n for n in LEVELS if any(n in p.levels or (p.flat and p.levels) for p in profiles)]
    choices = [name for name in drawn if all(p.offers(name) for p in profiles)]
    if not choices:
        return scope(ALL, "The truth and the results have no level in common.")
    if choices[0] == LEVELS[REGION] and any(p.nested_regions for p in profiles):
        choices[:1] = OUTER, INNER, LEVELS[REGION] if choices[1:] else ALL
    choices += [] if parents else [ALL]
    level = choices[0]
    if not parents or any(p.flat and not p.empty for p in profiles):
        level = max(choices, key=lambda name: _fit(pages, scope(name)))
    rest = [name for name in choices if name != level]
    return scope(
        level, *[f"The zones are nested. Other levels to score: {', '.join(rest)}."] * bool(rest)
    )


def _profiles(pages: Sequence[PageCase], rules: Rules, results: int) -> list[_Profile]:
    """Of the truth, and of each result. A type has the level that any side states for it."""
    profiles = []
    for at in range(1 + results):
        both = [
            (page.truth.page, own.page)
            for page in pages
            if page.truth and (own := [page.truth, *page.results][at])
        ]
        wanted = Filter(rules, is_truth=not at, resized=bool(at) and _is_resized(both))
        profiles.append(_Profile([own for _, own in both], wanted))
    levels = {name: level for p in reversed(profiles) for name, level in p.stated.items() if level}
    levels |= {theirs: levels[ours] for theirs, ours in rules.mapping.items() if ours in levels}
    return [
        p if p.stated or not levels else _Profile(p.pages, p.wanted._replace(levels=levels))
        for p in profiles
    ]


def _is_resized(pages: Sequence[tuple[PageLabels, PageLabels]]) -> bool:
    """Whether the results fit better, all in all, when the sizes that they state are believed."""
    gains = []
    for truth, result in pages:
        with suppress(GediError):  # scoring the page will say why
            if choice := rescaled(truth, result):
                gains.append(choice[1] - choice[2])
    return sum(gains) > 0 and sum(gain > 0 for gain in gains) >= 0.75 * len(gains)


def _telling(pages: Iterable[PageCase]) -> list[PageCase]:
    """Those with zones on both sides."""
    return [
        page
        for page in pages
        if page.truth and page.truth.page.zones and any(r and r.page.zones for r in page.results)
    ]


def _fit(pages: Sequence[PageCase], scope: Scope) -> float:
    total = 0.0
    for page in pages[:8]:
        for labels, wanted in zip(page.results, scope.results, strict=True):
            if page.truth and labels:
                truth = page.truth.page
                size = page_size(truth, [labels.page])
                try:
                    zones = fitted(page.name, truth, labels.page, size, [], wanted.resized)
                    total += closeness(Side(truth.zones, scope.truth), Side(zones, wanted), size)
                except GediError:  # scoring the page will say why
                    continue
    return total
