import os

import pytest

import gedi
from tests.batches import RENAME, column, shell, tree
from tests.making import box, chains, labels, scan, stored, tiff
from tests.samples import put


def test_only_the_chosen_bytes_of_the_chosen_files_change(scans, capsys):
    before, untouched = tree(scans), os.stat(scans / "2.xml")
    status, text = shell(capsys, "relabel", scans, *RENAME, "--user", "ana")
    assert (status, "2  DLLogo -> LOGO" in text, "gedi undo" in text) == (0, True, True)
    lines = (scans / "0.xml").read_bytes().splitlines(keepends=True)
    assert b'<USER name="ana"' in lines.pop(2)
    assert b"".join(lines) == before["0.xml"].replace(b"DLLogo", b"LOGO")
    now = os.stat(scans / "2.xml")
    assert (now.st_ino, now.st_mtime_ns) == (untouched.st_ino, untouched.st_mtime_ns)
    assert tree(scans).keys() == before.keys()


def test_a_dry_run_counts_and_shows_but_writes_nothing(scans, capsys, home):
    before = tree(scans)
    status, text = shell(capsys, "relabel", scans, *RENAME, "--set", "checked=yes", "--dry-run")
    assert status == 0 and "Would change 2 zones in 2 of 3 documents" in text
    assert "2  DLLogo -> LOGO" in text and "0.xml: DLLogo at 100, 50 (320 x 80)" in text
    assert (tree(scans), tree(home)) == (before, {})


def test_attributes_are_set_renamed_and_removed(scans, capsys):
    options = "--rename", "AuthorID=writer", "--set", 'text=a<b & "c"=d'
    assert shell(capsys, "relabel", scans, "--where", 'matches(AuthorID, "1$")', *options)[0] == 0
    signed = stored(scans / "1.xml")[1]
    assert (signed["writer"], signed["contents"]) == ("Boder 1", 'a<b & "c"=d')
    assert column(scans, "AuthorID") == [None, "Boder 0", None, None, None]
    shell(capsys, "relabel", scans, "--where", "True", "--unset", "writer")
    assert not any(column(scans, "writer"))


def test_a_rename_that_would_lose_a_value_fails_that_document(scans, capsys):
    labels(scans / "2.xml", box(1, 1, 9, 9, AuthorID="a", writer="b"))
    before = (scans / "2.xml").read_bytes()
    status, text = shell(capsys, "relabel", scans, "--where", "True", "--rename", "AuthorID=writer")
    assert status == 1 and "2.xml: A zone has both" in text
    assert (scans / "2.xml").read_bytes() == before and "Boder 0" in column(scans, "writer")


def test_deleting_takes_the_children_and_closes_the_reading_order(tmp_path):
    zones = [
        box(0, 0, 90, 90, id=1, nextZoneID=2, contents="a"),
        box(0, 0, 2, 2, id=2, nextZoneID=3, inside=box(0, 0, 50, 50)),
        box(0, 0, 3, 3, id=3, nextZoneID=4),
        box(0, 0, 90, 90, id=4, contents="d"),
    ]
    report = gedi.relabel(path := labels(tmp_path / "a.xml", *zones), "area < 10", delete=True)
    assert chains(stored(path)) == ["ad"] and report.counts["MACHINEPRINT deleted"] == 3


