"""What the files of a folder hold, found out as late and as cheaply as it can be."""

from __future__ import annotations

import contextlib
import html
import os
import posixpath
import re
from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gedi.errors import ForeignFileError, ReadError
from gedi.formats import gedi_xml, table
from gedi.formats.labels import Names
from gedi.storage import disk
from gedi.storage.names import OWN_SUFFIX, base, folded, folder, label_stem, stem, suffix
from gedi.storage.origins import SOURCE, load_names, read_origin, source_of
from gedi.storage.pages import Origin, Pair

if TYPE_CHECKING:
    from gedi.formats.foreign.coco_index import CocoIndex

_SOURCE = re.compile(rf'{SOURCE}="([^"]*)"'.encode())
_MEANT_AS_LABELS = ("xml", "page", "alto", "hocr")  # a .txt or a .json may be anything
NAME_FILES = re.compile(r"(?i)(classes|obj|labels?)\.(txt|names)|.*\.names|.*\.ya?ml")
_HEAD_BYTES = 8192  # by which most files are recognised
_NOT_IN_A_NAME = r'^\.+|[\x00-\x1f:*?"<>|]'
_NAMES_ABOVE = 3  # folders: labels/train/x.txt, or train/labels/x.txt


class Entry(NamedTuple):
    """One image of a COCO file for a whole collection."""

    file: str
    key: str
    image: str


class LabelFiles:
    """Files go by their names relative to the folder. An entry goes by its own file's name."""

    def __init__(
        self, root: Path, names_file: Path | None = None, fallback_names: Path | None = None
    ) -> None:
        """`fallback_names` serves only files that have no list of classes of their own."""
        self.root = root
        self.entries: dict[str, Entry] = {}
        self.indexes: dict[str, CocoIndex] = {}
        self.unknown: set[str] = set()  # XML that turned out to be of no format of ours
        self._names_file, self._fallback_names = names_file, fallback_names
        self._formats: dict[str, table.Format | None] = {}
        self._names_in: dict[Path, Path | None] = {}

    def format_of(self, label: str, paired: bool = False) -> table.Format | None:
        """None if it is no label file. One that is damaged may well be, and counts as GEDI's."""
        if label in self.entries:
            return table.FORMATS["coco"]
        if label not in self._formats:
            self._formats[label] = self._recognise(label)
        if not self._formats[label] and paired and suffix(label) == "txt":
            # Among YOLO's files, an empty one means no zones and any other is damaged.
            yolo = "labels" in (self.root / label).parts[-3:-1] or self._own_names(label)
            if yolo and not label.lower().endswith(".gt.txt"):
                self._formats[label] = table.FORMATS["yolo"]
        return self._formats[label]

    def holds_labels(self, label: str) -> bool:
        """Of a file that is named after an image. Most need not be read to tell."""
        return suffix(label) in _MEANT_AS_LABELS or bool(self.format_of(label, paired=True))

    def is_known_stranger(self, label: str) -> bool:
        return label in self.unknown or self._formats.get(label, table.GEDI) is None

    def split_collections(self, files: list[str], labels: list[str]) -> None:
        """Make an entry for each image of those files that are COCO's. `labels` are all files."""
        if not (files := [file for file in files if self.format_of(file) is table.FORMATS["coco"]]):
            return
        from gedi.formats.foreign.coco_index import CocoIndex

        found: list[tuple[str, Entry]] = []
        names_file = self._names_file or self._fallback_names
        given = load_names(names_file) if names_file else Names()
        for file in files:
            try:
                index = CocoIndex(disk.read_existing(self.root / file), base(file), given)
            except ForeignFileError:
                self._formats[file] = None
            except ReadError:
                pass  # opening it will say why
            else:
                self.indexes[file] = index
                found += _entries(file, index, self.root)
        uses = Counter(folded(name) for name, _ in found)
        others = (
            n
            for n in labels
            if suffix(n) != "txt" and not n.endswith(OWN_SUFFIX) and n not in files
        )
        uses.update(folded(label_stem(name)) for name in others)
        for name, entry in found:
            longer = f"{name}.{base(stem(entry.file))}"
            self.entries[self._own(entry.file, name, longer, uses[folded(name)] > 1)] = entry

    def own_file(self, label: str) -> str:
        """Where edits to another program's labels go."""
        if label in self.entries:
            return label
        # x.gedi.xml will stand for the image, so it is for the labels that stand for it now.
        before = takewhile(suffix(label).__ne__, table.SUFFIXES)
        rivals = (f"{stem(label)}.{ending}" for ending in before)
        contested = any(os.path.exists(f"{self.root}/{n}") and self.format_of(n) for n in rivals)
        return self._own(label, label_stem(label), label, contested)

    def pair(self, label: str, image: Path | None, folders: tuple[Path, ...]) -> Pair:
        if entry := self.entries.get(label):
            index = self.indexes[entry.file]
            excerpt = index.excerpt(entry.key), index.types
            return Pair(
                Path(os.path.normpath(self.root / label)),
                image,
                folders,
                Origin(Path(os.path.normpath(self.root / entry.file)), "coco", None, excerpt),
            )
        format = self.format_of(label, bool(image))
        if not (format and format.reader):
            own = self.own_file(label)
            superseded = not label.endswith(OWN_SUFFIX) and os.path.exists(self.root / own)
            return Pair(self.root / (own if superseded else label), image, folders)
        names = self.names_file(label) if format.numbered and format.sidecars else self._names_file
        return Pair(
            self.root / self.own_file(label),
            image,
            folders,
            Origin(self.root / label, format.name, names),
        )

    def images_named(self, label: str) -> list[str] | None:
        """None if it is no label file."""
        if entry := self.entries.get(label):
            return [entry.image]
        if not (format := self.format_of(label)):
            return None
        try:
            if format.reader:
                pages = read_origin(self.pair(label, None, ()), ())[0]
                return list(dict.fromkeys(filter(None, (page.image_name for page in pages))))
            markup = gedi_xml.parse(disk.read_file(self.root / label) or b"", label)
        except ForeignFileError:
            self.unknown.add(label)
            return None
        except ReadError:
            return []
        for tag in ("DL_PAGE", "DL_DOCUMENT"):
            sources = (gedi_xml.image_source(e.attributes) for e in markup.root.find(tag))
            if named := list(dict.fromkeys(filter(None, sources))):
                return named
        return []

    def names_file(self, label: str) -> Path | None:
        """The nearest list of YOLO's classes."""
        return self._own_names(label) or self._fallback_names

    @property
    def names_files_met(self) -> set[Path]:
        return set(filter(None, self._names_in.values()))

    def _own_names(self, label: str) -> Path | None:
        return self._names_file or self._names_near((self.root / label).parent)

    def _names_near(self, start: Path) -> Path | None:
        if start not in self._names_in:
            places = (start, *start.parents[:_NAMES_ABOVE])
            self._names_in[start] = next(filter(None, map(_names_in, places)), None)
        return self._names_in[start]

    def _own(self, source: str, name: str, longer: str, contested: bool) -> str:
        """<name>.gedi.xml, unless that holds or may come to hold another source's labels."""
        short, long = name + OWN_SUFFIX, longer + OWN_SUFFIX
        if os.path.exists(f"{self.root}/{long}"):
            return long
        if (head := disk.read_head(f"{self.root}/{short}", 4096)) is None:
            return long if contested else short
        if not (stated := _SOURCE.search(head)):
            return short
        other = source_of(self.root / short, html.unescape(stated[1].decode(errors="replace")))
        ours = folded(str(other)) == folded(os.path.normpath(self.root / source))
        return long if other and not ours and other.exists() else short

    def _recognise(self, label: str) -> table.Format | None:
        path = self.root / label
        if (head := disk.read_head(path, _HEAD_BYTES)) is None:
            return table.GEDI
        if (format := table.recognise(head)) or suffix(label) in ("txt", "tsv"):
            return format
        try:
            if format := table.recognise(data := disk.read_existing(path)):
                return format
            if suffix(label) == "json":
                table.call("syntax.json_of", data, label)
        except ReadError:
            return table.FORMATS["coco" if suffix(label) == "json" else "gedi"]  # to say why
        return table.GEDI if suffix(label) in _MEANT_AS_LABELS else None


