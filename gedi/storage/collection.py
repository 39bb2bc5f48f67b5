"""Finds the documents under a path, and pairs images with their label files."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path

from gedi.errors import ForeignFileError, ReadError, cause
from gedi.formats import config, gedi_xml
from gedi.imaging.decode import SUFFIXES
from gedi.storage.disk import read_file
from gedi.storage.pages import Pair

OWN_SUFFIX = ".gedi.xml"  # ours, where <stem>.xml is another program's


class Collection:
    """Documents in natural order. Names are relative strings: 26,000 Paths would take too long."""

    def __init__(self, path: Path, xml_dir: Path | None = None) -> None:
        """A folder is searched to any depth. A file opens among those beside it."""
        self.path = path = Path(os.path.abspath(path))
        if not path.exists():
            raise ReadError(f"{path} does not exist.")
        if xml_dir and not xml_dir.is_dir():
            raise ReadError(f"{xml_dir} is not a folder.")
        deep = path.is_dir()
        self.folder = path if deep else path.parent
        self.xml_dir = Path(os.path.abspath(xml_dir)) if xml_dir else self.folder
        images, labels = _scan(self.folder, deep)
        if xml_dir and path.suffix.lower() != ".xml":
            labels = _scan(self.xml_dir, deep)[1]
        elif images and not labels and _shares_stems(images, sibling := self._sibling("xml", deep)):
            self.xml_dir, labels = self.folder.with_name("xml"), sibling
        else:
            self.xml_dir = self.folder
            if not images and _shares_stems(sibling := self._sibling("images", deep), labels):
                self.folder, images = self.folder.with_name("images"), sibling
        self._stems = Counter(map(_stem, images))
        self._labels: dict[str, str] = {}  # by document name
        self._label_folders: dict[str, str] = {}  # where an image folder's labels are, if elsewhere
        self._named: dict[str, list[str]] = {}  # label file -> the several images that it names
        self.names = _in_natural_order(self._pair(images, labels))
        self.start = 0 if deep else self._index_of(path)
        if not self.names:
            raise ReadError(f"{path} holds no images or GEDI XML files.")

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> Pair:
        name = self.names[index]
        if name.lower().endswith(".xml"):
            folders = {(self.folder / image).parent: None for image in self._named.get(name, ())}
            return Pair(self.xml_dir / name, None, (*folders, self.folder))
        labels = self._labels.get(name)
        if labels is None:
            folder, _, file = (name if self._stems[_stem(name)] > 1 else _stem(name)).rpartition(
                "/"
            )
            labels = os.path.join(self._label_folders.get(folder, folder), f"{file}.xml")
        return Pair(self.xml_dir / labels, self.folder / name, (self.folder,))

    def label_separately(self, index: int) -> None:
        """Give an image whose label file is another program's one of our own."""
        name = self.names[index]
        beside = Path(self._labels[name]).with_name(Path(name).stem + OWN_SUFFIX)
        self._labels[name] = beside.as_posix()

    @property
    def config_path(self) -> Path:
        return self.xml_dir / config.FILE_NAME

    def _sibling(self, name: str, deep: bool) -> list[str]:
        """The images in ../images, or the labels in ../xml: a common layout."""
        folder = self.folder.parent / name
        return _scan(folder, deep)[name == "xml"] if os.access(folder, os.R_OK) else []

    def _pair(self, images: list[str], labels: list[str]) -> list[str]:
        """Fill in `_labels`, and return the names of all documents."""
        if not labels:
            return images
        by_stem: dict[str, list[str]] = defaultdict(list)
        for image in images:
            by_stem[_stem(image)].append(image)
        whole_names = set(images)
        candidates: dict[str, list[str]] = defaultdict(list)
        left = []
        for label in labels:
            stems = _possible_stems(label)
            stem = next((stem for stem in stems if stem in by_stem or stem in whole_names), None)
            if stem is None:
                left.append(label)
            else:
                candidates[self._owner(by_stem.get(stem) or [stem], label)].append(label)
        for image, files in candidates.items():
            self._labels[image] = files[0] if len(files) == 1 else self._preferred(files)
        if not (images and left):
            return images + left
        left = self._pair_across_folders(images, left)
        return self._pair_by_content(images, left)

    def _owner(self, images: list[str], label: str) -> str:
        """Of x.tif and x.jpg, the one that x.xml names."""
        if len(images) == 1:
            return images[0]
        named = self._images_named_in(label) or []
        return next((image for image in images if _base(image) in named), min(images))

    def _preferred(self, files: list[str]) -> str:
        files.sort(key=lambda f: (not f.endswith(OWN_SUFFIX), len(f), not f.endswith(".xml"), f))
        return next((file for file in files if self._images_named_in(file) is not None), files[0])

    def _pair_across_folders(self, images: list[str], labels: list[str]) -> list[str]:
        """Pair images/x.tif with xml/x.xml, where the stem leaves no doubt. Returns the rest."""
        separate = self.xml_dir != self.folder
        image_folders = {_folder(image) for image in images}
        stems = Counter(_base(_stem(image)) for image in images)
        free = {_base(_stem(image)): image for image in images if image not in self._labels}
        claims: dict[str, list[str]] = defaultdict(list)
        for label in labels:
            if separate or _folder(label) not in image_folders:
                stem = next((s for s in _possible_stems(_base(label)) if s in stems), None)
                if stem in free and stems[stem] == 1:
                    claims[free[stem]].append(label)
        paired = set()
        for image, files in claims.items():
            if len({_folder(file) for file in files}) == 1:
                self._labels[image] = files[0] if len(files) == 1 else self._preferred(files)
                self._label_folders.setdefault(_folder(image), _folder(files[0]))
                paired.update(files)
        return [label for label in labels if label not in paired]

    def _pair_by_content(self, images: list[str], labels: list[str]) -> list[str]:
        """Label files that no image's name fits may name their images inside."""
        free: dict[str, list[str]] = defaultdict(list)
        for image in images:
            if image not in self._labels:
                free[_base(image)].append(image)
        documents = []
        for label in labels:
            if (
                names := self._images_named_in(label)
            ) is None and self.xml_dir / label != self.path:
                continue  # some other program's file, with no image here
            found = []
            for name in names or ():
                near = [image for image in free[name] if _folder(image) == _folder(label)]
                if len(matches := near or free[name]) == 1:
                    found.append(matches[0])
                    free[name].remove(matches[0])
            if len(found) == len(names or ()) == 1:
                self._labels[found[0]] = label
            else:
                self._named[label] = found
                documents.append(label)
        taken = {image for found in self._named.values() for image in found}
        return [image for image in images if image not in taken] + documents

    def _images_named_in(self, label: str) -> list[str] | None:
        """None for a file that is not GEDI's. A damaged one may well be."""
        try:
            markup = gedi_xml.parse(read_file(self.xml_dir / label) or b"", label)
        except ForeignFileError:
            return None
        except ReadError:
            return []
        for tag in ("DL_PAGE", "DL_DOCUMENT"):
            names = (gedi_xml.image_name(element.attributes) for element in markup.root.find(tag))
            if named := list(dict.fromkeys(filter(None, names))):
                return named
        return []

    def _index_of(self, path: Path) -> int:
        """The document that a file belongs to. A label file asked for by name is the one used."""
        for index, name in enumerate(self.names):
            if path.name in (name, self._labels.get(name), *self._named.get(name, ())):
                return index
        if path.suffix.lower() != ".xml" or path.name.lower() == config.FILE_NAME.lower():
            raise ReadError(f"{path.name} is neither an image that GEDI reads nor a label file.")
        stems = _possible_stems(path.name)
        owners = [name for name in self.names if name in stems or _stem(name) in stems]
        if owners := [name for name in owners if name in self._labels]:
            self._labels[owner := max(owners, key=len)] = path.name
            return self.names.index(owner)
        self.names.append(path.name)
        return len(self.names) - 1


