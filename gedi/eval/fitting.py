"""Puts a page's truth and result on the same ground: its image, its size and its ink."""

import math
from collections.abc import Sequence

import numpy as np

from gedi.errors import ReadError
from gedi.eval.overlap import Ground
from gedi.eval.remarks import Kind, Remark
from gedi.eval.rules import Rules
from gedi.eval.scored_page import ScoredPage, edges_of
from gedi.eval.side import Filter, Side
from gedi.formats.labels import PageLabels
from gedi.imaging.bits import ink_bits
from gedi.imaging.decode import PageImage, Size
from gedi.model.notation import baseline_of, points_text
from gedi.model.runs import Runs
from gedi.model.shapes import DECIMALS, Box, Pixels, Polygon, Shape
from gedi.model.zone import BASELINE, Zone
from gedi.storage.pages import image_size, stated_size

_CLEARLY = 1.3  # times as well as it fits unscaled, a result must fit scaled


def page_size(truth: PageLabels, results: Sequence[PageLabels]) -> Size:
    """The image's. Without one a stated size may be a dummy, so it must not cut the truth."""
    if size := image_size(truth.image):
        return size
    stated = stated_size(truth.attributes)
    zones = [zone for page in [truth, *([] if stated else results)] for zone in page.zones]
    _, _, right, bottom = edges_of([zone.shape] for zone in zones).max(axis=0, initial=1).tolist()
    width, height = stated or (1, 1)
    return max(width, math.ceil(right)), max(height, math.ceil(bottom))


def ink_of(image: PageImage | None) -> Ground:
    """Raises ReadError."""
    if image is None:
        raise ReadError("")
    return Ground(image.size, ink_bits(image))


def fitted(
    name: str,
    truth: PageLabels,
    result: PageLabels,
    size: Size,
    remarks: list[Remark],
    resized: bool,
) -> list[Zone]:
    """The result's zones in the page's pixels. A size of its own may be a dummy, and only where
    its zones fall can tell. In a set that is known to be `resized`, a doubtful one is meant."""
    ours, theirs = stated_size(truth.attributes), stated_size(result.attributes)
    if {ours, theirs} <= {size, None}:
        return result.zones
    page = image_size(truth.image) or ours or size
    if theirs and (choice := rescaled(truth, result)):
        zones, fit, fit_as_is = choice
        if fit * _CLEARLY >= fit_as_is if resized else fit > _CLEARLY * fit_as_is:
            remarks.append(Remark(Kind.RESCALED, name, f"{_text(theirs)} to {_text(page)}"))
            return zones
    sizes = {"truth": ours, "result": theirs}.items()
    if odd := [
        f"the {side} says {_text(stated)}" for side, stated in sizes if stated and stated != page
    ]:
        remarks.append(Remark(Kind.STATED_SIZE, name, f"{', '.join(odd)}, and it is {_text(page)}"))
    return result.zones


def rescaled(truth: PageLabels, result: PageLabels) -> tuple[list[Zone], float, float] | None:
    """If the result states a size of its own: its zones scaled, their fit, and that unscaled."""
    ours, theirs = stated_size(truth.attributes), stated_size(result.attributes)
    page = image_size(truth.image) or ours
    if not (page and theirs and result.zones) or theirs in (page, ours):
        return None
    zones = [_scaled(zone, page[0] / theirs[0], page[1] / theirs[1]) for zone in result.zones]
    size = page_size(truth, [result])
    return zones, _fit(truth, zones, size), _fit(truth, result.zones, size)


def unstated_scale(scored: ScoredPage) -> float | None:
    """Where nothing overlaps well: the factor by which the result would fit, if there is one."""
    truth, result, links, _ = scored.contest
    if not (scored.truth.parts and scored.result.parts) or links.scores.max(initial=0) > 0.5:
        return None
    ours, theirs = (side.edges[side.types >= 0, 2:].max(axis=0) for side in (truth, result))
    across, down = (ours.clip(1) / theirs.clip(1)).tolist()
    if abs(math.log(across / down)) > 0.1 or not 0.15 < abs(math.log(across)) < 3:
        return None
    side = Side([_scaled(zone, across, down) for zone in scored.result.zones], scored.result.wanted)
    return across if closeness(scored.truth, side, scored.ground.size) > 0.5 else None


def closeness(truth: Side, result: Side, size: Size) -> float:
    """How alike two sets of zones are, from 0 to 1: each zone's best score on area, on average."""
    links = ScoredPage(truth, result, Ground(size)).contest.links
    total = 0.0
    for side, keys in ((truth, links.truth), (result, links.result)):
        np.maximum.at(best := np.zeros(len(side.zones)), keys, links.scores)
        total += float(best @ best)  # squared, or many poor overlaps would outweigh a good one
    return total / max(1, len(truth.parts) + len(result.parts))


def _fit(truth: PageLabels, zones: Sequence[Zone], size: Size) -> float:
    everything = Filter(Rules(), is_truth=True)
    return closeness(Side(truth.zones, everything), Side(zones, everything), size)


def _text(size: Size) -> str:
    return f"{size[0]} x {size[1]}"


def _scaled(zone: Zone, across: float, down: float) -> Zone:
    if (baseline := baseline_of(zone.attributes)) is not None:
        zone = zone.with_attributes({BASELINE: points_text((baseline * (across, down)).round(2))})
    return zone._replace(shape=_scaled_shape(zone.shape, across, down))


def _scaled_shape(shape: Shape, across: float, down: float) -> Shape:
    if isinstance(shape, Pixels):
        rows, starts, ends = shape.runs.array.T
        tops, bottoms = np.ceil(rows * down - 0.5), np.ceil((rows + 1) * down - 0.5)
        heights = (bottoms - tops).astype(np.int64)
        run = np.repeat(np.arange(len(rows)), heights)
        new_rows = np.arange(len(run)) + (tops - heights.cumsum() + heights)[run]
        columns = np.ceil(np.column_stack([starts, ends])[run] * across - 0.5)
        if runs := Runs(np.column_stack([new_rows, columns])):
            return Pixels(runs)
    outline = (shape.outline * (across, down)).round(DECIMALS)
    return Box.around(outline) if isinstance(shape, Box | Pixels) else Polygon(outline)
