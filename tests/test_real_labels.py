"""Runs only when GEDI_REAL_LABELS names a folder of GEDI XML, such as Tobacco800's."""

import os
import re
import shutil
from pathlib import Path

import pytest

import gedi
from gedi.model.shapes import Box

FOLDER = os.environ.get("GEDI_REAL_LABELS")


@pytest.mark.skipif(not FOLDER, reason="GEDI_REAL_LABELS is not set")
def test_every_file_survives_an_edit_with_nothing_else_changed(tmp_path):
    files = sorted(Path(FOLDER).rglob("*.xml"))
    assert files
    for source in files:
        document = gedi.open(shutil.copyfile(source, tmp_path / "copy.xml"))
        assert document.faults == []
        for zone in document.pages[0].zones:
            zone["edited"] = "yes"
        document.pages[0].add("ADDED", Box(1, 2, 3, 4))
        document.save(user="a test")
        ours = rb' edited="yes"|\s*<USER name="a test"[^>]*/>|\s*<DL_ZONE gedi_type="ADDED"[^>]*/>'
        rest, count = re.subn(ours, b"", document.path.read_bytes())
        assert (rest, count) == (source.read_bytes(), len(document.pages[0].zones) + 1), source.name
