"""Muon (Jordan and others, 2024) for the convolutions, and AdamW for the rest."""

import torch
from torch import Tensor, nn

_MOMENTUM, _DECAY = 0.93, 0.04
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315


class Optimiser:
    """PyTorch's own Muon takes only matrices."""

    def __init__(self, model: nn.Module) -> None:
        layers = (layer for layer in model.modules() if isinstance(layer, nn.Conv2d))
        self._kernels = [layer.weight for layer in layers if layer.bias is None]
        self._speeds = [torch.zeros_like(kernel) for kernel in self._kernels]
        rest = set(model.parameters()) - set(self._kernels)
        self._adam = torch.optim.AdamW([*rest], weight_decay=0, betas=(0.9, 0.98), fused=True)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for kernel, speed in zip(self._kernels, self._speeds, strict=True):
                speed.lerp_(kernel.grad, 1 - _MOMENTUM)
                way = _orthogonal(kernel.grad.lerp(speed, _MOMENTUM).flatten(1))
                size = 0.2 * max(way.shape) ** 0.5  # as large a step as Adam's
                kernel.mul_(1 - rate * _DECAY).add_(way.view(kernel.shape), alpha=-rate * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
