"""`gedi run`, and the examples that come with it."""

import math

import pytest

import gedi
from gedi.scripting import library
from tests.batches import NUDGE, apart, column, script, shell, tree
from tests.making import UPPER, box, chains, labels, rectangle, scan, stored

FUSSY = """import helper

def edit(doc):
    print("at", doc.path.name)
    doc.zones[0].type = helper.NAME
    doc.save()
    if doc.path.name != "0.xml":
        {}
"""


def fussy(folder, line):
    script(folder, "NAME = 'SEEN'", "helper.py")
    return script(folder, FUSSY.format(line))


@pytest.mark.parametrize(
    "line", ["1 / 0", "doc.zones[0]['a b'] = 1", "raise SystemExit(0)", "raise BaseException"]
)
def test_a_script_that_raises_changes_nothing_there_and_shows_its_line(scans, tmp_path, line):
    before = tree(scans)
    done = apart("run", fussy(tmp_path, line), scans)
    assert done.returncode == 1 and f'job.py", line 8, in edit\n        {line}' in done.stdout
    assert done.stdout.count("File ") == 1 and "2 files failed" in done.stdout
    assert {name for name, data in tree(scans).items() if data != before[name]} == {"0.xml"}


def test_a_script_that_crashes_its_process_costs_only_that_document(scans, tmp_path):
    done = apart(
        "run", fussy(tmp_path, "doc.path.name == '1.xml' and __import__('os')._exit(3)"), scans
    )
    assert done.returncode == 1 and "1 file failed:\n  1.xml: The process" in done.stdout
    assert column(scans) == ["SEEN", "DLSignature", "DLLogo", "DLSignature", "SEEN"]


def test_a_dry_run_prints_in_order_and_even_save_writes_nothing(scans, tmp_path):
    before = tree(scans)
    done = apart("run", fussy(tmp_path, "pass"), scans, "--dry-run")
    assert done.stdout.startswith("at 0.xml\nat 1.xml\nat 2.xml\nWould change 3 zones")
    assert tree(scans) == before


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def edit(doc:\n", 'job.py", line 1'),
        ("\nimport nothing_of_the_kind\n", 'job.py", line 2'),
        ("def change(doc): pass", "must define a function edit(doc)"),
    ],
)
def test_a_script_that_cannot_start_is_a_wrong_call(scans, tmp_path, capsys, source, message):
    status, text = shell(capsys, "run", script(tmp_path, source), scans)
    assert status == 2 and message in text and "gedi/scripting" not in text


def test_a_slip_in_a_scripts_expression_stops_the_run(scans, tmp_path, capsys):
    source = "def edit(doc):\n    for zone in doc.find({!r}):\n        zone.type = 'A'\n"
    before = tree(scans)
    status, text = shell(capsys, "run", script(tmp_path, source.format('type != "DLLgo"')), scans)
    assert (status, tree(scans)) == (2, before) and "Did you mean “DLLogo”" in text
    assert gedi.run(script(tmp_path, source.format('type == "DLLogo"')), scans).changed == 2


def test_a_script_that_gathers_across_documents_gets_one_process(scans, tmp_path):
    lines = ["import csv", "rows, seen = csv.writer(open('out.csv', 'w')), []", "def edit(doc):"]
    lines += ["    seen.append(doc)", "    rows.writerow([len(seen), doc.path.name])"]
    done = apart("run", script(tmp_path, "\n".join(lines)), scans, cwd=tmp_path)
    assert (tmp_path / "out.csv").read_text().split() == ["1,0.xml", "2,1.xml", "3,2.xml"]
    assert "one process" in done.stdout


def test_a_name_means_a_known_script_and_never_a_file_that_lies_around(scans, capsys, monkeypatch):
    monkeypatch.chdir(scans)
    script(scans, NUDGE, "shrink-to-inc.py")
    status, text = shell(capsys, "run", "shrink-to-inc", ".")
    assert status == 2 and "Did you mean “shrink-to-ink”?" in text
    assert "Shrink each rectangle" in shell(capsys, "scripts")[1]


@pytest.mark.parametrize("jobs", [None, 2])
def test_a_function_labels_new_images_and_the_undo_removes_their_files(folder, jobs):
    before, name = tree(folder), "NEW"
    report = gedi.run(lambda doc: doc.pages[0].add(name, (1, 2, 3, 4)), folder, jobs=jobs)
    assert (report.counts, column(folder)) == ({"NEW added": 3}, ["NEW"] * 3)
    gedi.undo(folder)
    assert tree(folder) == before


