"""Trains the network of look-alikes on one processor core, and writes it as ONNX."""

import argparse
import time

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from gedi.assist.alike.sketches import CELL, CODE, COLUMNS, FEATURES, ROWS
from training.alike.views import Views
from training.network import layer, write_onnx
from training.one_core import options_for, resume
from training.optimiser import Optimiser

_PAIRS, _CELLS = 48, 20  # in a batch, and compared in each
_REMEMBERED = 8  # batches, whose codes serve as further wrong answers
_REPORT_STEPS = 100


class Network(nn.Module):  # type: ignore[misc]
    """A code for the whole sketch, to search by, and features for each cell, to match by."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(1, 16, 4, 2), layer(16, 32, 3, 2), layer(32, 32, 3))
        self.coarse = nn.Sequential(layer(32, 64, 3, 2), layer(64, 64, 3))
        self.whole = nn.Sequential(
            layer(64, 96, 3, 2),
            nn.Conv2d(96, CODE, (ROWS // 16, COLUMNS // 16), bias=False),
            nn.BatchNorm2d(CODE, affine=False),
        )
        self.near = nn.Conv2d(32, FEATURES, 1, bias=False)
        self.far = nn.Conv2d(64, FEATURES, 1, bias=False)
        self.even = nn.BatchNorm2d(FEATURES, affine=False)

    def forward(self, sketches: Tensor) -> tuple[Tensor, Tensor]:
        coarse = self.coarse(fine := self.fine(sketches))
        far = functional.interpolate(self.far(coarse), scale_factor=2, mode="bilinear")
        return self.whole(coarse).flatten(1), self.even(self.near(fine) + far)


def batch_of(views: Views) -> tuple[Tensor, Tensor]:
    """Sketches, in pairs, and the places that their cells show."""
    parts = zip(*(view for _ in range(_PAIRS) for view in views.pair()), strict=True)
    sketches, places = (torch.from_numpy(np.stack(part)) for part in parts)
    return sketches[:, None], places


def whiten(model: Network, views: Views) -> None:
    """Makes the features of inked cells uncorrelated, so that the rare ones count as much."""
    sketches = torch.cat([batch_of(views)[0] for _ in range(6)])
    with torch.no_grad():
        features = model.eval()(sketches)[1].permute(0, 2, 3, 1)
        inked = features[functional.avg_pool2d(sketches, CELL)[:, 0] > 0.05]
        variances, axes = torch.linalg.eigh(inked.T.cov())
        mixing, mixer = (axes / variances.sqrt()).T, nn.Conv2d(FEATURES, FEATURES, 1)
        mixer.weight.copy_(mixing[..., None, None])
        mixer.bias.copy_(-mixing @ inked.mean(dim=0))
    model.even = nn.Sequential(model.even, mixer)


def contrast(ones: Tensor, others: Tensor, warmth: float) -> Tensor:
    """Each of the ones should be nearest to the other that has its number."""
    likeness = functional.normalize(ones, dim=1) @ functional.normalize(others, dim=1).T
    return functional.cross_entropy(likeness / warmth, torch.arange(len(ones)))


def cell_loss(sketches: Tensor, features: Tensor, places: Tensor) -> Tensor:
    """Cells with ink, against the cells of the other view that show the same place."""
    features, places = features.flatten(2).transpose(1, 2), places.flatten(1, 2)
    inked = functional.avg_pool2d(sketches[0::2], CELL).flatten(1)
    ours, pair = torch.multinomial(inked.sqrt() + 0.02, _CELLS), torch.arange(_PAIRS)[:, None]
    distance, theirs = torch.cdist(places[0::2][pair, ours], places[1::2]).min(dim=2)
    seen = distance < 6
    return contrast(features[2 * pair, ours][seen], features[2 * pair + 1, theirs][seen], 0.1)


def train(model: Network, views: Views, options: argparse.Namespace) -> None:
    optimiser = Optimiser(model)
    start, losses, earlier = time.process_time(), [], torch.empty(0, CODE)
    while (done := (time.process_time() - start) / options.seconds) < 1:
        sketches, places = batch_of(views)
        codes, features = model(sketches)
        whole = contrast(codes[0::2], torch.cat([codes[1::2], earlier]), 0.1)
        cells = cell_loss(sketches, features, places)
        earlier = torch.cat([codes[1::2].detach(), earlier])[: _REMEMBERED * _PAIRS]
        model.zero_grad()
        (whole + cells).backward()
        losses.append((whole.item(), cells.item()))
        optimiser.step(options.rate * min(1, len(losses) / 30, (1 - done) / 0.7))
        if not len(losses) % _REPORT_STEPS:
            recent = np.mean(losses[-_REPORT_STEPS:], axis=0).round(3)
            print(f"{done:.0%}, {len(losses) * _PAIRS:,} pairs: {recent}", flush=True)


def main() -> None:
    options = options_for(__doc__, "training.alike.gather", seconds=900, rate=5e-3)
    model, views = Network(), Views(options.folder, np.random.default_rng())
    resume(model, options.checkpoint, lambda: train(model, views, options))
    whiten(model, views)
    axes = {name: {0: "count"} for name in ("sketches", "codes", "cells")}
    write_onnx(model, torch.zeros(1, 1, ROWS, COLUMNS), options.out, axes)


if __name__ == "__main__":
    main()
