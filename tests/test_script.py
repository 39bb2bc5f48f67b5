"""The script of pages and zones. stored/scripts.png has a line of each, in fonts not trained on."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gedi
from gedi.assist.classic import tesseract, tesseract_program
from gedi.assist.content.script import Script, pooled, script_in, script_of
from gedi.assist.content.script_pieces import CODES
from gedi.assist.detectors import Request, propose, propose_in
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box
from gedi.model.zone import Zone
from tests.making import box, labels
from tests.test_assist_panel import choose, panel, run
from tests.typeset import printed, typeset

PITCH, WIDTH, MARGIN = 56, 560, 40


def page_of(*codes):
    lines = np.asarray(Image.open(Path(__file__).parent / "stored/scripts.png").convert("L"))
    chosen = lines.reshape(-1, PITCH, WIDTH)[[*map(CODES.index, codes)]]
    return np.pad(np.vstack(chosen), MARGIN, constant_values=255)


def line(number, name="TextLine"):
    return Zone(name, Box(MARGIN, MARGIN + number * PITCH, WIDTH, PITCH))


@cache
def mixed():
    return Scan(page_of("Arab", "Arab", "Arab", "Cyrl", "Arab", "Latn", "Arab"))


def test_each_zone_gets_its_own_script():
    zones = [*map(line, range(len(CODES)))]
    found = propose_in(Request("script"), Scan(page_of(*CODES)), zones)
    assert [(p.shape, p.attributes) for (p,) in found] == [
        (zone.shape, {"script": code}) for zone, code in zip(zones, CODES, strict=True)
    ]


def test_a_page_has_its_main_script():
    script = script_of(mixed())
    assert (script.likely, script.leftwards) == ("Arab", True) and script is script_of(mixed())


def test_vertical_writing():
    letters = page_of("Kore")[MARGIN + 12 : -MARGIN - 14, MARGIN : MARGIN + 520]
    column = np.vstack([letters[:, x : x + 27] for x in (0, 26, 53, 87, 113, 140, 174, 200)])
    scan = Scan(np.pad(column, MARGIN, constant_values=255))
    assert script_in(scan, Box(30, 30, 50, 270)).likely == "Kore"


def test_a_lone_word_has_a_script_and_a_number_has_none():
    cover, _ = typeset([(40, 90, 60, "Saturday"), (40, 220, 40, "1984 2765 30")], (360, 260))
    scan = Scan(printed(cover))
    assert script_in(scan, Box(20, 20, 320, 100)).likely == "Latn"
    assert not script_in(scan, Box(20, 170, 320, 70)).likely


@pytest.mark.parametrize("size", [(1, 1), (300, 200)])
def test_blank_paper_has_none(size):
    scan = Scan(np.random.default_rng(0).normal(220, 6, size).astype(np.uint8))
    zones = [Zone("TextLine", Box(x, 0, 150, 30)) for x in (0, 900)]
    assert propose(Request("script"), scan) == []
    assert propose_in(Request("script"), scan, zones) == [[], []]


def test_confidence_grows_with_the_votes_and_falls_with_discord():
    latin, greek = (0.6 * np.eye(len(CODES))[CODES.index(code)] for code in ("Latn", "Grek"))
    one, many, split = (pooled(np.array(v)) for v in ([latin], [latin] * 9, [latin, greek] * 5))
    assert split.confidence <= 0.5 < one.confidence < many.confidence
    assert pooled(np.zeros((4, len(CODES)))) == Script()


def test_selected_zones_each_get_their_own(start, folder):
    Image.fromarray(page_of("Arab", "Arab", "Arab", "Cyrl", "Arab")).save(folder / "a.png")
    labels(folder / "a.xml", box(40, 40, 560, 56, level="line"), box(40, 208, 560, 56))
    editor = start(folder)
    editor.press("Ctrl+Shift+A")
    choose(panel(editor).form.detector, "script")
    editor.press("Ctrl+A")
    run(editor, "Shift+U")
    editor.press("Shift+Y")
    assert [zone.get("script") for zone in editor.saved()] == ["Arab", "Cyrl"]


def test_it_sets_the_attribute_of_the_page(tmp_path):
    Image.fromarray(page_of("Hebr", "Hebr", "Hebr")).save(tmp_path / "a.png")
    gedi.detect("script", tmp_path / "a.png", tmp_path / "out", jobs=1)
    assert 'script="Hebr"' in (tmp_path / "out/a.xml").read_text("utf-8")
    gedi.convert(tmp_path / "out", tmp_path / "page", "page", images=tmp_path, jobs=1)
    assert 'primaryScript="Hebr - Hebrew"' in (tmp_path / "page/a.xml").read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "locale", "installed", "expected"),
    [
        ("", "C", "ara eng fas rus", "ara ara rus eng"),
        ("", "fa_IR", "ara eng fas", "fas fas fas eng"),
        ("", "de_DE", "deu eng ukr", "deu deu ukr deu"),
        ("", "ka_GE", "ara eng kat", "kat kat kat kat"),
        ("eng", "C", "ara eng rus", "eng eng eng eng"),
    ],
)
def test_it_chooses_tesseracts_language(monkeypatch, given, locale, installed, expected):
    def read(pictures, language, mode):
        return [[tesseract_program.Word((), Box(0, 0, 9, 9), 1, language)] for _ in pictures]

    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setattr(tesseract_program, "_run", lambda *_: "\n".join(["", *installed.split()]))
    monkeypatch.setattr(tesseract, "read", read)
    request = Request("text", settings={"language": given})
    zones = propose_in(request, mixed(), [line(0), line(3), line(5, name="")])
    found = [propose(request, mixed()), *zones]
    assert [p.attributes["contents"] for (p,) in found] == expected.split()
