import json
import shutil
import sys

import numpy as np
import pytest

from gedi.assist.classic import tesseract, tesseract_program
from gedi.assist.detectors import Request, propose, propose_in
from gedi.errors import GediError
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, OrientedBox
from gedi.model.zone import Zone
from tests.typeset import printed, typeset

# It reads one word on each picture that has ink: the size of that ink.
FAKE = r"""
import io, json, pathlib, sys
if sys.argv[1] == "--list-langs":
    sys.exit(print("List of available languages (4):", "deu", "eng", "fra", "osd", sep="\n"))
from PIL import Image, ImageSequence
with pathlib.Path(sys.argv[0]).with_name("calls").open("a") as calls:
    print(json.dumps(dict(zip(sys.argv[3::2], sys.argv[4::2]))), file=calls)
print(*"page_num block_num par_num line_num left top width height conf text".split(), sep="\t")
tiff = Image.open(io.BytesIO(sys.stdin.buffer.read()))
for n, page in enumerate(ImageSequence.Iterator(tiff), 1):
    if box := page.point(lambda shade: shade < 128).getbbox():
        width, height = box[2] - box[0], box[3] - box[1]
        print(n, 1, 1, 1, *box[:2], width, height, 80, f'"{width}x{height}\x0c', sep="\t")
"""


@pytest.fixture
def calls(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in for Tesseract is a script")
    (program := tmp_path / "tesseract").write_text(f"#!{sys.executable}{FAKE}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "C")
    return lambda: [*map(json.loads, (tmp_path / "calls").read_text().splitlines())]


def bars():
    picture = np.full((300, 400), 255, np.uint8)
    picture[50:60, 100:300] = picture[100:180, 50:62] = 0
    return Scan(picture)


def read(zones, scan=None, language=""):
    return propose_in(Request("text", settings={"language": language}), scan or bars(), zones)


LINE = Zone("TextLine", Box(90, 40, 220, 30))


def test_zones_keep_their_shape_and_are_read_level_in_one_run(calls):
    upright = Zone("TextLine", OrientedBox(40, 190, 100, 30, 90))
    blank, outside = (Zone("TextLine", Box(x, 250, 50, 20)) for x in (10, 900))
    (first,), (second,), *rest = read([LINE, upright, blank, outside])
    assert first[:4] == ("TextLine", LINE.shape, 0.8, {"contents": '"200x10'})
    assert (second.shape, second.attributes["contents"], rest) == (
        upright.shape,
        '"80x12',
        [[], []],
    )
    assert [call["--psm"] for call in calls()] == ["7"]


def test_the_level_of_a_zone_says_how_it_is_read(calls):
    read([LINE._replace(type="paragraph"), LINE._replace(attributes={"level": "word"})])
    assert [call["--psm"] for call in calls()] == ["6", "8"]


@pytest.mark.parametrize(
    ("language", "locale", "expected"),
    [
        ("deu+fra", "C", "deu+fra"),
        ("de, EN", "C", "deu+eng"),
        ("", "fr_CA.UTF-8", "fra"),
        ("", "sv_SE", "eng"),
    ],
)
def test_the_language_is_the_given_one_or_the_users(calls, monkeypatch, language, locale, expected):
    monkeypatch.setenv("LC_ALL", locale)
    read([LINE], language=language)
    assert calls()[0]["-l"] == expected


def test_a_missing_language_is_named_with_those_that_there_are(calls):
    assert tesseract.languages() == ["deu", "eng", "fra"]
    with pytest.raises(GediError, match=r"“pol”.*install.*deu, eng, fra"):
        read([LINE], language="eng+pl")


def test_a_failure_is_reported_in_tesseracts_words(calls, tmp_path):
    (tmp_path / "tesseract").write_text("#!/bin/sh\necho 'No data file' >&2; exit 1")
    with pytest.raises(GediError, match="Tesseract failed: No data file"):
        read([LINE])


def test_without_tesseract_a_message_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract_program, "_USUAL_PLACES", {})
    with pytest.raises(GediError, match=r"needs Tesseract.* install "):
        propose(Request("text"), bars())


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_the_real_program_reads_a_page_and_an_area():
    texts = ["The quick brown fox", "jumps over the lazy dog"]
    cover, _ = typeset([(60, 100 + 60 * at, 36, text) for at, text in enumerate(texts)], (600, 300))
    scan = Scan(printed(cover))
    lines = propose(Request("text", settings={"language": "eng"}), scan)
    assert [line.attributes["contents"] for line in lines] == texts
    ((line,),) = read([Zone("", Box(30, 120, 500, 70))], scan, "eng")
    assert (line.type, line.attributes["contents"]) == ("TextLine", texts[1])
    assert Box(30, 120, 500, 70).holds(line.shape.bounds)