def test_a_new_type_brings_its_defaults_as_in_the_editor(scans):
    (scans / "GEDIConfig.xml").write_text(
        '<GEDI><configuration><type_settings><type_setting_entry gedi_type="LOGO">'
        '<type_attribute name="ink" default="red"/></type_setting_entry>'
        "</type_settings></configuration></GEDI>"
    )
    gedi.relabel(scans, "width == 320", type="LOGO")
    assert stored(scans / "0.xml")[0]["ink"] == "red"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (['type == "DLLgoo"', "--delete"], "Did you mean “DLLogo”?"),
        (['type == "dllogo" or width < 5', "--delete"], "Did you mean “DLLogo”?"),
        (['type != "Stamp"', "--delete"], "There are DLLogo, DLSignature."),
        (['not type in ["Stamp"]', "--delete"], "No zone has the type “Stamp”"),
        (["widht > 3", "--delete"], "Did you mean “width”?"),
        (["not Authorid", "--delete"], "Did you mean “AuthorID”?"),
        (["page.heigth > 3", "--delete"], "Did you mean “height”?"),
        (["type == DLLogo", "--delete"], "needs quotes"),
        (["True", "--unset", "AuthorId"], "Did you mean “AuthorID”?"),
        (['type.lower() != "dllgo"', "--delete"], "Did you mean “DLLogo”?"),
        (['not has("parent")', "--delete"], "It is a field"),
        (["True", "--set", "authorid=a"], "Did you mean “AuthorID”?"),
        (["True", "--set", "x=7"], "no attribute that can be set"),
        (["True", "--set", "a=1", "--set", "a=2"], "two ways"),
        (["True"], "Say what to do"),
        (["True", "--delete", "--type", "A"], "not both"),
        (["True", "--type", " "], "needs a type"),
        (["True", "--set", "width=3"], "no attribute that can be set"),
        (["True", "--set", "a b=3"], "cannot name an attribute"),
        (["True", "--set", "a=\f"], "U+000C"),
        (["True", "--set", "a=1", "--unset", "a"], "two ways"),
        (["True", "--where", "x > 1", "--delete"], "once"),
    ],
)
def test_a_slip_stops_the_run_before_anything_is_written(scans, capsys, words, message):
    before = tree(scans)
    status, text = shell(capsys, "relabel", scans, "--where", *words)
    assert (status, message in text, text.count("\n"), tree(scans)) == (2, True, 1, before)
    assert shell(capsys, "undo", scans)[0] == 2


def test_the_same_rename_again_changes_nothing_and_says_why(scans, capsys):
    shell(capsys, "relabel", scans, *RENAME)
    once = tree(scans)
    status, text = shell(capsys, "relabel", scans, *RENAME)
    assert (status, tree(scans)) == (0, once) and "No zone has the type “DLLogo”" in text


def test_an_attribute_that_the_run_brings_in_may_be_tested(scans):
    assert gedi.relabel(scans, "not checked", set={"checked": "yes"}).changed == 3


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ("DLLogo,DLSignature\nDLSignature,DLLogo\n", "utf-8"),
        ("old,new\r\nDLLogo,DLSignature\r\nDLSignature,DLLogo\r\n,\r\n", "utf-8-sig"),
        ("NEW LABEL,OLD LABEL\nDLLogo,DLSignature\nDLSignature,DLLogo", "utf-8"),
        ("Made:,2024\nold,new,to do\nDLLogo,DLSignature,a\nDLSignature,DLLogo,b\n", "utf-8"),
        ("sep=;\nOld type;New type;Note\nDLLogo ;DLSignature;a, b\nDLSignature;DLLogo;\n", "utf-8"),
        ('Our types\t\t\n\n\tfrom\tto\n\t"DLLogo"\tDLSignature\n\tDLSignature\tDLLogo', "utf-16"),
        (
            "type, new_type\rDLLogo, DLSignature\rDLSignature, DLLogo\rDLLogo, DLSignature\r",
            "utf-8",
        ),
    ],
)
def test_a_table_maps_all_types_at_once_however_it_was_saved(scans, tmp_path, table, encoding):
    (tmp_path / "map.csv").write_bytes(table.encode(encoding))
    assert gedi.relabel(scans, mapping=tmp_path / "map.csv").notes == []
    assert column(scans) == ["DLSignature", "DLLogo"] * 2 + ["DLLogo"]
    assert not any(column(scans, "do"))


@pytest.mark.parametrize(
    ("table", "types", "authors"),
    [
        ("new type,old type\nA,DLLogo", ["A", "DLSignature"], [None, "Boder 0"]),
        ("DLLogo,A\nAddressee,To\nname,new_name", ["A", "DLSignature"], [None, "Boder 0"]),
        ("AuthorID,New authorid\nBoder\u00a00,B", ["DLLogo", "DLSignature"], [None, "B"]),
        (
            "type,new type,AuthorID,new AuthorID\nDLSignature,A,Boder 1,B",
            ["DLLogo", "DLSignature"],
            [None, "Boder 0"],
        ),
    ],
)
def test_headings_are_told_from_data_in_any_order(scans, tmp_path, table, types, authors):
    (tmp_path / "map.csv").write_text(table)
    assert gedi.relabel(scans, mapping=tmp_path / "map.csv").changed
    assert (column(scans)[:2], column(scans, "AuthorID")[:2]) == (types, authors)


