"""Rules about where zones lie."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from gedi.editing.merging import hull_of
from gedi.editing.overlaps import shared_area
from gedi.editing.reshaping import tidy
from gedi.model import edits
from gedi.model.draft import Draft
from gedi.model.geometry import area_of, parts_of
from gedi.model.page import Page
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon, Shape, box_around, solid
from gedi.model.zone import CONFIDENCE, ID, NEXT, Key, Zone
from gedi.review.inspection import Fix, Inspection, Problem, describe
from gedi.storage.pages import stated_size

_DUMMY_SIZE = (2592, 3300)  # Tobacco800's
_PLAY = 1  # pixel, since programs differ on whether the far edge is included
_SAME = 0.9  # the area that two zones share, over the area that they cover
_STRAYING, _OUTSIDE = 0.1, 0.25  # of a child's area: a hint, and a fault
_CRUMB = 0.02  # of a polygon's area


def off_the_page(on: Inspection) -> Iterator[Problem]:
    page, size = on.page, on.image_size or stated_size(on.page.attributes)
    if not size:
        return
    paper = Box(0, 0, *size)
    for key in np.setdiff1d(list(page), page.inside(paper.grown(_PLAY))).tolist():
        shape = page[key].shape
        share = _share_in(shape, paper)
        # An oriented box along the edge has to reach over it, and a group's box has a margin.
        if (
            share > 0.99999
            or key in page.ties.groups
            or (isinstance(shape, OrientedBox) and share > 0.5)
        ):
            continue
        how = "reaches off" if share else "lies off"
        whose = "" if on.image_size else "stated "
        message = "It {} the {}page of {} x {}.".format(how, whose, *size)
        fix = (
            Fix("Clip It", partial(clip, key=key, paper=paper))
            if share and shape.area and on.image_size
            else None
        )
        yield Problem(message, key, bool(on.image_size) or size != _DUMMY_SIZE, fix)


def clip(draft: Draft, key: Key, paper: Box) -> None:
    shape = draft[key].shape
    if isinstance(shape, Pixels):
        edits.reshape(draft, key, Pixels(shape.runs.clipped(paper.window)))
    else:
        edits.reshape(draft, key, tidy(area_of(shape) & area_of(paper)))


def empty(on: Inspection) -> Iterator[Problem]:
    page = on.page
    edges = page.rows["edges"]
    flat = (edges[:, 0] == edges[:, 2]) | (edges[:, 1] == edges[:, 3])
    for key in np.flatnonzero(flat | (~page.rows["box"] & (page.rows["type"] >= 0))).tolist():
        if flat[key] or not (page[key].shape.area or area_of(page[key].shape).area):
            # A ruled line is often drawn as a zone with no thickness.
            ruling = page[key].is_ruling and max(page[key].shape.bounds[2:]) > 0
            spare = not (_says(page[key], on) or page.children(key))
            if not ruling:
                yield Problem("It has no area.", key, fix=_deletion(key) if spare else None)


def duplicates(on: Inspection) -> Iterator[Problem]:
    page = on.page
    grouped = {member for group in page.ties.groups for member in page.members(group)}

    def worth(key: Key) -> tuple[int, ...]:
        said, ordered = len(_says(page[key], on)), bool(page.order.label(key))
        return len(page.children(key)), said, key in grouped, ordered

    best: dict[Key, Key] = {}  # of each zone that is repeated, the twin that stays
    for first, second in _alike(page):
        while first in best:
            first = best[first]
        if (
            first != second
            and second not in best
            and _are_twins(page[first].shape, page[second].shape)
        ):
            kept, key = sorted((first, second), key=worth, reverse=True)
            spare = _says(page[key], on) <= _says(page[kept], on)
            fix = _deletion(key) if spare and not (page.children(key) or key in grouped) else None
            best[key] = kept
            yield Problem(f"It repeats {describe(page, kept)}.", key, fix=fix, other=kept)


def _alike(page: Page) -> list[list[Key]]:
    """Pairs of one type with nearly the same box. Equal ones pair only with their first."""
    keys, rows = np.array(list(page), np.intp), page.rows
    kinds = np.column_stack([rows["edges"][keys], rows["type"][keys]])
    _, firsts, sorts = np.unique(kinds, axis=0, return_index=True, return_inverse=True)
    edges = kinds[firsts, :4]
    middles = shapely.points((edges[:, :2] + edges[:, 2:]) / 2)
    reach = (edges[:, 2:] - edges[:, :2]).max(axis=1, initial=0) * (1 - _SAME)
    near = keys[firsts][shapely.STRtree(middles).query(middles, "dwithin", reach)]
    ours, theirs = np.hstack([[keys[firsts][sorts], keys], near])
    one, other = rows[ours], rows[theirs]
    sizes = [side["edges"][:, 2:] - side["edges"][:, :2] for side in (one, other)]
    alike = (np.minimum(*sizes) >= _SAME * np.maximum(*sizes)).all(axis=1)
    alike &= (one["type"] == other["type"]) & (one["parent"] != theirs) & (other["parent"] != ours)
    return list(np.column_stack([ours, theirs])[alike & (ours < theirs)].tolist())


def self_crossing(on: Inspection) -> Iterator[Problem]:
    page = on.page
    keys = [
        k
        for k in np.flatnonzero(~page.rows["box"]).tolist()
        if k in page and type(page[k].shape) is Polygon
    ]
    outlines = [page[key].shape.outline for key in keys]
    if not keys:
        return
    rings = shapely.linearrings(
        np.concatenate(outlines), indices=np.repeat(range(len(keys)), list(map(len, outlines)))
    )
    for key in np.array(keys)[~shapely.is_simple(rings)].tolist():
        shape = page[key].shape
        whole = area_of(shape)
        if abs(whole.area - shape.area) > 1:  # one that only touches itself is unambiguous
            main = parts_of(whole)[0]
            slight = main.area >= (1 - _CRUMB) * whole.area
            untangled = partial(edits.reshape, key=key, shape=tidy(shapely.Polygon(main.exterior)))
            fix = Fix("Drop the Loop", untangled) if slight else None
            yield Problem("Its outline crosses itself.", key, fix=fix)


def outside_parent(on: Inspection) -> Iterator[Problem]:
    page, rows = on.page, on.page.rows
    keys = np.flatnonzero(rows["parent"] >= 0)
    inner, outer = rows["edges"][keys], rows[rows["parent"][keys]]
    within = (inner[:, :2] >= outer["edges"][:, :2] - _PLAY) & (
        inner[:, 2:] <= outer["edges"][:, 2:] + _PLAY
    )
    for key in keys[~(within.all(axis=1) & (outer["box"] | outer["ink"]))].tolist():
        shape, parent = page[key].shape, page[key].parent
        assert parent is not None
        holder = page[parent].shape
        if isinstance(holder, Pixels):  # a word's box has a margin around the ink of its line
            holder = holder.frame.bounds.grown(min(shape.bounds[2:]) / 2)
        share = 1 - _share_in(shape, holder)
        if share > _STRAYING:
            message = (
                f"{min(share, 1):.0%} of it lies outside its parent, {describe(page, parent)}."
            )
            growable = share < 0.5 and not isinstance(page[parent].shape, Pixels | OrientedBox)
            fix = (
                Fix("Grow the Parent", partial(_grow, key=parent, child=key)) if growable else None
            )
            yield Problem(message, key, share > _OUTSIDE, fix)


def _share_in(shape: Shape, other: Shape) -> float:
    """For a shape with no area, the share of the pixels around it."""
    shape = shape if shape.area else shape.bounds.grown(0.5)
    return shared_area(shape, other) / shared_area(shape, shape.bounds)


def _grow(draft: Draft, key: Key, child: Key) -> None:
    shapes = [draft[key].shape, solid(draft[child].shape)]
    boxed = isinstance(shapes[0], Box)
    grown = box_around(shapes) if boxed else hull_of(shapes)
    edits.reshape(draft, key, grown)


def _are_twins(one: Shape, other: Shape) -> bool:
    shared = 0 if (same := one == other) else shared_area(one, other)
    return same or shared > _SAME * (one.area + other.area - shared)


def _says(zone: Zone, on: Inspection) -> set[tuple[str, str]]:
    """The values that would be lost with it."""
    given = zone.attributes.items() - on.types[zone.type].defaults.items()
    return {(name, value) for name, value in given if value and name not in (ID, NEXT, CONFIDENCE)}


def _deletion(key: Key) -> Fix:
    return Fix("Delete It", lambda draft: edits.delete(draft, [key]))
