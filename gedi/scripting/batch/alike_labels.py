"""Labels look-alikes across a collection, as one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from gedi.assist.alike.hits import Hit
from gedi.assist.alike.labelling import Label, accept
from gedi.errors import GediError
from gedi.locations import PathLike, absolute
from gedi.model.draft import Draft
from gedi.model.status import DONE, status_of
from gedi.model.types import TypeSet
from gedi.model.zone import TEXT
from gedi.parallel.runner import Runner
from gedi.scripting.api.attributes import as_texts
from gedi.scripting.batch.headings import TYPE_COLUMN
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.relabelling import Relabelling
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage import configs, disk
from gedi.storage.collection import Collection


def checked(kind: str | None, given: Mapping[str, object]) -> dict[str, str]:
    """The attributes as they are stored. What `gedi relabel` would refuse raises GediError."""
    if TYPE_COLUMN in given:
        raise GediError("Give the type with --type.")
    values = as_texts(given)
    if every := values | ({} if kind is None else {TYPE_COLUMN: kind}):
        Relabelling(None, every, {}, False, None)
    return {TEXT if n == "text" else n: value for n, value in values.items() if value is not None}


class Labelling:
    needs_images = True

    def __init__(
        self, title: str, collection: Collection, labels: Iterable[tuple[Hit, Label]], on_done: bool
    ) -> None:
        """`on_done`: on the pages that are marked done too."""
        self.title, self._path, self._on_done = title, collection.path, on_done
        self._labels = defaultdict[str, list[tuple[Hit, Label]]](list)  # by label file
        indexes = {collection.names[at]: at for at in collection.chosen}
        for hit, label in labels:
            self._labels[collection[indexes[hit.document]].labels.as_posix()].append((hit, label))
        self.signature = f"{title} {on_done} {disk.digest(ascii(self._labels).encode())}"

    def carry_out(
        self, images: PathLike | None, dry_run: bool, user: str | None, runner: Runner
    ) -> Report:
        folder = absolute(images) if images else None
        return transact(self, self._path, folder, dry_run, user, runner)

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        collection = visits.collection
        wanted = {hit.document for some in self._labels.values() for hit, _ in some}
        collection.chosen = [at for at in collection.chosen if collection.names[at] in wanted]
        return visits.to_all(visitor, apart=False)

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        document, types = visited.document, configs.with_own(types, visited.source.markup)
        for hit, label in self._labels.get(visited.path, ()):
            page = document.pages[hit.page - 1]
            if self._on_done or status_of(page.attributes) != DONE:
                zone = page.get(hit.place) if hit.type else None
                same = zone and (zone.type, zone.shape.bounds) == (hit.type, hit.box)
                accept(
                    draft := Draft(document, page), hit, hit.place if same else None, label, types
                )
                document.commit(draft.change(self.title))
        return document.since_opened(), "", ""

    def review(self, met: Vocabulary) -> list[str]:
        return []
