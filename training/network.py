"""The U-Nets: for a page's lines, for the things on it, and for its ink."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn

from gedi.assist.layout.channels import COARSE, FINE, INK_CELL, PAGE_CELL, SIDES


def layer(
    inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1
) -> nn.Module:
    padding = dilation * (size - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.first = layer(width, width, dilation=dilation)
        self.second = layer(width, width)[:2]

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.second(self.first(features)))


class UNet(nn.Module):  # type: ignore[misc]
    """It takes squares of pixels as channels, and gives 2 x 2 cells of its fine maps as channels.
    On a processor, that costs half as much as a level of convolutions at the finer size."""

    def __init__(
        self,
        stages: Sequence[nn.Module],
        widths: Sequence[int],
        inner: Sequence[int],
        fine: int,
        coarse: int = 0,
    ) -> None:
        """`widths` are those of the stages, and `inner` those of the way back."""
        super().__init__()
        self.stages = nn.ModuleList(stages)
        self.sideways = nn.ModuleList(
            layer(a, b, 1) if a != b else nn.Identity() for a, b in zip(widths, inner, strict=True)
        )
        self.narrowing = nn.ModuleList(layer(deep, shallow, 1) for shallow, deep in pairwise(inner))
        self.mixing = nn.ModuleList(layer(width, width) for width in inner[:-1])
        self.heads = nn.ModuleList(
            nn.Sequential(layer(width, 2 * width, 1), nn.Conv2d(2 * width, outputs, 1))
            for width, outputs in zip(inner, (4 * fine, coarse), strict=False)
            if outputs
        )

    def forward(self, cells: Tensor) -> tuple[Tensor, ...]:
        levels = []
        for stage in self.stages:
            levels.append(cells := stage(cells))
        levels = [side(level) for side, level in zip(self.sideways, levels, strict=True)]
        for at in reversed(range(len(levels) - 1)):
            deeper = nn.functional.interpolate(self.narrowing[at](levels[at + 1]), scale_factor=2.0)
            levels[at] = self.mixing[at](levels[at] + deeper)
        return tuple(head(level) for head, level in zip(self.heads, levels, strict=False))


def page_network() -> UNet:
    stages = [
        nn.Sequential(layer(PAGE_CELL**2, 32), layer(32, 32)),
        nn.Sequential(layer(32, 48, stride=2), Residual(48)),
        nn.Sequential(layer(48, 80, stride=2), Residual(80)),
        nn.Sequential(layer(80, 112, stride=2), Residual(112), Residual(112, 2)),
        nn.Sequential(layer(112, 144, stride=2), Residual(144), Residual(144)),
    ]
    widths = 32, 48, 80, 112, 144
    return UNet(stages, widths, widths, FINE, COARSE)


def things_network() -> UNet:
    stages = [
        nn.Sequential(
            layer(PAGE_CELL**2, 32), layer(32, 32), layer(32, 64, stride=2), Residual(64)
        ),
        nn.Sequential(layer(64, 96, stride=2), Residual(96), Residual(96)),
        nn.Sequential(layer(96, 128, stride=2), Residual(128), Residual(128, 2)),
        nn.Sequential(layer(128, 128, stride=2), Residual(128), Residual(128, 2)),
    ]
    return UNet(stages, (64, 96, 128, 128), (48, 96, 128, 128), SIDES.stop)


def ink_network() -> UNet:
    widths = 16, 24, 32, 48, 64
    stages = [
        layer(INK_CELL**2, 16),
        nn.Sequential(layer(16, 24, stride=2), layer(24, 24)),
        *(nn.Sequential(layer(a, b, stride=2), Residual(b)) for a, b in pairwise(widths[1:])),
    ]
    return UNet(stages, widths, widths, 1)


def write_onnx(
    model: nn.Module, example: Tensor, out: Path, axes: Mapping[str, Mapping[int, str]]
) -> None:
    """`axes` names the input and then the outputs, each with its axes that may have any length."""
    given, *outputs = axes
    torch.onnx.export(
        model.eval(),
        example,
        out,
        input_names=[given],
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=13,
        dynamo=False,
    )
