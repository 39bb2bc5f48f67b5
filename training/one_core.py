"""What the trainings on one processor core share: their options, and their checkpoint."""

import argparse
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn


def options_for(
    description: str | None, gatherer: str, seconds: float, rate: float
) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("folder", type=Path, help=f"the one that {gatherer} made")
    add("out", type=Path, help="the ONNX file")
    add("--checkpoint", type=Path, help="a file to go on from, if it is there, and to write")
    add("--seconds", type=float, default=seconds, help="of processor time")
    add("--rate", type=float, default=rate)
    return parser.parse_args()


def resume(model: nn.Module, checkpoint: Path | None, train: Callable[[], None]) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    if checkpoint and checkpoint.exists():
        model.load_state_dict(load_file(checkpoint))
    model.to(memory_format=torch.channels_last)
    train()
    if checkpoint:
        save_file({name: t.contiguous() for name, t in model.state_dict().items()}, checkpoint)
