"""`gedi run`: calls a script's edit(doc) on each document."""

import io
import os
import pickle
from contextlib import redirect_stdout
from typing import Any

from gedi.errors import GediError
from gedi.locations import PathLike
from gedi.model.change import Change
from gedi.model.types import TypeSet
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting import library
from gedi.scripting.api.document import Document
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.script import EditFunction, Script, ScriptError, call, loaded
from gedi.storage import disk

_MOST_PRINTED = 10_000_000  # characters, for one document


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
    file, the name of a script, or the function itself. A function runs in this process, where it
    can change variables around it, unless `jobs` or `scheduler` is given."""
    if callable(script):
        here = not scheduler and jobs in (None, 1)
        edit, jobs = Scripted(_Function(script), apart=not here), 1 if here else jobs
    else:
        file = library.locate(script)
        edit = Scripted.checked(Script(file, library.text_in(file)))
    return transact(edit, path, images, dry_run, user, Runner(jobs, scheduler, progress))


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
    names = (), ()
    needs_images = True

    def __init__(self, script: Script | _Function, apart: bool) -> None:
        self._script, self._apart = script, apart

    @classmethod
    def checked(cls, script: Script) -> "Scripted":
        """Raises ScriptError now, and not for each document. Forked workers find it loaded."""
        loaded.cache_clear()
        loaded(script)
        return cls(script, apart=True)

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
        return visits.to_all(visitor, self._apart)

    def change(self, visited: Visited, types: TypeSet) -> Edited:
        assert visited.file
        script, printed = self._script, _Printed()
        document = Document([visited.file], lambda: types, in_run=True)
        with redirect_stdout(io.StringIO()):  # its top level has been heard once
            edit, name = (
                (loaded(script), str(script.path))
                if isinstance(script, Script)
                else (script.edit, "")
            )
        try:
            with redirect_stdout(printed):
                call(edit, document, name)
        except ScriptError as error:
            return Change(""), printed.getvalue(), str(error)
        return visited.document.since_opened(), printed.getvalue(), ""


class _Printed(io.StringIO):
    """A loop that prints without end must not fill the memory."""

    def write(self, text: str) -> int:
        if self.tell() <= _MOST_PRINTED and super().write(text) and self.tell() > _MOST_PRINTED:
            super().write("\n(Further output for this document is not shown.)\n")
        return len(text)
