import json
import re

import pytest

import gedi
from gedi.model.shapes import Box, OrientedBox, Polygon
from tests.making import scan, tiff
from tests.samples import FILES, HOCR, coco, put


def zones(path):
    return gedi.open(path).pages[0].zones


def summary(path):
    return [(zone.type, zone.shape, dict(zone.attributes)) for zone in zones(path)]


def by_id(path):
    return {zone["id"]: zone for zone in zones(path)}


def test_page_gives_types_text_baselines_order_and_further_attributes(folder):
    found = by_id(put(folder, "page"))
    assert {name: (zone.type, zone["level"]) for name, zone in found.items()} == {
        "body": ("paragraph", "region"),
        "upper": ("Main Line", "line"),
        "w1": ("Word", "word"),
        "c1": ("Glyph", "glyph"),
        "w2": ("Word", "word"),
        "lower": ("TextLine", "line"),
        "head": ("Title", "region"),
        "seal": ("other", "region"),
    }
    links = {name: zone["nextZoneID"] for name, zone in found.items() if "nextZoneID" in zone}
    assert links == {"head": "body", "upper": "lower", "w1": "w2"}
    assert found["upper"]["baseline"] == "(100,618);(200,617);(340,616)"
    assert (found["w1"]["confidence"], found["w1"]["bold"]) == ("0.75", "true")
    assert (found["body"].shape, found["body"]["textAngle"]) == (Box(90, 590, 260, 100), "1.5")


def test_page_of_2010_has_point_elements(folder):
    def older(text):
        def points(found):
            pairs = (point.split(",") for point in found[1].split())
            return "<Coords>" + "".join(f'<Point x="{x}" y="{y}"/>' for x, y in pairs) + "</Coords>"

        return re.sub('<Coords points="([^"]*)"/>', points, text).replace(
            "2013-07-15", "2010-03-19"
        )

    assert summary(put(folder, "page")) == summary(put(folder, "page", older))


@pytest.mark.parametrize(
    ("old", "new", "name", "shape", "oddity"),
    [
        ("400,50 500,50 450,150", "-4,50 500,50 450,150", "seal", None, "negative"),
        ("400,50 500,50 450,150", "400,50", "seal", Box(400, 50, 0, 0), "one or two points"),
        ("90,590 350,590 350,690 90,690", "", "body", Box(100, 598, 240, 82), "no outline"),
        ("90,590 350,590 350,690 90,690", "9,x", "body", Box(100, 598, 240, 82), "not numbers"),
        ('id="seal"', 'id="head"', "head", Box(90, 50, 260, 40), "repeated ids"),
        ('regionRef="head"', 'regionRef="gone"', "head", None, "name no zone"),
        ('imageWidth="600"', 'imageWidth="1200"', "head", None, "stated size"),
    ],
)
def test_page_that_fails_its_schema_loads_and_says_how(folder, old, new, name, shape, oddity):
    document = gedi.open(put(folder, "page", lambda text: text.replace(old, new)))
    found = document.pages[0].zones
    assert len(found) == 8 and oddity in " ".join(document.faults)
    assert shape in (None, next(z.shape for z in found if z.attributes.get("id") == name))


def test_alto_gives_tags_styles_and_the_text_of_lines(folder):
    found = by_id(put(folder, "alto"))
    assert [zone.type for zone in found.values()] == [
        "MainZone",
        "TextLine",
        "Word",
        "Word",
        "ImageRegion",
    ]
    assert (found["l"]["contents"], found["l"]["baseline"]) == (
        "Größe zwei-",
        "(100,618);(340,618)",
    )
    assert (found["s1"]["confidence"], found["s2"]["italic"], found["s2"]["fontSize"]) == (
        "0.5",
        "true",
        "9",
    )


def test_an_alto_string_as_large_as_its_line_is_the_lines_text(folder):
    whole = '<String CONTENT="one two" HPOS="100" VPOS="600" WIDTH="240" HEIGHT="20"/>'
    found = zones(put(folder, "alto", lambda text: re.sub("(?s)<String.*<HYP[^>]*>", whole, text)))
    assert [(z["level"], z.attributes.get("contents")) for z in found[1:]] == [
        ("line", "one two"),
        ("region", None),
    ]


