"""Fits the classifier of images' kinds."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gedi.assist.content.image_kind import KINDS, traits_of
from gedi.assist.content.image_kind_traits import CELL, WINDOW, levels_of, thumbnail
from gedi.assist.perceptrons import Arrays, perceptron
from gedi.model.shapes import Points
from training import splits
from training.arguments import parser_for
from training.kinds import images
from training.kinds.images import Sample
from training.kinds.perceptrons import fitted, fusion

_LEGIBLE = 7, 30  # the heights of a line that a window is to answer to, in its level's pixels
_WINDOWS = 14  # of each level of an image
_FOLDS = 3


def text_finder(samples: Iterable[Sample]) -> Arrays:
    """From windows that lie on lines of the right size, and those of pictures without text."""
    rng, texts, others = np.random.default_rng(0), [], []
    for pixels, _, _, lines in samples:
        small = thumbnail(pixels)
        side = (small.shape[0] * small.shape[1]) ** 0.5
        for level, windows in enumerate(levels_of(small)):
            if lines is None:
                flat = windows.reshape(-1, windows.shape[2])
                busy = 1.5 - flat[:, 0] * flat[:, -8]  # smooth ones teach little
                others.append(rng.choice(flat, 2 * _WINDOWS, p=busy**4 / (busy**4).sum()))
                continue
            heights = lines * (side / 1000 / 2**level)
            legible = ((heights >= _LEGIBLE[0]) & (heights <= _LEGIBLE[1])).astype(np.float32)
            cells = np.array(small.shape[1::-1]) // 2**level
            shares = cv2.resize(legible, cells.tolist(), interpolation=cv2.INTER_AREA)
            covered = sliding_window_view(shares, np.multiply(WINDOW, CELL))[::CELL, ::CELL]
            on_text = np.argwhere(covered.mean(axis=(2, 3)) > 0.55)
            texts.append(windows[tuple(rng.permutation(on_text)[:_WINDOWS].T)])
    traits = np.concatenate(texts + others)
    is_text = np.arange(len(traits)) < sum(map(len, texts))
    answers = np.column_stack([is_text, ~is_text]).astype(float)
    hidden, output = fitted(
        traits, answers, np.ones(len(traits)), width=96, voters=1, rounds=20, noise=0.15
    ).values()
    return {"text_hidden": hidden, "text_output": output[:, :1] - output[:, 1:]}


def judge(traits: Points, answers: Points, sources: Sequence[str]) -> Arrays:
    """Calibrated on sources that were left out in turn."""
    weights = answers @ (1 / answers.sum(axis=0))
    folds, scores = np.unique(sources, return_inverse=True)[1] % _FOLDS, np.zeros(answers.shape)

    def fit(own: np.ndarray) -> Arrays:
        return fitted(
            traits[own], answers[own], weights[own], width=48, noise=0.3, rounds=40, decay=0.3
        )

    for fold in range(_FOLDS):
        scores[folds == fold] = perceptron(fit(folds != fold), traits[folds == fold])
    model, (sharpness,) = fit(folds >= 0), fusion(scores[None], answers)
    return {**model, "perceptron_output": model["perceptron_output"] * np.float32(sharpness)}


def trained(data: Path, pack: Path, parts: Sequence[splits.Part]) -> Arrays:
    finder = text_finder(images.pictures(pack, ["train"], 16))
    samples = chain(
        images.documents(data, parts, 2),
        images.bare_pages(data, parts),
        images.pictures(pack, parts, 12, seed=1),
    )
    rows = [(traits_of(s.pixels, finder), np.equal(KINDS, s.kind), s.source) for s in samples]
    traits, answers, sources = zip(*rows, strict=True)
    return {**finder, **judge(np.array(traits), np.array(answers), sources)}


def main() -> None:
    options = parser_for(__doc__, ["train", "tune"]).parse_args()
    model = trained(options.data, options.pack, options.parts)
    np.savez_compressed(options.out / "image-kind.npz", allow_pickle=False, **model)


if __name__ == "__main__":
    main()
