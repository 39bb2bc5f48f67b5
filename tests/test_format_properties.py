import contextlib
import json
import tempfile
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pycocotools import mask as coco_mask

import gedi
from gedi.formats.foreign import coco_masks
from gedi.formats.geometry import clipped
from gedi.model.levels import LEVELS
from gedi.model.raster import runs_of
from gedi.model.runs import Runs
from gedi.model.shapes import Box, Polygon
from tests.endurance import ROUNDS
from tests.foreign import tree
from tests.making import scan
from tests.samples import FILES

texts = st.text(st.sampled_from("ab <&\"';{}\\\n\t=éش"), max_size=6)
values = st.one_of(texts, st.sampled_from(["true", "0.5", "3", "German", "right-to-left", "table"]))
NAMES = """contents confidence bold fontSize primaryLanguage readingDirection textAngle regionKind
lang rowIndex alternative1 hyphen comments lineID x_size mood"""
names = st.sampled_from(NAMES.split())
place = st.integers(0, 500)
zones = st.tuples(
    st.one_of(
        st.sampled_from(["paragraph", "table", "logo", "TextLine", "other"]),
        texts.filter(str.strip),
    ),
    st.builds(Box, place, place, st.integers(1, 90), st.integers(1, 90)),
    st.dictionaries(names, values.filter(bool), max_size=4),
    st.sampled_from(LEVELS),
    st.none() | st.integers(0, 9),
)
polygons = st.lists(st.tuples(*[st.floats(-9.1, 29.3)] * 2), min_size=3, max_size=7)


@contextlib.contextmanager
def scanned():
    with tempfile.TemporaryDirectory() as name:
        yield scan(Path(name) / "a.png").parent


@pytest.mark.parametrize("to", ["page", "alto", "hocr", "coco-pages", "labelme", "voc"])
@settings(max_examples=3 * ROUNDS)
@given(listed=st.lists(zones, max_size=7), order=st.permutations(range(7)))
def test_any_nesting_is_written_validly_and_comes_back_with_its_attributes(to, listed, order):
    with scanned() as folder:
        document, added = gedi.open(folder / "a.png"), []
        page = document.pages[0]
        page.add("first", Box(0, 0, 1, 1))
        for name, shape, attributes, level, parent in listed:
            holder = added[parent % len(added)] if added and parent is not None else None
            added.append(page.add(name, shape, attributes | {"level": level}, holder))
        page.order([added[n] for n in order[:4] if n < len(added)])
        document.save()
        assert not gedi.convert(folder, folder / "out", to).failures
        (written,) = (folder / "out").iterdir()
        if written.suffix == ".xml":
            tree(written)
        back = {zone["id"]: zone for zone in gedi.open(written).pages[0].zones}
        assert len(back) == len(page.zones)
        for zone in added:
            wanted, found = dict(zone.attributes), back[zone["id"]]
            wanted.pop("nextZoneID", None)
            assert (found.type.strip(), found.shape) == (zone.type.strip(), zone.shape)
            for name, value in wanted.items():
                implied = name == "regionKind" or (name, zone["level"]) == ("contents", "region")
                assert found.attributes.get(name, value if implied else None) == value


@given(arrays(bool, st.tuples(st.integers(1, 40), st.integers(1, 9))).filter(np.any))
def test_masks_are_packed_as_pycocotools_packs_them(mask):
    theirs = coco_mask.encode(np.asfortranarray(mask, np.uint8))["counts"].decode()
    runs, size = Runs.from_mask(mask), mask.shape[::-1]
    assert coco_masks.encode(runs, size, packed=True)["counts"] == theirs
    for packed in (True, False):
        assert (
            coco_masks.decode(json.loads(json.dumps(coco_masks.encode(runs, size, packed)))) == runs
        )


@given(polygons)
def test_a_pixel_is_in_a_shape_if_its_centre_is_and_clipping_moves_none(points):
    outline, window = shapely.Polygon(points), (0, 0, 20, 20)
    x, y = np.meshgrid(np.arange(20) + 0.5, np.arange(20) + 0.5)
    clear = shapely.distance(outline.exterior, shapely.points(x, y)) > 1e-6
    ours = runs_of(Polygon(points), window).mask(window)
    assert (ours == shapely.contains_xy(outline, x, y))[clear].all()
    if len(inside := clipped(np.array(points), 20, 20)) > 2:
        assert (ours == runs_of(Polygon(inside), window).mask(window))[clear].all()


@pytest.mark.parametrize("format", FILES)
@settings(max_examples=2 * ROUNDS)
@given(
    cuts=st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 6),
            st.sampled_from(
                ["", "-", "nan", "1e99", "null", "[]", "{}", " ", "\n", '"', "\\u0000"]
            ),
        ),
        max_size=3,
    )
)
def test_a_mangled_file_converts_or_is_refused_but_never_crashes(format, cuts):
    name, text = FILES[format]
    for share, length, filling in cuts:
        at = int(share * len(text))
        text = text[:at] + filling + text[at + length :]
    with scanned() as folder, contextlib.suppress(gedi.GediError):
        (folder / name).write_text(text, "utf-8")
        failures = gedi.convert(folder, folder / "out", "page").failures
        assert "unexpected" not in str(failures)
        assert all(len(tree(path)) == 2 for path in (folder / "out").glob("*.xml"))
        gedi.open(folder / name)
