"""Where collections keep their labels and their images, when those are not together."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from gedi.formats import config
from gedi.storage.names import folded, possible_stems, stem, suffix
from gedi.storage.scanning import Listing, scan

# Folders of these names that lie side by side mirror each other.
IMAGE_FOLDERS = ("images", "JPEGImages", "PNG")
LABEL_FOLDERS = ("xml", "annotations", "Annotations", "labels", "page", "alto")
UNDER_IMAGES = ("page", "alto")  # as Transkribus has them
_COCO_FOLDERS = ("annotations", "COCO")
_TWINS = re.compile("/({})(?=/)".format("|".join(map(folded, IMAGE_FOLDERS + LABEL_FOLDERS))))


def images_for(labels: Listing, deep: bool, leaving_out: Sequence[Path]) -> Listing | None:
    """The images of a folder that has none."""
    here, jsons = labels.folder, [name for name in labels.labels if suffix(name) == "json"]
    whole = bool(jsons) and here.name in _COCO_FOLDERS
    for twin in _twins(here, LABEL_FOLDERS, IMAGE_FOLDERS, deep or whole):
        if whole or share_stems(twin.images, labels.labels):
            return twin
    if (whole or here.name in LABEL_FOLDERS) and _is_readable(here.parent):
        above = scan(here.parent, whole, leaving_out)
        if whole or share_stems(above.images, labels.labels):
            return above
    below = (here / name for name in (*words_of(jsons[0]), *IMAGE_FOLDERS)) if jsons else ()
    return next((scan(folder, True) for folder in below if not deep and _is_readable(folder)), None)


def labels_for(pictures: Listing, deep: bool) -> Listing:
    """The labels of a folder of images. Those of a COCO file may have names that begin with ../"""
    labels, here = pictures, pictures.folder
    if not share_stems(pictures.images, pictures.labels):
        twins = _twins(here, IMAGE_FOLDERS, LABEL_FOLDERS, deep)
        labels = next((t for t in twins if share_stems(pictures.images, t.labels)), pictures)
    further = [Path(os.path.relpath(file, labels.folder)).as_posix() for file in _coco_files(here)]
    for name in UNDER_IMAGES if labels is pictures and not deep else ():
        if _is_readable(here / name):
            further += [f"{name}/{file}" for file in scan(here / name, False).labels]
    return labels._replace(labels=list(dict.fromkeys([*labels.labels, *further])))


def may_have_labels_elsewhere(folder: Path) -> bool:
    twins = _twin_folders(folder, IMAGE_FOLDERS, LABEL_FOLDERS)
    return bool(next(twins, None) or _coco_files(folder))


def config_in(labels: Path) -> Path:
    """With the labels, so that it is the same file whichever folder was opened."""
    here = labels / config.FILE_NAME
    twins = all((labels / name).is_dir() for name in ("images", "xml"))
    return labels / "xml" / config.FILE_NAME if twins and not here.exists() else here


def share_stems(images: Iterable[str], labels: list[str]) -> bool:
    stems = set(map(stem, images)) if labels else set()
    return any(not stems.isdisjoint(possible_stems(label)) for label in labels)


def loosely(name: str) -> str:
    """In any case, and with twin folders standing for each other."""
    return _TWINS.sub("/images", f"/{folded(name)}")


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def _twins(
    folder: Path, own: tuple[str, ...], others: tuple[str, ...], deep: bool
) -> Iterator[Listing]:
    return (scan(twin, deep) for twin in _twin_folders(folder, own, others))


def _twin_folders(folder: Path, own: tuple[str, ...], others: tuple[str, ...]) -> Iterator[Path]:
    root = _nearest(folder, own)
    for other in others:
        twin = root.parent / other / folder.relative_to(root)
        if twin != folder and _is_readable(twin):
            yield twin


def _coco_files(images: Path) -> list[Path]:
    """Those named after the folder, as instances_val.json is; or else all beside `images`."""
    root = _nearest(images, IMAGE_FOLDERS)
    places = (root.parent, *(root.parent / name for name in _COCO_FOLDERS))
    files = [
        file for place in places if _is_readable(place) for file in sorted(place.glob("*.json"))
    ]
    named = [file for file in files if images.name in words_of(file.stem)]
    return named or (files if root.name in IMAGE_FOLDERS else [])


def _nearest(folder: Path, names: tuple[str, ...]) -> Path:
    return next((parent for parent in (folder, *folder.parents) if parent.name in names), folder)


def _is_readable(folder: Path) -> bool:
    return os.path.isdir(folder) and os.access(folder, os.R_OK)
