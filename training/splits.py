"""Which books are for training, for tuning, and for the figures that we report."""

import re
from pathlib import Path
from typing import Literal

Part = Literal["train", "tune", "test"]

_TURNS: tuple[Part, ...] = (
    *("train", "test", "tune", "train", "test"),
    *("train", "train", "test", "tune", "train"),
)
# What names a book, where the part before "__" would put one work or hand on both sides.
_BOOK = {
    "handwriting-latin": r"bnf-naf-12303|cph-paris|bnf-reserve-8-ya3|.*?(?=__)",
    "newspapers": r".*?(?=-p\d)",
    "print-dta": r"[^-]*",
    "tables": r"[^_]*",
    "tobacco800": r".{8}",
}
# Taken in turn, the books of layout-ocrd would leave only four pages to test on.
_BY_HAND: dict[str, Part] = {
    "bebel-frau-1879": "test",
    "laube-europa0202-1837": "test",
    "prima-simple": "test",
    "gerstner-mechaniktafeln01-1831": "train",
    "hilbert-zahlkoerper-1897": "tune",
    "herder-geschichte03-1787": "tune",
}


def images(folder: Path, *parts: Part) -> list[Path]:
    """The images of a set that belong to these parts."""
    files = (path for path in folder.rglob("*") if not path.stem.endswith(".gt"))
    found = sorted(path for path in files if path.suffix in (".jpg", ".png", ".tif"))
    pattern = re.compile(_BOOK.get(folder.name, r".*?(?=__)") + "|.*")
    books = [pattern.findall(path.stem)[0] for path in found]
    turns = {book: _TURNS[at % len(_TURNS)] for at, book in enumerate(sorted(set(books)))}
    turns |= _BY_HAND
    return [path for path, book in zip(found, books, strict=True) if turns[book] in parts]


def labels_of(image: Path) -> Path:
    """The label file or the ink mask of an image."""
    folder = image.parent.with_name("xml") if image.parent.name == "images" else image.parent
    return next(path for path in sorted(folder.glob(f"{image.stem}.*")) if path != image)