@pytest.mark.parametrize(("unit", "per_pixel"), [("mm10", 254 / 300), ("inch1200", 4)])
@pytest.mark.parametrize("with_image", [True, False])
def test_alto_units_become_pixels(folder, unit, per_pixel, with_image):
    expected = summary(put(folder, "alto"))
    factor = per_pixel * (1.5 if with_image else 1)  # only the image can tell that it is 200 dpi

    def measured(text):
        number = r'(?<=[SHTE]=")\d+(?=")'
        head, layout = text.replace("pixel", unit).split("<Layout>")
        return head + "<Layout>" + re.sub(number, lambda n: str(int(n[0]) * factor), layout)

    if not with_image:
        (folder / "a.png").unlink()
    assert summary(path := put(folder, "alto", measured)) == expected
    assert ("300 dpi" in " ".join(gedi.open(path).faults)) != with_image


def test_hocr_need_not_be_xml(folder):
    paragraph, line, first, second = zones(put(folder, "hocr"))
    assert (paragraph.type, line["contents"], line["x_size"]) == ("paragraph", "Größe R&D", "20")
    assert line["baseline"] == "(100,616);(340,618)"
    assert (first["confidence"], first["bold"], second["fontFamily"]) == ("0.96", "true", "A; B")


def test_hocr_pages_are_those_of_the_tiff_even_after_a_long_head(tmp_path):
    tiff(tmp_path / "a.tif", [(600, 800)] * 2)
    page = re.search("(?s)<div.*</div>", HOCR)[0].replace("a.png", "a.tif")
    (tmp_path / "a.html").write_text(
        f"<html><meta content='{'x' * 50_000}'>{page}{page}</html>", "utf-8"
    )
    assert [len(page.zones) for page in gedi.open(tmp_path / "a.tif").pages] == [4, 4]


def test_coco_gives_boxes_polygons_and_masks(folder):
    box, polygon, mask = zones(put(folder, "coco"))
    assert (box.type, box.shape, box["precedence"]) == ("täble", Box(10, 20.5, 100, 50), "2")
    assert (polygon.shape, polygon["confidence"]) == (Polygon([10, 10, 90, 10, 50, 60]), "0.5")
    assert (mask.bounds, mask.shape.area) == (Box(1, 1, 1, 2), 2)


def test_a_coco_file_opens_with_a_page_for_each_image(folder):
    (folder / "all.json").write_text(coco("a.png", "c.png", "missing.png"), "utf-8")
    pages = gedi.open(folder / "all.json").pages
    assert [(p.attributes["src"], len(p.zones)) for p in pages] == [
        ("a.png", 3),
        ("c.png", 3),
        ("missing.png", 3),
    ]


def test_python_writes_nan_into_json(folder):
    assert (
        len(
            zones(
                put(
                    folder,
                    "coco",
                    lambda text: text.replace("0.5\n", "NaN\n").replace(
                        '0.5,\n   "image', 'NaN,"image'
                    ),
                )
            )
        )
        == 3
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("classes.txt", "no\r\n007\r\n"),
        ("obj.names", "no\n007"),
        ("data.yaml", "names: [no, 007]"),
        ("set.yml", "path: .\nnames:\n  1: 007\n  0: no\n"),
    ],
)
def test_yolo_takes_its_names_from_a_list_nearby(folder, name, text):
    (folder / name).write_text(text)
    box, polygon = zones(put(folder, "yolo"))
    assert (box.type, box.shape) == ("007", Box(10, 20, 100, 50))
    assert (polygon.type, polygon["confidence"], len(polygon.shape.outline)) == ("no", "0.9", 3)


def test_yolo_corners_are_an_oriented_box_and_its_images_are_in_the_twin_folder(tmp_path):
    for name in ("images/train", "labels/train"):
        (tmp_path / name).mkdir(parents=True)
    scan(tmp_path / "images/train/a.png")
    corners = OrientedBox(100, 300, 200, 50, 30).outline / (600, 800)
    (path := tmp_path / "labels/train/a.txt").write_text("2" + " %.6f" * 8 % tuple(corners.ravel()))
    (zone,) = zones(path)
    assert (zone.type, tuple(zone.shape)) == ("2", pytest.approx((100, 300, 200, 50, 30), abs=0.02))


