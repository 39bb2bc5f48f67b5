import contextlib
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gedi
from gedi.imaging.gaps import find_cuts
from gedi.imaging.marks import envelope
from gedi.model.raster import runs_of
from gedi.model.runs import Runs
from gedi.model.text import visual_order
from tests.endurance import ROUNDS
from tests.making import box, labels, scan, stored

xs, ys = st.integers(60, 380), st.integers(560, 720)
points = st.lists(st.tuples(xs, ys), min_size=2, max_size=4)
picks = st.lists(st.integers(0, 40), min_size=2, max_size=4)
KINDS = ["rectangle", "oriented box", "polygon", "pixels"]
EDITS = {
    "split": lambda page, zones, stroke: zones[0].split(stroke),
    "cut straight": lambda page, zones, stroke: zones[0].split(
        [(stroke[0][0], 0), (stroke[0][0], 800)]
    ),
    "merge": lambda page, zones, stroke: page.merge(zones),
    "shrink": lambda page, zones, stroke: zones[0].shrink(),
    "convert": lambda page, zones, stroke: zones[0].convert(KINDS[stroke[0][0] % 4]),
    "simplify": lambda page, zones, stroke: zones[0].simplify(),
    "subtract": lambda page, zones, stroke: zones[0].subtract(zones[1:]),
    "overlaps": lambda page, zones, stroke: page.remove_overlaps(),
    "propose": lambda page, zones, stroke: zones[0].propose_cuts(),
    "at cuts": lambda page, zones, stroke: zones[0].split_at_cuts(),
    "order": lambda page, zones, stroke: page.order(zones),
    "by position": lambda page, zones, stroke: page.order_by_position(),
    "wrap": lambda page, zones, stroke: page.wrap(zones, "W"),
    "group": lambda page, zones, stroke: page.group(zones, "G"),
    "nest": lambda page, zones, stroke: page.nest(zones),
}
ZONES = [
    box(80, 580, 280, 120, "R", id=1, nextZoneID=4, inside=(
        box(90, 590, 260, 40, "TextLine", id=2, nextZoneID=3, contents="ab cd ef",
            baseline="(90,620);(350,620)")
        + box(90, 650, 260, 40, "TextLine", id=3, contents="אב גד הו", offsets="80,180")
    )),
    box(70, 565, 100, 30, id=4, contents="gh&#10;ij kl"),
    box(200, 715, 150, 25, id="None", orientationD=10, contents="mn op"),
    '<DL_ZONE gedi_type="P" polygon="(300,560);(380,570);(340,590);(375,650);(310,640)"/>',
]  # fmt: skip


def letters(page):
    return Counter("".join(letter for zone in page.zones for letter in zone.text.split()))


@settings(max_examples=6 * ROUNDS)
@given(st.lists(st.tuples(st.sampled_from(list(EDITS)), picks, points), min_size=1, max_size=7))
def test_no_reshaping_loses_a_letter_or_breaks_a_tie_and_each_is_one_step(steps):
    with tempfile.TemporaryDirectory() as folder:
        scan(Path(folder) / "a.png")
        before = labels(path := Path(folder) / "a.xml", *ZONES).read_bytes()
        page = (document := gedi.open(path)).pages[0]
        text = letters(page)
        for name, numbers, stroke in steps:
            with contextlib.suppress(gedi.GediError):
                EDITS[name](page, [page.zones[n % len(page.zones)] for n in numbers], stroke)
            assert letters(page) == text
            broken = [
                p
                for p in page.problems()
                if p.rule in ("broken-link", "broken-group", "repeated-id", "empty")
            ]
            assert broken == []
        document.save()
        assert Counter(z.get("contents", "") for z in stored(path)) == Counter(
            z.text for z in page.zones
        )
        assert sum(iter(document.undo, False)) <= len(steps)
        document.save()
        assert path.read_bytes() == before


@given(arrays(bool, (12, 40)).filter(np.any), st.integers(1, 5))
def test_an_envelope_is_a_simple_outline_around_every_pixel(mask, scale):
    runs = Runs.from_mask(mask.repeat(scale, 0).repeat(scale, 1), 7, 9)
    outline = envelope(runs)
    assert shapely.Polygon(outline.outline).is_valid and not runs - runs_of(outline, runs.window)


@given(
    arrays(float, 120, elements=st.sampled_from([0, 0, 1, 9])),
    st.lists(st.integers(1, 4), min_size=1, max_size=9),
)
def test_there_is_a_cut_between_each_two_tokens(profile, weights):
    cuts = find_cuts(profile, weights)
    assert (
        len(cuts) == len(weights) - 1
        and cuts == sorted(set(cuts))
        and all(0 < c < 120 for c in cuts)
    )


@given(st.lists(st.sampled_from(["a", "א", "1", "-"]), max_size=8), st.booleans(), st.booleans())
def test_every_token_has_one_place_in_its_line(tokens, leftwards, single):
    assert sorted(visual_order(tokens, leftwards, single)) == list(range(len(tokens)))
