import numpy as np
import pytest

from gedi.model.notation import baseline_of
from gedi.model.shapes import Pixels
from tests.typeset import found, mask_of, matches, paragraph, printed, typeset


@pytest.mark.parametrize("angle", [0, 7, -35, 90])
def test_lines_are_found_at_any_slant(angle):
    cover, truths = typeset(paragraph(50, 80, 8), (520, 360), angle)
    assert sorted(matches(found("lines", "affinity", printed(cover)), truths)) == [*range(8)]


def test_each_part_of_a_page_has_its_own_orientation():
    level, level_lines = typeset(paragraph(40, 120, 8), (500, 500))
    upright, upright_lines = typeset(paragraph(40, 200, 8, seed=1), (500, 500), 90)
    truths = [np.pad(line, ((0, 0), (0, 500))) for line in level_lines]
    truths += [np.pad(line, ((0, 0), (500, 0))) for line in upright_lines]
    lines = found("lines", "affinity", printed(np.hstack([level, upright])))
    assert sorted(matches(lines, truths)) == [*range(16)]


def test_lines_stop_at_a_gutter_and_come_in_reading_order():
    cover, truths = typeset(paragraph(40, 80, 9) + paragraph(490, 80, 9), (1000, 400))
    assert matches(found("lines", "affinity", printed(cover)), truths) == [*range(18)]


def test_a_heading_far_larger_than_the_text_is_one_line():
    cover, truths = typeset([(40, 130, 110, "Some news"), *paragraph(40, 220, 14, width=900)])
    assert matches(found("lines", "affinity", printed(cover)), truths) == [*range(15)]


def test_a_stroke_that_touches_two_lines_is_cut_between_them():
    cover, truths = typeset(paragraph(50, 80, 4), (520, 240))
    cover[100:135, 200:204] = 1
    lines = found("lines", "affinity", printed(cover), form="pixels")
    assert matches(lines, truths) == [0, 1, 2, 3]
    assert all(isinstance(line.shape, Pixels) for line in lines)
    assert [mask_of(line.shape, cover)[[103, 132], 201].tolist() for line in lines[1:3]] == [
        [True, False],
        [False, True],
    ]


@pytest.mark.parametrize("size", [20, 60])
def test_baselines_lie_under_the_letters(size):
    text = paragraph(50, 3 * size, 4, width=20 * size, size=size)
    lines = found("lines", "affinity", printed(typeset(text, (25 * size, 10 * size))[0]))
    for line, (x, y, *_) in zip(lines, text, strict=True):
        baseline = baseline_of(line.attributes)
        assert abs(baseline[:, 1] - y).max() <= size / 8
        assert abs(baseline[0, 0] - x) <= size / 4


def test_reach_sets_the_gap_that_is_bridged():
    text = [(50, 100, 20, "some more words"), (320, 100, 20, "come across")]
    picture = printed(typeset(text, (500, 200))[0])
    assert [len(found("lines", "affinity", picture, reach=r)) for r in (1, 4)] == [2, 1]
