"""The host's copy of the open document. Scripts and the console edit it, and the editor gets the
difference."""

import ast
import pprint
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

from gedi.errors import EditError
from gedi.model.change import Change
from gedi.scripting.api.document import Document
from gedi.scripting.live.view import DOCUMENT, SELECTION, View
from gedi.scripting.script import (
    Script,
    call,
    flush_files,
    keeps_state,
    remember_source,
    users_code,
)
from gedi.storage.document_file import DocumentFile


class Mirror:
    def __init__(self, view: View) -> None:
        self.view, self.file = view, DocumentFile(view.pair, view.opened)
        self.whole = self.wrapped()  # the console's, whose zones stay good between its lines

    def wrapped(self) -> Document:
        return Document([self.file], lambda: self.view.types, in_run=True)

    def follow(self, view: View) -> None:
        self.view, document = view, self.file.document
        document.replay(Change.joined("", [document.since_opened().inverse(), view.edits]))
        for steps in (
            document.undo_stack,
            document.redo_stack,
            self.whole._done,
            self.whole._undone,
        ):
            steps.clear()

    def change(self, label: str) -> Change:
        return Change.joined(label, self.file.document.undo_stack)

    def retire(self) -> None:
        def refuse(change: Change) -> None:
            raise EditError("That is of a document that is no longer open.")

        self.file.document.journal = refuse


_mirrors: list[Mirror] = []  # one at most
_variables: dict[str, Any] = {"__name__": "__console__"}
_inputs = count(1)


def mirror_of(view: View) -> Mirror:
    if not (_mirrors and _mirrors[0].view[:2] == view[:2]):
        for old in _mirrors:
            old.retire()
        _mirrors[:] = [Mirror(view)]
    _mirrors[0].follow(view)
    return _mirrors[0]


def run_script(view: View, path: Path, source: str, scope: str) -> Change:
    """A script sees only the pages and zones of its scope."""
    edit, mirror = Script(path, source).load(), mirror_of(view)
    document = mirror.wrapped()
    page = document.pages[view.page]
    if scope != DOCUMENT:
        document.pages = (page,)
    if scope == SELECTION:
        page._hidden = frozenset(page._page) - view.selection
    call(edit, document, str(path))
    if keeps_state(edit, source):
        flush_files()
    return mirror.change(f"Run {path.stem}")


def run_input(view: View, source: str) -> Change:
    """A line of the console. The value of a last expression is printed."""
    mirror, name = mirror_of(view), f"<input {next(_inputs)}>"
    page = mirror.whole.pages[view.page]
    selection = page._shown(sorted(view.selection))
    _variables.update(gedi=import_module("gedi"), doc=mirror.whole, page=page, selection=selection)
    remember_source(name, source)
    with users_code(name):
        tree = compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        assert isinstance(tree, ast.Module)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), _variables)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), name, "eval"), _variables)
            if value is not None:
                _variables["_"] = value
                print(pprint.pformat(value, sort_dicts=False))
    return mirror.change("Console")
