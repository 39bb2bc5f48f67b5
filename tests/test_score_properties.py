"""The scorer against counting every pixel, and against trying every pairing."""

import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import rand_score

from gedi.eval.assignment import assign
from gedi.eval.overlap import Ground
from gedi.eval.rules import Rules
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import GONE, Filter, Side
from gedi.eval.verdict import Verdict
from gedi.model.raster import runs_of
from gedi.model.runs import Runs
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon
from gedi.model.zone import Zone
from tests.endurance import ROUNDS

WIDTH, HEIGHT = 70, 12  # wider than one word of bits
xs = st.integers(-16, 4 * WIDTH + 16).map(lambda n: n / 4)
ys = st.integers(-16, 4 * HEIGHT + 16).map(lambda n: n / 4)
shapes = st.one_of(
    st.builds(Box, xs, ys, xs.map(abs), ys.map(abs)),
    st.builds(OrientedBox, xs, ys, xs.map(abs), ys.map(abs), st.sampled_from([7.3, -31.7, 101.1])),
    st.builds(Polygon, st.lists(st.tuples(xs, ys), min_size=3, max_size=7)),
    st.builds(
        Pixels,
        st.builds(
            Runs.from_mask,
            arrays(bool, (5, 30)).filter(np.any),
            st.integers(-5, 60),
            st.integers(-2, 9),
        ),
    ),
)
zones = st.tuples(st.sampled_from("AB"), shapes).map(lambda fields: Zone(*fields))
sides = st.lists(zones, max_size=4)
inks = st.builds(
    lambda seed, share: np.random.default_rng(seed).random((HEIGHT, WIDTH)) < share,
    st.integers(0, 99),
    st.sampled_from([0, 0.01, 0.4, 1]),
)
# Near copies of one box, so that pairs are contested and ties are common.
near = st.builds(Box, st.integers(0, 3), st.just(0), st.integers(6, 8), st.just(4))
crowds = st.lists(st.tuples(st.sampled_from("ABC"), near).map(lambda f: Zone(*f)), max_size=5)


def pixels_of(shape):
    """Pixel by pixel, by counting the edges to the right of its centre."""
    mask = np.zeros((HEIGHT, WIDTH), bool)
    if isinstance(shape, Pixels):
        for x, y in shape.runs.points():
            if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                mask[y, x] = True
        return mask
    points = [tuple(map(Fraction, point)) for point in shape.outline.tolist()]
    for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True):
        for row in range(HEIGHT):
            if (y0 > (y := row + Fraction(1, 2))) != (y1 > y):
                edge = x0 + (y - y0) * (x1 - x0) / (y1 - y0)
                mask[row] ^= [column + 0.5 < edge for column in range(WIDTH)]
    return mask


def scored(truth, result, ink=None, **rules):
    ground = Ground((WIDTH, HEIGHT)) if ink is None else Ground.of(ink)
    ours, theirs = (Filter(Rules(**rules), is_truth) for is_truth in (True, False))
    return ScoredPage(Side(truth, ours), Side(result, theirs), ground)


def scores(page):
    links = page.contest.links
    return dict(
        zip(
            zip(links.truth.tolist(), links.result.tolist(), strict=True),
            links.scores.tolist(),
            strict=True,
        )
    )


@settings(max_examples=10 * ROUNDS)
@given(sides, sides, st.none() | inks)
def test_scores_and_pixel_measures_equal_a_count_of_every_pixel(truth, result, ink):
    page = scored(truth, result, ink)
    ink = np.ones((HEIGHT, WIDTH), bool) if ink is None else ink
    masks = [[pixels_of(zone.shape) for zone in side] for side in (truth, result)]
    found = scores(page)
    for (t, ours), (r, theirs) in itertools.product(*map(enumerate, masks)):
        counted = ink if ((ours | theirs) & ink).any() else True
        if union := np.count_nonzero((ours | theirs) & counted):
            assert found.get((t, r), 0) == np.count_nonzero(ours & theirs & counted) / union
    for name, counts in zip([*page.numbers, None], page.overlap.pixels.tolist(), strict=True):
        ours, theirs = (
            ink
            & np.any(
                [m for z, m in zip(side, drawn, strict=True) if name in (None, z.type)], axis=0
            )
            for side, drawn in zip((truth, result), masks, strict=True)
        )
        assert counts == [ours.sum(), theirs.sum(), (ours & theirs).sum()]
    groups = np.zeros((2, HEIGHT, WIDTH), int)
    for labelled, side, drawn in zip(groups, (truth, result), masks, strict=True):
        sizes = [(zone.shape.bounds.area, *zone.shape.bounds[1::-1]) for zone in side]
        for key in sorted(range(len(side)), key=sizes.__getitem__)[::-1]:
            labelled[drawn[key]] = key + 1
    assert page.overlap.rand_index == pytest.approx(rand_score(groups[0][ink], groups[1][ink]))


