"""What every reader fills in. It makes of whatever it is given a page that GEDI XML can hold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, pairwise

from gedi.errors import ReadError
from gedi.formats.gedi_xml import image_name
from gedi.formats.ids import ID_PREFIX
from gedi.formats.kinds import kind_of
from gedi.formats.labels import PARENT, Names, Notes, PageLabels
from gedi.formats.tree import ALONE_IN_ORDER
from gedi.imaging.decode import Size
from gedi.model.checks import is_name, storable
from gedi.model.draft import MAX_NESTING
from gedi.model.levels import LEVELS, REGION
from gedi.model.notation import baseline_of
from gedi.model.page import IDENTITY
from gedi.model.shapes import MAX_COORDINATE, Box, Shape
from gedi.model.zone import ID, LEVEL, NEXT, TEXT, TYPE_AND_SHAPE, Key, Zone

_NOWHERE = Box(0, 0, 0, 0)


@dataclass
class Reading:
    """One file, while it is read."""

    name: str
    names: Names = field(default_factory=Names)
    image_size: Callable[[int, str], Size | None] = lambda number, name: None
    notes: Notes = field(default_factory=Notes)
    pages: list[PageBuilder] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)

    def page(
        self, image: str = "", size: Iterable[float | None] = (), further: Mapping[str, str] = {}
    ) -> PageBuilder:
        attributes = {"gedi_type": "DL_PAGE", "src": storable(image_name(image))}
        attributes["pageID"] = str(len(self.pages) + 1)
        sides = [str(round(side)) for side in size if side and 1 <= side < MAX_COORDINATE]
        if len(sides) == 2:
            attributes["width"], attributes["height"] = sides
        further = {f"{n}_" if n in IDENTITY else n: value for n, value in further.items()}
        self.pages.append(PageBuilder(self, attributes | self.storable(further)))
        return self.pages[-1]

    def size_of_next(self, image: str = "") -> Size | None:
        """The size of the next page's image, if that can be found."""
        return self.image_size(len(self.pages) + 1, image_name(image))

    def needed_size(self) -> Size:
        if not (size := self.size_of_next()):
            raise self.error(
                "its coordinates are fractions of an image, which is missing or damaged"
            )
        return size

    def error(self, reason: str, line: int | None = None) -> ReadError:
        return ReadError(f"{self.name}{f', line {line}' if line else ''}: {reason}.")

    def storable(self, attributes: dict[str, str]) -> dict[str, str]:
        values = "".join(attributes.values())
        if _are_usable(tuple(attributes)) and (values.isprintable() or storable(values) == values):
            return attributes
        usable: dict[str, str] = {}
        for name, value in attributes.items():
            new = attribute_name(name)
            while new != name and (new in attributes or new in usable):
                new += "_"
            if new != name:
                self.notes.odd[f"attributes “{storable(name)}”, renamed “{new}”"] += 1
            usable[new] = self.storable_text(value)
        return usable

    def storable_text(self, text: str) -> str:
        if text.isprintable() or (stored := storable(text)) == text:
            return text
        self.notes.odd["texts with characters that XML cannot hold, replaced by U+FFFD"] += 1
        return stored

    def finish(self, frames: int = 0) -> list[PageLabels]:
        """The numbers that pages state count where the image has that many `frames`."""
        if not self.pages:
            raise self.error("it has no pages")
        numbers = {page.number for page in self.pages if page.number in range(1, frames + 1)}
        for page in self.pages if len(numbers) == len(self.pages) else ():
            page.attributes["pageID"] = str(round(page.number or 0))
        unused = (name for name in map(str, count(1)) if name not in self.ids)
        return [page.finish(unused.__next__) for page in self.pages]


