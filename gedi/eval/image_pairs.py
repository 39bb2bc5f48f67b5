"""Finds the image that goes with each page of a truth made of images."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ReadError
from gedi.eval.documents import TRUTH_ENDING
from gedi.eval.remarks import Kind, Remark
from gedi.imaging.decode import SUFFIXES, PageImage, probe
from gedi.storage.names import base, folded, folder, page_stem, stem, suffix
from gedi.storage.scanning import image_names, scan


class ImagePair(NamedTuple):
    name: str
    stem: str  # of its difference picture
    truth: PageImage
    result: PageImage | None
    original: PageImage | None


class Images:
    """The image files under a path, by their stems."""

    def __init__(self, path: Path, others: Sequence[Path], is_truth: bool = False) -> None:
        self.is_one_file = path.is_file()
        self.folder, names = image_names(path, others)
        # x.gt.png often lies beside the scan x.png.
        meant = [name for name in names if bool(TRUTH_ENDING.search(stem(name))) == is_truth]
        self.names = meant or names
        self.unused = dict.fromkeys(self.names)
        self.is_flat = len(set(map(folder, self.names))) == 1
        self.by_key: dict[str, list[str]] = defaultdict(list)  # also "/x" for x in any folder
        self._by_start: dict[str, list[str]] = defaultdict(list)  # x.otsu.png is a result for x
        for name in self.names:
            self.by_key[key := _key(name)].append(name)
            self.by_key[f"/{base(key)}"].append(name)
            self._by_start[stem(key)].append(name)

    def page_for(self, truth: "Images", name: str, number: int, pages: int) -> PageImage | None:
        if self.is_one_file and truth.is_one_file:
            return PageImage(self.folder / self.names[0], number)
        wishes = [(page_stem(_key(name), number), 1)] * (pages > 1) + [(_key(name), number)]
        if (self.is_flat or truth.is_flat) and len(truth.by_key[f"/{base(_key(name))}"]) == 1:
            wishes += [(f"/{base(key)}", page) for key, page in wishes]
        for key, page in wishes:
            longer = [n for n in self._by_start.get(key, ()) if _key(n) not in truth.by_key]
            found = self.by_key.get(key) or longer
            alike = [other for other in found if len(found) == 1 or suffix(other) == suffix(name)]
            if len(alike) == 1:
                self.unused.pop(alike[0], None)
                return PageImage(self.folder / alike[0], page)
        return None


def pairs_of(
    truth: Images, result: Images, originals: Images | None, remarks: list[Remark]
) -> Iterator[ImagePair]:
    for name in truth.names:
        try:
            pages = len(probe(truth.folder / name))
        except ReadError as error:
            remarks.append(Remark(Kind.UNREADABLE_TRUTH, name, str(error)))
            result.page_for(truth, name, 1, 1)
            continue
        for number in range(1, pages + 1):
            theirs = result.page_for(truth, name, number, pages)
            original = originals.page_for(truth, name, number, pages) if originals else None
            title, own = name, TRUTH_ENDING.sub("", stem(name))
            if pages > 1:
                title, own = f"{name}, page {number}", page_stem(own, number)
            if theirs or not result.is_one_file:
                if originals and not original:
                    remarks.append(Remark(Kind.NO_ORIGINAL, title))
                yield ImagePair(
                    title, own, PageImage(truth.folder / name, number), theirs, original
                )
    if not truth.is_one_file:
        remarks += (Remark(Kind.NO_TRUTH, name) for name in result.unused)


def holds_images(path: Path) -> bool:
    return bool(scan(path, True).images) if path.is_dir() else suffix(path.name) in SUFFIXES


def _key(name: str) -> str:
    return folded(TRUTH_ENDING.sub("", stem(name)))
