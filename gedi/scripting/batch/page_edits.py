"""Edits to some pages of a collection that were decided beforehand, made as one transaction."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping

from gedi.locations import PathLike, absolute
from gedi.model.change import Change
from gedi.model.page import Page
from gedi.model.types import TypeSet
from gedi.parallel.runner import Progress, Runner
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage import configs
from gedi.storage.collection import Collection

PageEdit = Callable[[Visited, Page, TypeSet], Change]


class PageEdits:
    needs_images = True

    def __init__(
        self,
        title: str,
        collection: Collection,
        edits: Mapping[tuple[int, int], PageEdit],
        failures: Mapping[str, str] = {},
    ) -> None:
        """The edits go by document and page. `failures` are those met in deciding on them."""
        self.title, self.notes = title, list[str]()
        self.signature = os.urandom(16).hex()  # repeating one that was stopped does no harm
        self._path, self._failures = collection.path, failures
        self._documents = {collection.names[document] for document, _ in edits}
        self._edits = defaultdict[str, dict[int, PageEdit]](dict)  # by label file
        for (document, page), edit in edits.items():
            self._edits[collection[document].labels.as_posix()][page] = edit

    def make(
        self, images: PathLike | None, dry_run: bool, user: str | None, progress: Progress
    ) -> Report:
        """In this process, since each worker would have to be sent all the edits."""
        folder = absolute(images) if images else None
        return transact(self, self._path, folder, dry_run, user, Runner(1, None, progress))

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        collection = visits.collection
        wanted = self._documents - self._failures.keys()
        indexes = [at for at in collection.chosen if collection.names[at] in wanted]
        yield from visits.to_some(visitor, indexes)
        visits.count = len(collection.chosen)
        visits.failures |= self._failures

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        document, edits = visited.document, self._edits[visited.path]
        types = configs.with_own(types, visited.source.markup)
        for page in document.pages:
            if page.index in edits:
                document.commit(edits[page.index](visited, page, types))
        return Edited(document.since_opened())

    def review(self, met: Vocabulary) -> list[str]:
        return self.notes
