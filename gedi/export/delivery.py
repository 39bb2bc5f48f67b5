"""Renders documents into the output folder, going on where a run that was stopped left off."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from typing import Any

from gedi.errors import SaveError
from gedi.export.checkpoint import Checkpoint
from gedi.export.outbox import Outbox, States
from gedi.export.rendering import Job, Rendered
from gedi.formats.labels import Names, Notes
from gedi.parallel.runner import Failure, Runner
from gedi.storage import disk, own_files
from gedi.version import __version__

Stamps = list[list[int]]


def checkpoint_of(outbox: Outbox, settings: object) -> Checkpoint:
    """`settings` are all that the output depends on, beside the documents."""
    return Checkpoint(repr((__version__, disk.identity(outbox.folder), settings)))


def deliver(
    render: Callable[[Job], Rendered],
    stems: Mapping[int, str],
    job_of: Callable[[int], Job],
    outbox: Outbox,
    checkpoint: Checkpoint,
    runner: Runner,
) -> Iterator[tuple[int, Rendered]]:
    """Each document's outcome, once its files are written."""
    done = set(_done_before(stems, job_of, outbox, checkpoint)) if checkpoint.exists else set()
    jobs = (job_of(index) for index in stems if index not in done)
    with closing(runner.each(partial(_stamped, render), jobs, len(stems) - len(done))) as fresh:
        for index, stem in stems.items():
            if index in done:
                yield index, _unpacked(*checkpoint.get(stem)[-1])
                continue
            job, outcome = next(fresh)
            if isinstance(outcome, Failure):
                yield index, Rendered(failure=outcome.message)
                continue
            stamps, rendered = outcome
            if (written := _put(outbox, job, rendered)) is not None:
                checkpoint.add(stem, [job.part, stamps, written, _packed(rendered)])
            yield index, rendered
        next(fresh, None)  # for the last step of its progress


def _done_before(
    stems: Mapping[int, str], job_of: Callable[[int], Job], outbox: Outbox, checkpoint: Checkpoint
) -> Iterator[int]:
    """Earlier work counts if neither what it read nor what it wrote has changed since."""
    disk.remove_all_leftovers(outbox.folder)
    for index, stem in stems.items():
        if record := checkpoint.get(stem):
            job, (part, stamps, written, _) = job_of(index), record
            if outbox.recall(written, [part, stamps] == [job.part, _stamps(job)]):
                yield index


def _put(outbox: Outbox, job: Job, rendered: Rendered) -> States | None:
    try:
        return None if rendered.failure else outbox.put(rendered.files, job.part)
    except SaveError as error:
        rendered.failure = str(error)
        return None


def _stamped(render: Callable[[Job], Rendered], job: Job) -> tuple[Stamps, Rendered]:
    return _stamps(job), render(job)


def _stamps(job: Job) -> Stamps:
    """The size and time of what a job reads, which every machine sees alike."""
    labels, image, _, origin = job.pair
    paths = labels, image, *((origin.path, origin.names_file) if origin else ())
    return [list(own_files.size_and_time(path)) for path in paths if path]


def _packed(rendered: Rendered) -> list[object]:
    notes, names = rendered.notes, rendered.names
    counts = rendered.pages, rendered.zones, rendered.types
    return [rendered.parts, notes.odd, notes.lost, names.classes, names.categories, *counts]


def _unpacked(*fields: Any) -> Rendered:
    parts, odd, lost, classes, categories, pages, zones, types = fields
    notes, names = Notes(Counter(odd), Counter(lost)), Names(tuple(classes), categories)
    return Rendered({}, parts, notes, names, set(types), pages, zones, resumed=True)
