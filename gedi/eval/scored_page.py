"""One page's truth against one result. It can follow edits to the truth."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from gedi.eval.overlap import Ground, Links, Overlap, Parts, Roster
from gedi.eval.side import GONE, Side
from gedi.eval.sweep import Floats
from gedi.eval.verdict import Contest
from gedi.model.page import touching
from gedi.model.shapes import Box, box_around
from gedi.model.zone import TEXT, Key, Zone

_FEW_EDITS = 200
_MIXERS = np.array([3, 1 << 14, 5 << 28, 7 << 42]) + 2_654_435_761  # of edges, into one number


class ScoredPage:
    contest: Contest
    overlap: Overlap  # as it was before any edit

    def __init__(
        self,
        truth: Side,
        result: Side,
        ground: Ground,
        numbers: dict[str, int] | None = None,
    ) -> None:
        """The `numbers` of the types may be shared, and gain those that are new."""
        self.truth, self.result, self.ground = truth, result, ground
        self.numbers = {} if numbers is None else numbers
        self._score(self._roster(truth), self._roster(result))

    def follow(self, edited: Mapping[Key, Zone | None]) -> None:
        """Only the edited zones and the results near them are counted again."""
        truth, (old, result, links, excusable) = self.truth, self.contest
        if len(edited) > _FEW_EDITS or not all(truth.put(*edit) for edit in sorted(edited.items())):
            zones = dict(enumerate(truth.zones)) | dict(edited)
            listed = [zones.get(key) or GONE for key in range(max(zones) + 1)]
            self.truth = Side(listed, truth.wanted)
            self._score(self._roster(self.truth), result)
            return
        roster = self._roster(truth, list(edited), old)
        parts = {key: truth.parts[key] for key in edited if key in truth.parts}
        boxes = (Box.between(*edges).grown(1) for edges in roster.edges[list(parts)].tolist())
        near = {key for box in boxes for key in touching(result.edges, box).tolist()}
        keys = sorted(key for key in near if key in self.result.parts)
        sides = parts, {key: self.result.parts[key] for key in keys}
        fresh = Overlap(self.ground, sides, (roster, result), len(self.numbers)).links
        kept = links.where(~np.isin(links.truth, list(edited)))
        self.contest = Contest(roster, result, Links.joined([kept, fresh]), excusable)

    def _score(self, truth: Roster, result: Roster) -> None:
        sides = self.truth.parts, self.result.parts
        uncared = [zone.shape for zone in self.truth.uncared.values()]
        self.overlap = Overlap(self.ground, sides, (truth, result), len(self.numbers), uncared)
        excusable = np.zeros(len(result.types), bool)
        excusable[self.overlap.excusable] = True
        self.contest = Contest(truth, result, self.overlap.links, excusable)

    def _roster(
        self, side: Side, edited: Sequence[Key] | None = None, old: Roster | None = None
    ) -> Roster:
        count, numbers = len(side.zones), self.numbers
        roster = Roster(np.full(count, -1), np.zeros((count, 4)), np.zeros(count, np.int64))
        if old and edited:
            for new, before in zip(roster, old, strict=True):
                new[: len(before)] = before
            roster.types[edited] = -1
        keys = [key for key in edited or side.parts if key in side.parts]
        types, at = [side.types[key] for key in keys], np.array(keys, np.int64)
        roster.types[at] = [numbers.setdefault(name, len(numbers)) for name in types]
        roster.edges[at] = edges = edges_of(side.parts[key] for key in keys)
        texts = (side.zones[key].attributes.get(TEXT, "") for key in keys)
        sums = [zlib.crc32((name + text).encode()) for name, text in zip(types, texts, strict=True)]
        roster.marks[at] = (edges * 16).astype(np.int64) @ _MIXERS + np.array(sums, np.int64)
        return roster


def edges_of(zones: Iterable[Parts]) -> Floats:
    edges = np.fromiter(chain.from_iterable(map(bounds_of, zones)), float).reshape(-1, 4)
    edges[:, 2:] += edges[:, :2]
    return edges


def bounds_of(parts: Parts) -> Box:
    return parts[0].bounds if len(parts) == 1 else box_around(parts)
