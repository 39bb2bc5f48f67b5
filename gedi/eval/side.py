"""The zones of one page that are scored, with their texts and their order."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from gedi.eval.overlap import Parts
from gedi.eval.rules import ALL, ANY_TYPE, INNER, OUTER, Rules
from gedi.formats.ids import Ids
from gedi.formats.labels import PageLabels
from gedi.formats.tree import Tree
from gedi.model import zone as names
from gedi.model.levels import (
    LEVELS,
    LINE,
    PLAIN_TYPES,
    REGION,
    WORD,
    level_of,
    levels_of,
    stated_levels,
)
from gedi.model.page import Page
from gedi.model.shapes import Box
from gedi.model.zone import LEVEL, NEXT, TEXT, Key, Zone, parents_first

GONE = Zone("", Box(0, 0, 0, 0))  # holds the place of a deleted zone, so that keys stay


class Filter(NamedTuple):
    """What to take from one side."""

    rules: Rules
    is_truth: bool
    level: str = ALL
    any_level: bool = False  # the side tells no levels, so its zones are of the one wanted
    line_type: str = PLAIN_TYPES[LINE]  # of lines that are made of words
    levels: Mapping[str, int] = {}  # of types, as the other side states them
    resized: bool = False  # the sizes that the side's pages state are meant


class Side:
    def __init__(self, zones: Sequence[Zone], wanted: Filter) -> None:
        self.zones, self.wanted = list(zones), wanted
        self.parts: dict[Key, Parts] = {}  # of the zones that are scored
        self.types: dict[Key, str] = {}
        self.uncared: dict[Key, Zone] = {}
        self.words: dict[Key, list[Key]] = {}  # of each line that has no zone, by its first word
        self.stated = stated_levels(zones)
        self._by_type = {**wanted.levels, **self.stated}
        self.levels = levels_of(zones, self._by_type)
        self._holders = {zone.parent for zone in zones} - {None}
        self._wrappers = self._find_wrappers() if self._holders else set()
        lines = self._lines_by_id()
        self.has_parents, self.has_line_ids = bool(self._holders), bool(lines)
        self._has_ties = self.has(names.LINE)
        self.is_nested = bool(self._holders or lines) or {LINE, WORD} <= set(self.levels)
        self.tells_levels = bool(self.stated or self._holders) or any(self.levels)
        for key in parents_first(zones):
            self._take(key)
        for keys in lines if wanted.level == LEVELS[LINE] else ():
            self._join(keys)

    @property
    def has_nested_regions(self) -> bool:
        inner = (z.parent for key, z in enumerate(self.zones) if self.levels[key] == REGION)
        return not self.stated and any(parent is not None for parent in inner)

    def put(self, key: Key, zone: Zone | None) -> bool:
        """Follow an edit. False if it bears on other zones, and the side must be made anew."""
        old = self.zones[key] if key < len(self.zones) else GONE
        new = zone or GONE
        same = (old.type, old.attributes, old.parent) == (new.type, new.attributes, new.parent)
        if self.words and names.LINE in {**old.attributes, **new.attributes}:
            return False
        if (
            key in self.uncared
            or self._is_uncared(new)
            or not (same or self._is_alone(key, old, new))
        ):
            return False
        level = self.levels[key] if same and old is not GONE else self._level_of(new)
        more = key + 1 - len(self.zones)
        self.zones += [GONE] * more
        self.levels += [REGION] * more
        self.zones[key], self.levels[key] = new, level
        self.parts.pop(key, None)
        self.types.pop(key, None)
        self._take(key)
        if not same or more > 0:
            for derived in ("_tree", "_chains", "_places"):
                vars(self).pop(derived, None)
        return True

    def text(self, key: Key) -> str:
        """With that of what the zone holds."""
        if key in self.words:
            return " ".join(
                self.zones[k].attributes.get(TEXT, "") for k in self.in_order(self.words[key])
            )
        own = self.zones[key].attributes.get(TEXT, "")
        return (
            self._tree.nodes[key].whole_text()
            if self.is_nested and not (own and self.levels[key])
            else own
        )

    def in_order(self, keys: Iterable[Key]) -> list[Key]:
        keys = list(keys)
        return sorted(keys, key=self._places.__getitem__) if len(keys) > 1 else keys

    def page_text(self, without: Iterable[Key] = ()) -> str:
        """In reading order. What lies in another scored zone is not read twice."""
        keys = self.in_order(self.parts.keys() - without)
        if self.is_nested:
            scored = {self._tree.nodes[key] for key in keys}
            keys = [k for k in keys if scored.isdisjoint([*self._tree.nodes[k].lineage()][1:])]
        return " ".join(map(self.text, keys))

    def order(self) -> dict[Key, tuple[int, int]]:
        """The chain and the place of each scored zone that is in the reading order, itself or
        through a zone that holds it."""
        chains = {key: n for n, chain in enumerate(self._chains) for key in chain}
        for key in parents_first(self.zones):
            if (parent := self.zones[key].parent) in chains:
                chains[key] = chains[parent]
        return {key: (chains[key], self._places[key]) for key in self.parts if key in chains}

    def mapped(self, name: str) -> str:
        return name if self.wanted.is_truth else self.wanted.rules.mapping.get(name, name)

    def type_of(self, key: Key) -> str:
        """As it is scored."""
        return ANY_TYPE if self.wanted.rules.untyped else self.mapped(self.zones[key].type)

    def has(self, attribute: str) -> bool:
        return any(zone.attributes.get(attribute) for zone in self.zones)

    @cached_property
    def _chains(self) -> list[list[Key]]:
        return Page(0, {}, self.zones).order.chains if self.has(NEXT) else []

    @cached_property
    def _tree(self) -> Tree:
        page = PageLabels({}, self.zones)
        return Tree(page, Ids([page]), Counter())

    @cached_property
    def _places(self) -> Mapping[Key, int]:
        if self.is_nested:
            places = {node: place for place, node in enumerate(self._tree.walk())}
            return {key: places[node] for key, node in enumerate(self._tree.nodes)}
        chained = (key for chain in self._chains for key in chain)
        ordered = dict.fromkeys([*chained, *range(len(self.zones))])
        return {key: place for place, key in enumerate(ordered)}

    def _is_alone(self, key: Key, old: Zone, new: Zone) -> bool:
        """Whether what a zone is, unlike where it is, can change with no bearing on the others."""
        moved = old.parent != new.parent and GONE not in (old, new)
        if key in self._holders or self._has_ties or moved:
            return False

        def has_a_like(zone: Zone) -> bool:
            kind = _kind(zone)
            return any(_kind(other) == kind for at, other in enumerate(self.zones) if at != key)

        return all(map(has_a_like, (zone for zone in (old, new) if zone is not GONE)))

    def _level_of(self, zone: Zone) -> int:
        return level_of(zone, self._by_type, 0 if zone.parent is None else self.levels[zone.parent])

    def _is_uncared(self, zone: Zone) -> bool:
        crowd = self.wanted.is_truth and zone.attributes.get("iscrowd") in ("1", "true")
        marked = self.mapped(zone.type) in self.wanted.rules.ignore
        return marked or crowd or zone.parent in self.uncared

    def _take(self, key: Key) -> None:
        zone, (rules, _, level, any_level, *_) = self.zones[key], self.wanted
        if zone is GONE:
            return
        if self._is_uncared(zone):
            self.uncared[key] = zone
            return
        if level == ALL or (any_level and not self.tells_levels):
            wanted = True
        elif level in (OUTER, INNER):
            wanted = zone.parent is None if level == OUTER else key not in self._holders
        else:
            wanted = LEVELS[self.levels[key]] == level and key not in self._wrappers
        name = self.mapped(zone.type)
        if wanted and rules.wants(name):
            self.parts[key], self.types[key] = (zone.shape,), ANY_TYPE if rules.untyped else name

    def _join(self, words: list[Key]) -> None:
        rules = self.wanted.rules
        types = {self.wanted.line_type, *(self.mapped(self.zones[key].type) for key in words)}
        words = [key for key in words if key not in self.uncared]
        if words and any(map(rules.wants, types)) and types.isdisjoint(rules.without):
            self.words[words[0]] = words
            self.parts[words[0]] = [self.zones[key].shape for key in words]
            self.types[words[0]] = ANY_TYPE if rules.untyped else self.wanted.line_type

    def _find_wrappers(self) -> set[Key]:
        """Tesseract and others put paragraphs into blocks of no type, which are no regions."""
        inner = [(z.parent, level) for z, level in zip(self.zones, self.levels, strict=True)]
        holding_regions = {parent for parent, level in inner if level == REGION}
        keys = holding_regions - {parent for parent, level in inner if level}
        plain = (k for k in keys if k is not None and self.zones[k].type == PLAIN_TYPES[REGION])
        return {key for key in plain if LEVEL in self.zones[key].attributes}

    def _lines_by_id(self) -> list[list[Key]]:
        """Zones that share a lineID are words, whatever their type, unless one is the line itself.
        Returns the words of each line that has no zone of its own."""
        sharing = defaultdict(list)
        for key, zone in enumerate(self.zones):
            if (
                names.LINE in zone.attributes
                and zone.attributes[names.LINE].strip() not in names.NO_ID
            ):
                sharing[zone.attributes[names.LINE].strip()].append(key)
        if not sharing:
            return []
        # Some files give their words the type of a line, and some give each line a number.
        uses = Counter((self.zones[k].type, name) for name, keys in sharing.items() for k in keys)
        of_words = {type for (type, _), count in uses.items() if count > 1}
        for key in (key for keys in sharing.values() for key in keys):
            if self.levels[key] != LINE or self.zones[key].type in of_words:
                self.levels[key] = max(WORD, self.levels[key])
        drawn = {
            zone.attributes.get(names.LINE, "").strip() or zone.id
            for zone, level in zip(self.zones, self.levels, strict=True)
            if level == LINE
        }
        loose = (
            [k for k in keys if self.levels[k] == WORD and not self._is_in_a_line(k)]
            for name, keys in sharing.items()
            if name not in drawn
        )
        return list(filter(None, loose))

    def _is_in_a_line(self, key: Key) -> bool:
        parent = self.zones[key].parent
        return parent is not None and self.levels[parent] == LINE


def _kind(zone: Zone) -> tuple[object, ...]:
    """All that a zone tells about the levels of a page."""
    get = zone.attributes.get
    return zone.type, zone.parent, get(LEVEL), get(names.LINE), names.BASELINE in zone.attributes
