"""Undo, kills and editors, for relabel and run alike."""

import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gedi
from gedi.storage import ledger
from tests.batches import NUDGE, RENAME, ROOT, apart, column, dying_at, letters, script, shell, tree
from tests.making import box, labels, stored
from tests.samples import coco


def test_runs_are_undone_and_redone_in_turn_byte_for_byte(scans, tmp_path, capsys):
    states = [tree(scans)]
    for words in (
        ["relabel", scans, *RENAME],
        ["relabel", scans, "--where", "area < 10", "--delete"],
        ["run", script(tmp_path, NUDGE), scans / "0.xml"],
    ):
        assert shell(capsys, *words)[0] == 0 and tree(scans) not in states
        states.append(tree(scans))
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            assert (shell(capsys, command, scans)[0], tree(scans)) == (0, state)


def test_nothing_to_undo_says_where_the_last_run_was(scans, capsys):
    shell(capsys, "relabel", scans, *RENAME)
    status, text = shell(capsys, "undo", scans / "0.xml")
    assert status == 2 and f"was on {scans}" in text


def test_undo_skips_and_names_what_was_edited_since(scans, capsys):
    before = tree(scans)
    shell(capsys, "relabel", scans, *RENAME)
    document = gedi.open(scans / "1.xml")
    document.zones[0].text = "mine"
    document.save()
    edited = {"1.xml": (scans / "1.xml").read_bytes()}
    status, text = shell(capsys, "undo", scans)
    assert (status, tree(scans)) == (1, before | edited) and "1.xml: It has been edited" in text


def test_a_skipped_file_can_still_be_undone_once_its_edit_is_gone(scans):
    before = tree(scans)
    gedi.relabel(scans, "True", type="A")
    relabelled = (scans / "1.xml").read_bytes()
    labels(scans / "1.xml")
    assert list(gedi.undo(scans).skipped) == ["1.xml"]
    (scans / "1.xml").write_bytes(relabelled)
    assert not gedi.undo(scans).failed and tree(scans) == before


def test_runs_on_paths_inside_each_other_keep_their_order(scans):
    gedi.relabel(scans / "0.xml", "True", type="A")
    gedi.relabel(scans, "True", type="B")
    with pytest.raises(gedi.GediError, match="Undo that first"):
        gedi.undo(scans / "0.xml")
    gedi.undo(scans), gedi.undo(scans)
    gedi.relabel(scans, "True", type="C")
    gedi.relabel(scans / "1.xml", "True", type="D")
    gedi.undo(scans), gedi.undo(scans), gedi.redo(scans)
    assert set(column(scans)) == {"C"}
    gedi.redo(scans)
    assert "Nothing to redo" in str(gedi.redo(scans)) and set(column(scans)) == {"C", "D"}


def test_a_stopped_run_is_known_by_its_files_and_forgotten_with_them(tmp_path, capsys):
    xml = letters(tmp_path / "set" / "xml")
    (images := tmp_path / "set" / "images").mkdir()
    for image in xml.glob("*.png"):
        image.rename(images / image.name)
    places, job = column(xml, "col"), script(tmp_path, NUDGE)
    assert apart("run", job, xml, before=dying_at(2)).returncode == 9
    assert "Finished" in shell(capsys, "run", job, images)[1]
    assert column(xml, "col") == [str(int(x) + 1) for x in places]
    assert apart("run", job, xml, before=dying_at(2)).returncode == 9
    shutil.rmtree(xml)
    assert shell(capsys, "relabel", letters(tmp_path / "set"), *RENAME)[0] == 0


@pytest.mark.parametrize("way_out", ["undo", "redo", "again"])
def test_a_run_that_is_killed_halfway_is_undone_or_finished_once(tmp_path, capsys, way_out):
    scans = letters(tmp_path / "scans", 6)
    before, places = tree(scans), column(scans, "col")
    words = "run", script(tmp_path, NUDGE), scans
    assert apart(*words, before=dying_at(4)).returncode == 9
    assert sum((scans / name).read_bytes() != old for name, old in before.items()) == 3
    status, text = shell(capsys, "relabel", scans / "0.xml", *RENAME)
    assert status == 2 and "stopped halfway" in text
    assert shell(capsys, *(words if way_out == "again" else [way_out, scans]))[0] == 0
    if way_out != "undo":
        assert column(scans, "col") == [str(int(x) + 1) for x in places]
        assert tree(scans).keys() == before.keys()
        shell(capsys, "undo", scans)
    assert tree(scans) == before


def test_an_undo_that_is_killed_goes_on(scans, capsys):
    before = tree(scans)
    shell(capsys, "relabel", scans, *RENAME)
    assert apart("undo", scans, before=dying_at(2)).returncode == 9
    assert (shell(capsys, "undo", scans)[0], tree(scans)) == (0, before)


