"""Decides which label file goes with which image. Names are relative, with forward slashes."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from gedi.formats import table
from gedi.storage.image_finder import ImageFinder
from gedi.storage.label_files import LabelFiles
from gedi.storage.layouts import loosely
from gedi.storage.names import (
    OWN_SUFFIX,
    base,
    folder,
    label_stem,
    possible_stems,
    stem,
    suffix,
)

_SPOT_CHECKS = 50


class Pairing:
    """Each rule takes the label files that the rules before it left. In doubt, none pairs."""

    def __init__(
        self, images: list[str], labels: list[str], files: LabelFiles, apart: bool
    ) -> None:
        """`images` are in the order of their pages. `apart`: they are not with the labels."""
        self.claims: dict[str, list[str]] = {}  # the files that may hold each image's labels
        self.standalone: dict[str, list[str]] = {}  # label file -> the images that it names
        self._images, self._files = images, files
        self._stems = Counter(map(stem, images))
        self._label_folders: dict[str, str] = {}  # where an image folder's labels are, if elsewhere
        self._finder = ImageFinder(images, apart)
        if not labels:
            return
        others = [label for label in labels if suffix(label) == "json"]
        for spell in (str, loosely) if images else ():
            others = others and self._by_name(others, spell)[1]
        files.split_collections(others, labels)
        taken = files.indexes.keys() | files.entries.keys()
        left = [label for label in labels if label not in taken and not label.startswith("../")]
        for spell in (str, loosely) if images else ():
            if left:
                claims, left = self._by_name(left, spell)
                self._settle(claims)
        left = self._by_unique_stem(self._those_with_labels(left))
        self._by_content([*self._without_superseded(left), *files.entries])
        self._note_further_pages()

    @property
    def documents(self) -> list[str]:
        taken = {image for named in self.standalone.values() for image in named}
        taken = {image for image in taken if not self.label_of(image)}
        return [*(image for image in self._images if image not in taken), *self.standalone]

    def label_of(self, image: str) -> str | None:
        """Ours, then any other GEDI file, then another program's."""
        labels = self.labels_of(image)
        if len(labels) > 1:
            return min(labels, key=partial(self._rank, image))
        return labels[0] if labels else None

    def labels_of(self, image: str) -> list[str]:
        return [name for name in self.claims.get(image, ()) if self._files.holds_labels(name)]

    def new_label(self, image: str) -> str:
        name = base(image if self._stems[stem(image)] > 1 else stem(image))
        return posixpath.join(self._label_folders.get(folder(image), folder(image)), f"{name}.xml")

    def _rank(self, image: str, label: str) -> tuple[object, ...]:
        files = self._files
        own, format = label.endswith(OWN_SUFFIX), files.format_of(label, paired=True)
        if own:  # x.result.gedi.xml counts only through x.result.xml
            return (
                0 if label_stem(base(label)) in (base(image), stem(base(image))) else 4,
                len(label),
            )
        # A damaged x.xml may be ours, and must not be passed over.
        ours = (
            suffix(label) == "xml"
            and format is table.GEDI
            and files.images_named(label) is not None
        )
        kind = 1 if ours else 3 if format is table.GEDI else 2
        return (
            kind,
            len(stem(label)),
            table.SUFFIXES.index(suffix(label)),
            label != label.lower(),
            label,
        )

    def _by_name(
        self, labels: list[str], spell: Callable[[str], str]
    ) -> tuple[dict[str, list[str]], list[str]]:
        """x.tif goes with x.xml, x.tif.xml or x.anything.xml; the longest match wins."""
        owners: dict[str, list[str]] = defaultdict(list)
        for image in self._images:
            owners[spell(stem(image))].append(image)
        owners = {spell(image): [image] for image in self._images} | owners
        claims, left = defaultdict(list), []
        for label in labels:
            images = next((owners[s] for s in possible_stems(spell(label)) if s in owners), None)
            if images:
                claims[images[0] if len(images) == 1 else self._owner(images, label)].append(label)
            else:
                left.append(label)
        # page/x.xml and alto/x.xml are two sets of labels, which a later rule lists apart.
        disputed = [
            i for i, files in claims.items() if len(files) > 1 and len(set(map(folder, files))) > 1
        ]
        return claims, left + [label for image in disputed for label in claims.pop(image)]

    def _those_with_labels(self, labels: list[str]) -> list[str]:
        files, by_stem = self._files, self._finder.by_stem
        return [
            label
            for label in labels
            if suffix(label) == "xml" or files.format_of(label, base(stem(label)) in by_stem)
        ]

    def _by_unique_stem(self, labels: list[str]) -> list[str]:
        """scans/x.tif goes with truth/x.xml, if no other folder has either."""
        if not labels:
            return []
        owners, claims = self._finder.by_stem, defaultdict(list)
        for label in labels:
            images = next((owners[s] for s in possible_stems(base(label)) if s in owners), [])
            if len(images) == 1 and self._finder.may_label(label, images[0]):
                claims[images[0]].append(label)
        undisputed = {
            image: files
            for image, files in claims.items()
            if not self.label_of(image) and len(set(map(folder, files))) == 1
        }
        # New files can follow into that folder only if no two of them could get one name.
        self._settle(undisputed, follow=all(len(images) == 1 for images in owners.values()))
        paired = {file for files in undisputed.values() for file in files}
        return [label for label in labels if label not in paired]

    def _without_superseded(self, labels: list[str]) -> list[str]:
        """x.xml leads to x.gedi.xml, so that is no document of its own."""
        ours = {label.removesuffix(OWN_SUFFIX) for label in labels if label.endswith(OWN_SUFFIX)}
        sources = (
            [
                n
                for n in labels
                if not n.endswith(OWN_SUFFIX) and (label_stem(n) in ours or n in ours)
            ]
            if ours
            else []
        )
        reached = set(map(self._files.own_file, sources))
        return [label for label in labels if label not in reached]

    def _by_content(self, labels: list[str]) -> None:
        """A file may name its images inside. One that holds no labels is no document."""
        if not self._images:
            self.standalone = {label: [] for label in labels}
            return
        whole = set()  # those whose one image was found
        for label in labels:
            format = self._files.format_of(label)
            foreign = format and format.reader and label not in self._files.entries
            if foreign and (by_stem := self._find(base(stem(label)), label)):
                self.standalone[label] = [by_stem]
                whole.add(label)
            elif (sources := self._files.images_named(label)) is not None:
                self.standalone[label] = [
                    i for source in sources if (i := self._find(source, label))
                ]
                if len(self.standalone[label]) == len(sources) == 1:
                    whole.add(label)
        for label, entry in self._files.entries.items():  # a file elsewhere labels other images too
            if entry.file.startswith("../") and label not in whole:
                del self.standalone[label]
        claims = Counter(image for images in self.standalone.values() for image in images)
        for label in whole:
            (image,) = self.standalone[label]
            if claims[image] == 1 and not self.label_of(image):
                self.claims[image] = [label]
                del self.standalone[label]

    def _note_further_pages(self) -> None:
        """p1.xml may hold p2.tif as its second page. Reading every file would take too long, so
        look where that would show: at a labelled image before an unlabelled one."""
        paired = self.claims
        firsts = (a for a, b in pairwise(self._images) if a in paired and b not in paired)
        misses = 0
        for first in list(firsts):
            label = self.label_of(first)
            many = label and (format := self._files.format_of(label)) and format.many_pages
            named = self._files.images_named(label) if label and many else None
            found = [self._find(source, first) for source in named or ()]
            if label and (further := [image for image in found if image and image not in paired]):
                if first in found:
                    self.standalone[label] = [first, *further]
                    del paired[first]
            elif (misses := misses + 1) == _SPOT_CHECKS:
                break

    def _settle(self, claims: dict[str, list[str]], follow: bool = True) -> None:
        for image, files in claims.items():
            if image not in self.claims or not self.label_of(image):
                self.claims[image] = files
                if follow and folder(files[0]) != folder(image):
                    self._label_folders.setdefault(folder(image), folder(files[0]))

    def _owner(self, images: list[str], label: str) -> str:
        """Of x.tif and x.jpg, the one that x.xml names."""
        named = set(map(base, self._files.images_named(label) or ()))
        return next((image for image in images if base(image) in named), min(images))

    def _find(self, source: str, label: str) -> str | None:
        entry = self._files.entries.get(label)
        return self._finder.find(source, entry.file if entry else label, bool(entry))
