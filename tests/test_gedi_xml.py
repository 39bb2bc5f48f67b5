import math
import re

import numpy as np
import pytest

import gedi
from gedi.model.runs import Runs
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon
from gedi.storage import disk
from tests.making import NAMESPACE, box, labels, stored

QUIRKY = """<?xml version='1.0'?>
<!-- a <DL_ZONE> in a comment -->
<GEDI xmlns="http://lamp.cfar.umd.edu/GEDI" xmlns:x="urn:x" version="1.0">
\t<USER name="bo" date="4/4/2012 11:14" dateFormat="mm/dd/yyyy hh:mm"> </USER>
\t<DL_DOCUMENT src="a.png" x:more='1'>
\t\t<DL_PAGE pageID="1" width="2592" height="3300">
\t\t\t<DL_ZONE  gedi_type = 'OLD' id="None" col="1.50" row="02"
\t\t\t\twidth="3" height="4" contents="a > b&#10;&#xE9;é" x:y="/>"> </DL_ZONE >
\t\t\t<x:other><![CDATA[<DL_ZONE/>]]></x:other><?keep me?>
\t\t\t<DL_ZONE gedi_type="B" id="&lt;None&gt;" col="5" row="6" width="7" height="8"/>
\t\t</DL_PAGE>
\t</DL_DOCUMENT>
</GEDI>"""
DIALECTS = {
    "plain": (QUIRKY, "utf-8"),
    "byte-order mark": ("\ufeff" + QUIRKY, "utf-8"),
    "Windows line ends": (QUIRKY.replace("\n", "\r\n"), "utf-8"),
    "one line": (re.sub(r">\s+<", "><", QUIRKY), "utf-8"),
    "no declaration": (QUIRKY.partition("\n")[2], "utf-8"),
    "no namespace": (QUIRKY.replace(' xmlns="http://lamp.cfar.umd.edu/GEDI"', ""), "utf-8"),
    "new namespace": (QUIRKY.replace("http://lamp.cfar.umd.edu/GEDI", NAMESPACE), "utf-8"),
    "prefix": (re.sub(r"<(/?)([GUD])", r"<\1g:\2", QUIRKY).replace("xmlns=", "xmlns:g="), "utf-8"),
    "lower case": (re.sub(r"</?[A-Z_]+", lambda tag: tag[0].lower(), QUIRKY), "utf-8"),
    "Latin-1": (QUIRKY.replace("'1.0'", "'1.0' encoding='ISO-8859-1'"), "latin-1"),
    "an alias of UTF-8": (QUIRKY.replace("'1.0'", "'1.0' encoding='utf8'"), "utf-8"),
    "Python's utf-8-sig": (
        "\ufeff" + QUIRKY.replace("'1.0'", "'1.0' encoding='utf-8-sig'"),
        "utf-8",
    ),
    "UTF-16": ("\ufeff" + QUIRKY.replace("'1.0'", "'1.0' encoding='UTF-16'"), "utf-16-le"),
    "UTF-16, big-endian": ("\ufeff" + QUIRKY, "utf-16-be"),
}


def without_our_visit(text):
    return re.sub(r'\s*<(g:)?USER name="ana"[^>]*/>', "", text)


def zone_of(tmp_path, attributes):
    document = gedi.open(labels(tmp_path / "a.xml", f'<DL_ZONE gedi_type="A" {attributes}/>'))
    assert document.faults == []
    return document, document.pages[0].zones[0]


@pytest.mark.parametrize(("text", "encoding"), DIALECTS.values(), ids=DIALECTS)
def test_a_save_changes_only_the_edit_and_the_user(tmp_path, text, encoding):
    path = tmp_path / "a.xml"
    path.write_bytes(text.encode(encoding))
    document = gedi.open(path)
    first, _ = document.pages[0].zones
    assert (first.bounds, first["contents"]) == ((1.5, 2, 3, 4), "a > b\néé")
    first.type = "it's"
    first.shape = first.shape._replace(width=30)
    document.save(user="ana")
    expected = text.replace("'OLD'", "'it&apos;s'").replace('width="3"', 'width="30"')
    assert without_our_visit(path.read_bytes().decode(encoding)) == expected


