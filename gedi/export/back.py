"""Writes edited labels in the format of the files that they were first read from."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ConflictError, GediError
from gedi.export.rendering import settle_size
from gedi.formats import table
from gedi.formats.labels import Names, Notes, PageLabels
from gedi.formats.writing import Writing
from gedi.storage import disk
from gedi.storage.document_file import DocumentFile
from gedi.storage.label_files import LabelFiles
from gedi.storage.labelled import pages_of
from gedi.storage.origins import load_names, read_origin
from gedi.storage.pages import Origin


class Export(NamedTuple):
    source: Path
    format: table.Format
    old: bytes
    new: bytes
    notes: Notes

    def replace_source(self) -> Path:
        """Returns where the old file is kept."""
        if disk.read_file(self.source) != self.old:
            raise ConflictError(f"{self.source.name} was changed on disk by something else.")
        backup = disk.back_up(self.source, self.old, "before-export")
        disk.write_file(self.source, self.new)
        return backup


def exports_of(files: Iterable[DocumentFile]) -> list[Export]:
    """One for each source. The images of a COCO file share theirs."""
    by_source = defaultdict(list)
    for file in files:
        if not file.origin:
            raise GediError(f"{file.pair.labels.name} was not read from another program's file.")
        by_source[file.origin].append(file)
    folders = {source.parent: LabelFiles(source.parent) for source in by_source}
    return [_export(source, shared, folders[source.parent]) for source, shared in by_source.items()]


def _export(source: Path, files: list[DocumentFile], folder: LabelFiles) -> Export:
    old, format = disk.read_existing(source), folder.format_of(source.name, paired=True)
    if not (format and format.reader and format.writer):
        what = (
            f"{format.title}, which GEDI cannot write"
            if format and format.reader
            else "no longer another program's"
        )
        raise GediError(
            f"{source.name} is {what}. Export the collection to another format instead."
        )
    notes, pages = Notes(), list[PageLabels]()
    for file in files:
        laid = zip(pages_of(file.document), file.images, file.source.pages, strict=True)
        for page, image, stored in laid:
            if stored.element or page.zones:
                page.image = image
                settle_size(page, notes)
                pages.append(page)
    if len(pages) > 1 and not (format.many_pages or format.gatherer or format.name == "alto"):
        raise GediError(f"{source.name} can hold one page, and {len(pages)} are labelled.")
    names_file = folder.names_file(source.name) if format.sidecars else None
    numbers = (zone.type for page in pages for zone in page.zones if zone.type.isdecimal())
    writing = Writing(
        load_names(names_file) if names_file else Names().with_types(numbers), notes.lost
    )
    if format.merger:
        return Export(source, format, old, table.call(format.merger, old, pages, writing), notes)
    pair = files[0].pair._replace(origin=Origin(source, format.name, names_file))
    notes.lost.update(read_origin(pair, files[0].frames)[1].lost)  # what was never read will go
    return Export(source, format, old, table.call(format.writer, pages, writing), notes)