def test_a_table_can_select_and_set_attributes(scans, tmp_path, capsys):
    rows = ["type,AuthorID,new type,new AuthorID", 'DLSignature,Boder 1,,"Boder, J."']
    (tmp_path / "map.csv").write_text("\n".join([*rows, "DLSignature,,SPECK,", "DLLgoo,,LOGO,"]))
    status, text = shell(capsys, "relabel", scans, "--map", tmp_path / "map.csv")
    assert status == 0 and "No zone has the type “DLLgoo”. Did you mean “DLLogo”?" in text
    assert "No zone fits line 4 of map.csv" in text
    assert column(scans, "AuthorID") == [None, "Boder 0", None, "Boder, J.", None]
    assert column(scans) == ["DLLogo", "DLSignature"] * 2 + ["SPECK"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (b"a,b\nc,d\na,e\n", "lines 1 and 3"),
        (b"AUTHORID,NEW AUTHORID\nx,y\n", "Did you mean “AuthorID”"),
        (b"old,new\nDLLogo,Logo, big\n", "under no heading"),
        (b"a,b,c\n", "more than two columns"),
        (b"old,new\n,b\n", "line 2"),
        (b"a\nb\n", "maps nothing"),
        (b"a,Gr\xf6\xdfe\n", "not in UTF-8"),
        (b"PK\3\4", "workbook"),
        (b"Autor,new type\nx,y\n", "No zone has the attribute “Autor”"),
    ],
)
def test_a_bad_table_names_its_fault(scans, tmp_path, table, message):
    (tmp_path / "map.csv").write_bytes(table)
    with pytest.raises(gedi.GediError, match=message):
        gedi.relabel(scans, mapping=tmp_path / "map.csv")


def test_bad_files_are_named_and_the_rest_is_done(scans, capsys):
    (scans / "1.xml").write_text("<GEDI><DL_DOCUMENT><DL_PAGE>")
    (scans / "pom.xml").write_text("<project/>")
    labels(scans / "2.xml", box("bad", 0, 0, 0, "DLLogo"))
    labels(scans / "0.result.xml", box(1, 1, 1, 1, "DLLogo"))
    status, text = shell(capsys, "relabel", scans, *RENAME)
    assert status == 1 and "1 file failed:\n  1.xml, line 1" in text and "pom" not in text
    assert "cannot be read stay as they are in 2.xml" in text and "0.result.xml" in text
    assert [stored(scans / n)[0]["gedi_type"] for n in ("0.xml", "0.result.xml")] == [
        "LOGO",
        "DLLogo",
    ]


@pytest.mark.parametrize("format", ["page", "alto", "hocr", "coco", "voc", "labelme"])
def test_another_programs_labels_are_edited_beside_them_and_undone(folder, format):
    source = put(folder, format)
    before = tree(folder)
    assert gedi.relabel(folder, named := f'file == "{source.name}"', type="ONCE").changed == 1
    assert gedi.relabel(folder, f'type == "ONCE" and {named}', type="TWICE").changed == 1
    assert {zone.type for zone in gedi.open(source).zones} == {"TWICE"}
    assert tree(folder).items() > before.items()
    gedi.undo(folder), gedi.undo(folder)
    assert tree(folder) == before


def test_labels_in_a_twin_folder_and_a_single_file_are_reached(tmp_path):
    for part in ("images", "xml"):
        (tmp_path / part).mkdir()
    for name in "ab":
        scan(tmp_path / "images" / f"{name}.png")
        labels(tmp_path / "xml" / f"{name}.xml", box(1, 1, 9, 9))
    assert gedi.relabel(tmp_path / "images", "True", type="A").changed == 2
    assert gedi.relabel(tmp_path / "images/b.png", "True", type="B").changed == 1
    assert column(tmp_path / "xml") == ["A", "B"]


def test_a_page_counts_by_its_place_in_the_image(tmp_path):
    tiff(tmp_path / "fax.tif", [(60, 60), (90, 90)])
    labels(tmp_path / "fax.xml", box(1, 1, 9, 9), page='pageID="2"', src="fax.tif")
    assert gedi.relabel(tmp_path, "page.number == 2 and page.width == 90", type="A").changed == 1
