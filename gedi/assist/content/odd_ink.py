"""Patches of ink in another hue than the page's writing, as most stamps are."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from gedi.assist import pictures
from gedi.assist.networks import Maps
from gedi.imaging.decode import Picture
from gedi.model.runs import Mask
from gedi.model.shapes import Box

_SIDE = 700  # pixels, at most, of the copy that is searched
_INKED, _FAINT, _ODD = 0.2, 0.1, 0.03  # optical densities
_ODD_SHARE = 0.08  # of a pixel's darkness
_GAP, _LEAST, _MOST = 0.02, 0.025, 0.3  # of the page's mean side
_LONGEST = 6  # times its width
_MOST_PATCHES = 5


class Patch(NamedTuple):
    box: Box
    shades: Picture  # its own ink, alone on white
    oddness: float  # an optical density
    purity: float  # the share of the ink in its box that is its own
    share: float  # of the page's odd ink
    rim: float  # the share of its convex outline that has ink, as a frame gives


def patches(colours: Picture) -> Iterator[Patch]:
    step = pictures.step_for(colours.shape, _SIDE)
    darkness, oddness = _densities(pictures.reduced(colours, step))
    odd = (darkness > _FAINT) & (oddness > _ODD + _ODD_SHARE * cv2.blur(darkness, (3, 3)))
    side = darkness.size**0.5
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(_GAP * side) | 1,) * 2)
    count, labels = cv2.connectedComponents(cv2.dilate(odd.view(np.uint8), disc))
    amounts = np.bincount(labels[odd], oddness[odd], count)
    amounts[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = 0  # the desk
    for at in np.argsort(-amounts)[: min(_MOST_PATCHES, np.count_nonzero(amounts))]:
        own = (labels == at) & odd
        x, y, width, height = cv2.boundingRect(own.view(np.uint8))
        if max(width, height) < _LONGEST * min(width, height) and (
            _LEAST < (width * height) ** 0.5 / side < _MOST
        ):
            window = np.s_[y : y + height, x : x + width]
            ink = darkness[window].clip(1e-3)
            alone = ink * pictures.grown(own[window].copy(), 1, 1)
            shades = 255 - 220 * (alone / np.quantile(alone[alone > 0], 0.9)).clip(0, 1)
            yield Patch(
                Box(x * step, y * step, width * step, height * step),
                shades.astype(np.uint8),
                float(oddness[own].mean()),
                float((alone**2).sum() / (ink**2).sum()),
                float(amounts[at] / amounts.sum()),
                _rim(shades < 200),
            )


def _rim(ink: Mask) -> float:
    outline = np.zeros(ink.shape, np.uint8)
    cv2.polylines(outline, [cv2.convexHull(np.argwhere(ink)[:, ::-1].astype(np.int32))], True, 1)
    return float(pictures.grown(ink, 1, 1)[outline > 0].mean())


def _densities(colours: Picture) -> tuple[Maps, Maps]:
    """How dark each pixel is, and how much of that the page's usual ink does not explain."""
    closed = cv2.morphologyEx(colours, cv2.MORPH_CLOSE, np.ones((13, 13), np.uint8))
    paper = cv2.blur(closed, (9, 9)) + np.float32(30)
    darkness = np.maximum.reduce(cv2.split(np.log(paper / (colours + np.float32(30)))))
    # JPEG smears hue beyond a stroke, so the darkness is smeared alike.
    density = np.log(paper / (cv2.GaussianBlur(colours, (5, 5), 1) + np.float32(30)))
    usual = np.median(density[darkness > _INKED], axis=0) if darkness.max() > _INKED else [1] * 3
    usual /= np.linalg.norm(usual) + 1e-6
    rest = cv2.transform(density, np.eye(3) - np.outer(usual, usual))
    return darkness, np.sqrt(cv2.transform(rest * rest, np.ones((1, 3))))