def _scan(folder: Path, deep: bool) -> tuple[list[str], list[str]]:
    """The images and the label files in a folder, as relative paths with forward slashes."""
    images: list[str] = []
    labels: list[str] = []
    seen: set[str] = set()  # links can lead in circles

    def refuse(error: OSError) -> None:
        if error.filename == str(folder):
            raise ReadError(f"{folder} cannot be read: {cause(error)}.")

    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        seen.add(os.path.realpath(parent))
        visible = sorted(name for name in folders if deep and not name.startswith("."))
        folders[:] = [f for f in visible if os.path.realpath(os.path.join(parent, f)) not in seen]
        relative = Path(parent).relative_to(folder).as_posix()
        prefix = "" if relative == "." else relative + "/"
        for name in files:
            stem, _, suffix = name.lower().rpartition(".")
            if stem and name[0] != ".":
                if suffix in SUFFIXES:
                    images.append(prefix + name)
                elif suffix == "xml" and stem != "gediconfig":
                    labels.append(prefix + name)
    return images, labels


def _in_natural_order(names: list[str]) -> list[str]:
    """So that page 2 comes before page 10."""
    parts = re.split(r"([0-9]+)", "\0".join(names).lower())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    keys = dict(zip(names, "".join(parts).split("\0"), strict=False))
    return sorted(names, key=keys.__getitem__)


def _possible_stems(label: str) -> list[str]:
    """x.gt.xml may go with x.gt.tif, or else with x.tif."""
    stems = [_stem(label)]
    while "." in _base(stems[-1]):
        stems.append(_stem(stems[-1]))
    return stems


def _shares_stems(images: list[str], labels: list[str]) -> bool:
    stems = set(map(_stem, images)) if labels else set()
    return any(not stems.isdisjoint(_possible_stems(label)) for label in labels)


def _stem(name: str) -> str:
    return name.rpartition(".")[0]


def _base(name: str) -> str:
    return name.rpartition("/")[2]


def _folder(name: str) -> str:
    return name.rpartition("/")[0]
