"""A document as a script sees it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from gedi.errors import ConflictError, GediError, ReadError, counted
from gedi.locations import PathLike
from gedi.model import document as model
from gedi.model.change import Change
from gedi.model.types import TypeSet
from gedi.scripting.api.page import Page
from gedi.scripting.api.zone import Zone
from gedi.scripting.query.query import Query, query_for
from gedi.scripting.query.vocabulary import Mention, check_in_part
from gedi.storage.configs import ConfigFile
from gedi.storage.document_file import DocumentFile, login_name
from gedi.storage.journaled_file import locked
from gedi.storage.lookup import Lookup
from gedi.storage.pages import Pair

_lookup = Lookup()


def open(path: PathLike, *, images: PathLike | None = None) -> Document:
    """Open a label file of any format, or an image with whatever labels it has."""
    if Path(path).is_dir():
        raise ReadError(f"{path} is a folder. Name a file, or use gedi.open_collection.")
    pairs, config = _lookup.find(Path(path), Path(images) if images else None)
    return opened(pairs, ConfigFile(config).load)


def opened(pairs: Sequence[Pair], types: Callable[[], TypeSet]) -> Document:
    return Document([DocumentFile(pair) for pair in pairs], types)


class Document:
    __slots__ = ("_checked", "_done", "_files", "_in_run", "_mentions", "_undone", "pages")

    def __init__(
        self,
        files: list[DocumentFile],
        types: Callable[[], TypeSet],
        in_run: bool = False,
        mentions: set[Mention] | None = None,
    ) -> None:
        """Each image of a COCO file has a file of its own. A run does the saving itself, and
        gathers the `mentions` in expressions to hold them against the whole collection."""
        self._files, self._in_run, self._mentions = files, in_run, mentions
        self._checked: set[Mention] = set()
        self._done: list[model.Document] = []
        self._undone: list[model.Document] = []
        self.pages: tuple[Page, ...] = tuple(
            Page(self, file, page, types) for file in files for page in file.document.pages
        )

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

    @property
    def zones(self) -> list[Zone]:
        return [zone for page in self.pages for zone in page.zones]

    def find(self, where: str) -> list[Zone]:
        """The zones that an expression selects."""
        query = self._query(where)
        return [zone for page in self.pages for zone in page._select(query)]

    def undo(self) -> bool:
        """Take back the last edit. False if there is none."""
        return self._travel(self._done, self._undone, model.Document.undo)

    def redo(self) -> bool:
        return self._travel(self._undone, self._done, model.Document.redo)

    def save(self, user: str | None = None) -> None:
        """Write the edits, if there are any. In a run this does nothing: the run saves."""
        for file in [] if self._in_run else self._files:
            if file.unsaved:
                with locked(file.pair.labels):
                    file.save(file.snapshot(), user or login_name())

    def save_as(self, path: PathLike, user: str | None = None) -> None:
        """Write GEDI XML to another file, which later saves go to."""
        self._refuse_in_run("save_as")
        if len(self._files) > 1:
            raise GediError("The images of a COCO file are saved one by one. Use gedi.convert.")
        with locked(target := Path(path).absolute()):
            self._files[0].save_as(target, user or login_name())

    def export_back(self, force: bool = False) -> dict[str, int]:
        """Save, and replace the source, keeping a backup. Returns what its format cannot hold.
        A source that something else has changed is replaced only by `force`."""
        from gedi.export.back import exports_of

        self._refuse_in_run("export_back")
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

    def __repr__(self) -> str:
        return f"<Document {self.path.name}, {counted(len(self.pages), 'page')}>"

    def _repr_html_(self) -> str:
        """For Jupyter."""
        return "".join(page._repr_html_() for page in self.pages[:3])

    def _query(self, where: str) -> Query:
        query = query_for(where)
        if self._mentions is not None:
            self._mentions.update(query.mentions)
        elif unchecked := set(query.mentions) - self._checked:
            check_in_part(unchecked, (page for file in self._files for page in file.document.pages))
            self._checked |= unchecked
        return query

    def _commit(self, file: DocumentFile, change: Change) -> None:
        if change:
            file.document.commit(change)
            self._done.append(file.document)
            self._undone.clear()

    def _travel(
        self,
        source: list[model.Document],
        target: list[model.Document],
        step: Callable[[model.Document], object],
    ) -> bool:
        if not source:
            return False
        step(source[-1])
        target.append(source.pop())
        return True

    def _refuse_in_run(self, name: str) -> None:
        if self._in_run:
            raise GediError(f"{name} writes at once, so a run could not take it back.")
