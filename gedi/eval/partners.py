"""Opens the truth and the results, and hands out each truth document with its result files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from gedi.errors import GediError, ReadError
from gedi.eval.cases import NUMBERED, Case
from gedi.eval.documents import TRUTH_ENDING, Documents, pair_up, users_of
from gedi.eval.remarks import Kind, Remark
from gedi.storage import disk
from gedi.storage.collection import Collection
from gedi.storage.labelled import read_labels
from gedi.storage.names import base, suffix
from gedi.storage.pages import image_size, stated_size

_NOTHING_FOUND = {"json": b"[]", "txt": b""}  # as COCO's and YOLO's results say it


class NoLabelsError(GediError):
    """The truth is images alone."""


class Partners:
    def __init__(
        self,
        truth: Path,
        results: Sequence[Path],
        images: Path | None = None,
        names: Path | None = None,
    ) -> None:
        self.paths, self.lines = (truth, *results), list[str]()
        self._images, self._names = images, names
        for path in filter(None, (*self.paths, names)):
            if not path.exists():
                raise ReadError(f"{path} does not exist.")
        self.truth = self._open_truth()
        if not self.truth.labels:
            raise NoLabelsError(f"{truth} has no labels that GEDI reads.")
        self.truth.drop_doubles()
        for path in results if self.truth.is_one_file else ():
            edits = self.truth.collection[next(iter(self.truth.labels))].labels
            if disk.identity(path) == disk.identity(edits) != disk.identity(truth):
                raise GediError(f"{path} holds the corrections of {truth}. Give it as the truth.")
        self.results = list(map(self._open_result, results))
        self._found = [pair_up(self.truth, result) for result in self.results]
        self._users = list(map(users_of, self._found))
        self.remarks = [list(self._remarks(at)) for at in range(len(results))]
        self.indexes = list(self.truth.labels)  # of the documents to score
        if all(result.is_one_file for result in self.results) and len(self.indexes) > 1:
            self.indexes = [i for i in self.indexes if any(i in found for found in self._found)]
            self.lines.append("Only the pages of the result file were scored.")
            if not self.indexes:
                raise GediError(f"No file of {truth} goes with {results[0]}. They pair by name.")

    def is_also_a_result(self, index: int) -> bool:
        """Whether editing a truth document would change a result."""
        truth = self.truth.collection[index]
        results = (
            (s.pair for of in self.case(index).results for s in of)
            if index in self.truth.labels
            else ()
        )
        edited = disk.identity(truth.labels)
        return any(
            disk.identity(r.labels) == edited and r.origin in (None, truth.origin) for r in results
        )

    def with_results(self, results: Sequence[Path]) -> "Partners":
        return Partners(self.paths[0], results, self._images, self._names)

    def case(self, index: int) -> Case:
        results = [
            [
                result.source(other)._replace(shared=len(users[other]) > 1)
                for other in found.get(index, ())
            ]
            for result, found, users in zip(self.results, self._found, self._users, strict=True)
        ]
        return Case(index, self.truth.collection.names[index], self.truth.source(index), results)

    def _open_truth(self) -> Documents:
        truth, *results = self.paths

        def opened(images: Path | None) -> Documents:
            collection = Collection(
                truth, image_dir=images, names_file=self._names, leaving_out=results
            )
            return Documents(collection, collection.chosen)

        own = opened(self._images)
        if not (self._images or own.collection.images):
            with suppress(ReadError):
                beside = Collection(results[0], alone=True, leaving_out=[truth])
                if beside.images and _fits_its_images(borrowing := opened(beside.folder)):
                    self.lines.append(
                        f"The truth has no images, so those in {beside.folder} count."
                    )
                    return borrowing
        return own

    def _open_result(self, path: Path) -> Documents:
        """Where it only numbers its images and classes, they are the truth's."""
        truth, files = self.truth.collection, self.truth.collection.files
        nothing = _NOTHING_FOUND.get(suffix(path.name))
        if (
            path.is_file()
            and path.stat().st_size < 9
            and b"".join(disk.read_existing(path).split()) == nothing
        ):
            return Documents(truth, ())
        label = next(iter(self.truth.labels.values()))
        numbered = (format := files.format_of(label, paired=True)) and format.numbered
        numbering = files.names_file(label) if numbered else None
        if label in files.entries:
            numbering = files.root / files.entries[label].file
        collection = Collection(
            path,
            images_of=truth,
            names_file=self._names,
            fallback_names=numbering,
            alone=True,
            leaving_out=self.paths,
        )
        return Documents(collection, collection.chosen)

    def _remarks(self, at: int) -> Iterator[Remark]:
        """Raises GediError if it is not clear which results are meant."""
        truth, result, found, path = (
            self.truth,
            self.results[at],
            self._found[at],
            self.paths[at + 1],
        )
        yield from (*truth.remarks, *result.remarks)
        for index, partners in found.items():
            partners.sort(key=lambda partner: result.labels[partner].count("/"))
            first, *rest = (result.stems[partner] for partner in partners)
            if rest and base(first) == base(rest[0]) and first.count("/") == rest[0].count("/"):
                names = " and ".join(map(result.name_of, partners[:2]))
                raise GediError(f"{path} holds several results for one page: {names}. Name one.")
            if not (truth.is_one_file or _alike(truth.stems[index], first, len(truth.folders) > 1)):
                yield Remark(Kind.OTHER_NAME, truth.name_of(index), result.name_of(partners[0]))
        if not truth.is_one_file:
            left = (index for index in result.labels if index not in self._users[at])
            yield from (Remark(Kind.NO_TRUTH, result.name_of(index)) for index in left)
        if not found and (result.labels or path.is_dir()):
            self.lines.append(f"Nothing in {path} goes with the truth. Label files pair by name.")
        bare = any(not coco.top for coco in result.collection.files.indexes.values())
        if bare and result.labels and not (self._names or truth.collection.files.indexes):
            self.lines.append(f"{path} only numbers its images. --names gives the file with them.")


def _alike(ours: str, theirs: str, in_books: bool) -> bool:
    """The same name, but for the number of a page or the mark of the truth."""
    if ours == theirs:
        return True
    here, there = (set(name.split("/")[:-1]) for name in (ours, theirs))
    names = (TRUTH_ENDING.sub("", base(name)) for name in (ours, theirs))
    wholes = {n[1] if (n := NUMBERED.fullmatch(name)) else name for name in names}
    return len(wholes) == 1 and not (in_books and here and there and here.isdisjoint(there))


def _fits_its_images(truth: Documents) -> bool:
    """Results often come with smaller copies."""
    pages = (
        page
        for index in list(truth.labels)[:5]
        for page in read_labels(truth.collection[index]).pages
    )
    sizes = [
        (stated_size(page.attributes), size) for page in pages if (size := image_size(page.image))
    ]
    return any(stated in (None, size) for stated, size in sizes)
