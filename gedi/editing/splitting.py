"""Splits a zone, by a stroke or at its cuts. The parts take its place in the reading order."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from shapely import ops

from gedi.editing import telling
from gedi.editing.merging import hull_of
from gedi.editing.reshaping import box_along, is_group, reading_frame, tidy
from gedi.editing.transcripts import reads_leftwards
from gedi.errors import EditError
from gedi.model import cuts, edits, ordering
from gedi.model.draft import Draft
from gedi.model.geometry import Geometry, area_of, parts_of, points_of
from gedi.model.notation import baseline_of, points_text
from gedi.model.raster import filled
from gedi.model.runs import Mask
from gedi.model.shapes import OrientedBox, Pixels, Points, Polygon, Shape, frame_of
from gedi.model.types import ZoneType
from gedi.model.zone import BASELINE, NEXT, TEXT, Key, Zone

_CORNER = 0.1  # of a child's area. A stroke that takes less off it has only grazed it.
_CRUMB = 0.05  # of the area that it comes from


def split(draft: Draft, key: Key, stroke: Points, ink: Mask | None = None) -> list[Key]:
    """Cut a zone where a stroke crosses it, with its children and its text. Returns the parts."""
    zone = draft[key]
    if is_group(draft, key) or len(sides := _sides(zone.shape, stroke)) < 2:
        return [key]
    frame = reading_frame(zone.shape, draft.page.view_turn)
    across, down = (np.array([side.centroid.coords[0] for side in sides]) @ frame.axes.T).T
    heading = abs((stroke[-1] - stroke[0]) @ frame.axes.T)
    stacked = bool(heading[0] > heading[1])
    ranks = down if stacked else across * (-1) ** reads_leftwards(draft.page, [key])
    parts = [
        (side, shape) for at in ranks.argsort() if (shape := _part(zone.shape, side := sides[at]))
    ]
    if len(parts) < 2:
        return [key]
    sides, children = [side for side, _ in parts], draft.children(key)
    separator = telling.separator_in(draft, key, children)
    as_read = zone if frame == frame_of(zone.shape) else Zone("", frame, {TEXT: zone.text})
    texts = telling.divided(as_read, sides, stacked, ink if separator is None else None)
    keys = _replace(draft, key, [shape for _, shape in parts], texts)
    shares = _deal_children(draft, children, keys, sides, stroke, ink)
    if separator is not None:
        for part, share in zip(keys, shares, strict=True):
            text = telling.told_by(draft, share, separator)
            draft[part] = draft[part].with_attributes({TEXT: text})
    return keys


def split_at_cuts(draft: Draft, key: Key, kind: ZoneType | None = None) -> list[Key]:
    """A zone for each cell. With a type they become the zone's children, and else replace it."""
    zone = draft[key]
    if not (
        cuts.cuts_of(zone) or (kind and len(cuts.spans_of(zone.text, cuts.unit_of(zone))) == 1)
    ):
        return []
    if draft.children(key):
        raise EditError("A zone that holds others cannot be split at its cuts.")
    ruler, (cells, texts) = cuts.ruler_of(zone), zip(*cuts.told_cells(zone), strict=True)
    if not (zone.text.strip() or ruler.down) and reads_leftwards(draft.page, [key]):
        cells = cells[::-1]
    shapes = [_part(zone.shape, area_of(ruler.band(cell.start, cell.end))) for cell in cells]
    if None in shapes:
        raise EditError("A cell between two cuts holds nothing of the zone.")
    if kind is None:
        return _replace(draft, key, list(filter(None, shapes)), texts)
    keys = [edits.create(draft, kind, shape, key) for shape in filter(None, shapes)]
    for part, text in zip(keys, texts, strict=True):
        draft[part] = draft[part].with_attributes({TEXT: text or None})
    ordering.insert(draft, keys[0], keys[1:])
    return keys


def crosses(shape: Shape, stroke: Points) -> bool:
    """Whether a stroke runs right through a shape."""
    return (
        len(
            ops.split(
                area_of(shape.bounds if isinstance(shape, Pixels) else shape),
                shapely.LineString(stroke),
            ).geoms
        )
        > 1
    )


def extended(stroke: Points, length: float) -> Points:
    along = stroke[-1] - stroke[0]
    more = along * length / max(float(np.hypot(*along)), 1e-9)
    return np.concatenate([[stroke[0] - more], stroke, [stroke[-1] + more]])


