"""Converts a collection: finds its documents, renders them on all cores, and files the results."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from gedi.errors import GediError, SaveError
from gedi.export import split as splitting
from gedi.export.choice import Choice
from gedi.export.outbox import Content, Outbox
from gedi.export.rendering import Job, Plan, Rendered, classes_in, render
from gedi.export.report import Report
from gedi.formats import table
from gedi.formats.labels import Names, Notes
from gedi.formats.writing import Writing
from gedi.model.levels import LEVELS
from gedi.parallel import in_parallel, without_collection
from gedi.storage.collection import Collection
from gedi.storage.label_files import NAME_FILES
from gedi.storage.names import base, folded, folder, label_stem, stem
from gedi.storage.origins import load_names

PathLike = str | os.PathLike[str]
Progress = Callable[[int, int], object]  # steps done, of how many; it may stop the run by raising

_NO_LABELS = "as not label files that GEDI reads"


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
    progress: Progress = lambda done, total: None,
) -> Report:
    """Write the labels of a file or a folder into the folder `out`, in the format `to`."""
    format, out = table.named(to, table.WRITABLE), Path(os.path.abspath(out))
    shares = None if split is None else splitting.shares_of(split)
    choice = Choice((types,) if isinstance(types, str) else tuple(types), level or "")
    if level and level not in LEVELS:
        raise GediError(f"“{level}” is no level. There are {', '.join(LEVELS)}.")
    if jobs is not None and jobs < 1:
        raise GediError("The number of jobs must be 1 or more.")
    if out.exists() and not out.is_dir():
        raise GediError(f"{out} is a file, and the output must be a folder.")
    given = load_names(Path(names)) if names else Names()
    collection = (
        source
        if isinstance(source, Collection)
        else Collection(
            Path(source),
            image_dir=Path(images) if images else None,
            names_file=Path(names) if names else None,
            alone=True,
            only=table.named(source_format, table.READABLE).name.partition("-")[0]
            if source_format
            else "",
            leaving_out=out,
        )
    )
    run = _Run(
        collection, Plan(format, out, collection.folder, choice, copy_images), jobs, progress
    )
    if shares:
        run.split(shares, seed, group)
    outbox = Outbox(out, partial(_sources, collection, names), overwrite)
    try:
        run.convert(outbox, given)
    finally:
        outbox.close()
    return run.report


class _Run:
    def __init__(
        self, collection: Collection, plan: Plan, jobs: int | None, progress: Progress
    ) -> None:
        self.report = Report(plan.format.title)
        self._collection, self._plan, self._jobs, self._progress = collection, plan, jobs, progress
        labels = {index: collection.label_of(index) for index in collection.chosen}
        self._labels = {index: label for index, label in labels.items() if label}
        if not self._labels:
            raise GediError(f"{collection.path} has no labels that GEDI reads.")
        self.report.unlabelled = len(labels) - len(self._labels)
        self._note_unused_files()
        self._stems = self._choose_stems()
        self._parts: dict[str, str] = {}  # by stem
        self._steps = self._done = 0

    def split(self, shares: dict[str, float], seed: int, pattern: str | None) -> None:
        groups = splitting.grouped(list(self._stems.values()), pattern)
        self.report.split, self.report.split_groups = (
            splitting.deal(groups, shares, seed),
            len(groups),
        )
        self._parts = {name: part for part, names in self.report.split.items() for name in names}

    def convert(self, outbox: Outbox, given: Names) -> None:
        format, self._steps = self._plan.format, len(self._stems)
        self._start_classes(given)
        names = self._survey_classes() if format.numbered and not format.gatherer else given
        # The ids of all images are a lot to send to the workers, and few formats need them.
        light = names if format.name == "coco-pages" else Names(names.classes, names.categories)
        plan = self._plan._replace(names=light)
        parts = [part for part, stems in self.report.split.items() if stems]
        if format.sidecars:
            self._put(outbox, format.title, "", table.call(format.sidecars, names, parts))
        gathered: dict[str, list[Any]] = defaultdict(list)
        jobs = (Job(self._collection[i], s, self._parts.get(s, "")) for i, s in self._stems.items())
        results = self._each(partial(render, plan), jobs, len(self._stems))
        for (index, name), done in zip(self._stems.items(), results, strict=True):
            if self._take(outbox, index, part := self._parts.get(name, ""), done):
                gathered[part] += done.parts
                self._note_classes(done)
        names = self._names.with_types(self._types)
        for part, listed in gathered.items() if format.gatherer else ():
            whole = table.call(format.gatherer, listed, writing := Writing(names))
            if self._put(outbox, format.suffix, part, {format.suffix: whole}):
                self.report.note(format.suffix, Notes(lost=writing.lost))

    def _take(self, outbox: Outbox, index: int, part: str, done: Rendered) -> bool:
        report, file = self.report, self._file_of(index)
        if done.foreign and len(self._stems) > 1 and not self._collection.image_path(index):
            report.skipped[file] = _NO_LABELS
        elif done.failure:
            report.failures[self._name_of(index)] = done.failure
        elif self._put(outbox, self._name_of(index), part, done.files):
            report.note(file, done.notes)
            report.documents += 1
            report.pages += done.pages
            report.zones += done.zones
            return True
        return False

    def _put(self, outbox: Outbox, owner: str, part: str, files: dict[str, Content]) -> bool:
        # Left over from another seed, they would put a page on both sides.
        stale = (
            f"{other}/{name}"
            for other in splitting.PARTS
            if part and other != part
            for name in files
        )
        try:
            outbox.put({posixpath.join(part, name): data for name, data in files.items()}, stale)
        except SaveError as error:
            self.report.failures[owner] = str(error)
            return False
        self.report.files += len(files)
        return True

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
        choice, files = self._plan.choice, self._collection.files
        # A COCO file lists its classes, so its images need no reading unless they were edited.
        unread = [
            index
            for index in ([] if choice.types else self._stems)
            if choice
            or (label := self._labels[index]) not in files.entries
            or (files.root / label).exists()
        ]
        self._steps += len(unread)
        pairs = (self._collection[index] for index in unread)
        for done in self._each(partial(classes_in, choice), pairs, len(unread)):
            self._note_classes(done)
        return self._names.with_types(self._types)

    def _each(self, job: Callable[[Any], Any], items: Iterable[Any], total: int) -> Iterator[Any]:
        for result in in_parallel(job, items, total, self._jobs):
            yield result
            self._done += 1
            self._progress(self._done, self._steps)

    def _choose_stems(self) -> dict[int, str]:
        """Output takes its source's stem, or its image's where nothing else would pair the two."""
        stems, users = {}, defaultdict(list)
        for index, label in self._labels.items():
            image = None if self._plan.format.names_image else self._collection.image_path(index)
            stems[index] = (
                posixpath.join(folder(label), stem(image.name)) if image else label_stem(label)
            )
            users[folded(stems[index])].append(index)
        for indexes in (indexes for indexes in users.values() if len(indexes) > 1):
            for index in indexes:
                others = ", ".join(self._name_of(other) for other in indexes if other != index)
                self.report.failures[self._name_of(index)] = (
                    f"Its output would have the same name as that of {others}."
                )
                del stems[index]
        return stems

    def _note_unused_files(self) -> None:
        collection, files = self._collection, self._collection.files
        for index in self._labels:
            passed = collection.passed_over(index)
            self.report.skipped |= dict.fromkeys(passed, "since their images have other labels")
        for name in collection.labels if collection.path.is_dir() else ():
            if files.is_known_stranger(name) and not NAME_FILES.fullmatch(base(name)):
                self.report.skipped[name] = _NO_LABELS
        for file in {self._file_of(index) for index in self._labels} & files.indexes.keys():
            self.report.note(file, files.indexes[file].notes)

    def _file_of(self, index: int) -> str:
        entry = self._collection.files.entries.get(self._labels[index])
        return entry.file if entry else self._labels[index]

    def _name_of(self, index: int) -> str:
        entry = self._collection.files.entries.get(self._labels[index])
        return f"{entry.file}, image {entry.image}" if entry else self._labels[index]


def _sources(collection: Collection, names: PathLike | None) -> Iterator[Path]:
    yield from (collection.folder / name for name in collection.images)
    for name in collection.labels:
        yield from (collection.xml_dir / name, collection.xml_dir / collection.files.own_file(name))
    yield from collection.files.names_files_met
    if names:
        yield Path(names)
