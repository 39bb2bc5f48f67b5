"""Converts a collection: finds its documents, renders them on all cores, and files the results."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from gedi.errors import GediError, SaveError
from gedi.export import split as splitting
from gedi.export.choice import Choice
from gedi.export.delivery import checkpoint_of, deliver
from gedi.export.documents import NO_LABELS, Documents
from gedi.export.outbox import Outbox, check_folder
from gedi.export.rendering import Job, Plan, Rendered, classes_in, render
from gedi.export.report import Report
from gedi.formats import table
from gedi.formats.labels import Names, Notes
from gedi.formats.writing import Writing
from gedi.locations import PathLike, absolute
from gedi.model.levels import LEVELS
from gedi.parallel.garbage import without_collection
from gedi.parallel.runner import Failure, Progress, Runner, quiet
from gedi.storage.collection import Collection
from gedi.storage.origins import load_names


@without_collection()
def convert(
    source: PathLike | Collection,
    out: PathLike,
    to: str,
    *,
    images: PathLike | None = None,
    names: PathLike | None = None,
    source_format: str | None = None,
    types: Iterable[str] = (),
    level: str | None = None,
    split: str | Sequence[float] | None = None,
    seed: int = 0,
    group: str | None = None,
    copy_images: bool = False,
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Report:
    """Write the labels of a file or a folder into the folder `out`, in the format `to`."""
    format, out = table.named(to, table.WRITABLE), absolute(out)
    shares = None if split is None else splitting.shares_of(split)
    choice = Choice((types,) if isinstance(types, str) else tuple(types), level or "")
    if level and level not in LEVELS:
        raise GediError(f"“{level}” is no level. There are {', '.join(LEVELS)}.")
    runner = Runner(jobs, scheduler, progress)
    check_folder(out)
    given = load_names(Path(names)) if names else Names()
    if not isinstance(source, Collection):
        only = table.named(source_format, table.READABLE).name if source_format else ""
        source = Collection(
            Path(source),
            image_dir=Path(images) if images else None,
            names_file=Path(names) if names else None,
            alone=True,
            only=only.partition("-")[0],
            leaving_out=[out],
        )
    report = Report(format.title)
    documents = Documents(source, report, format, one_set=bool(format.gatherer or shares))
    if shares:
        groups = splitting.grouped(list(documents.stems.values()), group)
        report.split, report.split_groups = splitting.deal(groups, shares, seed), len(groups)
    sources = chain(documents.sources(), [Path(names)] if names else [])
    # What lies in a folder of the source may be part of it, though it was not read.
    outbox = Outbox(out, source.path, sources, overwrite and source.path not in out.parents)
    plan = Plan(format, out, source.folder, choice, copy_images)
    try:
        _Run(documents, plan, report, runner).convert(outbox, given)
    finally:
        outbox.close()
    return report


class _Run:
    def __init__(self, documents: Documents, plan: Plan, report: Report, runner: Runner) -> None:
        self._documents, self._collection, self._stems = (
            documents,
            documents.collection,
            documents.stems,
        )
        self._plan, self.report, self._runner = plan, report, runner
        self._parts = {name: part for part, names in report.split.items() for name in names}

    def convert(self, outbox: Outbox, given: Names) -> None:
        format = self._plan.format
        self._start_classes(given)
        names = self._survey_classes() if format.numbered and not format.gatherer else given
        # The ids of all images are a lot to send to the workers, and few formats need them.
        light = names if format.name == "coco-pages" else names.without_images()
        plan = self._plan._replace(names=light)
        parts = [part for part, stems in self.report.split.items() if stems]
        if format.sidecars:
            # Without their list, the classes' numbers would mean something else.
            outbox.put(table.call(format.sidecars, names, parts), shared=True)
        with checkpoint_of(outbox, (self._collection.path, plan)) as checkpoint:
            job = partial(render, plan)
            self._gather(
                deliver(job, self._stems, self._job, outbox, checkpoint, self._runner), outbox
            )
        self.report.files = outbox.count

    def _gather(self, outcomes: Iterable[tuple[int, Rendered]], outbox: Outbox) -> None:
        format, gathered = self._plan.format, defaultdict[str, list[Any]](list)
        for index, done in outcomes:
            if self._take(index, done):
                gathered[self._parts.get(self._stems[index], "")] += done.parts
                self._note_classes(done)
        names = self._names.with_types(self._types)
        for part, listed in gathered.items() if format.gatherer else ():
            whole = table.call(format.gatherer, listed, writing := Writing(names))
            try:
                outbox.put({format.suffix: whole}, part, shared=True)
                self.report.note(format.suffix, Notes(lost=writing.lost))
            except SaveError as error:
                self.report.failures[format.suffix] = str(error)

    def _job(self, index: int) -> Job:
        stem = self._stems[index]
        return Job(self._collection[index], stem, self._parts.get(stem, ""))

    def _take(self, index: int, done: Rendered) -> bool:
        report, file = self.report, self._documents.file_of(index)
        if done.foreign and len(self._stems) > 1 and not self._collection.image_path(index):
            report.skipped[file] = NO_LABELS
        elif done.failure:
            report.failures[self._documents.name_of(index)] = done.failure
        else:
            report.count(file, done)
        return not done.failure

    def _start_classes(self, given: Names) -> None:
        """Those given come first, then those that the sources list, then other types by name."""
        choice = self._plan.choice
        self._names, self._types = given.joined(Names(choice.types)), set[str]()
        for index in () if choice else self._collection.files.indexes.values():
            self._names = self._names.joined(index.names)

    def _note_classes(self, done: Rendered) -> None:
        if done.names.classes and not self._plan.choice:
            self._names = self._names.joined(done.names)
        self._types |= done.types

    def _survey_classes(self) -> Names:
        choice, listed = self._plan.choice, self._documents.lists_its_classes
        unread = [] if choice.types else [i for i in self._stems if choice or not listed(i)]
        pairs = (self._collection[index] for index in unread)
        survey = partial(classes_in, choice)
        for _, done in self._runner.each(survey, pairs, len(unread), then=len(self._stems)):
            if not isinstance(done, Failure):  # rendering it will say what is wrong
                self._note_classes(done)
        return self._names.with_types(self._types)