@given(shapes)
def test_masks_and_crops_have_the_pixels_that_are_scored(shape):
    window = 0, 0, WIDTH, HEIGHT
    assert (runs_of(shape, window).mask(window) == pixels_of(shape)).all()


@given(sides, inks)
def test_any_page_is_perfect_against_itself(zones, ink):
    assert Verdict(scored(zones, zones[::-1], ink).contest, 1).counts == [len(zones), 0, 0, 0, 0]


@settings(max_examples=8 * ROUNDS)
@given(crowds, crowds, st.sampled_from([0.3, 0.6, 0.8]), st.randoms())
def test_the_pairing_is_the_best_of_all_and_ignores_the_order(truth, result, threshold, chance):
    page = scored(truth, result)
    found, verdict = scores(page), Verdict(page.contest, threshold)

    def worth(pairs):
        pairs = [pair for pair in pairs if found.get(pair, 0) >= threshold]
        equal = sum(truth[t].type == result[r].type for t, r in pairs)
        return len(pairs), equal, round(sum(map(found.get, pairs)), 6)

    orders = itertools.permutations(range(max(len(truth), len(result))))
    assert worth(zip(*verdict.pairs[:2], strict=True)) == max(worth(enumerate(o)) for o in orders)
    shuffled = scored(*(chance.sample(side, len(side)) for side in (truth, result)))
    again = Verdict(shuffled.contest, threshold)
    assert again.confusion(list(shuffled.numbers)) == verdict.confusion(list(page.numbers))


@pytest.mark.parametrize("seed", range(20))
def test_large_pairings_equal_a_dense_solvers(seed):
    chance = np.random.default_rng(seed)
    linked = chance.random((60, 50)) < chance.uniform(0.02, 0.2)
    truth, result = (keys.copy() for keys in np.nonzero(linked))
    values, equal = chance.uniform(0.5, 1, len(truth)), chance.random(len(truth)) < 0.5
    chosen = assign(truth, result, values, equal, chance.permutation(len(truth)), 0.5)
    worth = np.zeros(linked.shape)
    worth[truth, result] = 1e4 + 100 * equal + values
    assert len(set(truth[chosen])) == len(set(result[chosen])) == chosen.sum()
    best = worth[linear_sum_assignment(worth, maximize=True)].sum()
    assert worth[truth[chosen], result[chosen]].sum() == pytest.approx(best, abs=1e-4)


tags = st.sampled_from(
    [{}, {}, {"level": "line"}, {"level": "region"}, {"lineID": "1"}, {"id": "1"}]
)
tagged = st.tuples(st.sampled_from(["A", "B", "TextLine", "Word"]), near, tags).map(
    lambda f: Zone(*f)
)


@settings(max_examples=16 * ROUNDS)
@given(
    st.lists(zones | tagged, max_size=4),
    st.lists(st.tuples(st.integers(0, 5), st.none() | zones | tagged, st.booleans()), max_size=5),
    sides,
    inks,
    st.sampled_from(["", "B"]),
    st.sampled_from(["all", "line", "region", "inner"]),
    st.booleans(),
)
def test_following_edits_equals_scoring_afresh(truth, edits, result, ink, ignored, level, flat):
    def afresh():
        wanted = Filter(Rules(ignore=frozenset(ignored)), True, level, flat)
        return ScoredPage(Side(truth, wanted), Side(result, Filter(Rules(), False)), Ground.of(ink))

    page = afresh()
    for key, zone, nest in edits:
        key = min(key, len(truth))
        parent = truth[key].parent if key < len(truth) else 0 if nest and truth else None
        zone = zone and zone._replace(parent=parent)
        if zone or not any(other.parent == key for other in truth):
            truth = [*truth[:key], zone or GONE, *truth[key + 1 :]]
            page.follow({key: zone})
            fresh = afresh()
            assert (scores(page), page.truth.types) == (scores(fresh), fresh.truth.types)
            assert Verdict(page.contest, 0.3).counts == Verdict(fresh.contest, 0.3).counts
