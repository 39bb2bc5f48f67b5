"""A page as a script sees it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from gedi import editing
from gedi.errors import EditError, ReadError, counted
from gedi.imaging.decode import Picture, Size
from gedi.locations import PathLike
from gedi.model import edits, ordering, status
from gedi.model import page as model_page
from gedi.model import zone as model_zone
from gedi.model.draft import Draft
from gedi.model.runs import Mask
from gedi.model.types import TypeSet, ZoneType
from gedi.model.zone import Key
from gedi.scripting.api.attributes import Attributed, as_texts
from gedi.scripting.api.geometry import ShapeLike, as_shape
from gedi.scripting.api.zone import Zone, set_attributes
from gedi.scripting.query.fields import Place
from gedi.scripting.query.query import Query
from gedi.storage import configs
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import image_size, page_size

if TYPE_CHECKING:
    from gedi.assist.proposals import Proposal
    from gedi.imaging.scan import Scan
    from gedi.scripting.api.detecting import Within
    from gedi.scripting.api.document import Document
    from gedi.scripting.api.problem import Problem


class Page(Attributed):
    __slots__ = (
        "_deleted",
        "_file",
        "_hidden",
        "_image",
        "_known",
        "_load_types",
        "_page",
        "document",
    )

    def __init__(
        self,
        document: Document,
        file: DocumentFile,
        page: model_page.Page,
        types: Callable[[], TypeSet],
    ) -> None:
        self.document = document
        self._file, self._page, self._load_types = file, page, types
        self._image = file.images[page.index]
        self._known: TypeSet | None = None
        self._hidden: frozenset[Key] = frozenset()  # from a script that runs on the selection
        self._deleted: dict[Key, model_zone.Zone] = {}

    @property
    def number(self) -> int:
        """In its document, from 1."""
        return self._page.index + 1

    @property
    def image(self) -> Path | None:
        return self._image.path if self._image else None

    @property
    def size(self) -> Size:
        """Width and height: the image's, or without one those that the file states."""
        return page_size(self._page, self._image)

    @property
    def pixels(self) -> Picture:
        """Grey (height, width), or RGB (height, width, 3). Copy it to change it."""
        return self._scan.pixels

    @property
    def ink(self) -> Mask:
        """True where the scorer sees ink."""
        return self._scan.ink

    @property
    def attributes(self) -> Mapping[str, str]:
        return MappingProxyType(self._page.attributes)

    @property
    def zones(self) -> list[Zone]:
        """All zones, nested ones too, in file order."""
        return self._shown(self._page)

    @property
    def reading_order(self) -> list[Zone]:
        """All zones: the chains, and then the rest in file order."""
        return self._shown(self._page.sequence().tolist())

    @property
    def chains(self) -> list[list[Zone]]:
        return list(filter(None, map(self._shown, self._page.order.chains)))

    @property
    def lines(self) -> list[Zone]:
        """The text lines in reading order. Without any, the innermost zones that take text."""
        return self._shown(editing.lines_of(self._page, self._types))

    @property
    def status(self) -> str:
        """One of "to do", "done" and "needs review"."""
        return status.status_of(self._page.attributes)

    @status.setter
    def status(self, name: str) -> None:
        self.document._commit(self._file, status.set_status(self._page, name))

    def problems(self, *rules: str) -> list[Problem]:
        """What `gedi check` finds on the page as it is now, by these rules or by all."""
        from gedi.review.inspection import Inspection
        from gedi.review.problems import problems_of
        from gedi.scripting.api.problem import Problem

        inspection = Inspection.of(self._file, self._page, self._types, lambda: self._ink_if_any)
        found = (
            problem for problem in problems_of(inspection, rules) if problem.key not in self._hidden
        )
        return [Problem(self, problem) for problem in found]

    def find(self, where: str) -> list[Zone]:
        """The zones that an expression selects."""
        return self._select(self.document._query(where))

    def add(
        self,
        type: str,
        shape: ShapeLike,
        attributes: Mapping[str, object] | None = None,
        parent: Zone | None = None,
    ) -> Zone:
        with self._edit("Add zone") as draft:
            key = edits.create(draft, self._kind(type), as_shape(shape), self._key_or_none(parent))
            set_attributes(draft, key, as_texts(attributes or {}))
        return Zone(self, key)

    def paste(self, zones: Iterable[Zone], dx: int = 0, dy: int = 0) -> list[Zone]:
        """Add copies of zones of any page, with what they hold and the order among them."""
        by_page: dict[Page, list[Key]] = {}
        for zone in zones:
            by_page.setdefault(zone.page, []).append(zone.page._key_of(zone))
        with self._edit("Paste") as draft:
            copies = [edits.copy(page._page, keys) for page, keys in by_page.items()]
            added = [key for copy in copies for key in edits.paste(draft, copy, dx, dy)]
        return self._shown(added)

    def copy_layout(self, other: Page) -> list[Zone]:
        """Add another page's zones without their text, as for forms."""
        with self._edit("Copy the layout") as draft:
            added = editing.copy_layout(draft, other._page)
        return self._shown(added)

    def add_at(self, type: str, x: float, y: float, what: str = "word") -> Zone | None:
        """Add the "word", "line" or "mark" at a point. None if there is no ink near it."""
        shape = editing.shape_at(self.ink, x, y, what, turn=self._page.view_turn)
        return self.add(type, shape) if shape else None

    def merge(self, zones: Iterable[Zone]) -> Zone:
        with self._edit("Merge") as draft:
            key = editing.merge(draft, self._keys_of(zones))
        return Zone(self, key)

    def remove_overlaps(self, zones: Iterable[Zone] | None = None) -> None:
        """Of two zones of one level, the larger gives way."""
        with self._edit("Remove overlaps") as draft:
            list(editing.remove_overlaps(draft, self._keys_or_all(zones)))

    def nest(self, zones: Iterable[Zone] | None = None) -> None:
        """Put each zone into the smallest one that it lies in."""
        with self._edit("Nest") as draft:
            list(editing.nest_by_position(draft, self._keys_or_all(zones)))

    def wrap(self, zones: Iterable[Zone], type: str) -> Zone:
        """Put zones into a new one around them."""
        with self._edit("Wrap") as draft:
            key = editing.wrap(draft, self._keys_of(zones), self._kind(type))
        return Zone(self, key)

    def group(self, zones: Iterable[Zone], type: str) -> Zone:
        with self._edit("Group") as draft:
            key = editing.group(draft, self._keys_of(zones), self._kind(type))
        return Zone(self, key)

    def lines_from_words(self, type: str = "DL_TEXTLINEGT") -> list[Zone]:
        """For each `lineID`, a pixel region of its words' ink that holds those words."""
        with self._edit("Make lines") as draft:
            lines = list(
                editing.lines_from_words(
                    draft, self._keys_of(self.zones), self._kind(type), self.ink
                )
            )
        return self._shown(lines)

    def deal_text(self, transcript: str, zones: Iterable[Zone] | None = None) -> None:
        """A line of the text for each of these zones, or for each of `lines`."""
        with self._edit("Deal out a transcript") as draft:
            editing.deal(draft, self._keys_of(self.lines if zones is None else zones), transcript)

    def detect(
        self,
        name: str,
        *,
        method: str = "",
        model: PathLike | None = None,
        within: Within = None,
        confidence: float | None = None,
        mapping: Mapping[str, str | None] = {},
        **parameters: object,
    ) -> list[Zone]:
        """Add what a detector finds, but for duplicates and what was rejected in the editor.

        `mapping` gives proposed types yours, or None. Returns the zones that were added, or
        that got a text, a script or a type."""
        from gedi.assist.detectors import least
        from gedi.scripting.api import detecting

        confidence = least(confidence)
        found = detecting.search(self, name, method, model, within, parameters)
        return detecting.accept(self, found, confidence, mapping)

    def propose(
        self,
        name: str,
        *,
        method: str = "",
        model: PathLike | None = None,
        within: Within = None,
        confidence: float | None = None,
        **parameters: object,
    ) -> list[Proposal]:
        """What a detector finds, whatever the page has. Nothing is added."""
        from gedi.assist.detectors import least
        from gedi.assist.proposals import likely
        from gedi.scripting.api import detecting

        confidence = least(confidence)
        found = detecting.search(self, name, method, model, within, parameters)
        return likely(found.proposals, confidence)

    def enhanced(self, name: str, *, method: str = "", **parameters: object) -> Picture:
        """The picture that `gedi enhance` would write."""
        from gedi.assist.enhancers import enhanced

        return enhanced(name, self._scan, method, **parameters)

    def order(self, zones: Iterable[Zone]) -> None:
        """Make these zones one chain of the reading order."""
        with self._edit("Set reading order") as draft:
            ordering.chain(draft, self._keys_of(zones))

    def order_by_position(
        self, zones: Iterable[Zone] | None = None, right_to_left: bool | None = None
    ) -> None:
        """Chain the zones of each parent, column by column. By default the text tells the way."""
        with self._edit("Order by position") as draft:
            editing.order_by_position(draft, self._keys_or_all(zones), right_to_left)

    def unorder(self, zones: Iterable[Zone]) -> None:
        """Take these zones out of the reading order. Their neighbours are joined."""
        with self._edit("Take out of the order") as draft:
            ordering.remove(draft, self._keys_of(zones))

    def __repr__(self) -> str:
        name = self._file.pair.labels.name
        return f"<Page {self.number} of {name}, {counted(len(self._page), 'zone')}>"

    def _repr_html_(self) -> str:
        """For Jupyter."""
        from gedi.scripting.api.display import page_html

        return page_html(self._page, self._image, self._types, repr(self).strip("<>"))

    def _select(self, query: Query) -> list[Zone]:
        labels, source = self._file.pair.labels.as_posix(), self._file.source
        return self._shown(query.keys(Place(self._page, labels, source, self._image)))

    def _set(self, name: str, value: str | None) -> None:
        change = edits.set_page_attributes(self._page, {name: value}, f"Set {name}")
        self.document._commit(self._file, change)

    @property
    def _scan(self) -> Scan:
        from gedi.imaging.scan import scan_of

        if not self._image:
            raise ReadError(f"The image “{self.attributes.get('src', '')}” was not found.")
        return scan_of(self._image)

    @property
    def _ink_if_any(self) -> Mask | None:
        return self.ink if image_size(self._image) else None

    @property
    def _types(self) -> TypeSet:
        self._known = self._known or configs.with_own(self._load_types(), self._file.source.markup)
        return self._known

    def _kind(self, name: str) -> ZoneType:
        if not (isinstance(name, str) and name.strip()):
            raise EditError(f"A type must be a name, unlike {name!r}.")
        return self._types[name]

    def _shown(self, keys: Iterable[Key]) -> list[Zone]:
        return [Zone(self, key) for key in keys if key not in self._hidden]

    def _key_of(self, zone: Zone) -> Key:
        if not isinstance(zone, Zone) or zone.page is not self or zone._key not in self._page:
            raise EditError("The zone is not on this page, or has been deleted.")
        return zone._key

    def _keys_of(self, zones: Iterable[Zone]) -> list[Key]:
        if zones is None or isinstance(zones, Zone):
            raise EditError("That takes a list of zones.")
        return list(map(self._key_of, zones))

    def _keys_or_all(self, zones: Iterable[Zone] | None) -> list[Key]:
        return self._keys_of(self.zones if zones is None else zones)

    def _key_or_none(self, zone: Zone | None) -> Key | None:
        return None if zone is None else self._key_of(zone)

    @contextmanager
    def _edit(self, label: str) -> Iterator[Draft]:
        draft = Draft(self._file.document, self._page)
        yield draft
        change = draft.change(label)
        self.document._commit(self._file, change)
        self._deleted.update((e.key, e.before) for e in change.zones if e.before and not e.after)
