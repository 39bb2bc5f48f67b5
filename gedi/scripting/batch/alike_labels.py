"""Labels look-alikes across a collection."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from gedi.assist.alike.hits import Hit
from gedi.assist.alike.labelling import Label, accept
from gedi.errors import GediError
from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.status import DONE, status_of
from gedi.model.types import TypeSet
from gedi.scripting.api.attributes import as_texts
from gedi.scripting.batch.headings import TYPE_COLUMN
from gedi.scripting.batch.page_edits import PageEdits
from gedi.scripting.batch.relabelling import stored_values
from gedi.scripting.batch.visits import Visited
from gedi.storage.collection import Collection


def checked(kind: str | None, given: Mapping[str, object]) -> dict[str, str]:
    """The attributes as they are stored. What `gedi relabel` would refuse raises GediError."""
    if TYPE_COLUMN in (values := stored_values(as_texts(given))):
        raise GediError("Give the type with --type.")
    if kind is not None:
        stored_values({TYPE_COLUMN: kind})
    return {name: value for name, value in values.items() if value is not None}


def labelling(
    title: str, collection: Collection, labels: Iterable[tuple[Hit, Label]], on_done: bool
) -> PageEdits:
    """`on_done`: on the pages that are marked done too."""
    indexes, by_page = {collection.names[at]: at for at in collection.chosen}, defaultdict(list)
    for hit, label in labels:
        by_page[indexes[hit.document], hit.page - 1].append((hit, label))
    edits = {place: partial(_label, some, on_done) for place, some in by_page.items()}
    return PageEdits(title, collection, edits)


def _label(
    labels: Sequence[tuple[Hit, Label]], on_done: bool, visited: Visited, page: Page, types: TypeSet
) -> Change:
    draft = Draft(visited.document, page)
    for hit, label in labels if on_done or status_of(page.attributes) != DONE else ():
        zone = page.get(hit.place) if hit.type else None
        same = zone and (zone.type, zone.shape.bounds) == (hit.type, hit.box)
        accept(draft, hit, hit.place if same else None, label, types)
    return draft.change("Label look-alikes")
