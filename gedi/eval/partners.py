"""Finds the result files that go with each truth file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from gedi.errors import GediError, ReadError
from gedi.eval.cases import NUMBERED, Case, Source
from gedi.eval.remarks import Kind, Remark
from gedi.storage.collection import Collection
from gedi.storage.names import base, folded, label_stem, possible_stems, stem

Keys = Callable[[int], list[str]]

ENDING = re.compile(r"(?i)(-\d{4}|[._-](gt|truth))$")  # a page of a document, or its truth


class NoLabelsError(GediError):
    """The truth is images alone."""


class Documents:
    """The labelled documents of one side, by their numbers in its collection."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        labels = {index: collection.label_of(index) for index in collection.chosen}
        self.labels = {index: label for index, label in labels.items() if label}
        self.stems = {index: folded(label_stem(label)) for index, label in self.labels.items()}
        self.is_one_file = collection.path.is_file() and not collection.files.entries

    def name_of(self, index: int) -> str:
        entry = self.collection.files.entries.get(self.labels[index])
        return f"{entry.image} in {entry.file}" if entry else self.labels[index]

    def source(self, index: int) -> Source:
        return Source(self.name_of(index), self.collection[index])

    def are_one_document(self, indexes: list[int]) -> bool:
        numbered = [NUMBERED.fullmatch(self.stems[index]) for index in indexes]
        return len(indexes) == 1 or (all(numbered) and len({n[1] for n in numbered if n}) == 1)

    def stem_of(self, index: int) -> list[str]:
        return [self.stems[index]]

    def base_of(self, index: int) -> list[str]:
        return [base(self.stems[index])]

    def images_of(self, index: int) -> list[str]:
        return self.collection.image_names(index)

    def aliases_of(self, index: int) -> list[str]:
        """x.gt.xml, x-0002.xml and a file that names x.tif may all stand for x."""
        named = self.collection.files.images_named(self.labels[index]) or ()
        own = base(self.stems[index])
        return [own, ENDING.sub("", own), *(folded(base(stem(name))) for name in named)]

    def wider_aliases_of(self, index: int) -> list[str]:
        """x.tesseract.xml too."""
        return [*self.aliases_of(index), *possible_stems(base(self.stems[index]) + ".")]


