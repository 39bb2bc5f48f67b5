"""The descriptors that were compared. Each gives the likeness of some pieces to all of them."""

from collections.abc import Callable, Sequence
from math import factorial
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import fft, ndimage
from sklearn.decomposition import PCA

from gedi.assist.alike.elastic import likeness_of
from gedi.assist.alike.looks import looks_of, unit
from gedi.assist.alike.sketches import CELL, sketch_of
from gedi.model.runs import Mask

Array = NDArray[Any]
Rival = Callable[[Sequence[Mask], list[int]], Array]
_SIDE = 64


def zernike(pieces: Sequence[Mask], queries: list[int]) -> Array:
    """To order 16, with their phases, since signatures do not turn far."""
    y, x = np.mgrid[-1 : 1 : _SIDE * 1j, -1 : 1 : _SIDE * 1j] / 2**0.5
    radius, angle, basis = np.hypot(x, y), np.arctan2(y, x), []
    for n in range(1, 17):
        for m in range(n % 2, n + 1, 2):
            a, b = (n + m) // 2, (n - m) // 2
            radial = sum(
                (-1) ** k * factorial(n - k) * radius ** (n - 2 * k)
                / (factorial(k) * factorial(a - k) * factorial(b - k))
                for k in range(b + 1)
            )  # fmt: skip
            basis += [(n + 1) ** 0.5 * radial * wave(m * angle) for wave in (np.cos, np.sin)]
    squares = [sketch_of(piece, (_SIDE, _SIDE)) for piece in pieces]
    moments = np.tensordot([square - square.mean() for square in squares], basis, ((1, 2), (1, 2)))
    return _cosines(moments, queries)


def r_signature(pieces: Sequence[Mask], queries: list[int]) -> Array:
    """The energy of the Radon transform at each angle."""

    def signature(piece: Mask) -> Array:
        square = np.pad(sketch_of(piece, (_SIDE, _SIDE)), _SIDE // 4)
        middle = [len(square) / 2] * 2
        turns = (cv2.getRotationMatrix2D(middle, angle, 1) for angle in range(0, 180, 3))
        sums = np.array([cv2.warpAffine(square, turn, square.shape).sum(axis=0) for turn in turns])
        return np.asarray(np.square(sums).sum(axis=1))

    return _cosines(list(map(signature, pieces)), queries)


def shape_context(pieces: Sequence[Mask], queries: list[int]) -> Array:
    """At 100 points of the outline, each matched to its best, with no warping afterwards."""

    def contexts(piece: Mask) -> Array:
        edge = cv2.morphologyEx(sketch_of(piece), cv2.MORPH_GRADIENT, np.ones((2, 2)))
        rows, columns = np.nonzero(edge >= edge.max() / 3)
        points = np.resize(np.random.default_rng(0).permutation(columns + 1j * rows), 400)
        ways = points - points[:100, None]
        rings = np.digitize(abs(ways) / abs(ways).mean(), 2.0 ** np.arange(-3, 1))
        bins = rings * 12 + (np.angle(ways) * 6 / np.pi % 12).astype(int)
        return unit(np.sqrt([np.bincount(row, minlength=60) for row in bins], dtype=np.float32))

    every = np.array(list(map(contexts, pieces)))
    pairs = (every @ every[query].T for query in queries)
    return np.array(
        [both.max(axis=1).mean(axis=1) + both.max(axis=2).mean(axis=1) for both in pairs]
    )


def correlation_filter(pieces: Sequence[Mask], queries: list[int]) -> Array:
    """The peak of a matched filter, with the mean spectrum partly divided out."""
    sketches = np.array([cv2.GaussianBlur(sketch_of(p, (64, 24)), (0, 0), 0.7) for p in pieces])
    spectra = fft.rfft2(sketches - sketches.mean(axis=(1, 2), keepdims=True), (32, 80))
    power = np.square(abs(spectra)).mean(axis=0)
    spectra /= np.sqrt(power + power.mean())
    spectra /= np.linalg.norm(spectra, axis=(1, 2), keepdims=True)
    return np.array([fft.irfft2(spectra * spectra[q].conj()).max(axis=(1, 2)) for q in queries])


def gradients(pieces: Sequence[Mask], queries: list[int]) -> Array:
    cells = _gradient_cells(pieces, 4)[:, 1::2, 1::2]
    return _cosines(cells - 0.8 * cells.mean(axis=3, keepdims=True), queries)


def elastic_gradients(pieces: Sequence[Mask], queries: list[int]) -> Array:
    """Patches of nine cells, whitened on the pieces themselves."""
    cells = np.pad(_gradient_cells(pieces, 2.5), ((0, 0), (2, 2), (2, 2), (0, 0)))
    patches = np.lib.stride_tricks.sliding_window_view(cells, (5, 5), (1, 2))[..., ::2, ::2]
    flat = patches.reshape(-1, 72)
    flat = flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 0.3)
    white = unit(PCA(48, whiten=True).fit(flat[::5]).transform(flat))
    features = (white * np.linalg.norm(flat, axis=1, keepdims=True)).reshape(*patches.shape[:3], -1)
    return likeness_of(features[queries], features)


def network_code(pieces: Sequence[Mask], queries: list[int]) -> Array:
    codes = looks_of(pieces).codes.astype(float)
    return np.asarray(codes[queries] @ codes.T)


def elastic_network(pieces: Sequence[Mask], queries: list[int]) -> Array:
    cells = looks_of(pieces).cells
    return likeness_of(cells[queries], cells)


def pixels(pieces: Sequence[Mask], queries: list[int]) -> Array:
    return _cosines([cv2.GaussianBlur(sketch_of(piece), (0, 0), 1) for piece in pieces], queries)


RIVALS: dict[str, Rival] = {
    "R-signature": r_signature,
    "Zernike moments": zernike,
    "Pixels": pixels,
    "Shape context": shape_context,
    "Correlation filter": correlation_filter,
    "Histograms of gradients": gradients,
    "The network's code": network_code,
    "Gradients, matched elastically": elastic_gradients,
    "The network's cells, matched elastically": elastic_network,
}


def _gradient_cells(pieces: Sequence[Mask], blur: float) -> Array:
    def cells(piece: Mask) -> Array:
        down, across = np.gradient(cv2.GaussianBlur(sketch_of(piece), (0, 0), 1))
        turn = np.arctan2(down, across)[..., None] * 8 / np.pi - np.arange(8)
        votes = np.maximum(0, 1 - abs((turn + 4) % 8 - 4)) * 2 * np.hypot(down, across)[..., None]
        pooled = ndimage.gaussian_filter(votes, (blur, blur, 0), mode="constant")
        return np.asarray(pooled[CELL // 2 :: CELL, CELL // 2 :: CELL] ** 0.5, np.float32)

    return np.array(list(map(cells, pieces)))


def _cosines(descriptors: Any, queries: list[int]) -> Array:
    vectors = unit(np.reshape(descriptors, (len(descriptors), -1)))
    vectors = unit(vectors - vectors.mean(axis=0))
    return np.asarray(vectors[queries] @ vectors.T)
