"""Documents, pages and zones as live objects. Nothing reaches the disk before `save`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from gedi.errors import ConflictError, EditError, ReadError
from gedi.export.back import exports_of
from gedi.locations import PathLike
from gedi.model import edits, ordering
from gedi.model import page as model_page
from gedi.model import zone as model_zone
from gedi.model.draft import Draft
from gedi.model.shapes import Box, Shape
from gedi.model.types import ZoneType
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile, login_name, read_pair
from gedi.storage.journaled_file import locked


def open(path: PathLike, images: PathLike | None = None) -> Document:
    """Open a label file of any format, or an image with whatever labels it has."""
    if Path(path).is_dir():
        raise ReadError(f"{path} is a folder. Name an image or a label file.")
    collection = Collection(Path(path), image_dir=Path(images) if images else None, alone=True)
    pairs = (collection[index] for index in collection.chosen)
    return Document([DocumentFile(pair, read_pair(pair)) for pair in pairs])


class Document:
    def __init__(self, files: list[DocumentFile]) -> None:
        """Each image of a COCO file has a file of its own."""
        self._files = files
        self.pages = tuple(Page(file, page) for file in files for page in file.document.pages)

    @property
    def path(self) -> Path:
        """The file that `save` writes."""
        return self._files[0].pair.labels

    @property
    def source(self) -> Path | None:
        """The other program's file that the labels were first read from."""
        return self._files[0].origin

    @property
    def faults(self) -> list[str]:
        """A message for each zone that could not be read, and for each oddity of the source."""
        odd = (f"{what}: {n}" for file in self._files for what, n in file.oddities.items())
        return [*(fault for file in self._files for fault in file.source.faults), *odd]

    def save(self, user: str | None = None) -> None:
        """Write the edits, if there are any."""
        for file in self._files:
            if file.unsaved:
                with locked(file.pair.labels):
                    file.save(file.snapshot(), user or login_name())

    def export_back(self, force: bool = False) -> dict[str, int]:
        """Save, and replace the source, keeping a backup. Returns what its format cannot hold.
        A source that something else has changed is replaced only by `force`."""
        self.save()
        lost: Counter[str] = Counter()
        for export in exports_of(file for file in self._files if file.pair.labels.exists()):
            if export.outdated and not force:
                raise ConflictError(f"{export.source.name} has changed since GEDI first read it.")
            export.replace_source()
            for file in export.files:
                file.keep_file()
            lost += export.notes.lost
        return dict(lost)


class Page:
    def __init__(self, file: DocumentFile, page: model_page.Page) -> None:
        self._document = file.document
        self._page = page

    @property
    def zones(self) -> list[Zone]:
        """All zones, nested ones too, in file order."""
        return [Zone(self, key) for key in self._page]

    @property
    def attributes(self) -> Mapping[str, str]:
        return MappingProxyType(self._page.attributes)

    def add(
        self,
        type: str,
        shape: Shape,
        attributes: Mapping[str, str] | None = None,
        parent: Zone | None = None,
    ) -> Zone:
        with self._edit("Add zone") as draft:
            key = edits.create(
                draft, ZoneType(type), shape, self._key_of(parent) if parent else None
            )
            edits.set_attributes(draft, [key], {n: str(v) for n, v in (attributes or {}).items()})
        return Zone(self, key)

    def order(self, zones: Iterable[Zone]) -> None:
        """Make these zones one chain of the reading order."""
        with self._edit("Set reading order") as draft:
            ordering.chain(draft, [self._key_of(zone) for zone in zones])

    def _key_of(self, zone: Zone) -> model_zone.Key:
        if zone._page is not self or zone._key not in self._page:
            raise EditError("The zone is not on this page, or has been deleted.")
        return zone._key

    @contextmanager
    def _edit(self, label: str) -> Iterator[Draft]:
        draft = Draft(self._document, self._page)
        yield draft
        self._document.commit(draft.change(label))


@dataclass(repr=False)
class Zone:
    _page: Page
    _key: model_zone.Key

    @property
    def type(self) -> str:
        return self._record.type

    @type.setter
    def type(self, name: str) -> None:
        with self._page._edit("Retype") as draft:
            edits.retype(draft, [self._live_key], ZoneType(name))

    @property
    def shape(self) -> Shape:
        return self._record.shape

    @shape.setter
    def shape(self, shape: Shape) -> None:
        with self._page._edit("Reshape") as draft:
            edits.reshape(draft, self._live_key, shape)

    @property
    def bounds(self) -> Box:
        return self.shape.bounds

    @property
    def attributes(self) -> Mapping[str, str]:
        return MappingProxyType(self._record.attributes)

    def delete(self) -> None:
        with self._page._edit("Delete") as draft:
            edits.delete(draft, [self._live_key])

    def __contains__(self, name: str) -> bool:
        return name in self.attributes

    def __getitem__(self, name: str) -> str:
        return self.attributes[name]

    def __setitem__(self, name: str, value: object) -> None:
        with self._page._edit(f"Set {name}") as draft:
            edits.set_attributes(draft, [self._live_key], {name: str(value)})

    def __delitem__(self, name: str) -> None:
        with self._page._edit(f"Remove {name}") as draft:
            edits.set_attributes(draft, [self._live_key], {name: None})

    def __hash__(self) -> int:
        return hash((id(self._page), self._key))

    def __repr__(self) -> str:
        zone = self._page._page.get(self._key)
        return f"<Zone {zone.type} at {zone.shape.bounds}>" if zone else "<Zone, deleted>"

    @property
    def _live_key(self) -> model_zone.Key:
        return self._page._key_of(self)

    @property
    def _record(self) -> model_zone.Zone:
        return self._page._page[self._live_key]
