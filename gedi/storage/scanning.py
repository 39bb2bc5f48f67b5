"""Lists the images and label files of a folder, or of the folder that mirrors it."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gedi.errors import ReadError, cause
from gedi.formats import table
from gedi.imaging.decode import SUFFIXES


class Listing(NamedTuple):
    """Names are relative, with forward slashes: 26,000 Paths would take too long."""

    folder: Path
    images: list[str]
    labels: list[str]  # by their suffixes; some will turn out to be something else
    unreadable: dict[str, str]  # folders below, and why


def scan(folder: Path, deep: bool, leaving_out: Sequence[Path] = ()) -> Listing:
    listing = Listing(folder, [], [], {})
    for name, is_image in walk(folder, deep, leaving_out, listing.unreadable):
        (listing.images if is_image else listing.labels).append(name)
    return listing


def walk(
    folder: Path, deep: bool, leaving_out: Sequence[Path], unreadable: dict[str, str]
) -> Iterator[tuple[str, bool]]:
    """Each image or label file, and whether it is an image."""
    seen = set(map(os.path.realpath, leaving_out))  # links can lead in circles
    waiting = [""]
    while waiting:
        prefix, folders = waiting.pop(), []
        seen.add(os.path.realpath(parent := os.path.join(folder, prefix)))
        try:
            with os.scandir(parent) as entries:
                for entry in entries:
                    start, _, suffix = (name := entry.name).lower().rpartition(".")
                    if name[0] == ".":
                        continue
                    if _is_folder(entry):
                        if deep and os.path.realpath(entry) not in seen:
                            folders.append(f"{prefix}{name}/")
                    elif start and suffix in SUFFIXES:
                        yield prefix + name, True
                    elif start and table.is_label_suffix(suffix) and start != "gediconfig":
                        yield prefix + name, False
        except OSError as error:
            if not prefix:
                raise ReadError(f"{folder} cannot be read: {cause(error)}.") from None
            unreadable[prefix[:-1]] = f"The folder cannot be read: {cause(error)}."
        waiting += sorted(folders, reverse=True)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads nowhere
        return False


def image_names(path: Path, leaving_out: Sequence[Path]) -> tuple[Path, list[str]]:
    """A folder and the images in it: all of them, or the one that the path names."""
    if not path.exists():
        raise ReadError(f"{path} does not exist.")
    if path.is_dir():
        return path.absolute(), in_natural_order(scan(path.absolute(), True, leaving_out).images)
    if path.suffix[1:].lower() not in SUFFIXES:
        raise ReadError(f"{path} is not a kind of image that GEDI reads.")
    return path.absolute().parent, [path.name]


def in_natural_order(names: list[str]) -> list[str]:
    """So that page 2 comes before page 10."""
    parts = re.split(r"([0-9]+)", "\0".join(names).lower())
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    keys = dict(zip(names, "".join(parts).split("\0"), strict=False))
    return sorted(names, key=keys.__getitem__)
