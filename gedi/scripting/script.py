"""A user's script: loading it, calling it, and pointing at its line when it fails."""

import gc
import io
import linecache
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator, MutableMapping, MutableSequence, MutableSet
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from gedi.errors import GediError
from gedi.scripting.api.document import Document

EditFunction = Callable[[Document], object]
_OURS = (str(Path(__file__).parents[1]) + os.sep, "<frozen", contextmanager.__code__.co_filename)
_MODULE = "gedi_script"
_MOST_FRAMES = 12


class ScriptError(GediError):
    def __init__(self, message: str, line: int | None = None) -> None:
        """`line` is the last one of the script itself that was reached."""
        super().__init__(message)
        self.line = line


class Script(NamedTuple):
    """It travels as text, so the workers need no copy of its file."""

    path: Path
    source: str
    run: str = ""  # so that a worker that outlives a run loads it afresh

    def load(self) -> EditFunction:
        """Run its top level. It can import the modules beside it, as when Python runs it."""
        name, folder = str(self.path), str(self.path.parent)
        remember_source(name, self.source)
        _forget_modules_in(folder)
        if folder not in sys.path:
            sys.path.append(folder)
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = name
        with users_code(name):
            exec(compile(self.source, name, "exec", dont_inherit=True), vars(module))
        if not callable(edit := getattr(module, "edit", None)):
            raise ScriptError(f"{self.path.name} must define a function edit(doc).")
        return edit  # type: ignore[no-any-return]


loaded = lru_cache(maxsize=1)(Script.load)


def call(edit: EditFunction, document: Document, script_name: str) -> None:
    with users_code(script_name):
        result = edit(document)
    if hasattr(result, "send"):
        raise ScriptError("edit(doc) must be a plain function, with no yield or async.")


def keeps_state(edit: EditFunction, source: str) -> bool:
    """Whether it seems to count, gather or write across documents, which needs one process."""

    def is_state(value: object) -> bool:
        empty = isinstance(value, MutableMapping | MutableSequence | MutableSet) and not value
        return empty or isinstance(value, Iterator) or hasattr(type(value), "writerow")

    variables = getattr(edit, "__globals__", {})
    ours = (value for name, value in variables.items() if not name.startswith("__"))
    return any(map(is_state, ours)) or bool(re.search(r"(?m)^\s+global\s", source))


def flush_files() -> None:
    """A script need not close what its top level opened, but the editor's host is never let end."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter):
            with suppress(OSError, ValueError):
                thing.flush()


def _forget_modules_in(folder: str) -> None:
    """They may have been edited since the last run."""
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        if file == os.path.join(folder, f"{name}.py") and name != _MODULE:
            del sys.modules[name]


def remember_source(name: str, source: str) -> None:
    """So that a traceback shows the text that ran."""
    linecache.cache[name] = len(source), None, [f"{line}\n" for line in source.split("\n")], name


@contextmanager
def users_code(name: str) -> Iterator[None]:
    """Whatever is raised becomes a ScriptError, whose traceback has none of our frames."""
    collecting = gc.isenabled()
    gc.enable()
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if not f.filename.startswith(_OURS) or f.filename == name]
        lines = [frame.lineno for frame in theirs if frame.filename == name]
        if isinstance(error, SyntaxError) and error.filename == name:
            lines.append(error.lineno)
        stack = traceback.format_list(theirs[-_MOST_FRAMES:])
        what = "".join(traceback.format_exception_only(error)).removeprefix("gedi.errors.")
        heading = ["Traceback (most recent call last):\n"] if stack else []
        raise ScriptError(
            "".join([*heading, *stack, what]).rstrip(), lines[-1] if lines else None
        ) from None
    finally:
        if not collecting:
            gc.disable()