class Partners:
    def __init__(
        self,
        truth: Path,
        results: Sequence[Path],
        images: Path | None = None,
        names: Path | None = None,
    ) -> None:
        self.paths, self.lines = (truth, *results), list[str]()
        self._given = images, names
        for path in self.paths:
            if not path.exists():
                raise ReadError(f"{path} does not exist.")
        self.truth = self._open_truth(images, names)
        if not self.truth.labels:
            raise NoLabelsError(f"{truth} has no labels that GEDI reads.")
        self.results = [self._open_result(path, names) for path in results]
        self.remarks = [self._drop_doubles(self.truth) + _unused(self.truth)]
        self.remarks = [[*self.remarks[0], *_unused(result)] for result in self.results]
        self._found = [self._pair(result) for result in self.results]
        self.indexes = list(self.truth.labels)  # of the documents to score
        if all(r.is_one_file for r in self.results) and len(self.indexes) > 1:
            self.indexes = [i for i in self.indexes if any(i in found for found in self._found)]
            self.lines.append("Only the pages of the result file were scored.")
            if not self.indexes:
                raise GediError(f"No file of {truth} goes with {results[0]}. They pair by name.")
        self._users = [_users(found) for found in self._found]
        for result, users, remarks in zip(self.results, self._users, self.remarks, strict=True):
            if not self.truth.is_one_file:
                left = (index for index in result.labels if index not in users)
                remarks += (Remark(Kind.NO_TRUTH, result.name_of(index)) for index in left)

    def with_results(self, results: Sequence[Path]) -> "Partners":
        return Partners(self.paths[0], results, *self._given)

    def case(self, index: int) -> Case:
        results = [
            [
                result.source(other)._replace(shared=len(users[other]) > 1)
                for other in found.get(index, ())
            ]
            for result, found, users in zip(self.results, self._found, self._users, strict=True)
        ]
        return Case(index, self.truth.collection.names[index], self.truth.source(index), results)

    def _open_truth(self, images: Path | None, names: Path | None) -> Documents:
        truth, *results = self.paths

        def opened(image_dir: Path | None) -> Collection:
            return Collection(truth, image_dir=image_dir, names_file=names, leaving_out=results)

        collection = opened(images)
        if not (images or collection.images):
            with suppress(ReadError):
                if (beside := Collection(results[0], alone=True, leaving_out=[truth])).images:
                    collection = opened(beside.folder)
                    self.lines.append(
                        f"The truth has no images, so those in {beside.folder} count."
                    )
        return Documents(collection)

    def _open_result(self, path: Path, names: Path | None) -> Documents:
        """Where it only numbers its images and classes, they are the truth's."""
        truth = self.truth.collection
        files = truth.files
        numbering: Sequence[Path | None] = [*(files.root / file for file in files.indexes)][:1] or [
            files.names_file(label)
            for label in [*self.truth.labels.values()][:1]
            if (format := files.format_of(label, paired=True)) and format.numbered
        ]
        return Documents(
            Collection(
                path,
                images_of=truth,
                names_file=names,
                fallback_names=next(iter(numbering), None),
                alone=True,
                leaving_out=self.paths,
            )
        )

    def _drop_doubles(self, side: Documents) -> list[Remark]:
        """page/x.xml and alto/x.xml are the same page twice."""
        seen, remarks = set(), []
        for index in sorted(side.labels, key=lambda i: not side.labels[i].endswith(".gedi.xml")):
            if images := side.images_of(index):
                if (key := (*images, *side.base_of(index))) in seen:
                    remarks.append(Remark(Kind.PASSED_OVER, side.name_of(index)))
                    del side.labels[index]
                seen.add(key)
        return remarks

    def _pair(self, result: Documents) -> dict[int, list[int]]:
        """By stem, then by image, then by stem in another folder, then by what names suggest."""
        truth, found = self.truth, dict[int, list[int]]()
        if truth.is_one_file and result.is_one_file:
            return {index: list(result.labels) for index in truth.labels}

        def agree(ours: int, theirs: int) -> bool:
            images, others = truth.images_of(ours), result.images_of(theirs)
            return not (images and others) or not set(images).isdisjoint(others)

        def aliases(index: int) -> list[str]:
            return truth.base_of(index) if index in found else truth.aliases_of(index)

        stages: list[tuple[Keys, Keys]] = [
            (truth.stem_of, result.stem_of),
            (truth.images_of, result.images_of),
            (truth.base_of, result.base_of),
            (aliases, result.wider_aliases_of),
        ]
        for stage, (our_keys, their_keys) in enumerate(stages):
            taken, exact = _users(found), stage < 2
            waiting = [index for index in result.labels if index not in taken]
            if not waiting and (stage > 1 or len(found) == len(truth.labels)):
                break
            # A name that is not exact counts only if no other truth file answers to it.
            owners = _grouped(truth.labels, our_keys)
            before = set(found)
            for index in result.labels if stage == 1 else waiting:
                claims = [owners[key] for key in their_keys(index) if key in owners]
                claims = claims if exact else list(filter(truth.are_one_document, claims[:1]))
                for owner in dict.fromkeys(owner for claim in claims for owner in claim):
                    several = len(truth.images_of(owner)) > 1 and index not in taken
                    if (several or owner not in before) and agree(owner, index):
                        found.setdefault(owner, []).append(index)
        return found


def _unused(side: Documents) -> list[Remark]:
    collection = side.collection
    passed = (name for index in side.labels for name in collection.passed_over(index))
    remarks = [Remark(Kind.PASSED_OVER, name) for name in passed]
    remarks += (Remark(Kind.UNREADABLE_FOLDER, *fault) for fault in collection.unreadable.items())
    for file, index in collection.files.indexes.items():
        remarks += (
            Remark(Kind.ODD, file, f"{what}: {n}") for what, n in index.notes.odd.items() if n
        )
    return remarks


def _grouped(indexes: Iterable[int], keys: Keys) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for index in indexes:
        for key in set(keys(index)):
            groups[key].append(index)
    return dict(groups)


def _users(found: dict[int, list[int]]) -> dict[int, list[int]]:
    """The truth documents of each result."""
    users = defaultdict(list)
    for index, partners in found.items():
        for partner in partners:
            users[partner].append(index)
    return dict(users)