def test_undo_after_a_kill_before_any_write_leaves_the_earlier_run(scans, tmp_path, capsys):
    shell(capsys, "relabel", scans, *RENAME)
    renamed = tree(scans)
    killer = script(tmp_path, "import os\ndef edit(doc):\n    os.kill(os.getppid(), 9)\n")
    assert apart("run", killer, scans).returncode
    status, text = shell(capsys, "undo", scans)
    assert (status, tree(scans)) == (0, renamed) and "before it changed anything" in text


def test_a_file_that_a_power_cut_left_empty_comes_back(scans):
    before = tree(scans)
    gedi.relabel(scans, "True", type="A")
    (scans / "1.xml").write_bytes(b"")
    assert not gedi.undo(scans).failed and tree(scans) == before


def test_a_file_that_changes_while_the_run_plans_is_left_alone(scans):
    def edit(doc):
        doc.zones[0].type = "A"
        if doc.path.name == "2.xml":
            labels(scans / "0.xml", box(1, 1, 1, 1, "THEIRS"))

    assert list(gedi.run(edit, scans).skipped) == ["0.xml"]
    assert not gedi.undo(scans).failed
    assert column(scans) == ["THEIRS", "DLLogo", "DLSignature", "DLSignature"]


def test_two_runs_do_not_work_on_the_same_files(scans):
    failures = gedi.run(lambda doc: gedi.relabel(doc.path, "True", type="A"), scans).failures
    assert len(failures) == 3 and "Another run is at work" in failures["0.xml"]


def test_a_file_that_cannot_be_written_is_tried_again(scans, tmp_path, monkeypatch):
    places, job = column(scans, "col"), script(tmp_path, NUDGE)
    with monkeypatch.context() as patch:
        patch.setattr(
            os, "access", lambda path, _: os.path.exists(path) and str(path)[-5:] != "0.xml"
        )
        assert "read-only" in gedi.run(job, scans, jobs=1).skipped["0.xml"]
    assert gedi.run(job, scans).changed == 1
    assert column(scans, "col") == [str(int(x) + 1) for x in places]


def test_folders_that_a_run_made_go_with_it(tmp_path):
    (tmp_path / "all.json").write_text(coco("deep/down/a.png", "deep/b.png"), "utf-8")
    before = tree(tmp_path)
    assert not gedi.relabel(tmp_path, "True", type="A").failed
    assert (tmp_path / "deep/down/a.gedi.xml").exists()
    gedi.undo(tmp_path)
    assert tree(tmp_path) == before


def test_only_the_latest_records_are_kept(scans, home, monkeypatch):
    monkeypatch.setattr(ledger, "KEPT", 2)
    for name in "ABC":
        gedi.relabel(scans, "True", type=name)
    assert len(list(home.glob("transactions/*/*.sqlite"))) == 2
    gedi.undo(scans), gedi.undo(scans)
    assert set(column(scans)) == {"A"}


def test_a_document_that_the_editor_has_edited_is_skipped(scans, start):
    editor = start(scans)
    editor.draw()
    done = apart("relabel", scans, *RENAME)
    assert done.returncode == 1 and "0.xml: The document is being edited" in done.stdout
    assert [zone["gedi_type"] for zone in editor.saved()] == [
        "DLLogo",
        "DLSignature",
        "MACHINEPRINT",
    ]
    assert stored(scans / "1.xml")[0]["gedi_type"] == "LOGO"


def test_a_document_that_the_editor_only_shows_is_reloaded(scans, start):
    editor = start(scans)
    assert apart("relabel", scans, *RENAME).returncode == 0
    editor.wait(lambda: editor.session.page[0].type == "LOGO")


def test_a_record_of_version_1_is_undone(tmp_path, home):
    record = json.loads((ROOT / "tests/stored/transaction-1.json").read_text("utf-8"))
    (tmp_path / "made").mkdir()
    for name, text in record["after"].items():
        (tmp_path / name).write_text(text, "utf-8")
    (folder := home / "transactions" / "0123").mkdir(parents=True)
    (folder / "places").write_text(record["places"].replace("ROOT", tmp_path.as_posix()))
    with closing(sqlite3.connect(folder / record["name"])) as database:
        database.executescript("\n".join(record["sql"]).replace("ROOT", tmp_path.as_posix()))
    assert "Undid “run job.py” in 3 files" in str(gedi.undo(tmp_path))
    assert tree(tmp_path) == {name: text.encode() for name, text in record["before"].items()}


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["undo", "undo", "redo", "A", "B", "delete"]), max_size=8))
def test_any_sequence_of_runs_is_a_history(steps):
    with tempfile.TemporaryDirectory() as name:
        scans = letters(Path(name))
        past, future = [], []
        for step in steps:
            now = tree(scans)
            if step not in ("undo", "redo"):
                change = {"delete": True} if step == "delete" else {"type": step}
                if gedi.relabel(
                    scans, "width > 280" if "delete" in change else "True", **change
                ).changed:
                    past, future = [*past, now], []
                continue
            source, target = (past, future) if step == "undo" else (future, past)
            if source:
                getattr(gedi, step)(scans)
                target.append(now)
                assert tree(scans) == source.pop()