class PageBuilder:
    def __init__(self, reading: Reading, attributes: dict[str, str]) -> None:
        self.attributes = attributes
        self.number: float | None = None  # in its image, from 1, if the file says
        self._reading, self._odd = reading, reading.notes.odd
        self._zones: list[Zone] = []
        self._own: list[dict[str, str]] = []  # each zone's attributes, while they may change
        self._keys: dict[str, list[Key]] = {}  # what each id of the file stands for
        self._levels: dict[Key, int] = {}
        self._chains: list[list[Key]] = []
        self._shapeless: list[Key] = []
        self._nested_by_id = False

    def __len__(self) -> int:
        return len(self._zones)

    def add(
        self,
        type: str,
        shape: Shape | None,
        attributes: dict[str, str],
        parent: Key | None = None,
        level: int | None = None,
    ) -> Key:
        """A zone with no shape gets the box of what it holds."""
        key, reading = len(self._zones), self._reading
        attributes = reading.storable(attributes)
        if name := attributes.get(ID):
            self._keys.setdefault(name, [key])
            if level is not None:
                name = attributes[ID] = name.removeprefix(ID_PREFIX)
            if name in reading.ids:
                self._odd["repeated ids, dropped"] += 1
                del attributes[ID]
            reading.ids.add(name)
        if level is not None:
            self._levels[key] = level
            attributes.setdefault(LEVEL, LEVELS[level])
        if shape is None:
            self._shapeless.append(key)
        self._nested_by_id |= PARENT in attributes
        self._own.append(attributes)
        self._zones.append(Zone(reading.storable_text(type), shape or _NOWHERE, attributes, parent))
        return key

    def attributes_of(self, key: Key) -> dict[str, str]:
        """For what a reader learns only from a zone's children."""
        return self._own[key]

    def dissolve(self, holder: str, first: Key, parent: Key | None) -> None:
        """An element that GEDI wrote only to hold the zones from `first` on stands for them."""
        self._keys[holder] = [k for k in range(first, len(self)) if self._zones[k].parent == parent]

    def order(self, ids: Iterable[str]) -> None:
        """Make one chain of the reading order."""
        keys = []
        for name in ids:
            keys += self._keys.get(name, [])
            if name not in self._keys:
                self._odd["places in the reading order that name no zone, skipped"] += 1
        self._chains.append(keys)
        if len(keys) == 1 and self._levels[keys[0]] == REGION:
            self._own[keys[0]][ALONE_IN_ORDER] = "true"

    def order_as_added(self, linked: Iterable[list[str]] = ()) -> None:
        """For formats whose reading order is that of the file, but for zones `linked` to others."""
        chains = ([key for name in ids for key in self._keys.get(name, ())] for ids in linked)
        heads = {chain[0]: chain for chain in chains if chain}
        led = {key for chain in heads.values() for key in chain[1:]}
        self._chains.append([])
        for key, zone in enumerate(self._zones):
            outer = zone.parent is None or self._levels[key] == REGION
            if outer and key not in led and (key in heads or kind_of(zone) != "separator"):
                self._chains[-1] += heads.get(key, [key])

    def finish(self, new_id: Callable[[], str]) -> PageLabels:
        gone = self._outline_the_shapeless() if self._shapeless else set()
        if self._levels:
            self._link(gone, new_id)
        if self._nested_by_id:
            self._nest()
        zones = self._in_tree_order(gone) if gone or self._nested_by_id else self._zones
        return PageLabels(self.attributes, zones)

    def _outline_the_shapeless(self) -> set[Key]:
        """Returns those that stay without an outline, and have no text either."""
        zones, gone, inside = self._zones, set(), defaultdict(list)
        for key, zone in enumerate(zones):
            inside[zone.parent].append(key)
        for key in reversed(self._shapeless):
            zone = zones[key]
            shapes = [zones[child].shape for child in inside[key] if child not in gone]
            points = [p for s in shapes if s is not _NOWHERE for p in s.bounds.outline]
            if (baseline := baseline_of(zone.attributes)) is not None:
                points += list(baseline)
            if points:
                zones[key] = zone._replace(shape=Box.around(points))
                self._odd["zones with no outline, given the box of what they hold"] += 1
            elif shapes or zone.attributes.get(TEXT):
                around = _NOWHERE if zone.parent is None else zones[zone.parent].shape
                zones[key] = zone._replace(shape=around.bounds)
                self._odd["zones with text but no outline, given their parent's box"] += 1
            else:
                gone.add(key)
                self._odd["zones with no usable outline and no text, left out"] += 1
        return gone

    def _link(self, gone: set[Key], new_id: Callable[[], str]) -> None:
        """The lines of a region are read as they were added, and so are words and glyphs."""
        siblings = defaultdict(list)
        for key, level in self._levels.items():
            if level and (parent := self._zones[key].parent) is not None:
                siblings[parent].append(key)
        placed = set(gone)
        for chain in (*self._chains, *siblings.values()):
            keys = [key for key in dict.fromkeys(chain) if key not in placed]
            placed.update(keys)
            for key, successor in pairwise(keys):
                if not self._own[successor].get(ID):
                    self._own[successor][ID] = new_id()
                self._own[key][NEXT] = self._own[successor][ID]

    def _nest(self) -> None:
        for key, zone in enumerate(self._zones):
            if parents := self._keys.get(zone.attributes.get(PARENT, "")):
                self._zones[key] = zone._replace(parent=parents[0])
                del self._own[key][PARENT]

    def _in_tree_order(self, gone: set[Key]) -> list[Zone]:
        inside, ordered = defaultdict(list), list[Zone]()
        for key, zone in enumerate(self._zones):
            if key not in gone:
                inside[None if zone.parent in gone else zone.parent].append(key)

        def visit(old: Key | None, new: Key | None, depth: int) -> None:
            for key in inside.get(old, ()) if depth < MAX_NESTING else ():
                ordered.append(self._zones[key]._replace(parent=new))
                visit(key, len(ordered) - 1, depth + 1)

        visit(None, None, 0)
        if len(ordered) + len(gone) < len(self._zones):
            raise self._reading.error(f"its zones nest in a circle, or over {MAX_NESTING} deep")
        return ordered


def attribute_name(name: str) -> str:
    """The nearest name that an attribute of a zone can have."""
    if name in TYPE_AND_SHAPE:
        return f"{name}_"
    if is_name(name) and ":" not in name:
        return name
    name = "".join(c if is_name(f"_{c}") else "_" for c in name.replace(":", "_"))
    return name if is_name(name) else f"_{name}"


@lru_cache(maxsize=4096)
def _are_usable(names: tuple[str, ...]) -> bool:
    return all(attribute_name(name) == name for name in names)