@pytest.fixture
def example(tmp_path):
    def run(name, *zones):
        scan(tmp_path / "a.png")
        path = labels(tmp_path / "a.xml", *zones)
        module = {}
        exec(library.examples()[name].read_text("utf-8"), module)
        assert not gedi.run(module["edit"], path).failed
        assert not gedi.run(module["edit"], path).changed, "a second run has nothing left to do"
        return stored(path)

    return run


def test_an_example_runs_by_name(scans):
    assert apart("run", "drop-specks", scans).returncode == 0
    assert column(scans) == ["DLSignature"] * 2


def test_shrink_to_ink(example):
    zones = example("shrink-to-ink", box(90, 590, 80, 40), box(0, 0, 50, 50))
    left, top, right, bottom = UPPER[0]
    assert list(map(rectangle, zones)) == [(left, top, right - left, bottom - top), (0, 0, 50, 50)]


def test_drop_specks(example):
    zones = box(98, 598, 5, 5), box(90, 590, 80, 40, n=1), box(0, 0, 5, 5, contents=".", n=2)
    assert [zone["n"] for zone in example("drop-specks", *zones)] == ["1", "2"]


def test_drop_duplicates(example):
    zones = [box(0, 0, 100, 100), box(1, 0, 100, 100, contents="kept"), box(0, 0, 100, 100, "B")]
    left = example("drop-duplicates", *zones, box(2, 0, 100, 100, AuthorID="A"))
    assert [(z["col"], z["gedi_type"][0]) for z in left] == [("1", "M"), ("0", "B"), ("2", "M")]


def test_clip_to_page(example):
    slanted = '<DL_ZONE gedi_type="A" polygon="(500,0);(700,0);(500,200)"/>'
    region = '<DL_ZONE gedi_type="A" RLEIMAGE="(598,5),1;(0,0,9);"/>'
    zones = example("clip-to-page", box(-5, 790, 20, 30), box(700, 0, 9, 9), slanted, region)
    assert rectangle(zones[0]) == (0, 790, 15, 10) and zones[2]["RLEIMAGE"] == "(598,5),1;(0,0,2);"
    assert set(zones[1]["polygon"].split(";")) == {"(500,0)", "(600,0)", "(600,100)", "(500,200)"}


def test_make_rectangles(example):
    zones = example("make-rectangles", box(10, 100, 100, 10, orientationD=45))
    side = math.ceil(110 / math.sqrt(2))
    assert rectangle(zones[0]) == (10, 29, side, side + 1) and "orientationD" not in zones[0]


def test_nest_zones(example, tmp_path):
    example(
        "nest-zones",
        box(12, 12, 9, 9, "W"),
        box(10, 10, 90, 20, "L"),
        box(0, 0, 200, 200, "R"),
        box(190, 0, 50, 9, "X"),
    )
    parents = {z.type: z.parent and z.parent.type for z in gedi.open(tmp_path / "a.xml").zones}
    assert parents == {"W": "L", "L": "R", "R": None, "X": None}


def test_order_by_position(example):
    places = {
        "d": (300, 100),
        "b": (0, 100),
        "f": (0, 400),
        "e": (300, 200),
        "c": (0, 200),
        "a": (0, 0),
    }
    zones = (box(*at, 500 if n in "af" else 200, 50, contents=n) for n, at in places.items())
    assert chains(example("order-by-position", *zones)) == ["abcdef"]


def test_tidy_text(example):
    (zone,) = example("tidy-text", box(1, 1, 9, 9, contents=" cafe\u0301   au&#10; lait "))
    assert zone["contents"] == "café au\nlait"


def test_list_overlaps(example, capsys):
    example("list-overlaps", box(0, 0, 50, 50, "A", box(1, 1, 9, 9)), box(25, 0, 50, 50, "B"))
    line = "a.xml, page 1: <Zone A at 0, 0 (50 x 50)> and <Zone B at 25, 0 (50 x 50)>"
    assert set(capsys.readouterr().out.splitlines()) == {line}


def test_every_example_has_its_test():
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in library.examples())
