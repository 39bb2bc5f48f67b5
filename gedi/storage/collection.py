"""Finds the documents under a path."""

import os
import re
from pathlib import Path

from gedi.errors import ReadError, cause
from gedi.formats import config
from gedi.imaging.decode import SUFFIXES
from gedi.storage.pages import Pair
from gedi.storage.pairing import OWN_SUFFIX, Pairing, folded, possible_stems, share_stems, stem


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
        self.folder = self.xml_dir = path if deep else path.parent
        images, labels = _scan(self.folder, deep)
        labels_named = not deep and path.suffix.lower() == ".xml"
        if xml_dir and not labels_named:
            self.xml_dir = Path(os.path.abspath(xml_dir))
            labels = _scan(self.xml_dir, deep)[1]
        elif not images:
            twin, found, _ = _twin(self.folder, "xml", "images", deep)
            if share_stems(found, labels):
                self.folder, images = twin, found
        elif not (labels_named or share_stems(images, labels)):
            twin, _, found = _twin(self.folder, "images", "xml", deep)
            if share_stems(images, found):
                self.xml_dir, labels = twin, found
        images = _in_natural_order(images)
        self._pairing = Pairing(images, labels, self.xml_dir, self.xml_dir != self.folder)
        self.names = (
            _in_natural_order(self._pairing.documents) if self._pairing.standalone else images
        )
        self.start = 0 if deep else self._index_of(path.name)
        if not self.names:
            raise ReadError(f"{path} holds no images or GEDI XML files.")

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> Pair:
        name = self.names[index]
        if (images := self._pairing.standalone.get(name)) is None:
            labels = self.xml_dir / self._pairing.labels_for(name)
            return Pair(labels, self.folder / name, (self.folder,))
        folders = dict.fromkeys((self.folder / image).parent for image in images)
        only = self.folder / images[0] if len(images) == 1 else None
        return Pair(self.xml_dir / name, only, (*folders, self.folder))

    def label_separately(self, index: int) -> None:
        """Give an image whose label file is another program's one of our own."""
        name, labels = self.names[index], self._pairing.labels
        labels[name] = Path(labels[name]).with_name(Path(name).stem + OWN_SUFFIX).as_posix()

    @property
    def config_path(self) -> Path:
        """With the labels, so that it is the same file whichever folder was opened."""
        here = self.xml_dir / config.FILE_NAME
        twins = all((self.xml_dir / name).is_dir() for name in ("images", "xml"))
        return self.xml_dir / "xml" / config.FILE_NAME if twins and not here.exists() else here

    def _index_of(self, file: str) -> int:
        """The document that a file belongs to. A label file asked for by name is the one used."""
        labels, standalone = self._pairing.labels, self._pairing.standalone
        for spell in (str, folded):
            wanted = spell(file)
            holders = [
                name for name in self.names if wanted in (spell(name), spell(labels.get(name, "")))
            ]
            holders += sorted(
                (n for n, images in standalone.items() if wanted in map(spell, images)), key=len
            )
            if holders:
                return self.names.index(holders[0])
        if not file.lower().endswith(".xml") or file.lower() == config.FILE_NAME.lower():
            raise ReadError(f"{file} is neither an image that GEDI reads nor a label file.")
        stems = possible_stems(file)
        if owners := [image for image in labels if image in stems or stem(image) in stems]:
            labels[owner := max(owners, key=len)] = file
            return self.names.index(owner)
        standalone[file] = []  # another program's, which opening it will report
        self.names = [*self.names, file]
        return len(self.names) - 1


def _twin(folder: Path, own: str, other: str, deep: bool) -> tuple[Path, list[str], list[str]]:
    """Collections often keep folders `images` and `xml` side by side. The other, and its files."""
    root = next((parent for parent in (folder, *folder.parents) if parent.name == own), folder)
    twin = root.parent / other / folder.relative_to(root)
    return twin, *(_scan(twin, deep) if twin.is_dir() and os.access(twin, os.R_OK) else ([], []))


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
            start, _, suffix = name.lower().rpartition(".")
            if start and name[0] != ".":
                if suffix in SUFFIXES:
                    images.append(prefix + name)
                elif suffix == "xml" and start != "gediconfig":
                    labels.append(prefix + name)
    return images, labels


def _in_natural_order(names: list[str]) -> list[str]:
    """So that page 2 comes before page 10."""
    parts = re.split(r"([0-9]+)", "\0".join(names).lower())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    keys = dict(zip(names, "".join(parts).split("\0"), strict=False))
    return sorted(names, key=keys.__getitem__)
