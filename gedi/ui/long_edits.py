"""Edits to the page that may take long. They show progress, and can be cancelled to the last."""

from collections.abc import Callable, Iterable
from functools import partial

from gedi.model.change import Change
from gedi.model.draft import Draft
from gedi.storage.journaled_file import JournaledFile
from gedi.ui.session import Session
from gedi.ui.work import Steps, apart

_AT_ONCE = 200  # zones


def edit_in_steps(
    session: Session,
    label: str,
    make: Callable[[Draft], Iterable[object]],
    total: int,
    then: Callable[[Change], object],
) -> None:
    """`make` yields after each of `total` steps, and `then` gets the change."""

    def steps(file: JournaledFile) -> Steps:
        draft = Draft(file.document, session.page)
        yield from make(draft)
        then(session.commit(draft, label))

    session.attempt(lambda file: session.work.start(label, steps(file), total))


def edit_many(
    session: Session,
    label: str,
    make: Callable[[Draft], object],
    zones: int,
    then: Callable[[Change], object],
) -> None:
    """For an edit of this many zones that cannot be taken in steps."""

    def steps(draft: Draft) -> Steps:
        if zones <= _AT_ONCE:
            make(draft)
        else:
            session.page.tree()  # with its other indexes, which two threads must not make at once
            yield from apart(partial(make, draft))

    edit_in_steps(session, label, steps, 1, then)
