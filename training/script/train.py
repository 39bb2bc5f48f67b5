"""Trains the script network on one processor core, and writes it as ONNX."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gedi.assist.content.script_pieces import CODES, COLUMNS, ROWS, batch_of
from training.network import layer, write_onnx
from training.one_core import options_for, resume
from training.optimiser import Optimiser
from training.script.distorting import distorted

_BATCH, _REPORT_STEPS = 64, 250
_LABELS = *CODES, "none"
# How often each file is drawn from. The scripts that look alike get more.
_RENDERED = {"Latn": 1.5, "Cyrl": 1.7, "Grek": 1.4, "Jpan": 1.4, "none": 0.3}
_REAL = {"Latn.handwriting-latin": 0.7, "Arab.handwriting-arabic": 0.5, "Latn": 0.17, "Jpan": 0.12}
_REAL |= {"none": 0.06}


class Network(nn.Module):  # type: ignore[misc]
    """It looks for letters all along a piece, and judges by the mean of what it finds."""

    def __init__(self) -> None:
        super().__init__()
        self.letters = nn.Sequential(
            *(layer(1, 16, 4, 2), layer(16, 40, 3, 2), layer(40, 40, 3)),
            *(layer(40, 80, 3, 2), layer(80, 80, 3), layer(80, 128, 3, 2), layer(128, 256, 1)),
        )
        self.judge = nn.Conv2d(256, len(_LABELS), 1)

    def forward(self, pieces: Tensor) -> Tensor:
        return self.judge(nn.functional.adaptive_avg_pool2d(self.letters(pieces), 1)).flatten(1)


def batches(folder: Path, rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    files = sorted(folder.glob("*.npy"), key=lambda file: "rendered" in file.stem)
    strips = [np.load(file) for file in files]
    names = [file.stem.partition(".")[0] for file in files]
    rendered = torch.tensor(["rendered" in file.stem for file in files])
    labels = torch.tensor([*map(_LABELS.index, names)])
    shares = np.array([
        _RENDERED.get(name, 1) if clean else _REAL.get(file.stem) or _REAL[name]
        for file, name, clean in zip(files, names, rendered, strict=True)
    ])  # fmt: skip
    while True:
        kinds = np.sort(rng.choice(len(files), _BATCH, p=shares / shares.sum()))
        drawn = np.stack([strips[kind][rng.integers(len(strips[kind]))] for kind in kinds])
        pieces = distorted(torch.from_numpy(drawn)[:, None] / 255, rendered[kinds])
        widths = rng.integers(36, 3 * COLUMNS, _BATCH)  # some are as short as a word
        cut = [p[0, :, :width] for p, width in zip((255 * pieces).numpy(), widths, strict=True)]
        yield torch.from_numpy(batch_of(cut)), labels[kinds]


def train(model: Network, options: argparse.Namespace) -> None:
    optimiser, start, losses = Optimiser(model), time.process_time(), []
    for step, (pieces, labels) in enumerate(batches(options.folder, np.random.default_rng()), 1):
        if (done := (time.process_time() - start) / options.seconds) >= 1:
            return
        loss = nn.functional.cross_entropy(model(pieces), labels, label_smoothing=0.02)
        model.zero_grad()
        loss.backward()
        optimiser.step(options.rate * min(1, step / 50, (1 - done) / 0.7))
        losses.append(loss.item())
        if not step % _REPORT_STEPS:
            recent = np.mean(losses[-_REPORT_STEPS:])
            print(f"{done:.0%}, {step * _BATCH:,} pieces: {recent:.3f}", flush=True)


def main() -> None:
    options = options_for(__doc__, "training.script.gather", seconds=1200, rate=4e-3)
    resume(model := Network(), options.checkpoint, lambda: train(model, options))
    axes = {name: {0: "count"} for name in ("pieces", "scores")}
    write_onnx(model, torch.zeros(1, 1, ROWS, COLUMNS), options.out, axes)


if __name__ == "__main__":
    main()
