"""A zone as a script sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from gedi import editing
from gedi.errors import EditError
from gedi.imaging.decode import Picture, png_of
from gedi.model import cuts, edits, ordering
from gedi.model import zone as model
from gedi.model.draft import Draft
from gedi.model.notation import baseline_of, place_of
from gedi.model.raster import runs_of
from gedi.model.runs import Mask, Window
from gedi.model.shapes import Box, Points, Shape
from gedi.scripting.api.attributes import Attributed
from gedi.scripting.api.geometry import ShapeLike, as_points, as_shape

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry as Geometry

    from gedi.scripting.api.page import Page


@dataclass(repr=False, slots=True, unsafe_hash=True)  # with slots, a misspelt field is an error
class Zone(Attributed):
    """A deleted zone can still be read, so a loop may delete a parent before its children."""

    page: Page
    _key: model.Key

    @property
    def type(self) -> str:
        return self._record.type

    @type.setter
    def type(self, name: str) -> None:
        with self.page._edit("Retype") as draft:
            edits.retype(draft, [self._live_key], self.page._kind(name))

    @property
    def id(self) -> str:
        """Empty if the file gives it none."""
        return self._record.id

    @property
    def text(self) -> str:
        return self.get(model.TEXT, "")

    @text.setter
    def text(self, text: str | None) -> None:
        if text != self.text:
            self[model.TEXT] = text

    @property
    def attributes(self) -> Mapping[str, str]:
        return MappingProxyType(self._record.attributes)

    # Where it is

    @property
    def shape(self) -> Shape:
        return self._record.shape

    @shape.setter
    def shape(self, shape: ShapeLike) -> None:
        with self.page._edit("Reshape") as draft:
            edits.reshape(draft, self._live_key, as_shape(shape))

    @property
    def bounds(self) -> Box:
        return self.shape.bounds

    @property
    def area(self) -> float:
        return self.shape.area

    @property
    def geometry(self) -> Geometry:
        """For shapely. A geometry can be given wherever a shape can."""
        from gedi.model.geometry import as_geometry

        return as_geometry(self.shape)

    def move(self, dx: float, dy: float) -> None:
        """By whole pixels, with all that it holds."""
        with self.page._edit("Move") as draft:
            edits.move(draft, [self._live_key], round(dx), round(dy))

    @property
    def baseline(self) -> Points | None:
        """Rows of (x, y)."""
        return baseline_of(self._record.attributes)

    @baseline.setter
    def baseline(self, points: ArrayLike | None) -> None:
        with self.page._edit("Set baseline") as draft:
            edits.set_baseline(draft, self._live_key, None if points is None else as_points(points))

    def shrink(self) -> None:
        """To its ink, ignoring specks."""
        with self.page._edit("Shrink to ink") as draft:
            editing.shrink(draft, self._live_key, self.page.ink)

    def convert(self, kind: str) -> None:
        """To a "rectangle", an "oriented box", a "polygon" or "pixels"."""
        with self.page._edit(f"Convert to {kind}") as draft:
            editing.convert(
                draft, self._live_key, kind, self.page.ink if kind == "pixels" else None
            )

    def simplify(self, tolerance: float | None = None) -> None:
        """By default, just enough to drop a quarter of a polygon's vertices."""
        with self.page._edit("Simplify") as draft:
            editing.simplify(draft, self._live_key, tolerance)

    def subtract(self, others: Iterable[Zone]) -> None:
        with self.page._edit("Subtract") as draft:
            editing.subtract(draft, self._live_key, self.page._keys_of(others))

    def split(self, stroke: ArrayLike) -> list[Zone]:
        """Along a line through these points. Returns the parts in order; it is the first."""
        with self.page._edit("Split") as draft:
            parts = editing.split(draft, self._live_key, as_points(stroke), self.page._ink_if_any)
        return self.page._shown(parts)

    # Its text

    @property
    def cuts(self) -> list[float]:
        """In pixels from the left edge, or from the top for lines."""
        return cuts.cuts_of(self._record)

    @cuts.setter
    def cuts(self, offsets: Iterable[float] | None) -> None:
        if isinstance(offsets, str):
            raise EditError("Cuts are a list of numbers, and not a text.")
        with self.page._edit("Set cuts") as draft:
            editing.set_cuts(draft, self._live_key, map(float, () if offsets is None else offsets))

    @property
    def cells(self) -> list[tuple[str, float, float]]:
        """The text, start and end of each stretch between cuts, in reading order."""
        return [(text, cell.start, cell.end) for cell, text in cuts.told_cells(self._record)]

    def propose_cuts(self, by: str | None = None) -> None:
        """From the gaps in the ink, by "word", "character" or "line"."""
        with self.page._edit("Propose cuts") as draft:
            editing.propose_cuts(draft, self._live_key, self.page._ink_if_any, by)

    def split_at_cuts(self, type: str | None = None) -> list[Zone]:
        """A zone for each cell. With a type they become its children, and else replace it."""
        with self.page._edit("Split at the cuts") as draft:
            kind = None if type is None else self.page._kind(type)
            parts = editing.split_at_cuts(draft, self._live_key, kind)
        return self.page._shown(parts)

    # Its pixels

    @property
    def window(self) -> Window:
        """Left, top, right and bottom of the part of the page that its arrays cover."""
        return self.bounds.window_on(*self.page.size)

    @property
    def pixels(self) -> Picture:
        left, top, right, bottom = self.window
        return self.page.pixels[top:bottom, left:right].copy()

    @property
    def mask(self) -> Mask:
        """True for the pixels whose centres lie in the shape."""
        window = self.window
        return runs_of(self.shape, window).mask(window)

    @property
    def ink(self) -> Mask:
        """True for the ink in the shape."""
        left, top, right, bottom = self.window
        return self.page.ink[top:bottom, left:right] & self.mask

    # Among the others

    @property
    def parent(self) -> Zone | None:
        return self._other(self._record.parent)

    @parent.setter
    def parent(self, parent: Zone | None) -> None:
        with self.page._edit("Nest") as draft:
            edits.nest(draft, self._live_key, self.page._key_or_none(parent))

    @property
    def children(self) -> list[Zone]:
        return [Zone(self.page, key) for key in self.page._page.children(self._key)]

    @property
    def members(self) -> list[Zone]:
        """Of a group. Deleting the group leaves them."""
        return self.page._shown(self.page._page.members(self._live_key))

    @property
    def next(self) -> Zone | None:
        """In the reading order. Setting it puts that zone after this one; None ends the chain."""
        return self._other(self.page._page.successor(self._key))

    @next.setter
    def next(self, zone: Zone | None) -> None:
        key = self._live_key
        if zone == self:
            raise EditError("A zone cannot follow itself.")
        with self.page._edit("Set reading order") as draft:
            if zone:
                ordering.follow(draft, key, self.page._key_of(zone))
            elif (successor := draft.page.successor(key)) is not None:
                ordering.split(draft, [successor])

    @property
    def deleted(self) -> bool:
        return self._key not in self.page._page

    def delete(self) -> None:
        """With all that it holds. Its neighbours in the reading order are joined."""
        if not self.deleted:
            with self.page._edit("Delete") as draft:
                edits.delete(draft, [self._key])

    def __repr__(self) -> str:
        if self.deleted:
            return "<Zone, deleted>"
        text = f" {self.text[:30]!r}" if self.text else ""
        return f"<Zone {self.type} at {place_of(self.shape)}{text}>"

    def _repr_png_(self) -> bytes | None:
        """For Jupyter."""
        return png_of(pixels) if self.page.image and (pixels := self.pixels).size else None

    def _set(self, name: str, value: str | None) -> None:
        with self.page._edit(f"Set {name}") as draft:
            set_attributes(draft, self._live_key, {name: value})

    def _other(self, key: model.Key | None) -> Zone | None:
        return None if key is None else Zone(self.page, key)

    @property
    def _live_key(self) -> model.Key:
        return self.page._key_of(self)

    @property
    def _record(self) -> model.Zone:
        page, key = self.page, self._key
        return page._page.get(key) or page._deleted.get(key) or page._page[self._live_key]


def set_attributes(draft: Draft, key: model.Key, values: Mapping[str, str | None]) -> None:
    """In expressions and in the shell these two names mean the fields, so here they are slips."""
    for name in {"type", "text"}.intersection(values).difference(draft[key].attributes):
        raise EditError(f"“{name}” would be a stray attribute. Set zone.{name} instead.")
    edits.set_attributes(draft, [key], values)