def _entries(file: str, index: CocoIndex, root: Path) -> list[tuple[str, Entry]]:
    """Each with the stem of its own file, which lies in or below the folder of the COCO file."""
    entries = [Entry(file, key, gedi_xml.image_name(index.image_name(key))) for key in index.images]
    paths = (base(e.image) if re.search(r"(^|/)\.|:", e.image) else e.image for e in entries)
    files = [re.sub(_NOT_IN_A_NAME, "_", path) or "_" for path in paths]
    by_id = (
        f"{name}.{re.sub(r'[^0-9A-Za-z]', '_', e.key)}"
        for name, e in zip(files, entries, strict=True)
    )
    names = list(map(stem, files))
    for longer in (files, by_id):
        uses = Counter(map(folded, names))
        names = [
            n if uses[folded(n)] == 1 else other for n, other in zip(names, longer, strict=True)
        ]
    names = [posixpath.join(folder(file), name) for name in names]
    if file.startswith("../"):  # it may lead back in
        names = [Path(os.path.relpath(root / name, root)).as_posix() for name in names]
    return list(zip(names, entries, strict=True))


def _names_in(place: Path) -> Path | None:
    with contextlib.suppress(OSError):
        listed = filter(NAME_FILES.fullmatch, os.listdir(place))
        for name in sorted(listed, key=lambda n: (n.lower() != "data.yaml", suffix(n) == "txt", n)):
            head = disk.read_head(place / name, 1 << 20) or b""
            if suffix(name) in ("txt", "names") or re.search(
                rb"(?m)^\W{0,4}names\W?:", head.replace(b"\0", b"")
            ):
                return place / name
    return None