def test_voc_labelme_tsv_madcat_and_docbank(folder):
    table, head = zones(put(folder, "voc"))
    assert (table.shape, table["difficult"], head.type) == (Box(10, 20.5, 100, 49.5), "1", "head")
    box, circle, _ = zones(put(folder, "labelme"))
    assert (box.shape, box["contents"], box["flags.torn"]) == (
        Box(10, 20, 100, 50),
        "hello",
        "false",
    )
    assert circle.bounds == Box(40, 40, 20, 20)
    _, _, line, word, _ = zones(put(folder, "tsv"))
    assert (line["contents"], word["confidence"]) == ('"Größe zwei', "0.965")
    line, first, _ = zones(put(folder, "madcat"))
    assert (line["contents"], first["id"], first["nextZoneID"]) == ("شكرا لك", "t2", "t1")
    (token,) = zones(put(folder, "docbank"))
    assert (token.type, token.shape, token["contents"]) == ("paragraph", Box(60, 80, 60, 20), "1")


def test_pixel_lists_count_from_one_down_each_column(folder):
    first, last = zones(put(folder, "pixels"))
    assert first.shape.runs.points().tolist() == [[0, 0], [1, 0], [0, 1]]
    assert (last.type, last.bounds) == ("IM", Box(599, 799, 1, 1))


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_as_a_clean_one(folder, format, encoding):
    (name, text), expected = FILES[format], summary(put(folder, format))
    (other := folder / "Größe 文書").mkdir()
    scan(other / "A.PNG")
    (other / name.upper()).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert summary(other / "A.PNG") == expected != []


@pytest.mark.parametrize(
    ("format", "old", "new", "message"),
    [
        ("page", "</Page>", "", "a.xml, line 32: the XML is damaged"),
        ("page", "<PcGts", '<!DOCTYPE a [<!ENTITY e SYSTEM "a.png">]><PcGts', "declares entities"),
        ("page", "<Border>", "<a>" * 300, "damaged"),
        ("alto", "pixel", "furlong", "“furlong” is not pixel"),
        ("hocr", "</div></body></html>", "", "cut short"),
        ("coco", '"images"', '"images" 5', "a.json, line 5: the JSON is damaged"),
        ("coco", '"info":', '"info":' + "[" * 100_000, "too deep"),
        ("yolo", "0.3 0.4", "30 40", "a.txt, line 2: its coordinates are not fractions"),
        ("yolo", "0 0.1 0.1", "cat 0.1 0.1", "a.txt, line 2: a row needs"),
        ("pixels", "3 TL", "4 TL", "line 3: the row announces 4 pixels and has 3"),
        ("pixels", "480000", "480001", "from 1 to 480000"),
        ("tsv", "96.5", "high", "a.tsv, line 6"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(folder, format, old, new, message):
    with pytest.raises(gedi.GediError, match=message):
        gedi.open(put(folder, format, lambda text: text.replace(old, new)))


def test_yolo_without_its_image_says_so(tmp_path):
    with pytest.raises(gedi.GediError, match="fractions of an image, which is missing"):
        gedi.open(put(tmp_path, "yolo"))


def test_transcripts_and_settings_beside_an_image_are_not_labels(folder):
    (folder / "a.txt").write_text("Dear Sir,\n")
    (folder / "a.json").write_text(json.dumps({"scanner": "flat"}))
    assert gedi.open(folder / "a.png").path == folder / "a.xml"


def test_tesseracts_other_choices_are_not_part_of_a_word(folder):
    choices = "<span class='ocrx_cinfo' id='lstm_choices_1'><span id='choice_1'>B</span></span>"
    found = zones(put(folder, "hocr", lambda text: text.replace("R&D", f"R&D\n{choices}\n")))
    assert found[-1]["contents"] == "R&D"
