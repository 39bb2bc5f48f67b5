"""Makes an edit to a collection as one transaction, and takes it back."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import starmap
from pathlib import Path

from gedi.errors import InUseError, ReadError, counted
from gedi.locations import PathLike
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.batch.planning import Edit, rewrites
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.visits import Visits
from gedi.storage import disk, ledger
from gedi.storage.document_file import login_name
from gedi.storage.ledger import Entry
from gedi.storage.transaction import APPLIED, PLANNED, PLANNING, UNDONE, Rewrite

_STOPPED = "It was stopped halfway. `gedi redo` finishes it, and `gedi undo` takes it back."


@without_collection()
def transact(
    edit: Edit, path: Path, images: Path | None, dry_run: bool, user: str | None, runner: Runner
) -> Report:
    """If the same run was stopped halfway, it is finished, so no document gets the edit twice."""
    if not path.exists():
        raise ReadError(f"{path} does not exist.")
    report, look = Report(dry_run), partial(Visits, path, images, runner, not edit.needs_images)
    if dry_run:
        for _ in rewrites(visits := look(), edit, None, None, report):
            pass
        with suppress(InUseError):
            stopped = ledger.unfinished([disk.identity(visits.extent)])
            report.notes += (f"“{h.title}”: {_STOPPED}" for _, h in stopped if h.root)
        return report
    with ledger.begin(path, edit.title, f"{edit.signature} {images}") as entry:
        try:
            entry.set_extent((visits := look()).extent)
            if not (earlier := ledger.same_but_unfinished(entry)):
                plan(entry, visits, edit, None, user or login_name(), report)
        except Exception:  # after Ctrl+C it stays, so that an undo does not take the run before it
            entry.discard()
            raise
        if report.changed:
            ledger.prune(entry.file.parent)
            _apply(entry, report, runner.progress)
        else:
            entry.discard()
    return made(earlier, runner.progress) if earlier else report


def plan(
    entry: Entry,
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

    ledger.make_way(entry)
    with closing(rewrites(visits, edit, config, user, report)) as each:
        entry.plan(visits.root, starmap(noted, each))


def undo(path: PathLike, *, progress: Progress = quiet) -> Report:
    """Take back the last relabel or run on a path, byte for byte. Files that were edited since
    are skipped."""
    return taken_back(ledger.to_undo(Path(path)), progress)


def redo(path: PathLike, *, progress: Progress = quiet) -> Report:
    """Finish the run on a path that was stopped or skipped files, or else make again the one that
    was undone last."""
    return made(ledger.to_redo(Path(path)), progress)


def taken_back(record: Path, progress: Progress) -> Report:
    with Entry(record) as entry:
        if entry.head.state in (PLANNING, PLANNED):
            entry.discard()
            return Report(headline="The last run was stopped before it changed anything.")
        ledger.refuse_if_covered(entry)
        result = entry.undo(progress)
        headline = f"Undid “{entry.head.title}” in {counted(result.written, 'file')}."
        return Report(changed=result.written, skipped=result.skipped, headline=headline)


def made(record: Path, progress: Progress) -> Report:
    with Entry(record) as entry:
        report, state, title = Report(), entry.head.state, entry.head.title
        report.changed = _apply(entry, report, progress)
        verb = {PLANNED: "Applied", UNDONE: "Redid"}.get(state, "Finished")
        report.headline = f"{verb} “{title}”, writing {counted(report.changed, 'file')}."
        if state == APPLIED and not (report.changed or report.skipped):
            report.headline = f"Nothing to redo: “{title}” is complete."
        return report


def _apply(entry: Entry, report: Report, progress: Progress) -> int:
    try:
        result = entry.apply(progress)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(_STOPPED)
        raise
    report.skipped = result.skipped
    if result.skipped.keys() - result.edited:
        report.notes.append("`gedi redo` tries the skipped files again.")
    return result.written
