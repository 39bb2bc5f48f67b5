"""The labelled documents of one side, and which of them go with the other side's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from gedi.eval.cases import NUMBERED, Source
from gedi.eval.remarks import Kind, Remark
from gedi.storage.collection import Collection
from gedi.storage.names import OWN_SUFFIX, base, folded, folder, label_stem, possible_stems, stem

Keys = Callable[[int], list[str]]

TRUTH_ENDING = re.compile(r"(?i)[._-](gt|truth)$")


class Documents:
    """They go by their numbers in the collection."""

    def __init__(self, collection: Collection, chosen: Iterable[int]) -> None:
        self.collection = collection
        labels = {index: collection.label_of(index) for index in chosen}
        self.labels = {index: label for index, label in labels.items() if label}
        self.stems = {index: folded(label_stem(label)) for index, label in self.labels.items()}
        self.is_one_file = (
            collection.path.is_file() and len(labels) == 1 and not collection.files.entries
        )
        self.remarks = list(self._unused())

    @cached_property
    def folders(self) -> set[str]:
        return set(map(folder, self.stems.values()))

    def name_of(self, index: int) -> str:
        entry = self.collection.files.entries.get(self.labels[index])
        return f"{entry.image} in {entry.file}" if entry else self.labels[index]

    def source(self, index: int) -> Source:
        return Source(self.name_of(index), self.collection[index])

    def drop_doubles(self) -> None:
        """Of x.xml, page/x.xml and alto/x.xml for one image, the topmost counts."""
        labels, seen = dict(self.labels), set()
        for index in sorted(
            labels, key=lambda i: (labels[i].count("/"), not labels[i].endswith(OWN_SUFFIX))
        ):
            if images := self.collection.image_names(index):
                if (key := (*images, base(self.stems[index]))) in seen:
                    self.remarks.append(Remark(Kind.PASSED_OVER, self.name_of(index)))
                    del self.labels[index]
                seen.add(key)

    def tails_of(self, index: int) -> list[str]:
        """a/b/x, b/x and x."""
        parts = self.stems[index].split("/")
        return ["/".join(parts[at:]) for at in range(len(parts))]

    def aliases_of(self, index: int) -> list[str]:
        """x.gt.xml, x-0002.xml and a file that names x.tif may all stand for x."""
        named = self.collection.files.images_named(self.labels[index]) or ()
        own = TRUTH_ENDING.sub("", base(self.stems[index]))
        whole = [numbered[1]] if (numbered := NUMBERED.fullmatch(own)) else []
        return [own, *(folded(base(stem(name))) for name in named), *whole]

    def are_one_document(self, indexes: list[int]) -> bool:
        numbered = [NUMBERED.fullmatch(self.stems[index]) for index in indexes]
        return len(indexes) == 1 or (all(numbered) and len({n[1] for n in numbered if n}) == 1)

    def _unused(self) -> Iterator[Remark]:
        collection = self.collection
        for index in self.labels:
            yield from (Remark(Kind.PASSED_OVER, name) for name in collection.passed_over(index))
        yield from (Remark(Kind.UNREADABLE_FOLDER, *f) for f in collection.unreadable.items())
        for file, coco in collection.files.indexes.items() if self.labels else ():
            odd = coco.notes.odd.items()
            yield from (Remark(Kind.ODD, file, f"{what}: {n}") for what, n in odd if n)


def pair_up(truth: Documents, result: Documents) -> dict[int, list[int]]:
    """The results of each truth document: by stem, then by image, then by stem in another folder,
    and last by what the names suggest. In doubt, none pairs."""
    found: dict[int, list[int]] = {}
    if truth.is_one_file and result.is_one_file:
        return {index: list(result.labels) for index in truth.labels}

    def our_aliases(index: int) -> list[str]:
        return [base(truth.stems[index])] if index in found else truth.aliases_of(index)

    def their_aliases(index: int) -> list[str]:  # x.tesseract.xml too
        return [*result.aliases_of(index), *possible_stems(base(result.stems[index]) + ".")]

    stages: list[tuple[Keys, Keys]] = [
        (lambda index: [truth.stems[index]], lambda index: [result.stems[index]]),
        (truth.collection.image_names, result.collection.image_names),
        (truth.tails_of, result.tails_of),
        (our_aliases, their_aliases),
    ]
    for stage, (our_keys, their_keys) in enumerate(stages):
        taken, exact = users_of(found), stage < 2
        waiting = [index for index in result.labels if index not in taken]
        if not waiting and (stage > 1 or len(found) == len(truth.labels)):
            break
        owners, before = _grouped(truth.labels, our_keys), set(found)
        for index in result.labels if stage == 1 else waiting:
            claims = [owners[key] for key in their_keys(index) if key in owners]
            # A name that is not exact counts only if no other truth file answers to it.
            claims = claims if exact else list(filter(truth.are_one_document, claims[:1]))
            for owner in dict.fromkeys(owner for claim in claims for owner in claim):
                more = len(truth.collection.image_names(owner)) > 1 and index not in taken
                if (more or owner not in before) and _agree(truth, owner, result, index, exact):
                    found.setdefault(owner, []).append(index)
    return found


def users_of(found: dict[int, list[int]]) -> dict[int, list[int]]:
    """The truth documents of each result."""
    users = defaultdict(list)
    for index, partners in found.items():
        for partner in partners:
            users[partner].append(index)
    return dict(users)


def _agree(truth: Documents, ours: int, result: Documents, theirs: int, exact: bool) -> bool:
    """Whether nothing tells the two apart: another image, page number or book."""
    images, others = truth.collection.image_names(ours), result.collection.image_names(theirs)
    if images and others and set(images).isdisjoint(others):
        return False
    stems = truth.stems[ours], result.stems[theirs]
    if stems[0] == stems[1]:
        return True
    first, second = (NUMBERED.fullmatch(TRUTH_ENDING.sub("", name)) for name in stems)
    if (
        first
        and second
        and first[2] != second[2]
        and not (exact and base(first[1]) != base(second[1]))
    ):
        return False
    here, there = map(folder, stems)
    if not there or here == there:
        return True
    within = not here or f"/{here}".endswith(f"/{there}") or f"/{there}".endswith(f"/{here}")
    flat = len(truth.folders) == len(result.folders) == 1
    return there not in truth.folders and (exact or within or flat)


def _grouped(indexes: Iterable[int], keys: Keys) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for index in indexes:
        for key in set(keys(index)):
            groups[key].append(index)
    return dict(groups)