@pytest.mark.parametrize(("text", "encoding"), DIALECTS.values(), ids=DIALECTS)
def test_zones_are_added_and_removed_in_every_dialect(tmp_path, text, encoding):
    path = tmp_path / "a.xml"
    path.write_bytes(text.encode(encoding))
    document = gedi.open(path)
    (page,) = document.pages
    page.add("NEW", Box(1, 2, 3, 4), {"contents": "سلام\t\r\n"}, parent=page.zones[1])
    page.zones[0].delete()
    document.save(user="ana")
    assert [(z["gedi_type"], z.get("contents")) for z in stored(path)] == [
        ("B", None),
        ("NEW", "سلام\t\r\n"),
    ]
    assert [zone.type for zone in gedi.open(path).pages[0].zones] == ["B", "NEW"]
    saved = path.read_bytes().decode(encoding)
    assert "<?keep me?>" in saved and ("\r\n" in text) == ("\r\n" in saved)


def test_each_user_has_one_entry(tmp_path):
    path = labels(tmp_path / "a.xml", box(1, 2, 3, 4))
    for user in ("ana", "bo", "ana"):
        document = gedi.open(path)
        document.pages[0].zones[0]["by"] = user
        document.save(user=user)
    visits = stored(path, "USER")
    assert [visit["name"] for visit in visits] == ["ana", "bo"]
    assert re.fullmatch(r"\d\d?/\d\d?/\d{4} \d\d:\d\d", visits[0]["date"])


BOX = 'col="10" row="20" width="30" height="40"'
RUNS = Runs([(20, 10, 13), (22, 11, 12)])


@pytest.mark.parametrize(
    ("attributes", "shape"),
    [
        (f'{BOX} orientationD="" RLEIMAGE="0" polygon=""', Box(10, 20, 30, 40)),
        (f'{BOX} orientationD="400.5"', OrientedBox(10, 20, 30, 40, 400.5)),
        (f'{BOX} orientationD="3" orientation="{math.pi / 2}"', OrientedBox(10, 20, 30, 40, 90)),
        (f'{BOX} orientationD="3" polygon="(0,0);(1,0);(1,1)"', OrientedBox(10, 20, 30, 40, 3)),
        (f'{BOX} polygon="(0, 0); (4.5,0);(-1,3);"', Polygon([(0, 0), (4.5, 0), (-1, 3)])),
        (f'{BOX} RLEIMAGE="(10,20),2;(0,0,3);(2,1,2);"', Pixels(RUNS, Box(10, 20, 30, 40))),
        (f'{BOX} RLEIMAGE="(0,0),2;(22,11,12);(20,10,13)"', Pixels(RUNS, Box(10, 20, 30, 40))),
        (f'{BOX} RLEIMAGE="2(0,0,3);(2,1,2);"', Pixels(RUNS, Box(10, 20, 30, 40))),
        (f'{BOX} RLEIMAGE="(10,20),0;"', Box(10, 20, 30, 40)),
    ],
)
def test_shapes_are_read_and_survive_a_move(tmp_path, attributes, shape):
    document, zone = zone_of(tmp_path, attributes)
    assert zone.shape == shape
    zone.shape = shape.moved(3, -4)
    document.save()
    assert gedi.open(document.path).pages[0].zones[0].shape == shape.moved(3, -4)


def test_an_oriented_box_turns_counter_clockwise_about_its_corner(tmp_path):
    _, zone = zone_of(tmp_path, f'{BOX} orientationD="90"')
    assert zone.shape.outline.round().tolist() == [[10, 20], [10, -10], [50, -10], [50, 20]]


def test_turning_a_box_updates_the_older_spelling_that_wins(tmp_path):
    document, zone = zone_of(tmp_path, f'{BOX} orientation="0.5"')
    zone.shape = zone.shape._replace(angle=180)
    document.save()
    assert float(stored(document.path)[0]["orientation"]) == pytest.approx(math.pi)


