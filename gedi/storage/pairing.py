"""Decides which label file goes with which image. Names are relative, with forward slashes."""

import posixpath
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from gedi.errors import ForeignFileError, ReadError
from gedi.formats import gedi_xml
from gedi.storage.disk import read_file

OWN_SUFFIX = ".gedi.xml"  # ours, where <stem>.xml is another program's
_SPOT_CHECKS = 50


class Pairing:
    """Each rule takes the label files that the rules before it left. In doubt, none pairs."""

    def __init__(self, images: list[str], labels: list[str], xml_dir: Path, apart: bool) -> None:
        """`images` are in the order of their pages. `apart` says that they are not in `xml_dir`."""
        self.labels: dict[str, str] = {}  # by image
        self.standalone: dict[str, list[str]] = {}  # label file -> the images that it names
        self._images, self._xml_dir = images, xml_dir
        self._stems = Counter(map(stem, images))
        self._label_folders: dict[str, str] = {}  # where an image folder's labels are, if elsewhere
        if not (images and labels):
            self.standalone = {label: [] for label in labels}
            return
        self._image_folders = set() if apart else set(map(folder, images))
        left = self._by_name(labels, lambda name: name)
        left = left and self._by_name(left, _loosely)
        left = left and self._by_unique_stem(left)
        self._by_content(left)
        self._note_further_pages()

    @property
    def documents(self) -> list[str]:
        taken = {image for named in self.standalone.values() for image in named}
        taken -= self.labels.keys()
        return [*(image for image in self._images if image not in taken), *self.standalone]

    def labels_for(self, image: str) -> str:
        """The image's label file, or what a new one is to be called."""
        if image in self.labels:
            return self.labels[image]
        name = base(image if self._stems[stem(image)] > 1 else stem(image))
        return posixpath.join(self._label_folders.get(folder(image), folder(image)), f"{name}.xml")

    def _by_name(self, labels: list[str], spell: Callable[[str], str]) -> list[str]:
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
        self._settle(claims)
        return left

    def _by_unique_stem(self, labels: list[str]) -> list[str]:
        """scans/x.tif goes with truth/x.xml, if no other folder has either."""
        owners: dict[str, list[str]] = defaultdict(list)
        for image in self._images:
            owners[base(stem(image))].append(image)
        claims = defaultdict(list)
        for label in labels:
            images = next((owners[s] for s in possible_stems(base(label)) if s in owners), [])
            if len(images) == 1 and folder(label) not in self._image_folders:
                claims[images[0]].append(label)
        undisputed = {
            image: files
            for image, files in claims.items()
            if image not in self.labels and len(set(map(folder, files))) == 1
        }
        # New files can follow into that folder only if no two of them could get one name.
        self._settle(undisputed, follow=all(len(images) == 1 for images in owners.values()))
        paired = {file for files in undisputed.values() for file in files}
        return [label for label in labels if label not in paired]

    def _by_content(self, labels: list[str]) -> None:
        """A file may name its images inside. One that is not GEDI's is no document."""
        if not labels:
            return
        named = {label: self._sources(label) for label in labels}
        self.standalone = {
            label: [image for source in sources if (image := self._find(source, label))]
            for label, sources in named.items()
            if sources is not None
        }
        claims = Counter(image for images in self.standalone.values() for image in images)
        for label, images in list(self.standalone.items()):
            alone = len(images) == len(named[label] or ()) == 1 and claims[images[0]] == 1
            if alone and images[0] not in self.labels:
                self.labels[images[0]] = label
                del self.standalone[label]

    def _note_further_pages(self) -> None:
        """p1.xml may hold p2.tif as its second page. Reading every file would take too long, so
        look where that would show: at a labelled image before an unlabelled one."""
        paired = self.labels
        firsts = (a for a, b in pairwise(self._images) if a in paired and b not in paired)
        misses = 0
        for first in list(firsts):
            label = paired[first]
            found = [self._find(source, first) for source in self._sources(label) or ()]
            if further := [image for image in found if image and image not in paired]:
                if first in found:
                    self.standalone[paired.pop(first)] = [first, *further]
            elif (misses := misses + 1) == _SPOT_CHECKS:
                break

    def _settle(self, claims: dict[str, list[str]], follow: bool = True) -> None:
        for image, files in claims.items():
            if image not in self.labels:
                self.labels[image] = label = files[0] if len(files) == 1 else self._preferred(files)
                if follow and folder(label) != folder(image):
                    self._label_folders.setdefault(folder(image), folder(label))

    def _owner(self, images: list[str], label: str) -> str:
        """Of x.tif and x.jpg, the one that x.xml names."""
        named = set(map(base, self._sources(label) or ()))
        return next((image for image in images if base(image) in named), min(images))

    def _preferred(self, files: list[str]) -> str:
        files.sort(key=lambda f: (not f.endswith(OWN_SUFFIX), len(f), not f.endswith(".xml"), f))
        return next((file for file in files if self._sources(file) is not None), files[0])

    @cached_property
    def _by_base(self) -> dict[str, list[str]]:
        images = defaultdict(list)
        for image in self._images:
            images[base(image)].append(image)
        return images

    def _find(self, source: str, beside: str) -> str | None:
        images, here = self._by_base.get(base(source), []), folder(beside)
        for path in (source, base(source)):
            if (image := posixpath.normpath(posixpath.join(here, path))) in images:
                return image
        # In a folder that has images of its own, a missing one is missing.
        return images[0] if len(images) == 1 and here not in self._image_folders else None

    def _sources(self, label: str) -> list[str] | None:
        """The images that a file names. None if it is not GEDI's; a damaged one may well be."""
        try:
            markup = gedi_xml.parse(read_file(self._xml_dir / label) or b"", label)
        except ForeignFileError:
            return None
        except ReadError:
            return []
        for tag in ("DL_PAGE", "DL_DOCUMENT"):
            sources = (
                gedi_xml.image_source(element.attributes) for element in markup.root.find(tag)
            )
            if named := list(dict.fromkeys(filter(None, sources))):
                return named
        return []


def share_stems(images: Iterable[str], labels: list[str]) -> bool:
    stems = set(map(stem, images)) if labels else set()
    return any(not stems.isdisjoint(possible_stems(label)) for label in labels)


def possible_stems(label: str) -> list[str]:
    """x.gt.xml may go with x.gt.tif, or else with x.tif."""
    stems = [stem(label)]
    while "." in base(stems[-1]):
        stems.append(stem(stems[-1]))
    return stems


def folded(name: str) -> str:
    """As Windows and macOS compare names."""
    return unicodedata.normalize("NFC", name).casefold()


def _loosely(name: str) -> str:
    """In any case, and with a folder `xml` standing for its twin `images`."""
    return f"/{folded(name)}".replace("/xml/", "/images/")


def stem(name: str) -> str:
    return name.rpartition(".")[0]


def base(name: str) -> str:
    return name.rpartition("/")[2]


def folder(name: str) -> str:
    return name.rpartition("/")[0]
