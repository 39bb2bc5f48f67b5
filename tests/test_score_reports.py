import csv
import math
from pathlib import Path

import lxml.html
import numpy as np
import pytest
from PIL import Image

import gedi
from tests.making import UPPER, scan
from tests.scoring import put, remarks, run, score, zone

A, B, C = UPPER
MARKUP = "&lt;script&gt;x&#155;"


@pytest.fixture
def sides(tmp_path):
    put(tmp_path, [zone(A), zone(B, MARKUP)], [zone(A), zone(C, MARKUP)], "=1+1")
    put(tmp_path, [zone(A)], [zone(A)], "fine")
    return tmp_path / "truth", tmp_path / "result"


def test_every_kind_of_report_keeps_users_text_as_text(sides, tmp_path):
    printed = run("score", *sides, "--html", tmp_path / "r.html", "--csv", tmp_path / "r.csv")
    assert "<script>x\\x9b" in printed and "66.67%" in printed
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["page"], row["missed"], row["f1"]) for row in rows] == [
        ("'=1+1.png", "1", "0.5"),
        ("fine.png", "0", "1.0"),
    ]
    page = lxml.html.parse(tmp_path / "r.html").getroot()
    assert not page.xpath("//script") and "<script>x" in page.text_content()
    assert all(link.startswith("data:") for link in page.xpath("//@src | //@href"))
    (worst,) = page.xpath("//figure[div[@class='page']]")
    assert (len(worst.xpath(".//img")), len(worst.xpath(".//path"))) == (1, 4)
    assert len(page.xpath("//figure[@class='plot']")) == 2


@pytest.mark.parametrize("text", ["my notes", '{"info": "%s", "images": []}' % ("x" * 9000)])
def test_a_report_replaces_no_other_kind_of_file(sides, tmp_path, text):
    (path := tmp_path / ("a.json" if "images" in text else "notes.txt")).write_text(text)
    run("score", *sides, "--json", path, status=2)
    assert path.read_text() == text


def test_a_report_saves_itself_and_is_not_taken_for_labels(sides):
    report = gedi.score(*sides)
    for name in ("report.json", "report.html", "report.csv") * 2:
        report.save(sides[1] / name)
    assert gedi.score(*sides) == report
    with pytest.raises(gedi.GediError, match="ends in"):
        report.save(sides[1] / "report.pdf")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--fail-under", "0.66"], 0),
        (["--fail-under", "67%"], 1),
        (["--fail-under", "accuracy=1"], 0),
        (["--fail-over", "recall=0.5"], 1),
        (["--fail-over", "cer=0.5"], 1),
    ],
)
def test_limits_set_the_exit_status(sides, capsys, options, status):
    run("score", *sides, *options, status=status)
    assert bool(capsys.readouterr().err) == bool(status)


def test_runs_add_up_to_a_history(sides, tmp_path):
    history = tmp_path / "runs.jsonl"
    run("score", *sides, "--history", history, "--label", "before")
    put(tmp_path, None, [zone(A), zone(B)], "=1+1")
    run("score", *sides, "--history", history, "--label", "after")
    gedi.score(*sides, area=True).append_to(history)
    before, after = run("history", history, "--html", tmp_path / "h.html").splitlines()[2:4]
    assert "before" in before and "66.67%" in before and "after" in after and "100.00%" in after
    plots = lxml.html.parse(tmp_path / "h.html").xpath("//figure")
    assert [len(plot.xpath(".//circle")) for plot in plots] == [6, 3]


def test_a_stored_history_still_reads():
    printed = run("history", Path(__file__).parent / "stored/history-1.jsonl")
    assert "2027-01-02 14:00  baseline" in printed and "75.00%" in printed


@pytest.fixture
def masks(tmp_path):
    """The result lacks the bar of 240 pixels, and has 100 pixels too many."""
    for name in ("truth", "result"):
        (tmp_path / name).mkdir()
    scan(tmp_path / "truth/a.png")  # the scan beside its truth
    pixels = np.array(Image.open(scan(tmp_path / "truth/a.gt.png")))
    pixels[620:660], pixels[:10, :10] = 255, 0
    Image.fromarray(pixels).convert("1").save(tmp_path / "result/a.otsu.tif")
    return tmp_path


def test_images_are_compared_pixel_by_pixel(masks):
    report = score(masks, "--pictures", masks / "out", "--html", masks / "r.html", command="diff")
    pixels = report["pixels"]
    assert (pixels["precision"], pixels["recall"], remarks(report)) == (
        8000 / 8100,
        8000 / 8240,
        {},
    )
    assert pixels["psnr"] == pytest.approx(10 * math.log10(480_000 / 340))
    colours = Image.open(masks / "out/a.diff.png").getcolors()
    assert sorted(count for count, _ in colours) == [100, 240, 8000, 471_660]
    assert lxml.html.parse(masks / "r.html").xpath("//img")
    assert score(masks) == report  # with no labels to score
    assert gedi.diff(masks / "truth/a.png", masks / "truth/a.gt.png").pixels.psnr is None


def test_images_of_different_books_do_not_pair(tmp_path):
    for name in ("truth/one/1", "truth/one/2", "truth/two/1", "result/one/1", "result/two/2"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        scan(tmp_path / f"{name}.png")
    told = {"no_result": ["one/2.png", "two/1.png"], "no_truth": ["two/2.png"]}
    assert remarks(score(tmp_path, command="diff")) == told


def test_what_was_removed_is_scored_against_the_original(tmp_path):
    pixels = np.array(Image.open(scan(tmp_path / "clean.png")))
    pixels[100:104] = 0
    Image.fromarray(pixels).save(tmp_path / "ruled.png")
    pixels[100:103] = 255
    Image.fromarray(pixels).save(tmp_path / "result.png")
    report = gedi.diff(
        tmp_path / "clean.png", tmp_path / "result.png", images=tmp_path / "ruled.png"
    )
    assert (report.removed.precision, report.removed.recall) == (1, 0.75)


def test_images_that_cannot_be_compared_are_named(masks):
    for name in "bcd":
        scan(masks / f"truth/{name}.gt.png")
    Image.new("1", (30, 40), 1).save(masks / "result/b.png")
    (masks / "result/c.png").write_text("no image")
    scan(masks / "result/e.png")
    report = score(masks, command="diff", status=1)
    assert remarks(report) == {
        "unreadable_result": ["c.png"],
        "other_size": ["b.png"],
        "no_result": ["d.gt.png"],
        "no_truth": ["e.png"],
    }
    assert report["pixels"]["recall"] == 8000 / (4 * 8240)