def test_a_group_without_a_box_gets_that_of_its_members(tmp_path):
    group = '<DL_ZONE gedi_type="G" groupOf="1;2"/>'
    path = labels(tmp_path / "a.xml", group, box(20, 20, 10, 10, id=1), box(50, 20, 10, 10, id=2))
    assert [z.bounds for z in gedi.open(path).pages[0].zones if z.type == "G"] == [(10, 10, 60, 30)]


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ('col="1" row="2" width="3"', "no height"),
        ('col="nan" row="2" width="3" height="4"', "col"),
        ('col="1e30" row="2" width="3" height="4"', "col"),
        ('polygon="(1,2);(3,4)"', "three points"),
        ('polygon="(1,2,3);(3,4,5)"', "groups of 2"),
        (f'{BOX} RLEIMAGE="(0,0),5;(0,0,1);"', "announces 5 runs"),
        (f'{BOX} RLEIMAGE="junk"', "RLEIMAGE"),
    ],
)
def test_a_bad_zone_is_named_with_its_line_and_cause(tmp_path, attributes, cause):
    document = gedi.open(labels(tmp_path / "a.xml", box(1, 2, 3, 4), f"<DL_ZONE {attributes}/>"))
    (fault,) = document.faults
    assert "a.xml, line 6" in fault and cause in fault
    assert len(document.pages[0].zones) == 1


def test_a_20_megabyte_mask_reopens(tmp_path):
    document = gedi.open(labels(tmp_path / "a.xml"))
    mask = np.zeros((1200, 2600), bool)
    mask[:, ::2] = True
    region = document.pages[0].add("A", Pixels(Runs.from_mask(mask))).shape
    document.save()
    assert document.path.stat().st_size > 20_000_000
    assert gedi.open(document.path).pages[0].zones[0].shape == region


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE GEDI [<!ENTITY a "aaaa">]><GEDI x="&a;"/>', "does not expand entities"),
        (
            '<!DOCTYPE GEDI [<!ENTITY a SYSTEM "a.png">]><GEDI>&a;</GEDI>',
            "does not expand entities",
        ),
        ("<GEDI>" + "<DL_ZONE>" * 100_000, "nested more than 200"),
        ('<?xml version="1.0" encoding="nonsense"?><GEDI/>', "encoding nonsense"),
        ("<GEDI><configuration/></GEDI>", "no DL_DOCUMENT"),
    ],
    ids=["entity", "external entity", "nesting", "encoding", "config"],
)
def test_files_are_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "a.xml").write_text(text)
    with pytest.raises(gedi.GediError, match=message):
        gedi.open(tmp_path / "a.xml")


def test_the_size_limit_holds_for_reading_and_so_for_writing(tmp_path, monkeypatch):
    document = gedi.open(labels(tmp_path / "a.xml", box(1, 2, 3, 4)))
    monkeypatch.setattr(disk, "MAX_FILE_BYTES", 1000)
    document.pages[0].zones[0]["contents"] = "x" * 1000
    with pytest.raises(gedi.GediError, match="over the limit"):
        document.save()
    with pytest.raises(gedi.GediError, match="over the limit"):
        gedi.open(labels(tmp_path / "b.xml", *[box(1, 2, 3, 4)] * 50))


def test_an_edit_that_could_not_be_saved_is_refused(tmp_path):
    _, zone = zone_of(tmp_path, BOX)
    with pytest.raises(gedi.GediError, match=r"U\+000C"):
        zone["contents"] = "form\x0cfeed"
    with pytest.raises(gedi.GediError, match="numbers"):
        zone.shape = Box(math.nan, 0, 1, 1)
    assert (zone.shape, dict(zone.attributes)) == (Box(10, 20, 30, 40), {})


def test_a_save_keeps_permissions_and_goes_through_links(tmp_path):
    real = labels(tmp_path / "real.xml", box(1, 2, 3, 4))
    real.chmod(0o640)
    mode = real.stat().st_mode
    (tmp_path / "link.xml").symlink_to(real)
    document = gedi.open(tmp_path / "link.xml")
    document.pages[0].zones[0].type = "B"
    document.save()
    assert (stored(real)[0]["gedi_type"], real.stat().st_mode) == ("B", mode)


def test_a_name_that_the_files_encoding_lacks_is_refused(tmp_path):
    (tmp_path / "a.xml").write_bytes(DIALECTS["Latin-1"][0].encode("latin-1"))
    with pytest.raises(gedi.GediError, match="encoding"):
        gedi.open(tmp_path / "a.xml").pages[0].zones[0]["язык"] = "ru"


def test_zones_cannot_be_nested_past_what_would_reopen(tmp_path):
    document, zone = zone_of(tmp_path, BOX)
    with pytest.raises(gedi.GediError, match="nest"):
        for _ in range(300):
            zone = document.pages[0].add("A", Box(1, 1, 1, 1), parent=zone)
    document.save()
    assert len(gedi.open(document.path).pages[0].zones) == 100
