"""`gedi detect`: what it makes of a detector's proposals, and of a wrong call."""

import pytest

import gedi
from gedi import Box, Proposal
from tests.batches import shell
from tests.making import chains, stored


def page(scan, **settings):
    def line(text, confidence=1.0):
        return Proposal("TextLine", Box(10, 10, 50, 10), confidence, {"contents": text})

    def region(text, *lines):
        return Proposal("TextRegion", Box(0, 0, 90, 90), 0.9, {"contents": text}, lines)

    return [
        region("A", line("a"), line("?", 0.3), line("b")),
        Proposal("SeparatorRegion", Box(0, 95, 90, 2)),
        region("B", line(settings["depth"])),
        Proposal("DL_PAGE", Box(0, 0, 1, 1), 1.0, {"script": "Latn", "pageID": "7"}),
    ]


@pytest.fixture
def detect(folder, capsys, monkeypatch):
    monkeypatch.setattr("gedi.assist.layout.detectors.page", page)

    def run(*words):
        return shell(capsys, "detect", "page", folder / "a.png", "--out", folder / "out", *words)

    return run


def test_likely_proposals_are_nested_and_chained(detect, folder):
    assert detect() == (0, "Found 6 zones on 1 page.\n")
    assert chains(stored(folder / "out" / "a.xml")) == ["AB", "ab"]
    zones = gedi.open(folder / "out" / "a.xml").pages[0].zones
    assert [zone.parent.text for zone in zones if zone.parent] == ["A", "A", "B"]
    (stated,) = stored(folder / "out" / "a.xml", "DL_PAGE")
    assert (stated["script"], stated["pageID"]) == ("Latn", "1")


def test_options_reach_the_detector_and_its_zones(detect, folder):
    detect()
    types = "--map", "TextLine=LINE", "--map", "TextRegoin=BLOCK"
    status, text = detect("--confidence", "0.2", "--set", "depth=words", *types)
    assert status == 0 and "None had the type “TextRegoin”. Did you mean “TextRegion”?" in text
    lines = [z for z in stored(folder / "out" / "a.xml") if z["gedi_type"] == "LINE"]
    assert [zone["contents"] for zone in lines] == ["a", "?", "b", "words"]


def test_python_takes_what_a_page_takes(detect, folder):
    given = {"depth": "words", "confidence": None, "mapping": {"TextRegion": None}}
    assert gedi.detect("page", folder / "a.png", folder / "out", **given).zones == 4
    assert chains(stored(folder / "out" / "a.xml")) == ["abwords"]


def test_a_stopped_run_goes_on_only_with_the_same_request(folder):
    def run(sensitivity, progress):
        return gedi.detect(
            "clutter", folder, folder / "out", sensitivity=sensitivity, progress=progress, jobs=1
        )

    def stop(done, total):
        raise KeyboardInterrupt

    for again, resumed in ((0.5, 1), (0.9, 0)):
        with pytest.raises(KeyboardInterrupt):
            run(0.5, stop)
        assert run(again, lambda *_: None).resumed == resumed


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("line", "Did you mean “lines”?"),
        ("zones --method vornoi", "Did you mean “voronoi”?"),
        ("rules --set sensitivity=2", "from 0.0 to 1.0"),
        ("rules --confidence 50", "from 0 to 1"),
        ("rules --map SeparatorRegion=", "needs a new name"),
        ("rules --model {}/a.png", "takes no model"),
        ("lines --model {}/none.onnx", "does not exist"),
        ("lines --model {}/a.png", "a.png"),
        ("text", "Tesseract"),
    ],
)
def test_a_wrong_call_fails_once(folder, capsys, monkeypatch, words, message):
    monkeypatch.setenv("PATH", "")
    words = [word.format(folder) for word in words.split()]
    status, text = shell(capsys, "detect", *words, folder, "--out", folder / "out")
    assert (status, text.count("gedi: "), message in text) == (2, 1, True)
    assert not (folder / "out").exists()
