"""Trains a network for a given time, on a GPU if there is one."""

import argparse
import math
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from PIL import features
from safetensors.torch import load_file, save_file
from torch.utils import data

from gedi.assist.layout.channels import INK_CELL, PAGE_CELL
from training import collages, crops, losses, network
from training.optimiser import Optimiser
from training.weathering import weathered

TASKS: dict[str, tuple[Any, ...]] = {
    "page": (
        network.page_network,
        PAGE_CELL,
        crops.real_pages,
        crops.page_crops,
        losses.page_losses,
    ),
    "things": (
        network.things_network,
        PAGE_CELL,
        collages.real_collages,
        collages.collage_crops,
        losses.things_losses,
    ),
    "ink": (network.ink_network, INK_CELL, crops.real_inks, crops.ink_crops, losses.ink_losses),
}
_REPORT_SECONDS = 30


class Stream(data.IterableDataset):  # type: ignore[misc]
    def __init__(self, make: Callable[[np.random.Generator], Iterator[crops.Crop]]) -> None:
        self._make = make

    def __iter__(self) -> Iterator[crops.Crop]:
        return self._make(np.random.default_rng(torch.initial_seed()))


def train(options: argparse.Namespace) -> None:
    build, cell, load, make_crops, losses_of = TASKS[options.task]
    device, model = "cuda" if torch.cuda.is_available() else "cpu", build()
    if options.start:
        model.load_state_dict(load_file(options.start))
    stream = Stream(partial(make_crops, options.pack, load(options.pack, options.parts)))
    batches = iter(
        data.DataLoader(
            stream,
            options.batch,
            num_workers=options.workers,
            pin_memory=device == "cuda",
            multiprocessing_context="fork",
        )
    )
    model.to(device, memory_format=torch.channels_last)
    optimiser = Optimiser(model)
    start = reported = time.monotonic()
    sums: list[torch.Tensor] = []
    for step, batch in enumerate(batches, 1):
        done = (time.monotonic() - start) / options.seconds
        rate = min(1, step / 60, math.sin(min(1, (1 - done) / 0.7) * math.pi / 2) ** 2 + 0.003)
        batch = {name: values.to(device, non_blocking=True) for name, values in batch.items()}
        pictures = weathered(batch["picture"][:, None] / 255, batch["clean"])
        if options.task != "ink" and step * options.batch % 64 < options.batch:
            pictures[0] = 1 - pictures[0]  # white on black
        cells = torch.nn.functional.pixel_unshuffle(2 * pictures - 1, cell)
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            outputs = model(cells.contiguous(memory_format=torch.channels_last))
        parts = losses_of(outputs, batch)
        model.zero_grad()
        (values := torch.stack([*parts.values()])).sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2)
        optimiser.step(options.rate * rate)
        sums.append(values.detach())
        if done >= 1 or time.monotonic() - reported > _REPORT_SECONDS:
            means = zip(parts, torch.stack(sums).mean(0).tolist(), strict=True)
            print(
                f"{done:.0%}, {step * options.batch:,} crops:",
                *(f"{n} {v:.3f}" for n, v in means),
                flush=True,
            )
            save_file(
                {
                    n: (t.half() if t.ndim > 1 else t).contiguous()
                    for n, t in model.state_dict().items()
                },
                options.out,
            )
            reported, sums = time.monotonic(), []
        if done >= 1:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("task", choices=TASKS)
    add("pack", type=Path, help="the folder that training.gather made")
    add("out", type=Path, help="the checkpoint, which is rewritten every half minute")
    add("--start", type=Path, help="a checkpoint to go on from")
    add("--parts", nargs="+", default=["train"], choices=["train", "tune"])
    add("--seconds", type=float, default=500)
    add("--rate", type=float, default=3e-3)
    add("--batch", type=int, default=48)
    add("--workers", type=int, default=max(1, (os.cpu_count() or 1) - 1))
    add("--seed", type=int, default=0)
    options = parser.parse_args()
    if not features.check("raqm"):
        parser.error("Pillow needs the library FriBiDi, or it would not join Arabic letters")
    cv2.setNumThreads(0)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    train(options)


if __name__ == "__main__":
    main()
