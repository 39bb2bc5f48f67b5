"""The signatures of Tobacco800, split by signer, and collections without labels."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from gedi.assist.alike.catalogue import SPOTS
from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.pieces import piece_in
from gedi.assist.index import Index, Indexed
from gedi.imaging.decode import PageImage
from gedi.model.runs import Mask
from gedi.model.shapes import Box
from gedi.parallel.runner import Runner
from gedi.storage.collection import Collection
from training import splits, truth

Rows = Iterator[tuple[str, float]]  # rates are in percent


class Signature(NamedTuple):
    image: Path
    box: Box
    author: str
    signer: str  # the same for the spellings of one name

    @property
    def document(self) -> str:
        return self.image.name[:8]


class Bench:
    def __init__(self, data: Path, part: splits.Part, work: Path) -> None:
        self.data, self.part, self.work = data, part, work
        self.tobacco = data / "tobacco800"

    @cached_property
    def signatures(self) -> list[Signature]:
        """All that name their author. Tuning sees only those of its own signers."""
        found = [
            (image, zone.shape.bounds, author)
            for image in splits.images(self.tobacco, "train", "tune", "test")
            for zone in truth.zones_of(image)
            if (author := zone.attributes.get("AuthorID"))
        ]
        authors = sorted({author for *_, author in found})
        signers = {a: next(other for other in authors if _is_same(a, other)) for a in authors}
        self._tuned = set(sorted(set(signers.values()))[::2])
        named = (Signature(*one, signers[one[2]]) for one in found)
        return [one for one in named if self.part == "test" or one.signer in self._tuned]

    @cached_property
    def queries(self) -> list[int]:
        """Among the signatures: those of every other signer."""
        tuning = self.part == "tune"
        return [at for at, s in enumerate(self.signatures) if (s.signer in self._tuned) == tuning]

    @cached_property
    def pieces(self) -> list[Mask]:
        return [piece_of(one.image, one.box) for one in self.signatures]

    def unlabelled(self, name: str, images: Iterable[Path]) -> tuple[Collection, Indexed]:
        """The images without their labels, and their spots."""
        (folder := self.work / f"{name}-{self.part}").mkdir(parents=True, exist_ok=True)
        for image in images:
            if not (link := folder / image.name).exists():
                link.symlink_to(image)
        collection = Collection(folder)
        return collection, Index(collection, SPOTS).update(Runner(1))


def piece_of(image: Path, box: Box) -> Mask:
    piece = piece_in(ink_of(PageImage(image)), box)
    assert piece
    return piece.ink


def average_precision(right: Sequence[bool], wanted: int) -> float:
    """Of a ranking. What it lacks counts as 0."""
    ranks = np.flatnonzero(right) + 1
    return float(100 * (np.arange(1, len(ranks) + 1) / ranks).sum() / wanted)


def _is_same(author: str, other: str) -> bool:
    """The first initial is, and the surname differs by a letter at most."""
    (surname, _, given), (theirs, _, others) = author.partition(", "), other.partition(", ")
    return given[:1] == others[:1] and Levenshtein.distance(surname, theirs) <= 1
