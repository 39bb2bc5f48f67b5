"""Turns one document into the files of a format. It writes nothing, so any process can do it."""

import math
import os
import posixpath
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from gedi.errors import ForeignFileError
from gedi.export.choice import Choice
from gedi.export.outbox import Content
from gedi.formats import table
from gedi.formats.labels import IMAGE_ID, Names, Notes, PageLabels
from gedi.formats.writing import Writing
from gedi.imaging.decode import decode, png_of, probe
from gedi.model.checks import storable
from gedi.storage.labelled import Labelled, read_labels
from gedi.storage.names import base, page_stem
from gedi.storage.pages import Pair, image_size, stated_size


class Plan(NamedTuple):
    """What is the same for every document."""

    format: table.Format
    out: Path
    image_folder: Path
    choice: Choice
    copy_images: bool
    names: Names = Names()


class Job(NamedTuple):
    pair: Pair
    stem: str  # of its output, in the folder of its part
    part: str  # of a split


@dataclass
class Rendered:
    files: dict[str, Content] = field(default_factory=dict)
    parts: list[Any] = field(default_factory=list)  # for a file of the whole collection
    notes: Notes = field(default_factory=Notes)
    names: Names = field(default_factory=Names)  # the classes that its source lists
    types: set[str] = field(default_factory=set)
    pages: int = 0
    zones: int = 0
    failure: str = ""
    foreign: bool = False  # it failed because it is no label file
    resumed: bool = False  # a run that was stopped had done it


def classes_in(choice: Choice, pair: Pair) -> Rendered:
    """Only the classes, for formats that must number them before anything is written."""
    return _read(choice, pair)[1]


def render(plan: Plan, job: Job) -> Rendered:
    try:
        return _render(plan, job)
    except ForeignFileError as error:
        return Rendered(failure=str(error), foreign=True)


def settle_size(page: PageLabels, notes: Notes) -> None:
    """The image's size counts. With no size at all, the zones must fit."""
    if not (size := image_size(page.image) or stated_size(page.attributes)):
        notes.odd["pages with no size and no image, sized to hold their zones"] += 1
        boxes = [zone.shape.bounds for zone in page.zones]
        size = (
            math.ceil(max([1, *(b.right for b in boxes)])),
            math.ceil(max([1, *(b.bottom for b in boxes)])),
        )
    page.attributes["width"], page.attributes["height"] = map(str, size)


def _read(choice: Choice, pair: Pair) -> tuple[Labelled, Rendered]:
    labelled = read_labels(pair)
    pages, notes, names, _ = labelled
    done = Rendered(notes=notes, names=names.without_images(), pages=len(pages))
    for page in pages:
        if choice:
            page.zones = choice.of(page)
        done.zones += len(page.zones)
        done.types.update([zone.type for zone in page.zones])
    return labelled, done


def _render(plan: Plan, job: Job) -> Rendered:
    format, ((pages, notes, _, ours), done) = plan.format, _read(plan.choice, job.pair)
    source = job.pair.labels if ours or not job.pair.origin else job.pair.origin.path
    writing = Writing(
        plan.names, notes.lost, datetime.fromtimestamp(source.stat().st_mtime), bool(plan.choice)
    )
    stems = [job.stem] * len(pages) if format.many_pages else _page_stems(job.stem, pages)
    for page, stem in zip(pages, stems, strict=True):
        if format is not table.GEDI:
            settle_size(page, notes)
        _place_image(page, stem, plan, job, done.files)
    if format is table.GEDI and ours and not plan.choice:
        done.files[job.stem + format.suffix], done.notes = ours, Notes()
    elif format.gatherer:
        done.parts = table.call(format.writer, pages, writing)
    else:
        for stem, held in groupby(zip(stems, pages, strict=True), itemgetter(0)):
            made = table.call(format.writer, [page for _, page in held], writing)
            endings = made if isinstance(made, dict) else {format.suffix: made}
            done.files |= {stem + ending: data for ending, data in endings.items()}
    return done


def _page_stems(stem: str, pages: list[PageLabels]) -> list[str]:
    numbers = [page.image.number if page.image else 0 for page in pages]
    if len(pages) == 1 and _frames(pages[0]) <= 1:
        return [stem]
    if 0 in numbers or len(set(numbers)) < len(pages):
        numbers = list(range(1, len(pages) + 1))
    return [page_stem(stem, number) for number in numbers]


def _frames(page: PageLabels) -> int:
    return len(probe(page.image.path)) if page.image and image_size(page.image) else 0


def _place_image(
    page: PageLabels, stem: str, plan: Plan, job: Job, files: dict[str, Content]
) -> None:
    """Name the page's image as the format's readers will look for it, and make it if need be."""
    format, image, frames = plan.format, page.image, _frames(page)
    name = page.image_name or base(stem)
    if image and base(name) != image.path.name:
        name = image.path.name
    folder = "images" if format.suffix == ".png" else ""  # or a mask would take its image's name
    copy = posixpath.join(folder, stem)
    wanted = plan.copy_images or format.names_image
    # Other programs cannot name a page of a file, and labelme turns every picture upright.
    apart = (
        image
        and frames
        and (frames > 1 or image.is_pdf or (image.unturned and format.name == "labelme"))
    )
    if image and apart and wanted and not format.many_pages:
        files[name := f"{copy}.png"] = png_of(decode(image))
    elif image and frames and plan.copy_images:
        name = (
            posixpath.join(posixpath.dirname(copy), image.path.name)
            if format.many_pages
            else copy + image.path.suffix
        )
        files[name] = image.path
    elif image and format.name == "labelme":
        name = _relative(image.path, (plan.out / job.part / stem).parent)
    elif image and format.gatherer and IMAGE_ID not in page.attributes:
        name = _relative(image.path, plan.image_folder)
    if name in files and not format.gatherer:
        name = base(name)
    page.attributes["src"] = storable(name)


def _relative(path: Path, start: Path) -> str:
    try:
        return Path(
            os.path.relpath(os.path.realpath(path.parent), os.path.realpath(start)), path.name
        ).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