def _sides(shape: Shape, stroke: Points) -> list[Any]:
    """What a stroke divides, drawn out if it stops short: a polygon, or else the shape's box."""
    around = shape.bounds.grown(2)
    whole = area_of(shape if isinstance(shape, Polygon) else around)
    if not whole.intersects(shapely.LineString(stroke)):
        return []
    for line in (stroke, extended(stroke, around.width + around.height)):
        if len(sides := parts_of(ops.split(whole, shapely.LineString(line)))) > 1:
            break
    # A ragged outline leaves crumbs, which go with the nearest side.
    kept = [side for at, side in enumerate(sides) if at < 2 or side.area > _CRUMB * whole.area]
    for crumb in sides[len(kept) :]:
        at = int(shapely.length(shapely.intersection(crumb, np.array(kept))).argmax())
        kept[at] |= crumb
    return kept


def _part(shape: Shape, side: Geometry) -> Shape | None:
    """What lies of a shape in an area. A box stays one if the cut is square."""
    if isinstance(shape, Pixels):
        runs = shape.runs & filled([points_of(side.exterior)], shape.runs.window)  # type: ignore[attr-defined]
        return Pixels(runs) if runs else None
    if (part := area_of(shape) & side).area < 1:
        return None
    if isinstance(shape, OrientedBox):
        corners = shapely.get_coordinates(part)
        exact = np.ptp(corners @ shape.axes.T, axis=0).prod()
        if part.area > 0.98 * exact:
            return box_along(corners, shape.angle)
    pieces = parts_of(part)  # a ragged outline leaves crumbs
    return hull_of([tidy(piece) for piece in pieces if piece.area > _CRUMB * part.area])


def _replace(draft: Draft, key: Key, shapes: Sequence[Shape], texts: Sequence[str]) -> list[Key]:
    """The first part is the zone itself, with its id and its links."""
    zone, parts = draft[key], []
    for shape, text in zip(shapes, texts, strict=True):
        part = cuts.with_shape(zone, shape)
        if TEXT in zone.attributes:
            part = part.with_attributes({TEXT: text})
        if (baseline := baseline_of(zone.attributes)) is not None:
            part = part.with_attributes({BASELINE: _baseline_in(baseline, shape, shapes)})
        parts.append(_without_spare_cuts(part))
    draft[key] = parts[0]
    new = [draft.add(part.with_attributes({NEXT: None})) for part in parts[1:]]
    if ordering.make_explicit(draft, key):
        ordering.insert(draft, key, new)
    for group in draft.page.ties.groups:
        if key in draft.page.members(group):
            ids = [*draft[group].member_ids, *(draft[part].id for part in new)]
            draft[group] = draft[group].with_members(ids)
    if len(zone.text.split()) < sum(len(text.split()) for text in texts):  # a word was cut
        telling.replace_in_parent(draft, zone.parent, [zone.text], " ".join(filter(None, texts)))
    return [key, *new]


def _without_spare_cuts(part: Zone) -> Zone:
    """The cut at which it was split may have ended up just inside it."""
    offsets, length = cuts.cuts_of(part), cuts.ruler_of(part).length
    room = len(cuts.spans_of(part.text, cuts.unit_of(part))) - 1
    if 0 <= room < len(offsets):
        return cuts.with_cuts(part, sorted(offsets, key=lambda cut: -min(cut, length - cut))[:room])
    return part


def _baseline_in(baseline: Points, part: Shape, parts: Sequence[Shape]) -> str | None:
    """The stretch that runs along a part, unless another part is nearer to it."""
    line = shapely.LineString(baseline)
    along = shapely.line_locate_point(line, shapely.points(part.outline))
    stretch = ops.substring(line, along.min(), along.max())
    if stretch.length < 1:
        return None
    away = shapely.distance(
        stretch.interpolate(0.5, normalized=True), np.array(list(map(area_of, parts)))
    )
    return points_text(points_of(stretch).round()) if parts[int(away.argmin())] is part else None


def _deal_children(
    draft: Draft,
    children: Sequence[Key],
    parents: Sequence[Key],
    sides: Sequence[Geometry],
    stroke: Points,
    ink: Mask | None,
) -> list[list[Key]]:
    """Each goes to the side that has most of it. Those across the cut are split too."""

    def areas(keys: Sequence[Key]) -> Any:
        """Of each zone's box, on each side."""
        edges = np.array([draft[key].shape.bounds.grown(0.5).window for key in keys]).reshape(-1, 4)
        return shapely.area(shapely.intersection(shapely.box(*edges.T)[:, None], np.array(sides)))

    shares: list[list[Key]] = [[] for _ in sides]
    far = extended(stroke, float(sum(side.length for side in sides)))
    for child, found in zip(children, areas(children), strict=True):
        across = np.sort(found)[-2] > _CORNER * found.sum()
        parts = split(draft, child, far, ink) if across else [child]
        for part, home in zip(
            parts, (areas(parts) if across else found[None]).argmax(axis=1).tolist(), strict=True
        ):
            draft[part] = draft[part]._replace(parent=parents[home])
            shares[home].append(part)
    ordering.regroup(draft, shares)
    return shares
