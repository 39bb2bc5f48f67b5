"""Turns a checkpoint into the ONNX file that GEDI runs."""

import argparse
from pathlib import Path

import torch
from safetensors.torch import load_file

from training.network import write_onnx
from training.train import TASKS


def export(model: torch.nn.Module, cell: int, out: Path) -> None:
    cells = torch.zeros(1, cell**2, 32, 32)
    outputs = ["fine", "coarse"][: len(model.eval()(cells))]
    sides = {name: {2: f"{name}_rows", 3: f"{name}_columns"} for name in ("cells", *outputs)}
    write_onnx(model, cells, out, sides)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    build, cell, *_ = TASKS[options.task]
    (model := build()).load_state_dict(load_file(options.checkpoint))
    export(model, cell, options.out)


if __name__ == "__main__":
    main()
