"""Fits the judges to what the bundled page network finds."""

from pathlib import Path

import numpy as np
from scipy.linalg import block_diag
from sklearn.neural_network import MLPClassifier

from gedi.model.shapes import Points
from training import examples
from training.arguments import parser_for
from training.examples import Examples

_WIDTHS = {"lines": (12, 8), "regions": (48, 24), "words": (32, 16), "upright": (32, 16)}
_VOTERS = 3  # fitted from different starts, and joined into one wider perceptron


def fitted(pages: list[Examples]) -> list[Points]:
    traits = np.concatenate([page.traits for page in pages]).astype(np.float32)
    answers = np.concatenate([page.answers for page in pages])
    weights = np.concatenate([np.full(len(page.answers), page.weight) for page in pages])
    known, widths = answers >= 0, _WIDTHS[pages[0].judge]
    voters = [
        MLPClassifier(widths, alpha=0.03, learning_rate_init=3e-3, max_iter=30, random_state=seed)
        for seed in range(_VOTERS)
    ]
    for voter in voters:
        voter.fit(traits[known], answers[known], weights[known] / weights[known].mean())
    first, second, last = zip(*(voter.coefs_ for voter in voters), strict=True)
    biases = [*map(np.concatenate, zip(*(voter.intercepts_ for voter in voters), strict=True))]
    return [
        np.vstack([np.hstack(first), biases[0]]),
        np.vstack([block_diag(*second), biases[1]]),
        np.vstack([*last, [biases[2].sum()]]) / _VOTERS,
    ]


def save(pages: list[Examples], out: Path) -> None:
    for judge in _WIDTHS:
        layers = fitted([page for page in pages if page.judge == judge])
        np.savez_compressed(out / f"{judge}.npz", *(layer.astype(np.float32) for layer in layers))


def main() -> None:
    parser = parser_for(__doc__, ["train"])
    parser.add_argument("--pages", type=int, default=150, help="how many to render")
    options = parser.parse_args()
    sets = options.data, options.parts
    pages = *examples.real(*sets), *examples.annotated(*sets), *examples.blank(options.pages // 2)
    save([*pages, *examples.made(options.pack / "fonts", options.pages)], options.out)


if __name__ == "__main__":
    main()
