"""Cuts pieces of handwriting and print out of the training pages. It needs no labels."""

import argparse
from pathlib import Path

import numpy as np

from gedi.assist.alike.sketches import sketch_of
from gedi.assist.alike.spots import spots_in
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from training import splits
from training.alike.views import MARGIN, SIZE

# Not Tobacco800, so that none of its signatures and logos is ever seen.
_SETS = {
    "hand": ("handwriting-latin", "handwriting-arabic"),
    "print": ("tables", "typescripts", "print-books", "layout-japanese", "words-modern"),
}
_PAGES = 45  # of a set, at most
_PIECES = 160  # of a page


def pieces_of(image: Path, rng: np.random.Generator) -> list[np.ndarray]:
    """Each with some of its surroundings. Large ones are likelier, as they are rare."""
    ink = Scan(PageImage(image)).ink
    spots = spots_in(ink)
    sides = spots[:, 2:] - spots[:, :2]
    chances = np.sqrt(sides.prod(axis=1)) * (sides[:, 0] < 8 * sides[:, 1]) + 1e-9
    drawn = rng.choice(len(spots), min(_PIECES, len(spots) // 2), False, chances / chances.sum())
    border = round(max(ink.shape) * MARGIN) + 1
    ink = np.pad(ink, border)
    windows = np.rint(spots + border + np.hstack([-sides, sides]) * MARGIN).astype(int)
    return [
        np.asarray(255 * sketch_of(ink[top:bottom, left:right], SIZE), np.uint8)
        for left, top, right, bottom in windows[drawn]
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("out", type=Path, help="a folder")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    options.out.mkdir(parents=True, exist_ok=True)
    for kind, names in _SETS.items():
        sets = (splits.images(options.data / name, "train") for name in names)
        images = [some[at] for some in sets for at in rng.permutation(len(some))[:_PAGES]]
        pieces = [piece for image in images for piece in pieces_of(image, rng)]
        np.save(options.out / f"{kind}.npy", np.stack(pieces))


if __name__ == "__main__":
    main()
