"""Writes edited labels in the format of the files that they were first read from."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ConflictError, GediError
from gedi.export.rendering import settle_size
from gedi.formats import table
from gedi.formats.foreign.coco_index import CocoIndex
from gedi.formats.labels import Names, Notes, PageLabels
from gedi.formats.writing import Writing
from gedi.locations import home
from gedi.storage import disk
from gedi.storage.document_file import DocumentFile
from gedi.storage.label_files import LabelFiles
from gedi.storage.labelled import labels_of
from gedi.storage.origins import DIGEST, SOURCE, fingerprint, load_names, read_origin
from gedi.storage.pages import Origin, image_size, stated_size


class Export(NamedTuple):
    source: Path
    old: bytes
    new: bytes
    notes: Notes
    outdated: bool  # someone else has changed the source since GEDI first read it
    files: list[DocumentFile]

    def replace_source(self) -> Path:
        """Returns where the old file is kept."""
        if disk.read_file(self.source) != self.old:
            raise ConflictError(f"{self.source.name} was changed on disk by something else.")
        backup = disk.back_up(self.source, self.old, "before-export")
        disk.write_file(self.source, self.new)
        with contextlib.suppress(OSError), _record().open("a") as record:  # or it warns next time
            record.writelines(
                f"{mark}\n" for mark in _fingerprints(self.new, self.source, self.files)
            )
        return backup


def exports_of(files: Iterable[DocumentFile]) -> list[Export]:
    """One for each source. The images of a COCO file share theirs."""
    by_source = defaultdict(list)
    for file in files:
        if not file.origin:
            raise GediError(f"{file.pair.labels.name} was not read from another program's file.")
        by_source[file.origin].append(file)
    folders = {source.parent: LabelFiles(source.parent) for source in by_source}
    ours = set((disk.read_file(_record()) or b"").decode(errors="replace").split())
    exports = []
    for source, shared in by_source.items():
        old, notes = disk.read_existing(source), Notes()
        try:
            new = _rewritten(source, old, shared, folders[source.parent], notes)
            marks = zip(_fingerprints(old, source, shared), shared, strict=True)
        except GediError as error:
            raise GediError(f"{source.name} cannot be exported back. {error}") from error
        outdated = any(
            mark != file.source.envelope.get(DIGEST) and mark not in ours for mark, file in marks
        )
        exports.append(Export(source, old, new, notes, outdated, shared))
    return exports


def _rewritten(
    source: Path, old: bytes, files: list[DocumentFile], folder: LabelFiles, notes: Notes
) -> bytes:
    format = folder.format_of(source.name, paired=True)
    if not (format and format.reader):
        raise GediError("It is no longer another program's label file.")
    if not format.writer:
        raise GediError(f"GEDI cannot write {format.title}; export to another format instead.")
    pages = [page for file in files for page in _labelled_pages(file, notes)]
    if len(pages) > len(files) and not (format.many_pages or format.name == "alto"):
        raise GediError(f"{format.title} can label only one page of an image.")
    names_file = folder.names_file(source.name) if format.sidecars else None
    numbers = (zone.type for page in pages for zone in page.zones if zone.type.isdecimal())
    names = load_names(names_file) if names_file else Names().with_types(numbers)
    if format.merger:
        return bytes(table.call(format.merger, old, pages, Writing(names, notes.lost)))
    pair = files[0].pair._replace(origin=Origin(source, format.name, names_file))
    notes.lost.update(read_origin(pair, files[0].frames)[1].lost)  # what was never read will go
    return bytes(table.call(format.writer, pages, Writing(names, notes.lost)))


def _labelled_pages(file: DocumentFile, notes: Notes) -> Iterable[PageLabels]:
    for page, image, stored in zip(
        map(labels_of, file.document.pages), file.images, file.source.pages, strict=True
    ):
        if stored.element or page.zones:
            page.image = image
            stated = stated_size(page.attributes)
            notes.lost["sizes of pages, set to their images'"] += image_size(image) not in (
                None,
                stated,
            )
            settle_size(page, notes)
            yield page


def _fingerprints(data: bytes, source: Path, files: list[DocumentFile]) -> list[str]:
    """Of what the source says about each document."""
    if files[0].source.envelope[SOURCE].startswith("*"):
        return [fingerprint(data)] * len(files)
    index = CocoIndex(data, source.name, Names())
    keys = (index.key_for(file.document.pages[0].attributes) for file in files)
    return [fingerprint(index.excerpt(key)) for key in keys]


def _record() -> Path:
    """The fingerprints of what GEDI has exported, to tell that from other people's changes."""
    home().mkdir(parents=True, exist_ok=True)
    return home() / "exported.txt"
