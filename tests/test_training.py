"""The parts of training that decide whether a figure can be trusted."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from training import crops, splits
from training.sheets import Line, Sheet, rectangle


def test_each_page_is_in_one_part_with_the_rest_of_its_book(tmp_path):
    for book in range(20):
        for name in (f"book{book}__1.png", f"book{book}__1.gt.png", f"book{book}__2.jpg"):
            (tmp_path / name).touch()
    parts = [splits.images(tmp_path, part) for part in ("train", "tune", "test")]
    books = [{image.name.partition("__")[0] for image in part} for part in parts]
    assert list(map(len, parts)) == [20, 8, 12]
    assert list(map(len, books)) == [10, 4, 6] and len(set.union(*books)) == 20


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_labels_stay_on_their_ink_however_a_crop_is_warped(seed):
    sheet = Sheet(np.full((1500, 1500), 255, np.uint8), 40, ["lines"])
    for y in range(100, 1400, 100):
        sheet.picture[y - 20 : y + 20, 100:1400] = 0
        sheet.lines.append(
            Line(rectangle(100, y - 20, 1400, y + 20), np.array([(100, y), (1400, y)]), 40)
        )
    crop = crops.page_crop(crops.Source.of(sheet), True, np.random.default_rng(seed))
    owners, across, _ = np.moveaxis(crop["planes"], 2, 0)
    assert np.mean(crop["picture"][::2, ::2][(owners > 0) & (abs(across) < 5)] < 128) > 0.9
