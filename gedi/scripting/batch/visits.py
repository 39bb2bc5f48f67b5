"""Does something with each document of a collection, and reads no more of it than it must."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from gedi.errors import ForeignFileError, ReadError
from gedi.formats import gedi_xml
from gedi.formats.gedi_xml import PageSource, Source
from gedi.imaging.decode import PageImage
from gedi.locations import PathLike, absolute
from gedi.model.document import Document
from gedi.parallel.runner import Failure, Runner
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.document_file import DocumentFile
from gedi.storage.names import base
from gedi.storage.pages import Pair
from gedi.storage.plain_labels import PlainLabels


class Visited(NamedTuple):
    path: str  # of the file that holds, or will hold, its labels
    source: Source
    document: Document
    images: Sequence[PageImage | None]
    file: DocumentFile | None  # None at a glance, which does not look at the images


Visitor = Callable[[Visited], Any]
Results = Iterator[tuple[str, Any]]  # by the name of the label file, or else of the image


class LookCloser(Exception):
    """A glance at this document is not enough."""


class Visits:
    def __init__(
        self, target: PathLike | Collection, images: PathLike | None, runner: Runner, glance: bool
    ) -> None:
        """`glance`: the visitor needs no images."""
        self._target, self._images, self._runner, self._glance = target, images, runner, glance
        self._plain: PlainLabels | tuple[()] = ()
        if glance and not (images or isinstance(target, Collection)):
            self._plain = PlainLabels(root := absolute(target))
        self.root = root if self._plain else self.collection.xml_dir
        self.failures = {} if self._plain else dict(self.collection.unreadable)
        self.count = 0  # of the documents

    @cached_property
    def collection(self) -> Collection:
        if isinstance(self._target, Collection):
            return self._target
        return Collection.for_batch(self._target, self._images)

    @property
    def extent(self) -> Path:
        """The folder that has the labels, or for one document its file."""
        if self._plain or self.collection.path.is_dir() or len(self.collection.chosen) > 1:
            return self.root
        return self.collection[self.collection.chosen[0]].labels

    @property
    def passed_over(self) -> list[str]:
        """The further label files of images."""
        chosen = () if self._plain else self.collection.chosen
        return [name for index in chosen for name in self.collection.passed_over(index)]

    def to_all(self, visitor: Visitor, apart: bool) -> Results:
        """Unlabelled images too. `apart`: never in this process."""
        return self.to_some(visitor, self.collection.chosen, apart)

    def to_labelled(self, visitor: Visitor) -> Results:
        quick: PlainLabels | Sequence[str] = self._plain
        closer: set[str] = set()
        if not quick:
            labels = list(filter(None, map(self.collection.label_of, self.collection.chosen)))
            quick = list(filter(self.collection.is_final, labels)) if self._glance else []
            closer = set(labels).difference(quick)
        job = partial(_glance, visitor, self.root.as_posix())
        with closing(self._runner.each(job, quick, len(quick), then=len(closer))) as results:
            for label, result in results:
                if result is LookCloser:
                    closer.add(label)
                elif self._is_good(label, result):
                    yield label, result
        if closer:
            indexes = [i for i in self.collection.chosen if self.collection.label_of(i) in closer]
            yield from self.to_some(visitor, indexes)

    def to_some(self, visitor: Visitor, indexes: list[int], apart: bool = False) -> Results:
        """These documents of the collection, each with its images."""
        collection = self.collection
        pairs, job = map(collection.__getitem__, indexes), partial(visit, visitor)
        with closing(self._runner.each(job, pairs, len(indexes), apart=apart)) as results:
            for (_, result), index in zip(results, indexes, strict=True):
                name = collection.name_of(index)
                if isinstance(result, ForeignFileError):
                    if len(collection.chosen) == 1 or collection.image_names(index):
                        self.failures[name] = str(result)
                elif self._is_good(name, result):
                    yield name, result

    def _is_good(self, name: str, result: object) -> bool:
        self.count += 1
        if type(result) is Failure:
            self.failures[name] = result.message
            return False
        return True


def _glance(visitor: Visitor, root: str, label: str) -> Any:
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


def visit(visitor: Visitor, pair: Pair) -> Any:
    try:
        file = DocumentFile(pair)
    except ForeignFileError as error:  # with no image, it is just some other XML
        return error
    return visitor(Visited(pair.labels.as_posix(), file.source, file.document, file.images, file))
