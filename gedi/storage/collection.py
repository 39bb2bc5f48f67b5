"""Finds the documents under a path."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from pathlib import Path

from gedi.errors import ReadError
from gedi.formats import config
from gedi.imaging.decode import SUFFIXES
from gedi.locations import PathLike, absolute
from gedi.storage.label_files import LabelFiles
from gedi.storage.layouts import config_in, images_for, labels_for
from gedi.storage.names import OWN_SUFFIX, folded, possible_stems, stem, suffix
from gedi.storage.pages import Pair
from gedi.storage.pairing import Pairing
from gedi.storage.scanning import Listing, in_natural_order, scan

Recipe = Callable[..., "Collection"]  # lists a collection afresh, in any process


class Collection:
    """Documents in natural order. Each goes by its image's name, or else its label file's."""

    folder: Path
    images: list[str]

    def __init__(
        self,
        path: Path,
        xml_dir: Path | None = None,
        *,
        image_dir: Path | None = None,
        images_of: "Collection | None" = None,
        names_file: Path | None = None,
        fallback_names: Path | None = None,
        alone: bool = False,
        only: str = "",
        label: str = "",
        leaving_out: Sequence[Path] = (),
    ) -> None:
        """A folder is searched to any depth. A file opens among those beside it, unless `alone`.
        `only` is the name of the one format to look at. With the `images_of` another collection
        these are further labels for those, and there may be none. `label` is the file in
        `xml_dir` to use for the image that `path` names."""
        self.path = path = absolute(path)
        given_xml_dir, self._left_out = xml_dir and absolute(xml_dir), [*map(absolute, leaving_out)]
        self.recipe: Recipe = partial(
            Collection,
            path,
            given_xml_dir,
            image_dir=image_dir and absolute(image_dir),
            names_file=names_file and absolute(names_file),
            leaving_out=self._left_out,
            label=label,
        )
        if not path.exists():
            raise ReadError(f"{path} does not exist.")
        for folder in filter(None, (xml_dir, image_dir)):
            if not folder.is_dir():
                raise ReadError(f"{folder} is not a folder.")
        deep = path.is_dir()
        named = "" if deep or suffix(path.name) in SUFFIXES else path.name
        given = None if images_of is None else Listing(images_of.folder, images_of.images, [], {})
        if image_dir:
            given = scan(absolute(image_dir), True, leaving_out)
        pictures, labels = _listings(path, named, given_xml_dir, given, alone, leaving_out)
        self.folder, self.xml_dir, self.unreadable = (
            pictures.folder,
            labels.folder,
            labels.unreadable,
        )
        self.images, self.labels = in_natural_order(pictures.images), labels.labels
        self.files = files = LabelFiles(
            self.xml_dir, names_file and absolute(names_file), fallback_names
        )
        if named and not (
            files.format_of(named, paired=True) and named.lower() != config.FILE_NAME.lower()
        ):
            raise ReadError(f"{named} is neither an image nor a label file that GEDI reads.")
        wanted = [
            n
            for n in self.labels
            if not only or ((f := files.format_of(n, True)) and f.name.startswith(only))
        ]
        self._pairing = pairing = Pairing(self.images, wanted, files, self.xml_dir != self.folder)
        self._apart: set[int] = set()
        self.names = in_natural_order(pairing.documents) if pairing.standalone else self.images
        self.chosen = list(range(len(self.names))) if deep else self._documents_of(path.name)
        if label and not (deep or named):
            self._pair_up(path.name, label)
        if not self.names and images_of is None:
            raise ReadError(f"{path} holds no images, and no label files that GEDI reads.")
        self.start = next(iter(self.chosen), 0)

    @classmethod
    def for_batch(cls, path: PathLike, images: PathLike | None) -> "Collection":
        return cls(Path(path), image_dir=Path(images) if images else None, alone=True)

    @classmethod
    def whole(cls, recipe: Recipe) -> "Collection":
        """With all the documents that the editor lists, even if it was opened at one file."""
        collection = recipe()
        collection.chosen = list(range(len(collection)))
        return collection

    @property
    def root(self) -> Path:
        """The path that stands for all of it."""
        return self.path if self.path.is_dir() else self.xml_dir

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> Pair:
        name, label = self.names[index], self.label_of(index)
        images = self.image_names(index)
        folders = (
            *dict.fromkeys((self.folder / image).parent for image in images if image != name),
            self.folder,
        )
        image = self.image_path(index)
        if label is None:
            return Pair(self.xml_dir / self._pairing.new_label(name), image, folders)
        if index in self._apart:
            return Pair(self.xml_dir / self.files.own_file(label), image, folders)
        return self.files.pair(label, image, folders)

    def afresh(self, leaving_out: Path, document: str | None) -> "Collection":
        """With the files written since it was opened, and with one document chosen or all."""
        fresh = self.recipe(leaving_out=[*self._left_out, leaving_out])
        fresh.chosen = [at for at, name in enumerate(fresh.names) if document in (None, name)]
        return fresh

    def label_of(self, index: int) -> str | None:
        name = self.names[index]
        return name if name in self._pairing.standalone else self._pairing.label_of(name)

    def name_of(self, index: int) -> str:
        """As a batch reports it: by its label file, if it has one."""
        return self.label_of(index) or self.names[index]

    def indexes_of(self, names: Container[str]) -> dict[str, int]:
        return {name: index for index in self.chosen if (name := self.name_of(index)) in names}

    def is_final(self, label: str) -> bool:
        """Whether a file is a document's own if only it is GEDI XML. Nothing is read to tell."""
        return label.endswith(".xml") and label not in self._superseded

    def passed_over(self, index: int) -> list[str]:
        """The other label files of a document's image."""
        labels = self._pairing.labels_of(self.names[index])
        label = self.label_of(index) if len(labels) > 1 else None
        return [
            n
            for n in labels
            if label and self.files.own_file(n) not in (label, self.files.own_file(label))
        ]

    def image_name(self, index: int) -> str | None:
        """None if the document has no image, or several."""
        images = self.image_names(index)
        return images[0] if len(images) == 1 else None

    def image_names(self, index: int) -> list[str]:
        return self._pairing.standalone.get(self.names[index], [self.names[index]])

    def image_path(self, index: int) -> Path | None:
        return self.folder / name if (name := self.image_name(index)) else None

    def label_separately(self, index: int) -> None:
        """Give an image whose label file cannot be read one of our own."""
        self._apart.add(index)

    @property
    def config_path(self) -> Path:
        return config_in(self.xml_dir)

    @cached_property
    def _superseded(self) -> set[str]:
        """The XML files that stand for another, or for which another may stand."""
        own = [name.removesuffix(OWN_SUFFIX) for name in self.labels if name.endswith(OWN_SUFFIX)]
        unseen = [] if self.path.is_dir() else self.labels
        return {
            *self.files.entries,
            *unseen,
            *own,
            *(f"{name}{end}" for name in own for end in (".xml", ".madcat.xml")),
        }

    def _pair_up(self, image: str, label: str) -> None:
        """The label file is then no other document's."""
        pairing = self._pairing
        if suffix(label) in SUFFIXES:
            raise ReadError(f"{label} is an image, and no label file.")
        if label not in self.files.indexes:  # a COCO file names its images itself
            for other in [
                name
                for name in self.names
                if name != image and label in pairing.claims.get(name, ())
            ]:
                pairing.claims[other] = [name for name in pairing.claims[other] if name != label]
            pairing.standalone.pop(label, None)
            pairing.claims[image] = [label]
            self.names = in_natural_order(list({*self.names, image} - {label}))
            self.chosen = [self.names.index(image)]

    def _documents_of(self, file: str) -> list[int]:
        """Those that a file belongs to. A label file asked for by name is the one used."""
        claims, standalone, entries = (
            self._pairing.claims,
            self._pairing.standalone,
            self.files.entries,
        )
        if file in self.files.indexes:
            labels = ((at, claims.get(name, [name])[0]) for at, name in enumerate(self.names))
            if found := [
                at for at, name in labels if name in entries and entries[name].file == file
            ]:
                return found
            raise ReadError(f"{file} lists no images.")
        for spell in (str, folded):
            wanted = spell(file)
            holders = [name for name in self.names if spell(name) == wanted]
            owners = [image for image, labels in claims.items() if wanted in map(spell, labels)]
            for image in owners:
                claims[image] = [label for label in claims[image] if spell(label) == wanted]
            holders += owners + sorted(
                (n for n, images in standalone.items() if wanted in map(spell, images)), key=len
            )
            if holders:
                return [self.names.index(holders[0])]
        if suffix(file) in SUFFIXES:
            raise ReadError(f"{file} is neither an image nor a label file that GEDI reads.")
        stems = possible_stems(file)
        if owners := [image for image in self.names if image in stems or stem(image) in stems]:
            claims[owner := max(owners, key=len)] = [file]
            if owner not in standalone:
                return [self.names.index(owner)]
        standalone[file] = []  # opening it will say what it is
        self.names = [*self.names, file]
        return [len(self.names) - 1]


def _listings(
    path: Path,
    named: str,
    xml_dir: Path | None,
    given: Listing | None,
    alone: bool,
    leaving_out: Sequence[Path],
) -> tuple[Listing, Listing]:
    """Where the images are, and where the labels are."""
    deep = path.is_dir()
    pictures = labels = scan(path if deep else path.parent, deep, leaving_out)
    if named:  # other COCO files can be huge, and are other sets of labels
        beside = [n for n in labels.labels if suffix(n) != "json"] + _of_images(pictures)
        labels = labels._replace(labels=list(dict.fromkeys([named, *([] if alone else beside)])))
    if given:
        return given, labels
    if xml_dir and not named:
        return pictures, scan(xml_dir, deep, leaving_out)
    if not pictures.images:
        return images_for(labels, deep, leaving_out) or pictures, labels
    return pictures, labels if named else labels_for(pictures, deep)


def _of_images(listing: Listing) -> list[str]:
    """The JSON files that are named after an image."""
    stems = set(map(stem, listing.images))
    return [n for n in listing.labels if suffix(n) == "json" and stem(n) in stems]
