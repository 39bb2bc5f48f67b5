import csv
import json
import os

import numpy as np
import pytest
from lxml import html
from PIL import Image
from pycocotools.coco import COCO

import gedi
from gedi.cli import main
from gedi.formats import table
from gedi.model.shapes import OrientedBox
from gedi.parallel import runner
from tests.foreign import convert, files_in, tree
from tests.making import box, labels, scan, stored, tiff
from tests.samples import FILES, PAGE, coco, put


@pytest.fixture
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


def by_id(path):
    return {zone["id"]: zone for zone in stored(path)}


@pytest.mark.parametrize("source", FILES)
def test_every_format_converts_to_every_other(folder, out, source):
    put(folder, source)
    for to in table.WRITABLE:
        report = convert(folder, out / to, to)
        assert (report["pages"], report["unlabelled"]) == (1, 2)
        assert report["files"] == len(files_in(out / to)) > 0
        if to in ("page", "alto"):
            assert len(tree(out / to / "a.xml")) > 1


@pytest.mark.parametrize("to", ["page", "alto", "hocr", "coco", "labelme"])
@pytest.mark.parametrize("source", ["page", "alto"])
def test_a_round_trip_keeps_every_zone_with_all_its_attributes(folder, out, source, to):
    convert(put(folder, source), out / "first", "gedi")
    convert(out / "first", out / to, to)
    convert(out / to, out / "second", "gedi")
    before, after = by_id(out / "first/a.xml"), by_id(out / "second/a.xml")
    if (source, to) == ("page", "hocr"):  # where what comes last in the file is last in the order
        assert after["body"].pop("nextZoneID") == "seal"
    assert after == before


def test_page_goes_back_into_its_own_elements(folder, out):
    convert(put(folder, "page"), out, "page")
    page = tree(out / "a.xml").find("Page")
    assert page.xpath("ReadingOrder//@regionRef") == ["head", "body"]
    assert page.xpath("TextRegion/TextLine/@id") == ["upper", "lower"]
    assert dict(page.find("*[@id='body']").attrib) == {
        "id": "body",
        "type": "paragraph",
        "orientation": "1.5",
        "primaryLanguage": "German",
    }
    assert page.xpath("GraphicRegion/@type | //Word//@conf | //@bold") == ["0.75", "true", "other"]
    assert (page.get("imageFilename"), page.xpath("//UserDefined")) == ("a.png", [])


def test_loose_lines_and_words_get_the_parents_that_page_needs(folder, out):
    labels(
        folder / "a.xml",
        box(0, 0, 300, 100, id="1"),
        box(10, 10, 200, 20, "DL_TEXTLINEGT", id="2", contents="inside"),
        box(90, 300, 50, 20, "WORD", id="None", lineID="7", contents="one", mood="good"),
        box(400, 300, 50, 20, "WORD", id="1", lineID="7", contents="two"),
        box(-5, 500, 50, 20, "DLLogo", id="a b", primaryLanguage="Elvish"),
    )
    report = convert(folder, out / "page", "page")
    page = tree(out / "page/a.xml").find("Page")
    assert [r.xpath(".//Unicode/text()") for r in page] == [["inside"], ["one", "two"], []]
    assert page.xpath("GraphicRegion/Coords/@points") == ["0,500 45,500 45,520 0,520"]
    assert report["losses"] == {
        "zones clipped to the page": 1,
        "ids that are repeated or are no XML names, replaced": 2,
    }
    convert(out / "page", out / "back", "gedi")
    assert sorted(z["gedi_type"] for z in stored(out / "back/a.xml")) == sorted(
        z["gedi_type"] for z in stored(folder / "a.xml")
    )


def test_the_report_counts_what_was_odd_and_what_was_lost(folder, out, capsys):
    put(folder, "page", lambda text: text.replace("400,50", "-4,50"))
    assert main(["convert", str(folder), str(out), "--to", "yolo"]) == 0
    printed = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert printed[0] == "Converted 1 page with 8 zones to YOLO boxes, in 3 files."
    assert {
        "1 zones with negative coordinates (a.xml)",
        "6 texts",
        "1 baselines",
        "3 links of the reading order",
        "1 zones clipped to the page",
        "2 other shapes, written as upright boxes",
        "1 <TranskribusMetadata> elements",
    } <= set(printed)


