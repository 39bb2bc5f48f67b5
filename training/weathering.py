"""Ages a batch of crops: show-through, fading, stains, blur and grain."""

import torch
from torch import Tensor
from torch.nn import functional


def weathered(pictures: Tensor, clean: Tensor) -> Tensor:
    """Both run from 0, black, to 1. Pictures that are not `clean` have aged by themselves."""
    count, _, side, _ = pictures.shape
    clean = clean.view(-1, 1, 1, 1).float()

    def between(least: float, most: float) -> Tensor:
        return least + (most - least) * torch.rand(count, 1, 1, 1, device=pictures.device)

    def chance(real: float, rendered: float) -> Tensor:
        return (between(0, 1) < real + (rendered - real) * clean).float()

    def noise(cells: int) -> Tensor:
        values = torch.randn(count, 1, cells, cells, device=pictures.device)
        return functional.interpolate(values, (side, side), mode="bilinear")

    aged = pictures.clamp(1e-3, 1) ** torch.exp(
        (between(-0.55, 0.6) + 0.3 * clean) * chance(0.6, 0.7)
    )
    aged = torch.lerp(aged, _blurred(aged), between(0, 1) * chance(0.25, 0.5))
    fading = (between(0, 0.5) + 0.2 * noise(6) + between(0, 0.15) * noise(side // 3)).clamp(0, 0.65)
    aged = 1 - (1 - aged) * (1 - fading * chance(0.2, 0.55))
    behind = _blurred(pictures.roll(1, 0).flip(3))
    behind = torch.lerp(behind, _blurred(_blurred(behind)), between(0, 1))
    behind = (behind / behind.amax((2, 3), keepdim=True).clamp(min=0.1)).clamp(max=1)
    # It must stay fainter than the strokes on this side, however they have faded.
    rough = aged[..., ::4, :]
    strokes = functional.max_pool2d(rough, (1, 5), 1, (0, 2)) - rough
    contrast = strokes.pow(3).sum((2, 3), True) / (strokes.square().sum((2, 3), True) + 1e-3)
    aged = aged * (1 - (1 - behind) * contrast * between(0.1, 0.75) * chance(0.2, 0.4))
    blots = noise(5) + 0.4 * noise(14) + 0.12 * noise(60)
    stains = torch.sigmoid((blots - between(0.3, 1.8)) * between(2, 25)) * between(0.05, 0.5)
    texture = between(0, 0.08) * blots + between(0, 0.05) * noise(side // 4)
    aged = aged * (1 - stains * chance(0.15, 0.3)) * (1 + texture * chance(0.3, 0.65))
    paper = aged.mean((2, 3), keepdim=True)
    grain = between(0, 0.05) * noise(side // 2)
    bilevel = torch.sigmoid((aged + grain - paper + contrast * between(0.2, 0.6)) * between(15, 40))
    aged = torch.lerp(aged, bilevel, chance(0.05, 0.05) * (contrast > 0.25))
    black, white = between(0, 0.25) * chance(0.4, 0.5), 1 - between(-0.1, 0.45) * chance(0.5, 0.7)
    aged = black * white + (1 - black) * white * aged
    aged = aged + torch.randn_like(aged) * between(0, 0.035) * chance(0.3, 0.55)
    return aged.clamp(0, 1)


def _blurred(pictures: Tensor) -> Tensor:
    """The mean of 3 x 3 pixels. On a processor, this is quicker than pooling."""
    padded = functional.pad(pictures, (1, 1, 1, 1), "replicate")
    rows = padded[..., :-2] + padded[..., 1:-1] + padded[..., 2:]
    return (rows[..., :-2, :] + rows[..., 1:-1, :] + rows[..., 2:, :]) / 9
