"""`gedi run`: calls a script's edit(doc) on each document."""

import io
import os
import pickle
from contextlib import redirect_stdout
from typing import Any

from gedi.errors import GediError
from gedi.locations import PathLike, absolute
from gedi.model.change import Change
from gedi.model.types import TypeSet
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting import library
from gedi.scripting.api.document import Document
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.vocabulary import Vocabulary
from gedi.scripting.script import (
    EditFunction,
    Script,
    ScriptError,
    call,
    flush_files,
    keeps_state,
    loaded,
)
from gedi.storage import disk

_MOST_PRINTED = 10_000_000  # bytes, for one document
_ONE_PROCESS = "The script keeps variables across documents, so it ran in one process."


def run(
    script: PathLike | EditFunction,
    path: PathLike,
    *,
    dry_run: bool = False,
    images: PathLike | None = None,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Report:
    """Call edit(doc) on each document of a file or a folder, as one transaction. `script` is a
    file, the name of a script, or the function itself. A function, or a script that keeps
    variables across documents, runs in this process unless `jobs` or `scheduler` says otherwise."""
    places = absolute(path), absolute(images) if images else None  # the script may change folder
    edit = Scripted(script if callable(script) else _read(script), jobs, scheduler)
    return transact(edit, *places, dry_run, user, Runner(edit.jobs, scheduler, progress))


def _read(script: PathLike) -> Script:
    file = library.locate(script)
    return Script(file, library.text_in(file))


class _Function:
    """Sent whole, since a worker cannot import what a notebook or a main module defines."""

    def __init__(self, edit: EditFunction) -> None:
        self.edit = edit

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        try:
            return _unpickled, (cloudpickle.dumps(self.edit),)
        except (pickle.PicklingError, TypeError) as error:
            raise GediError(f"The function cannot be sent to other processes: {error}.") from None


def _unpickled(data: bytes) -> _Function:
    return _Function(pickle.loads(data))


class Scripted:
    needs_images = True

    def __init__(
        self, script: Script | EditFunction, jobs: int | None = None, scheduler: str | None = None
    ) -> None:
        """Raises ScriptError now, and not for each document. Forked workers find it loaded."""
        self._script: Script | _Function
        if isinstance(script, Script):
            self._script = script._replace(run=os.urandom(8).hex())
            stateful = keeps_state(loaded(self._script), script.source)
        else:
            self._script, stateful = _Function(script), True
        self.jobs = 1 if stateful and not (jobs or scheduler) else jobs
        self._here = self.jobs == 1 and not scheduler
        self._notes = [_ONE_PROCESS] * (self.jobs != jobs and isinstance(script, Script))

    @property
    def title(self) -> str:
        if isinstance(script := self._script, Script):
            return f"run {script.path.name}"
        return f"run {getattr(script.edit, '__name__', 'a function')}"

    @property
    def signature(self) -> str:
        """A function may do something else each time, so it is never taken for the same."""
        text = self._script.source if isinstance(self._script, Script) else os.urandom(16).hex()
        return disk.digest(ascii(text).encode())

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        return visits.to_all(visitor, apart=not self._here)

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        assert visited.file
        document = Document([visited.file], lambda: types, in_run=True, mentions=met.mentions)
        edited, (edit, name) = Edited(Change("")), self._function()
        output = io.TextIOWrapper(printed := _Printed(), "utf-8", "replace", "", write_through=True)
        try:
            with redirect_stdout(output):
                call(edit, document, name)
            edited = Edited(visited.document.since_opened())
        except ScriptError as error:
            edited = edited._replace(failure=str(error), line=error.line)
        if edited.change:
            met.meet(visited.document.pages)
        return edited._replace(printed=printed.getvalue().decode(errors="replace"))

    def review(self, met: Vocabulary) -> list[str]:
        if self._here:
            flush_files()
        return self._notes + met.check(sorted(met.mentions))

    def _function(self) -> tuple[EditFunction, str]:
        """With the name of its file."""
        if isinstance(self._script, _Function):
            return self._script.edit, ""
        with redirect_stdout(io.StringIO()):  # its top level has been heard once
            return loaded(self._script), str(self._script.path)


class _Printed(io.BytesIO):
    """A loop that prints without end must not fill the memory."""

    def write(self, data: Any) -> int:
        if self.tell() <= _MOST_PRINTED and super().write(data) and self.tell() > _MOST_PRINTED:
            super().write(b"\n(Further output for this document is not shown.)\n")
        return len(data)
