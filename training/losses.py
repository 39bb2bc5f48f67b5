"""How far the networks' maps are from the labels. Only what a page labels counts."""

import torch
from torch import Tensor
from torch.nn import functional

from gedi.assist.layout import channels
from training import sheets

Batch = dict[str, Tensor]
_LEGIBLE = 6.5  # pixels of a line's height
_WORTH = {
    "figure": 3,
    "table": 2,
    "signature": 12,
    "logo": 16,
    "stamp": 10,
}  # small ones have few cells


def page_losses(outputs: tuple[Tensor, ...], batch: Batch) -> dict[str, Tensor]:
    fine, coarse = functional.pixel_shuffle(outputs[0].float(), 2), outputs[1].float()
    owners, steps, flags = batch["planes"].unbind(3)
    known = dict(zip(sheets.KINDS, batch["known"].T[..., None, None], strict=True))
    rows = (
        owners.long()
        + torch.arange(len(owners), device=owners.device).view(-1, 1, 1) * batch["lines"].shape[1]
    )
    x, y, height, length, leftwards, written, upright = batch["lines"].flatten(0, 1).T[:, rows]

    def flag(bit: int) -> Tensor:
        return (flags & bit != 0).float()

    owned, across = (owners > 0).float(), steps / sheets.STEPS
    legible = (batch["height"].view(-1, 1, 1) > _LEGIBLE).float()
    sure = known["lines"] * torch.maximum(owned, 1 - flag(sheets.UNSURE))
    band = owned * ((0.17 * height).clamp(min=1.6) / 2 - across.abs() * height / 2 + 0.5).clamp(
        0, 1
    )
    # A page number counts as much in a score as a full line, and so does an error at a line's end.
    brevity = 1 + owned * ((12 * height / length.clamp(min=1)).sqrt().clamp(1, 3) - 1)
    offset = torch.stack([y * across, -x * across], 1)
    down = torch.stack([torch.lerp(-y, x, upright), torch.lerp(x, y, upright)], 1)
    zoned, rim = flag(sheets.ZONED), flag(sheets.RIM)
    losses = {
        "band": 4 * _binary(fine[:, channels.BAND], band, sure * brevity * legible),
        "inside": _binary(fine[:, channels.INSIDE], flag(sheets.OUTLINED), sure),
        "offset": 2 * _mean((fine[:, channels.OFFSET] - offset).abs().sum(1), owned * legible),
        "zone": 1.5
        * _binary(
            fine[:, channels.ZONE], zoned * (1 - rim), known["zones"] * legible * (1 + 2 * rim)
        ),
        "space": 2
        * _binary(fine[:, channels.SPACE], flag(sheets.SPACE), known["spaces"] * band * legible),
    }

    dark = 1.1 - functional.avg_pool2d(batch["picture"][:, None] / 255, 2)[:, 0]
    penned = flag(sheets.PENNED)
    losses["pen"] = 0.7 * _binary(
        fine[:, channels.BY_HAND],
        torch.maximum(written, penned),
        torch.maximum(owned * known["hands"], 2 * penned) * dark * legible,
    )

    def cells(plane: Tensor) -> Tensor:
        return plane[..., 2::4, 2::4]

    owned = cells(owned)
    size = torch.log(cells(height).clamp(min=1) / channels.LINE_HEIGHT)
    losses["height"] = _mean((coarse[:, channels.HEIGHT] - size).abs(), owned)
    losses["down"] = 0.5 * _mean((coarse[:, channels.DOWN] - cells(down)).square().sum(1), owned)
    losses["leftwards"] = _binary(coarse[:, channels.LEFTWARDS], cells(leftwards), owned * legible)
    losses["hand"] = 0.5 * _binary(
        coarse[:, channels.HANDWRITTEN], cells(written), owned * known["hands"] * legible
    )
    figure = cells(flag(sheets.FIGURE))
    losses["figure"] = _binary(
        coarse[:, channels.FIGURE], figure, torch.maximum(known["figure"], 3 * figure) * legible
    )
    return losses


def things_losses(outputs: tuple[Tensor, ...], batch: Batch) -> dict[str, Tensor]:
    maps = functional.pixel_shuffle(outputs[0].float(), 2)
    inside, weights = batch["inside"].float(), batch["weights"].float()
    losses = {}
    for at, thing in enumerate(channels.THINGS):
        # What lies in one thing is no other, whatever the page's set labels.
        counts = torch.where(weights > 0, weights, batch["known"][:, at, None, None])
        losses[thing] = _WORTH[thing] * _binary(maps[:, at], inside[:, at], counts)
    errors = (maps[:, channels.SIDES] - batch["sides"]).abs().mean(1)
    return losses | {"sides": _mean(errors, weights)}


def ink_losses(outputs: tuple[Tensor, ...], batch: Batch) -> dict[str, Tensor]:
    logits, ink = functional.pixel_shuffle(outputs[0].float(), 2)[:, 0], batch["ink"].float()
    found = logits.sigmoid()
    overlap = (2 * (found * ink).sum((1, 2)) + 200) / ((found + ink).sum((1, 2)) + 200)
    return {
        "ink": functional.binary_cross_entropy_with_logits(logits, ink),
        "overlap": 0.3 * (1 - overlap.mean()),
    }


def _binary(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """What is badly wrong counts more."""
    losses = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    return _mean(losses * (0.4 + 2 * (logits.detach().sigmoid() - truth).abs()), weights) * (
        weights > 0
    ).float().mean().clamp(min=0.1)


def _mean(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / weights.expand_as(losses).sum().clamp(min=1)
