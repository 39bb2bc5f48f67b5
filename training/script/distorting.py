"""Makes strips of lines into pieces as a scan would give them. No two are alike."""

import torch
from torch import Tensor
from torch.nn import functional

from gedi.assist.content.script_pieces import COLUMNS, LINE_HEIGHT, ROWS
from training.weathering import weathered


def distorted(strips: Tensor, rendered: Tensor) -> Tensor:
    """Strips run from 0, black, to 1. Their number is a multiple of four."""
    clean = rendered.view(-1, 1, 1, 1)
    ink = _warped(_crowded(1 - strips, clean), clean)
    pieces = 1 - torch.where(clean & _chance(ink, 0.75), _reinked(ink), ink)
    # `weathered` takes squares. Four pieces that lie side by side in the batch make one.
    squares = pieces.reshape(-1, 1, COLUMNS, COLUMNS)
    aged = weathered(squares, rendered[:: COLUMNS // ROWS]).reshape(pieces.shape)
    specks = (_noise(aged, 1, 20, 80) > _between(aged, 1.7, 2.8)) & _chance(aged, 0.15)
    grain = torch.randn_like(aged) * _between(aged, 0, 0.08) * _chance(aged, 0.15)
    aged = (aged * (1 - 0.8 * specks) + grain).clamp(0, 1)
    return torch.where(_chance(aged, 0.03), 1 - aged, aged)


def _crowded(ink: Tensor, clean: Tensor) -> Tensor:
    """With the lines above and below, or with rules."""
    pitch = int(LINE_HEIGHT * float(_between(ink, 0.9, 1.35)[0]))
    around = torch.zeros_like(ink)
    around[..., :-pitch, :] = ink.roll(70, 3)[..., pitch:, :]
    around[..., pitch:, :] += ink.roll(140, 3)[..., :-pitch, :]
    rows = torch.arange(ink.shape[2]).view(-1, 1) - ink.shape[2] / 2
    rule = (1.1 - (rows - _between(ink, 6, 16) * _between(ink, -1, 3).sign()).abs()).clamp(0, 1)
    return (ink + around * (clean & _chance(ink, 0.55)) + rule * _chance(ink, 0.12)).clamp(max=1)


def _warped(ink: Tensor, clean: Tensor) -> Tensor:
    """Shifted, scaled, slanted and wobbling like a hand. Some pages are taken upside down."""
    y, x = torch.meshgrid(*(torch.arange(n) - (n - 1) / 2 for n in (ROWS, COLUMNS)), indexing="ij")
    by_hand = clean & _chance(ink, 0.4)
    scale = _between(ink, -0.27, 0.25).exp() * (1 - 2.0 * _chance(ink, 0.1))
    slant = _between(ink, -0.1, 0.1) + _between(ink, -0.25, 0.45) * by_hand
    across = (x + slant * y) * scale * _between(ink, -0.22, 0.22).exp() + _between(ink, -35, 35)
    down = (y + x * _between(ink, -0.03, 0.03)) * scale + _between(ink, -3, 3)
    wobble = _noise(ink, 2, 3, 9) + 0.6 * _noise(ink, 2, 6, 24)
    places = torch.cat([across, down], 1) + wobble * (0.15 + _between(ink, 0.3, 1.3) * by_hand)
    grid = places.permute(0, 2, 3, 1) * 2 / torch.tensor(ink.shape[:1:-1])
    return functional.grid_sample(ink, grid, padding_mode="border", align_corners=False)


def _reinked(ink: Tensor) -> Tensor:
    """Bolder or thinner, with ragged and broken strokes."""
    soft = torch.lerp(ink, functional.avg_pool2d(ink, 3, 1, 1), _between(ink, 0.2, 1))
    soft = soft / soft.amax((2, 3), keepdim=True).clamp(min=0.2)
    grain = _noise(ink, 1, 20, 80) * _between(ink, 0, 0.12) + _noise(ink, 1, 4, 16) * 0.06
    inked = torch.sigmoid((soft + grain - _between(ink, 0.22, 0.62)) * _between(ink, 6, 16))
    return inked * (4 * soft + 0.1).clamp(max=1)


def _noise(like: Tensor, channels: int, rows: int, columns: int) -> Tensor:
    values = torch.randn(len(like), channels, rows, columns)
    return functional.interpolate(values, (ROWS, COLUMNS), mode="bilinear")


def _between(like: Tensor, least: float, most: float) -> Tensor:
    return least + (most - least) * torch.rand(len(like), 1, 1, 1)


def _chance(like: Tensor, share: float) -> Tensor:
    return _between(like, 0, 1) < share
