"""Placing the cuts of a zone, and its baseline."""

from collections.abc import Iterable

import numpy as np

from gedi.errors import EditError, hint_among
from gedi.imaging.gaps import find_cuts
from gedi.imaging.marks import own_ink
from gedi.model import cuts
from gedi.model.draft import Draft
from gedi.model.notation import baseline_of
from gedi.model.runs import Mask
from gedi.model.shapes import OrientedBox, Points, Shape
from gedi.model.text import graphemes
from gedi.model.zone import SEGMENTATION, Key, Zone

MOST_TOKENS = 1000  # of one zone; the search grows with the cube of their number
_NARROW = frozenset("iljtfr.,;:!'’|()-اأإآلוין")


def set_cuts(draft: Draft, key: Key, offsets: Iterable[float], unit: str | None = None) -> None:
    if offsets := list(offsets):
        _check(draft, key, unit)
    draft[key] = cuts.with_cuts(draft[key], offsets, unit)


def propose_cuts(draft: Draft, key: Key, ink: Mask | None, unit: str | None = None) -> None:
    """One between each two tokens. A zone with no text gets none."""
    _check(draft, key, unit)
    zone = draft[key]
    if zone.text.strip():
        zone = zone.with_attributes({SEGMENTATION: unit}) if unit else zone
        draft[key] = cuts.with_cuts(zone, likely_cuts(zone, cuts.unit_of(zone), ink))


def likely_cuts(zone: Zone, unit: str, ink: Mask | None) -> list[float]:
    """Without ink they go by the lengths of the tokens alone."""
    ruler, tokens = cuts.Ruler.of(zone.shape, unit), cuts.tokens_of(zone.text, unit)
    if len(tokens) < 2:
        return []
    profile = np.zeros(int(ruler.length) + 1)
    if ink is not None and len(tokens) <= MOST_TOKENS and (runs := own_ink(zone.shape, ink)):
        points = runs.points().astype(float) + 0.5
        weights = None if ruler.down else _nearness_to_body(points, baseline_of(zone.attributes))
        offsets = ruler.offsets(points).astype(int).clip(0, len(profile) - 1)
        profile = np.bincount(offsets, weights, len(profile)).astype(float)
    lengths = [3 if ruler.down else _length(token, unit) for token in tokens]
    return find_cuts(profile, [lengths[at] for at in cuts.order_on_ruler(zone.text, unit)])


def likely_baseline(shape: Shape, ink: Mask, turn: int = 0) -> Points | None:
    """The straight line under which the ink thins out most."""
    if not (runs := own_ink(shape, ink)):
        return None
    axes = OrientedBox(0, 0, 0, 0, shape.angle if isinstance(shape, OrientedBox) else turn).axes
    points = np.floor((runs.points() + 0.5) @ axes.T)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0) + 1
    points -= (left, top)
    x, y = points[:: max(1, len(points) // 8000)].T
    rises = np.linspace(-1, 1, 41) * min(bottom - top, (right - left) / 2)
    best = []
    for rise in sorted(rises.round().tolist(), key=abs):
        rows = (y - rise * x / (right - left) + abs(rise)).astype(int)
        best.append((np.bincount(rows), rise))
    counts, rise = max(best, key=lambda found: float(found[0] @ found[0]))
    depth = max(1, len(np.flatnonzero(counts > counts.max() / 4)) // 4)
    sums = np.convolve(np.pad(counts, (0, depth)), np.ones(depth))
    level = top + int((sums[:-depth] - sums[depth:]).argmax()) + 1 - abs(rise)
    return np.asarray((np.array([(left, level), (right, level + rise)]) @ axes).round() + 0)


def _nearness_to_body(points: Points, baseline: Points | None) -> Points | None:
    """1 for the ink near the baseline. Tails and accents reach over the gaps between words."""
    if baseline is None:
        return None
    baseline = baseline[np.argsort(baseline[:, 0])]
    heights = np.interp(points[:, 0], *baseline.T) - points[:, 1]
    low, high = np.quantile(heights, (0.12, 0.8))
    return np.asarray((heights >= low) & (heights <= high), float)


def _length(token: str, unit: str) -> float:
    letters = sum(0.55 if letter[0] in _NARROW else 1 for letter in graphemes(token))
    return letters + 0.6 * (unit == cuts.WORDS)


def _check(draft: Draft, key: Key, unit: str | None) -> None:
    if draft.page.view_turn % 180 and not isinstance(draft[key].shape, OrientedBox):
        raise EditError(
            "On a sideways page only oriented boxes can have cuts. Convert the zone first."
        )
    if unit is not None and unit not in cuts.UNITS:
        raise EditError(f"Text cannot be cut by “{unit}”.{hint_among(unit, cuts.UNITS)}")
