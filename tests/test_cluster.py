"""A real Dask cluster on loopback."""

import json
import socket

import pytest
from distributed import LocalCluster

import gedi
from gedi.parallel import cluster as our_cluster
from tests.batches import RENAME, apart, column, letters, script, shell, tree

# The first worker to reach the fifth document is killed there.
FATAL = """import os, pathlib
def edit(doc):
    for zone in doc.zones:
        zone.move(1, 0)
        zone["pid"] = os.getpid()
    if doc.path.name == "4.xml" and not (mark := pathlib.Path({!r})).exists():
        mark.write_text(str(os.getpid()))
        os.kill(os.getpid(), 9)
"""


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=2, silence_logs=50, **options) as running:
        yield running


def test_a_worker_that_is_killed_midway_costs_nothing(cluster, tmp_path):
    scans, mark = letters(tmp_path / "scans", 9), tmp_path / "killed"
    before, places = tree(scans), column(scans, "col")
    job = script(tmp_path, FATAL.format(str(mark)))
    done = apart("run", job, scans, "--scheduler", cluster.scheduler_address)
    assert done.returncode == 0, done.stdout + done.stderr
    assert column(scans, "col") == [str(int(x) + 1) for x in places]
    assert mark.read_text() != gedi.open(scans / "4.xml").zones[0]["pid"]
    gedi.undo(scans)
    assert tree(scans) == before


def test_each_run_loads_its_script_afresh(cluster, scans, tmp_path):
    job = script(tmp_path, "import names\ndef edit(doc):\n    doc.zones[0].type = names.NEW\n")
    for name in ("A", "BB"):
        script(tmp_path, f"NEW = {name!r}", "names.py")
        assert apart("run", job, scans, "--scheduler", cluster.scheduler_address).returncode == 0
        assert column(scans)[::2] == [name] * 3


def test_each_batch_command_gives_what_it_does_here(cluster, scans, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outputs = []
    for out, where in (("here", []), ("there", ["--scheduler", cluster.scheduler_address])):
        texts = [
            shell(capsys, "relabel", "scans", *RENAME, "--dry-run", *where),
            shell(capsys, "convert", "scans", out, "--to", "yolo", *where),
            shell(capsys, "diff", "scans", "scans", *where),
        ]
        score = json.loads(shell(capsys, "score", "scans", "scans", "--json", "-", *where)[1])
        outputs.append((texts, score["totals"], tree(tmp_path / out).keys()))
    assert outputs[0] == outputs[1] and [status for status, _ in outputs[0][0]] == [0] * 3


def test_a_scheduler_that_does_not_answer_is_a_wrong_call(scans, capsys, monkeypatch):
    monkeypatch.setattr(our_cluster, "_PATIENCE", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, text = shell(capsys, "relabel", scans, *RENAME, "--scheduler", address)
    assert status == 2 and "No Dask scheduler answers" in text


def test_dask_is_imported_only_for_a_scheduler(scans):
    lacking = "sys.modules['distributed'] = sys.modules['dask'] = None"
    assert apart("relabel", scans, *RENAME, before=lacking).returncode == 0
    done = apart("relabel", scans, *RENAME, "--scheduler", "unused", before=lacking)
    assert done.returncode == 2 and "[cluster]" in done.stderr