def test_coco_keeps_its_ids_and_loads_in_pycocotools(folder, out):
    (folder / "all.json").write_text(coco("a.png", "b.png"), "utf-8")
    convert(folder, out, "coco")
    truth = COCO(out / "annotations.json")
    assert (list(truth.imgs), list(truth.cats), list(truth.anns)) == (
        [10, 11],
        [7, 3, 9],
        [*range(100, 106)],
    )
    assert [int(truth.annToMask(truth.anns[n]).sum()) for n in (100, 102)] == [5000, 2]


def test_results_are_matched_with_the_truth_through_its_names(folder, out):
    (truth := out / "truth.json").write_text(coco("b.png", "a.png"), "utf-8")
    labels(folder / "a.xml", box(1, 2, 3, 4, "logo", confidence="0.25"))
    convert(folder, out, "coco-results", "--names", truth)
    (found,) = COCO(truth).loadRes(str(out / "results.json")).anns.values()
    assert (found["image_id"], found["category_id"], found["score"]) == (11, 3, 0.25)
    convert(out / "results.json", out / "back", "gedi", "--names", truth, "--images", folder)
    assert [(z["gedi_type"], z["confidence"]) for z in stored(out / "back/a.xml")] == [
        ("logo", "0.25")
    ]


def test_images_of_one_name_go_with_the_coco_file_of_their_folder(tmp_path, out):
    (tmp_path / "annotations").mkdir()
    for part, size in (("train", (600, 800)), ("val", (300, 400))):
        (tmp_path / "images" / part).mkdir(parents=True)
        tiff(tmp_path / "images" / part / "1.tif", [size])
        (tmp_path / f"annotations/instances_{part}.json").write_text(coco("1.tif"), "utf-8")
    convert(tmp_path / "annotations", out, "voc")
    assert [tree(out / name).findtext("size/width") for name in files_in(out)] == ["600", "300"]


def test_an_image_name_cannot_lead_out_of_the_output_folder(tmp_path, out):
    (tmp_path / "all.json").write_text(
        coco("../../up.png", "/etc/x.png", "a.png", "a.jpg"), "utf-8"
    )
    convert(tmp_path, out / "deep/down", "gedi")
    assert [name.startswith("deep/down/") for name in files_in(out)] == [True] * 4


def test_yolo_numbers_classes_as_the_source_or_the_names_do(folder, out):
    put(folder, "coco")
    convert(folder, out / "one", "yolo")
    assert (out / "one/classes.txt").read_text("utf-8").split() == ["täble", "logo", "rare"]
    assert (out / "one/a.txt").read_text().startswith("0 0.100000 0.056875 0.166667 0.062500\n1 ")
    (out / "names.txt").write_text("x\nlogo\n")
    convert(folder, out / "two", "yolo-seg", "--names", out / "names.txt", "--type", "logo")
    assert [row.split()[0] for row in (out / "two/a.txt").read_text().splitlines()] == ["1", "1"]


def test_labelme_finds_the_image_and_gets_its_own_shapes_back(folder, out):
    convert(put(folder, "labelme"), out, "labelme")
    file = json.loads((out / "a.json").read_bytes())
    assert (out / file["imagePath"]).samefile(folder / "a.png") and file["flags"] == {
        "checked": True
    }
    assert [(s["shape_type"], s["points"], s["group_id"]) for s in file["shapes"]] == [
        ("rectangle", [[10, 20], [110, 70]], 4),
        ("circle", [[50, 50], [60, 50]], None),
        ("linestrip", [[1, 1], [9, 2], [20, 2]], None),
    ]


