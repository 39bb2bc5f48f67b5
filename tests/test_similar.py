"""Ranking, classifying and carrying, from the shell and from Python."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import gedi
from gedi.assist.similar.alignment import Pattern, align
from tests.batches import shell, tree
from tests.making import box, chains, labels, rectangle, stored
from tests.test_similar_forms import SIZE, filled, forms, placement

PAGE = 'pageID="1" width="{}" height="{}"'.format(*SIZE)


@pytest.fixture
def folder(tmp_path):
    return forms(tmp_path / "forms")


def page_values(folder, name="layout"):
    return {p.stem: stored(p, "DL_PAGE")[0].get(name) for p in sorted(folder.glob("*.xml"))}


def test_a_forms_other_scans_come_first(folder, tmp_path, capsys):
    (folder / "bad.png").write_bytes(b"no picture")
    pages = [Image.new("L", (3, 2), 255), Image.fromarray(filled("b", 9))]
    pages[0].save(folder / "book.tif", save_all=True, append_images=pages[1:])
    status, text = shell(capsys, "similar", folder / "a1.png", folder, "--top", 3, "--jobs", 1)
    assert status == 1 and "bad.png is damaged" in text
    assert [line.split()[1][0] for line in text.splitlines()[:3]] == ["a"] * 3

    Image.fromarray(filled("b", 7)).save(outside := tmp_path / "outside.jpg")
    found = gedi.similar(outside, folder, jobs=1).pages
    assert {match[:2] for match in found[:3]} == {("b1.png", 1), ("b2.png", 1), ("book.tif", 2)}
    assert len(found) == 8 and found[2].likeness > 0.8 > found[3].likeness
    words = "similar", folder / "book.tif", folder, "--page", 2, "--json", "-"
    assert json.loads(shell(capsys, *words)[1])["pages"][0]["document"] == "book.tif"


@pytest.mark.parametrize(
    "words, message",
    [
        (["similar", "none.png", "."], "does not exist"),
        (["similar", ".", "."], "is a folder"),
        (["similar", "a1.png", ".", "--page", "2"], "has no page 2"),
        (["classify", "."], "No page has the attribute “layout”"),
        (["classify", ".", "--attribute", "src"], "cannot name a class"),
        (["classify", ".", "--least", "50"], "from 0 to 1"),
        (["carry", "b1.png", "."], "no zones to carry"),
        (["carry", "a1.xml", ".", "--type", "FIELDS"], "Did you mean “FIELD”?"),
    ],
)
def test_a_wrong_call_is_named(folder, capsys, monkeypatch, words, message):
    monkeypatch.chdir(folder)
    status, text = shell(capsys, *words)
    assert status == 2 and message in text


def test_classes_follow_the_examples_and_leave_a_persons_word_alone(folder, capsys):
    labels(folder / "a1.xml", page=f'{PAGE} layout="order"')
    labels(folder / "b1.xml", page=f'{PAGE} layout="claim"')
    before = tree(folder)
    assert "Would change" in shell(capsys, "classify", folder, "--dry-run", "--jobs", 1)[1]
    assert tree(folder) == before
    status, text = shell(capsys, "classify", folder)
    assert status == 0 and "Like none of them: 1 page." in text
    expected = {"a1": "order", "a2": "order", "a3": "order", "b1": "claim", "b2": "claim"}
    assert page_values(folder) == expected
    assert not gedi.classify(folder).changed
    assert shell(capsys, "undo", folder)[0] == 0 and tree(folder) == before

    labels(folder / "a2.xml", page=f'{PAGE} layout="order" layout_guess="claim"')  # corrected
    labels(folder / "a3.xml", page=f'{PAGE} layout_guess="order"')  # taken away
    labels(folder / "b2.xml", page=f'{PAGE} layout="old" layout_guess="old"')
    labels(folder / "c1.xml", page=f'{PAGE} layout="old" layout_guess="old"')
    report = gedi.classify(folder)
    assert page_values(folder) == expected | {"a3": None, "c1": None}
    assert [page["given"] for page in report.pages] == [True, True, False, True, False, False]


def test_zones_are_carried_with_their_nesting_and_order_but_not_their_text(folder, capsys):
    before = tree(folder)
    status, text = shell(capsys, "carry", folder / "a1.xml", folder, "--least", 0, "--jobs", 1)
    assert status == 0 and "aligns with 2 pages" in text and "not with 3 look-alikes" in text
    assert sorted(path.stem for path in folder.glob("*.xml")) == ["a1", "a2", "a3"]
    zones = {zone.get("field"): zone for zone in stored(folder / "a2.xml")}
    assert list(zones) == ["whole", "y", "x", "mark", "slant"]
    assert chains(list(zones.values()), "field")[-1] == "yx"
    assert not any(zone.get("contents") or zone.get("AuthorID") for zone in zones.values())
    x, y, width, height = rectangle(zones["x"])
    middle = placement(2) @ (200, 325, 1)
    assert np.allclose((x + width / 2, y + height / 2), middle, atol=2)
    assert "polygon" in zones["mark"] and "orientationD" in zones["slant"]
    page = gedi.open(folder / "a2.xml").pages[0]
    assert [zone["field"] for zone in page.zones if zone.parent] == ["y", "x"]
    assert not gedi.carry(folder / "a1.png", folder, least=0.9).changed
    assert shell(capsys, "undo", folder)[0] == 0 and tree(folder) == before


def test_carrying_spares_a_persons_zones_and_finished_pages(folder):
    x, y = (placement(2) @ (100, 300, 1)).round()
    labels(folder / "a2.xml", box(x, y, 200, 50, "MINE", contents="mine"), page=PAGE)
    labels(folder / "a3.xml", page=f'{PAGE} status="done"')
    report = gedi.carry(folder / "a1.png", folder, types="FIELD", without="field", least=0.9)
    assert [page["document"] for page in report.pages if page["aligned"]] == ["a2.png"]
    mine, carried = stored(folder / "a2.xml")
    assert (mine["contents"], rectangle(mine)) == ("mine", (x, y, 200, 50))
    assert carried["gedi_type"] == "FIELD" and "field" not in carried


def test_a_dry_run_on_one_page_that_gains_nothing(folder):
    assert not gedi.carry(folder / "a1.png", folder / "a1.png", dry_run=True).changed


@settings(max_examples=3)
@given(st.integers(4, 10_000))
def test_any_slight_warp_is_found(seed):
    form, page = (Pattern.of(gedi.Scan(filled("a", number))) for number in (1, seed))
    corners = np.array([(0, 0), SIZE], float)
    expected = np.c_[corners, np.ones(2)] @ placement(seed).T
    assert abs(align(form, page).moved(corners) - expected).max() < 4
