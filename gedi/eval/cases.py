"""Reads a truth document with its results, and lines their pages up."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gedi.errors import ForeignFileError, ReadError
from gedi.eval.remarks import Kind, Remark
from gedi.formats.gedi_xml import page_number
from gedi.formats.labels import PageLabels
from gedi.storage.labelled import read_labels, read_source
from gedi.storage.names import base, folded, label_stem, stem
from gedi.storage.origins import MISFITS
from gedi.storage.pages import Pair

PageKey = tuple[str, int]  # the stem of its image, and its number there

NUMBERED = re.compile(r"(.*)-(\d{4})")


class Source(NamedTuple):
    name: str
    pair: Pair
    shared: bool = False  # it also has the results of other truth files


class Case(NamedTuple):
    """A truth document, and for each set of results the files that go with it."""

    document: int  # in the truth's collection
    name: str
    truth: Source
    results: list[list[Source]]


class Labels(NamedTuple):
    page: PageLabels
    coco: bytes = b""  # what a COCO file has for this image, if the page is from one


class PageCase(NamedTuple):
    """One page, read. Where it has no truth, there are only remarks."""

    document: int
    number: int  # among the pages that the document's file has, from 0
    name: str
    truth: Labels | None
    results: list[Labels | None]
    remarks: list[list[Remark]]  # for each set of results


def read_case(case: Case) -> list[PageCase]:
    common: list[Remark] = []
    try:
        truth = _pages(case.truth, common)
    except ReadError as error:
        stranger = isinstance(error, ForeignFileError) and not case.truth.pair.image
        kind = Kind.NOT_LABELS if stranger and not any(case.results) else Kind.UNREADABLE_TRUTH
        faults = [[Remark(kind, case.truth.name, str(error))] for _ in case.results]
        return [PageCase(case.document, 0, case.name, None, [], faults)]
    keys = page_keys([labels.page for labels in truth], case.truth.pair)
    names = [f"{case.name}, page {at}" for at in range(1, len(keys) + 1)]
    if len({key[0] for key in keys}) == 1:
        names = [f"{case.name}, page {number}" for _, number in keys]
    if len(truth) == 1 and not ((image := truth[0].page.image) and image.number > 1):
        names = [case.name]
    pages = [
        PageCase(case.document, at, name, labels, [], [])
        for at, (name, labels) in enumerate(zip(names, truth, strict=True))
    ] or [PageCase(case.document, 0, case.name, None, [], [])]
    for sources in case.results:
        remarks = list(common)
        results = results_for(keys, case, sources, remarks)
        failed = any(remark.kind is Kind.UNREADABLE_RESULT for remark in remarks)
        for page, result in zip(pages, results or [None], strict=True):
            absent = page.truth and not (result or failed)
            page.results.append(result)
            page.remarks.append([Remark(Kind.NO_RESULT, page.name)] if absent else [])
        pages[0].remarks[-1].extend(remarks)
    return pages


def page_keys(pages: Sequence[PageLabels], pair: Pair) -> list[PageKey]:
    """x-0002.png, like x-0002.xml, stands for the second page of x."""
    numbers = [page_number(page.attributes, at) for at, page in enumerate(pages)]
    names = [folded(stem(base(page.image_name))) for page in pages]
    file = folded(label_stem((pair.origin.path if pair.origin else pair.labels).name))
    if len(set(names)) == len(pages) > 1:
        numbers = [1] * len(pages)
    elif len(pages) == 1 and (of_file := NUMBERED.fullmatch(file)) and names[0] in ("", of_file[1]):
        names, numbers = [file], [1]
    keys = []
    for page, name, number in zip(pages, names, numbers, strict=True):
        key = (
            (folded(page.image.path.stem), page.image.number)
            if page.image
            else (name, number + (0 in numbers))
        )
        numbered = key[1] == 1 and NUMBERED.fullmatch(key[0])
        keys.append((numbered[1], int(numbered[2])) if numbered else key)
    return keys


def results_for(
    keys: Sequence[PageKey], case: Case, sources: Sequence[Source], remarks: list[Remark]
) -> list[Labels | None]:
    """The result of each page of the truth."""
    found: dict[PageKey, tuple[Source, Labels]] = {}
    one_image = len({name for name, _ in keys}) == 1
    for source in sources:
        pair = source.pair
        if not (pair.image or source.shared) and len(sources) == 1:  # YOLO's fractions need it
            pair = pair._replace(image=case.truth.pair.image)
        try:
            pages = _pages(source._replace(pair=pair), remarks, case.truth.pair)
        except ReadError as error:
            remarks.append(Remark(Kind.UNREADABLE_RESULT, source.name, str(error)))
            continue
        own = page_keys([labels.page for labels in pages], pair)
        alone = len(keys) == len(own) == len(sources) == 1 and not source.shared
        if alone and own[0][0] != keys[0][0]:
            own = list(keys)
        elif one_image and len({name for name, _ in own}) == 1:  # whatever they call it
            own = [(keys[0][0], number) for _, number in own]
        for key, labels in zip(own, pages, strict=True):
            if found.setdefault(key, (source, labels))[1] is not labels:
                remarks.append(Remark(Kind.PASSED_OVER, source.name))
    remarks += _without_truth(found, set(keys))
    return [found[key][1] if key in found else None for key in keys]


def _without_truth(
    found: dict[PageKey, tuple[Source, Labels]], keys: set[PageKey]
) -> Iterator[Remark]:
    for key, (source, labels) in found.items():
        if key not in keys and labels.page.zones and not source.shared:
            yield Remark(Kind.NO_TRUTH, f"{source.name}, page {key[1]}")


def _pages(source: Source, remarks: list[Remark], truth: Pair | None = None) -> list[Labels]:
    name, pair, _ = source
    # A result that someone corrected into the truth is still the file that its program wrote.
    corrected = (
        truth and pair.origin and pair.labels == truth.labels and pair.origin != truth.origin
    )
    labelled = read_source(pair) if corrected else read_labels(pair)
    if truth and pair.origin and labelled.gedi_xml:
        remarks.append(Remark(Kind.EDITED, name, pair.labels.name))
    odd = labelled.notes.odd.items()
    remarks += (
        Remark(Kind.ODD, name, f"{what}: {n}") for what, n in odd if n and what not in MISFITS
    )
    excerpt = pair.origin and not labelled.gedi_xml and pair.origin.excerpt
    return [Labels(page, excerpt[0] if excerpt else b"") for page in labelled.pages]
