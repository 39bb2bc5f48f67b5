"""Does something with each document of a collection, and reads no more of it than it must."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from gedi.errors import ForeignFileError, ReadError
from gedi.formats import gedi_xml
from gedi.formats.gedi_xml import PageSource, Source
from gedi.imaging.decode import PageImage
from gedi.model.document import Document
from gedi.parallel.runner import Failure, Runner
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile, read_pair
from gedi.storage.names import base
from gedi.storage.pages import Pair

Result = TypeVar("Result")
Outcome = TypeVar("Outcome", covariant=True)


class Visited(NamedTuple):
    path: str  # of the file that holds, or will hold, its labels
    source: Source
    document: Document
    images: Sequence[PageImage | None]
    file: DocumentFile | None  # None at a glance, which does not look at the images


class Visitor(Protocol[Outcome]):
    def __call__(self, visited: Visited) -> Outcome: ...


class LookCloser(Exception):
    """A glance at this document is not enough."""


class Visits(Generic[Result]):
    def __init__(self, collection: Collection, visitor: Visitor[Result], runner: Runner) -> None:
        self._collection, self._visitor, self._runner = collection, visitor, runner
        self.failures = dict(collection.unreadable)
        self.passed_over: list[str] = []  # further label files of images
        self.count = 0  # of the documents that were read

    def to_all(self, apart: bool) -> Iterator[tuple[int, Result]]:
        """Unlabelled images too. `apart`: never in this process."""
        return self._closely(self._collection.chosen, apart)

    def to_labelled(self, glance: bool) -> Iterator[tuple[int, Result]]:
        collection, quick, slow = self._collection, list[int](), list[int]()
        labels = list(map(collection.label_of, collection.chosen))
        for index, label in zip(collection.chosen, labels, strict=True):
            if label:
                (quick if glance and collection.is_final(label) else slow).append(index)
        names = (label for label in labels if label and collection.is_final(label))
        job = partial(_glance, self._visitor, collection.xml_dir.as_posix())
        with closing(
            self._runner.each(job, names if quick else (), len(quick), then=len(slow))
        ) as each:
            for (label, result), index in zip(each, quick, strict=True):
                if result is LookCloser:
                    slow.append(index)
                elif self._is_good(index, label, result):
                    yield index, result  # type: ignore[misc]
        yield from self._closely(slow, apart=False)

    def _closely(self, indexes: list[int], apart: bool) -> Iterator[tuple[int, Result]]:
        collection = self._collection
        pairs, job = map(collection.__getitem__, indexes), partial(_visit, self._visitor)
        with closing(self._runner.each(job, pairs, len(indexes), apart=apart)) as each:
            for (_, result), index in zip(each, indexes, strict=True):
                name = collection.label_of(index) or collection.names[index]
                if isinstance(result, ForeignFileError):
                    if len(collection.chosen) == 1 or collection.image_names(index):
                        self.failures[name] = str(result)
                elif self._is_good(index, name, result):
                    yield index, result  # type: ignore[misc]

    def _is_good(self, index: int, name: str, result: object) -> bool:
        if type(result) is Failure:
            self.failures[name] = result.message
            return False
        self.count += 1
        self.passed_over += self._collection.passed_over(index)
        return True


def _glance(visitor: Visitor[Result], root: str, label: str) -> Result | type[LookCloser]:
    if (data := disk.read_file(path := f"{root}/{label}")) is None:
        raise ReadError("It does not exist.")
    try:
        if b"DL_PAGE" not in data:  # another program's, or oddly spelt
            return LookCloser
        markup = gedi_xml.parse(data, base(label))
        pages = [PageSource(page, {}) for page, _ in gedi_xml.pages_in(markup)]
        return visitor(Visited(path, *gedi_xml.read(markup, pages), [None] * len(pages), None))
    except (ForeignFileError, LookCloser):
        return LookCloser


def _visit(visitor: Visitor[Result], pair: Pair) -> Result | ForeignFileError:
    try:
        file = DocumentFile(pair, read_pair(pair))
    except ForeignFileError as error:  # with no image, it is just some other XML
        return error
    path = pair.labels.as_posix()
    return visitor(Visited(path, file.source, file.document, file.images, file))