def test_users_text_stays_text_in_csv_and_html(folder, out):
    put(folder, "page")
    convert(folder, out, "csv")
    with (out / "zones.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    assert [rows["head"][c] for c in ("text", "x", "order")] == ["'=1+1", "90", "1"]
    assert [rows["w1"][c] for c in ("parent", "level", "bold")] == ["upper", "word", "true"]
    convert(folder, out, "hocr")
    page = html.parse(out / "a.hocr")
    assert (page.xpath("//*[@id='lower']/text()"), page.xpath("//b")) == (["<b> & co"], [])


def test_text_is_in_reading_order_also_when_only_lines_are_kept(folder, out):
    convert(put(folder, "page"), out / "all", "text")
    assert (out / "all/a.txt").read_text("utf-8") == "=1+1\n\nÖ شكرا\n<b> & co\n"
    convert(folder, out / "lines", "gedi", "--level", "line")
    assert [(z["id"], z.get("nextZoneID")) for z in stored(out / "lines/a.xml")] == [
        ("upper", "lower"),
        ("lower", None),
    ]


def test_masks_number_the_classes_from_one_with_the_smaller_zone_on_top(folder, out):
    labels(folder / "a.xml", box(2, 2, 2, 1, "B"), box(0, 0, 10, 10, "A"))
    convert(folder, out, "masks")
    mask = np.asarray(Image.open(out / "a.png"))
    assert (mask.shape, np.bincount(mask.ravel())[1:].tolist(), mask[2, 3]) == (
        (800, 600),
        [98, 2],
        2,
    )
    assert (out / "classes.txt").read_text().split() == ["_background_", "A", "B"]


def test_crops_are_level_and_have_their_text(tmp_path, out):
    upright = Image.new("L", (600, 800), 255)
    upright.paste(0, (100, 300, 200, 310))  # ink in the top left quarter of the zone
    upright.rotate(25, center=(100, 300), fillcolor=255).save(tmp_path / "a.png")
    document = gedi.open(tmp_path / "a.png")
    document.pages[0].add("TextLine", OrientedBox(100, 300, 200, 20, 25), {"contents": "Größe"})
    document.save()
    convert(tmp_path, out, "crops")
    assert (out / "a_0001.gt.txt").read_text("utf-8") == "Größe\n"
    ink = np.asarray(Image.open(out / "a_0001.png")) < 128
    assert ink.shape == pytest.approx((20, 200), abs=1.5)
    assert ink[2:8, 2:98].all() and not ink[12:].any() and not ink[:, 103:].any()


def test_pages_of_a_tiff_get_numbered_files_and_pictures(tmp_path, out):
    tiff(tmp_path / "a.tif", [(100, 50), (200, 50), (300, 50)])
    labels(tmp_path / "a.xml", box(1, 1, 5, 5), page='pageID="2"', src="a.tif")
    convert(tmp_path, out, "page")
    assert files_in(out) == ["a-0002.png", "a-0002.xml"]
    page = tree(out / "a-0002.xml").find("Page")
    assert Image.open(out / page.get("imageFilename")).width == int(page.get("imageWidth")) == 200


def test_a_split_is_seeded_keeps_books_together_and_leaves_nothing_stale(tmp_path, out):
    for name in (f"book{book}-page{page}" for book in "abcdefghij" for page in (1, 2)):
        scan(tmp_path / f"{name}.png")
        labels(tmp_path / f"{name}.xml", box(1, 1, 5, 5))
    splits = [
        convert(tmp_path, out, "yolo", "--split", "80/10/10", "--seed", seed, "--copy-images")[
            "split"
        ]
        for seed in (1, 1, 2)
    ]
    assert splits[0] == splits[1] != splits[2]
    assert [(len(names), len({n[:5] for n in names})) for names in splits[2].values()] == [
        (16, 8),
        (2, 1),
        (2, 1),
    ]
    wanted = [
        f"{p}/{n}.{end}" for p, names in splits[2].items() for n in names for end in ("png", "txt")
    ]
    assert files_in(out) == sorted([*wanted, "classes.txt", "data.yaml"])
    by_page = convert(tmp_path, out / "x", "coco", "--split", "1/1", "--group", r"page(\d)")
    assert [len({n[-1] for n in names}) for names in by_page["split"].values()] == [1, 1]


def test_the_source_is_never_replaced(folder):
    source = put(folder, "page")
    for to in ("gedi", "masks"):
        report = convert(folder, folder, to, "--overwrite", status=1)
        assert "part of the source" in report["failures"]["a.xml"]
    assert source.read_bytes() == PAGE.encode()


def test_output_is_replaced_only_until_someone_edits_it(folder, out):
    convert(put(folder, "page"), out, "gedi")
    convert(put(folder, "alto"), out, "gedi")
    document = gedi.open(out / "a.xml")
    document.pages[0].zones[0].type = "mine"
    document.save()
    assert "in the way" in convert(folder, out, "gedi", status=1)["failures"]["a.xml"]
    assert stored(out / "a.xml")[0]["gedi_type"] == "mine"
    convert(folder, out, "gedi", "--overwrite")
    assert stored(out / "a.xml")[0]["gedi_type"] == "MainZone"


def test_bad_files_and_clashing_stems_are_named_and_stop_nothing_else(tmp_path, out):
    (tmp_path / "sub").mkdir()
    put(tmp_path / "sub", "voc")
    for format in ("page", "hocr"):
        put(tmp_path, format)
    (tmp_path / "cut.xml").write_text(PAGE[:300])
    (tmp_path / "mets.xml").write_text("<mets/>")
    report = convert(tmp_path, out, "alto", status=1)
    assert (sorted(report["failures"]), list(report["skipped"])) == (
        ["a.hocr", "a.xml", "cut.xml"],
        ["mets.xml"],
    )
    assert files_in(out) == ["sub/a.xml"]
    assert convert(tmp_path, out, "alto", "--from", "hocr")["pages"] == 1


def test_an_output_folder_inside_the_source_is_not_read(folder):
    put(folder, "page")
    assert [convert(folder, folder / "out", "alto")["pages"] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--to pdf", "cannot write “pdf”. It can write gedi, page"),
        ("--to page --split 80", "two or three shares"),
        ("--to page --split 1/1 --group (", "no regular expression"),
        ("--to page --level lines", "no level"),
        ("--to page --images nowhere", "not a folder"),
        ("--to page --from alto", "has no labels"),
    ],
)
def test_a_wrong_call_gets_one_line(folder, out, capsys, options, message):
    put(folder, "page")
    assert main(["convert", str(folder), str(out), *options.split()]) == 2
    error = capsys.readouterr().err
    assert message in error and error.count("\n") == 1 and not os.listdir(out)


