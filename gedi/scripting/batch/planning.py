"""Works out what an edit does to each document of a collection. Nothing of it is written."""

import posixpath
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from gedi.errors import counted, some
from gedi.formats import gedi_writer
from gedi.model.change import Change
from gedi.model.types import TypeSet
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.summary import Narrator
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.storage.configs import ConfigFile
from gedi.storage.layouts import config_in
from gedi.storage.transaction import Rewrite


class Edited(NamedTuple):
    change: Change
    printed: str = ""
    failure: str = ""
    line: int | None = None  # of the script, at which it failed


class Edit(Protocol):
    """What `gedi relabel` and `gedi run` each do to one document."""

    @property
    def title(self) -> str: ...
    @property
    def signature(self) -> str: ...
    @property
    def needs_images(self) -> bool: ...

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        """Go to the documents that it bears on."""

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited: ...

    def review(self, met: Vocabulary) -> list[str]:
        """Notes, once all has been read. Raises GediError if it has a name that is a slip."""


def rewrites(
    visits: Visits, edit: Edit, config: Path | None, user: str | None, report: Report
) -> Generator[tuple[str, Rewrite], None, None]:
    """By document. With no `user` there are none, and only the report is filled in. At the end it
    raises GediError if the edit has a name that is a slip."""
    types = ConfigFile(config or config_in(visits.root)).load()
    met, unread = Vocabulary(), []
    for name, outcome in edit.visit(visits, _Planner(edit, types, visits.root.as_posix(), user)):
        if outcome:
            description, rewrite, words, printed, failure, line, faulty = outcome
            if description:
                report.changed += 1
                report.summary.add(*description)
            if rewrite:
                yield name, rewrite
            if words:
                met.update(words)
            if printed:
                sys.stdout.write(printed)
            if failure:
                visits.failures[name] = failure
                report.failed_line = report.failed_line or line
            if faulty:
                unread.append(name)
    report.documents, report.failures = visits.count, visits.failures
    if visits.count > len(visits.failures) or not visits.failures:
        report.notes += edit.review(met)
    if unread:
        report.notes.append(f"Zones that cannot be read stay as they are in {some(unread)}.")
    if others := visits.passed_over:
        left = f"Left out {counted(len(others), 'file')} whose images have other labels"
        report.notes.append(f"{left}: {some(others)}.")


class _Planner:
    def __init__(self, edit: Edit, types: TypeSet, root: str, user: str | None) -> None:
        self._edit, self._types, self._root, self._user = edit, types, root, user
        self._narrator, self._met, self._sent = Narrator(), Vocabulary(), 0

    def __call__(self, visited: Visited) -> tuple[Any, ...] | None:
        """A plain tuple, and None for most documents, since all of them are sent back."""
        self._met.meet(visited.document.pages)
        change, printed, failure, line = self._edit.change(visited, self._types, self._met)
        description = rewrite = None
        if change:
            name = self._relative(visited.path)
            description = self._narrator.describe(change, name)
            if self._user is not None:
                source, file = visited.source, visited.file
                old = None if file and not file.existed else source.markup.data
                rewrite = Rewrite.of(name, old, gedi_writer.write(source, change, self._user))
        words, self._sent = self._met if (size := len(self._met)) > self._sent else None, size
        outcome = description, rewrite, words, printed, failure, line, bool(visited.source.faults)
        return outcome if any(outcome) else None

    def _relative(self, path: str) -> str:
        inside = path.removeprefix(f"{self._root}/")
        return inside if inside != path else posixpath.relpath(path, self._root)
