"""A page: its attributes, its zones, and the indexes that keep look-ups instant."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gedi.model.order import Order
from gedi.model.shapes import Box, Pixels, edge_distances, encloses, extent, solid
from gedi.model.ties import Ties
from gedi.model.zone import BASELINE, COMMENT, CUTS, Attributes, Key, Zone
from gedi.parallel.garbage import in_one_go

Keys = NDArray[np.intp]

VIEW_TURN = "GEDI_orientation"
# These say which picture a page is and what its coordinates mean.
IDENTITY = frozenset({"gedi_type", "src", "pageID", "width", "height", "pdf_dpi"})

# One row a key, for whatever must cover a whole page within a frame.
_ROW = np.dtype(
    [
        ("edges", "f8", 4),
        ("type", "i4"),
        ("parent", "i4"),
        ("box", "?"),
        ("upright", "?"),  # its outline is its edges, as with boxes and most pixel regions
        ("ink", "?"),
        ("marked", "?"),  # it has a baseline, cuts or a comment
    ],
    align=True,  # or numpy would copy a column to read it
)
_NO_ROWS = np.zeros(0, _ROW)
_GONE = ((np.nan,) * 4, -1, -1, False, False, False, False)  # NaN fails every comparison


class Page:
    """Read freely. Only Document.commit changes a page."""

    def __init__(self, index: int, attributes: Attributes, zones: Iterable[Zone] = ()) -> None:
        self.index = index
        self.attributes = attributes
        self._order: Order | None = None
        self._tree: tuple[Keys, Keys] | None = None
        self._zones = dict(enumerate(zones))
        self.unused_key: Key = len(self._zones)
        # The indexes are made when they are first read, so a batch pays only for what it uses.
        self._rows = _NO_ROWS
        self._columns: NDArray[np.float64] | None = None  # of the edges
        self._type_numbers: dict[str, int] = {}
        self._ties: Ties | None = None

    def rest(self, opened: Callable[[], "Page"], edits: Mapping[Key, Zone | None]) -> None:
        """Let go of the zones until they are read again: they are those opened, with the edits."""
        self._recipe = opened, edits
        self._rows = _NO_ROWS
        self._columns = self._ties = self._order = self._tree = None
        for name in ("_zones", "_outdated"):
            vars(self).pop(name, None)

    @cached_property
    def _zones(self) -> dict[Key, Zone]:
        opened, edits = self._recipe
        return {key: zone for key, zone in {**opened()._zones, **edits}.items() if zone}

    @cached_property
    def _outdated(self) -> set[Key]:
        """The keys whose rows are yet to be made."""
        return set(range(self.unused_key))

    def __len__(self) -> int:
        return len(self._zones)

    def __contains__(self, key: Key) -> bool:
        return key in self._zones

    def __getitem__(self, key: Key) -> Zone:
        return self._zones[key]

    def __iter__(self) -> Iterator[Key]:
        """The keys in file order."""
        return iter(sorted(self._zones))

    def get(self, key: Key) -> Zone | None:
        return self._zones.get(key)

    @property
    def zones(self) -> Iterable[Zone]:
        """In no order."""
        return self._zones.values()

    @property
    def ties(self) -> Ties:
        if not self._ties:
            self._ties = Ties(self._zones)
        return self._ties

    @property
    def rows(self) -> NDArray[np.void]:
        if self._outdated:
            self._update_rows()
        return self._rows

    @property
    def type_names(self) -> list[str]:
        """What the numbers in rows["type"] stand for."""
        if self._outdated:
            self._update_rows()
        return list(self._type_numbers)

    @property
    def view_turn(self) -> int:
        turn = self.attributes.get(VIEW_TURN, "").strip().removesuffix(".0")
        return int(turn) if turn in ("90", "180", "270") else 0

    def type_counts(self) -> dict[str, int]:
        counts = np.bincount(self.rows["type"] + 1)[1:].tolist()
        return {name: n for name, n in zip(self.type_names, counts, strict=False) if n}

    def of_type(self, name: str) -> Keys:
        return np.flatnonzero(self.rows["type"] == self._type_numbers.get(name, -2))

    def with_id(self, name: str) -> Key | None:
        """The zone that an id names: the first, where several bear it."""
        keys = self.ties.holders.get(name)
        return keys[0] if keys else None

    def members(self, group: Key) -> list[Key]:
        keys = map(self.with_id, self[group].member_ids)
        return [key for key in keys if key is not None and key != group]

    def children(self, key: Key) -> Sequence[Key]:
        return self.ties.children.get(key, ())

    def nested(self, keys: Iterable[Key] | None = None) -> Iterator[Key]:
        """These zones, or else the outermost, each followed by all that it holds."""
        for key in (k for k in self if self[k].parent is None) if keys is None else keys:
            yield key
            if key in self.ties.children:
                yield from self.nested(self.ties.children[key])

    def with_descendants(self, keys: Iterable[Key]) -> set[Key]:
        return set(self.nested(keys))

    def successor(self, key: Key) -> Key | None:
        return self.with_id(self.ties.links[key]) if key in self.ties.links else None

    def predecessors(self, key: Key) -> Sequence[Key]:
        """One at most, but in files whose links converge."""
        name = self[key].id
        return self.ties.linkers.get(name, ()) if self.with_id(name) == key else ()

    @property
    def order(self) -> Order:
        if self._order is None:
            holders = self.ties.holders
            links = self.ties.links.items()
            self._order = Order({key: holders[to][0] for key, to in links if to in holders})
        return self._order

    def sequence(self) -> Keys:
        """Every zone: the chains of the reading order, then the rest in file order."""
        chained = self.order.keys
        rest = self.rows["type"] >= 0
        rest[chained] = False
        return np.concatenate([chained, np.flatnonzero(rest)])

    def tree(self) -> tuple[Keys, Keys]:
        """Every zone, followed by all that it holds, in reading order; and the depth of each."""
        self._tree = self._tree or self._depth_first()
        return self._tree

    def _depth_first(self) -> tuple[Keys, Keys]:
        keys, parents = self.sequence(), self.rows["parent"]
        if parents.max(initial=-1) < 0:
            return keys, np.zeros(len(keys), np.intp)
        places = np.zeros(len(parents), np.intp)
        places[keys] = np.arange(len(keys))
        lineages = [keys]  # each zone, its parent, and so on; -1 past the outermost
        while (above := np.where(lineages[-1] < 0, -1, parents[lineages[-1]])).max(initial=-1) >= 0:
            lineages.append(above)
        depths = (np.array(lineages) >= 0).sum(axis=0) - 1
        up = depths - np.arange(len(lineages))[:, None]
        paths = np.where(up < 0, -1, places[np.take_along_axis(np.array(lineages), up.clip(0), 0)])
        order = np.lexsort(paths[::-1])
        return keys[order], depths[order]

    def copy(self) -> "Page":
        """As it is now, for another thread to read."""
        other = Page(self.index, self.attributes)
        other._zones, other.unused_key = dict(self._zones), self.unused_key
        other._rows, other._type_numbers = self.rows.copy(), dict(self._type_numbers)
        other._outdated = set()
        return other

    def bounds_of(self, keys: Iterable[Key]) -> Box:
        return Box.around(self.rows["edges"][list(keys)])

    def touching(self, box: Box) -> Keys:
        edges = self.rows["edges"]
        if self._columns is None:  # each in one piece, which is several times as quick to compare
            self._columns = edges.copy("F")
        return touching(self._columns, box)

    def inside(self, box: Box) -> Keys:
        left, top, right, bottom = self.rows["edges"].T
        across = (left >= box.x) & (right <= box.right)
        return np.flatnonzero(across & (top >= box.y) & (bottom <= box.bottom))

    def under(self, x: float, y: float, reach: float = 0) -> list[Key]:
        """The zones at a point, smallest first; then those that it only comes near."""
        spot = Box(x, y, 0, 0).grown(reach)
        ranked = []
        for key in self.touching(spot).tolist():
            shape = self[key].shape
            if type(shape) is Box:
                miss = not shape.holds(Box(x, y, 0, 0))
            elif isinstance(shape, Pixels):  # the paper between its strokes is only near it
                miss = not shape.runs.touches(spot.grown(0.01).window)
            else:
                miss = not encloses(shape.outline, x, y)
                if miss and edge_distances(shape.outline, (x, y)).min() > reach:
                    continue
            ranked.append((miss, shape.area, -key))
        return [-negated for _, _, negated in sorted(ranked)]

    def put(self, zones: dict[Key, Zone | None]) -> None:
        """Set zones, or remove them with None."""
        self.unused_key = max(self.unused_key, max(zones) + 1)
        self._outdated.update(zones)
        for key, zone in zones.items():
            old = self._zones.pop(key, None)
            if zone:
                self._zones[key] = zone
            if self._ties and self._ties.follow(key, old, zone):
                self._tree = None
                if self._order and (self._ties.is_linked(old) or self._ties.is_linked(zone)):
                    self._order = None

    @in_one_go
    def _update_rows(self) -> None:
        keys, self._outdated, self._columns = sorted(self._outdated), set(), None
        if missing := self.unused_key - len(self._rows):
            self._rows = np.concatenate([self._rows, np.array([_GONE], _ROW).repeat(missing)])
        self._rows[keys] = np.array([self._row(self._zones.get(key)) for key in keys], _ROW)

    def _row(self, zone: Zone | None) -> tuple[object, ...]:
        if zone is None:
            return _GONE
        name, shape, attributes, parent = zone
        number = self._type_numbers.setdefault(name, len(self._type_numbers))
        x, y, width, height = box = shape if type(shape) is Box else extent(shape)
        edges, holder = (x, y, x + width, y + height), -1 if parent is None else parent
        kind, upright = type(shape), box is shape or box is solid(shape)
        marked = BASELINE in attributes or CUTS in attributes or COMMENT in attributes
        return edges, number, holder, kind is Box, upright, kind is Pixels, marked


def touching(edges: NDArray[np.float64], box: Box) -> Keys:
    """Those rows of (left, top, right, bottom) that touch a box."""
    left, top, right, bottom = edges.T
    across = (left <= box.right) & (right >= box.x)
    return np.flatnonzero(across & (top <= box.bottom) & (bottom >= box.y))