def test_workers_write_what_one_process_does(folder, out, monkeypatch):
    (folder / "all.json").write_text(coco(*(f"{n}.png" for n in range(12))), "utf-8")
    monkeypatch.setattr(runner, "_TRIAL", 0)
    monkeypatch.setattr(runner, "_WORTH_STARTING", 0)
    reports = [gedi.convert(folder, out / str(n), "page", jobs=n) for n in (1, 2)]
    assert str(reports[0]) == str(reports[1]) and reports[0].zones == 36
    assert all(
        (out / "1" / n).read_bytes() == (out / "2" / n).read_bytes() for n in files_in(out / "1")
    )


def test_a_chosen_zone_takes_over_the_text_of_its_parts(folder, out):
    convert(put(folder, "tsv"), out, "text", "--type", "paragraph")
    assert (out / "a.txt").read_text("utf-8") == '"Größe zwei\n'


@pytest.mark.parametrize("seed", range(4))
def test_a_large_book_goes_to_training(tmp_path, out, seed):
    for name in (*(f"big__{n}" for n in range(16)), "b__1", "b__2", "c__1", "c__2"):
        labels(tmp_path / f"{name}.xml")
    split = convert(tmp_path, out, "gedi", "--split", "80/10/10", "--seed", seed)["split"]
    assert list(map(len, split.values())) == [16, 2, 2]


def test_json_values_keep_their_types_and_places_through_gedi_xml(folder, out):
    more = {"keypoints": [1, 2, 2], "attributes": {"occluded": False, "code": "12"}}
    file = json.loads(coco("a.png"))
    file["annotations"][0] |= more
    file["images"][0] |= {"license": 1, "doc": "7"}
    (folder / "a.json").write_text(json.dumps(file))
    convert(folder, out / "gedi", "gedi")
    convert(out / "gedi", out, "coco")
    written = json.loads((out / "annotations.json").read_bytes())
    assert written["images"] == file["images"]
    assert (more | {"precedence": 2, "id": 100}).items() <= written["annotations"][0].items()


def test_a_reading_order_of_one_region_is_kept(folder, out):
    convert(put(folder, "page", lambda text: text.replace('regionRef="head"', "")), out, "page")
    page = tree(out / "a.xml")
    assert page.xpath("//@regionRef | //UserDefined") == ["body"]


def test_alto_is_read_from_top_to_bottom_margin_and_along_its_links(folder, out):
    def block(text, more=""):
        line = f'<TextLine><String CONTENT="{text}"/></TextLine>'
        return f'<TextBlock ID="{text}" {more}>{line}</TextBlock>'

    body = block("a") + block("c") + block("b", 'IDNEXT="c"')
    spaces = f"<BottomMargin>{block('d')}</BottomMargin><PrintSpace>{body}</PrintSpace>"
    (folder / "a.xml").write_text(f"<alto><Layout><Page>{spaces}</Page></Layout></alto>")
    convert(folder, out, "text")
    assert (out / "a.txt").read_text().split() == list("abcd")


def test_the_word_none_is_a_text_but_no_id(folder, out):
    labels(folder / "a.xml", box(1, 1, 5, 5, id="None", contents="None"))
    assert convert(folder, out, "yolo")["losses"] == {"texts": 1}
