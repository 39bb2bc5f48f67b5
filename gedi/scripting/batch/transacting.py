"""Makes an edit to a collection as one transaction, and takes it back."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import starmap
from pathlib import Path

from gedi.errors import ReadError, counted
from gedi.locations import PathLike
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.batch.planning import Edit, rewrites
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.visits import Visits
from gedi.storage import ledger
from gedi.storage.document_file import login_name
from gedi.storage.transaction import PLANNED, PLANNING, UNDONE, Rewrite, Transaction

_STOPPED = "It was stopped halfway. `gedi redo` finishes it, and `gedi undo` takes it back."


@without_collection()
def transact(
    edit: Edit,
    path: PathLike,
    images: PathLike | None,
    dry_run: bool,
    user: str | None,
    runner: Runner,
) -> Report:
    """If the same run was stopped halfway, it is finished, so no document gets the edit twice."""
    report = Report(dry_run)
    visits = partial(Visits, path, images, runner, glance=not edit.needs_images)
    if dry_run:
        for _ in rewrites(visits(), edit, None, None, report):
            pass
        return report
    if not Path(path).exists():
        raise ReadError(f"{path} does not exist.")
    if stopped := ledger.stopped(Path(path), edit.signature):
        return made(stopped, runner.progress, "Finished")
    with ledger.begin(Path(path), edit.title, edit.signature) as transaction:
        try:
            plan(transaction, visits(), edit, None, user or login_name(), report)
        except Exception:  # after Ctrl+C it stays, so that an undo does not take the run before it
            transaction.discard()
            raise
        if report.changed:
            ledger.settle(transaction)
            _apply(transaction, report, runner.progress)
        else:
            transaction.discard()
    return report


def plan(
    transaction: Transaction,
    visits: Visits,
    edit: Edit,
    config: Path | None,
    user: str,
    report: Report,
    note: Callable[[str, bytes], object] = lambda document, file: None,
) -> None:
    """`note` learns of each document that changes."""

    def noted(document: str, rewrite: Rewrite) -> Rewrite:
        note(document, rewrite.name)
        return rewrite

    with closing(rewrites(visits, edit, config, user, report)) as each:
        transaction.plan(visits.root, starmap(noted, each))


def _apply(transaction: Transaction, report: Report, progress: Progress) -> int:
    """Returns how many files now have the change."""
    try:
        result = transaction.apply(progress)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(_STOPPED)
        raise
    report.skipped = result.skipped
    if transaction.head.left:
        report.notes.append("`gedi redo` tries the skipped files again.")
    return result.done


def undo(path: PathLike, progress: Progress = quiet) -> Report:
    """Take back the last relabel or run on a path, byte for byte. Files that were edited since
    are skipped."""
    return taken_back(ledger.to_undo(Path(path)), progress)


def taken_back(transaction: Transaction, progress: Progress) -> Report:
    with transaction:
        if transaction.head.state in (PLANNING, PLANNED):
            transaction.discard()
            return Report(headline="The last run was stopped before it changed anything.")
        result = transaction.undo(progress)
        headline = f"Undid “{transaction.head.title}” in {counted(result.done, 'file')}."
        return Report(changed=result.done, skipped=result.skipped, headline=headline)


def redo(path: PathLike, progress: Progress = quiet) -> Report:
    """Finish the run on a path that was stopped or skipped files, or else make again the one that
    was undone last."""
    transaction = ledger.to_redo(Path(path))
    return made(transaction, progress, "Redid" if transaction.head.state == UNDONE else "Finished")


def made(transaction: Transaction, progress: Progress, verb: str) -> Report:
    with transaction:
        report = Report()
        report.changed = _apply(transaction, report, progress)
        report.headline = f"{verb} “{transaction.head.title}” in {counted(report.changed, 'file')}."
        return report
