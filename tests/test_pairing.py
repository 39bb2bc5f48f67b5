import pytest

import gedi
from gedi.model.shapes import Box
from gedi.storage.collection import Collection
from tests.making import box, labels, scan, stored, tiff


def pairs(root, names, opened=".", xml_dir=None):
    for name in names.split():
        path = root / name.partition(">")[0]
        path.parent.mkdir(parents=True, exist_ok=True)
        if ">foreign" in name:
            path.write_text("<mets/>")
        elif path.suffix.lower() == ".xml":
            labels(path, src=name.partition(">")[2] or None)
        else:
            path.touch()
    collection = Collection(root / opened, xml_dir and root / xml_dir)
    found = (collection[index][:2] for index in range(len(collection)))
    return " ".join(
        f"{image.relative_to(root).as_posix() if image else ''}={file.relative_to(root).as_posix()}"
        for file, image in found
    )


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("x.tif y.TIF y.XML GEDIConfig.xml ._x.tif", "x.tif=x.xml y.TIF=y.XML"),
        ("x.tif x.gt.xml y.png y.png.xml", "x.tif=x.gt.xml y.png=y.png.xml"),
        ("x.tif x.1.tif x.1.xml", "x.1.tif=x.1.xml x.tif=x.xml"),
        ("x.tif x.xml x.gedi.xml", "x.tif=x.gedi.xml"),
        ("x.tif x.xml>foreign x.gt.xml mets.xml>foreign", "x.tif=x.gt.xml"),
        ("x.tif x.jpg", "x.jpg=x.jpg.xml x.tif=x.tif.xml"),
        ("x.tif x.jpg x.xml>x.tif", "x.jpg=x.jpg.xml x.tif=x.xml"),
        ("a/x.tif b/x.tif b/x.xml", "a/x.tif=a/x.xml b/x.tif=b/x.xml"),
        ("images/x.tif images/y.tif xml/x.xml", "images/x.tif=xml/x.xml images/y.tif=xml/y.xml"),
        ("x.tif truth.xml>C:\\scans\\x.tif", "x.tif=truth.xml"),
        ("x.tif y.xml", "x.tif=x.xml =y.xml"),
        ("B.TIF b.xml e\u0301.tif \xe9.xml", "B.TIF=b.xml e\u0301.tif=\xe9.xml"),
        ("a/1.tif a/2.xml>2.tif b/2.tif", "a/1.tif=a/1.xml =a/2.xml b/2.tif=b/2.xml"),
        ("s/x.tif gt/x.xml>x.tif out/x.xml>x.tif", "s/x.tif=gt/x.xml s/x.tif=out/x.xml"),
        (
            "a/1.tif a/3.tif b/2.tif b/3.tif gt/1.xml gt/2.xml",
            "a/1.tif=gt/1.xml a/3.tif=a/3.xml b/2.tif=gt/2.xml b/3.tif=b/3.xml",
        ),
        (
            "images/a/1.tif images/b/1.tif xml/a/1.xml xml/b/1.xml",
            "images/a/1.tif=xml/a/1.xml images/b/1.tif=xml/b/1.xml",
        ),
    ],
)
def test_images_pair_with_their_labels(tmp_path, names, expected):
    assert pairs(tmp_path, names) == expected


def test_an_xml_folder_mirrors_the_sub_folders(tmp_path):
    found = pairs(tmp_path, "in/a/x.tif in/b/x.tif out/a/x.xml", "in", "out")
    assert found == "in/a/x.tif=out/a/x.xml in/b/x.tif=out/b/x.xml"


@pytest.mark.parametrize("opened", ["images", "images/x.tif", "xml", "xml/x.xml"])
def test_sibling_images_and_xml_folders_find_each_other(tmp_path, opened):
    names = "images/x.tif images/mets.xml>foreign xml/x.xml"
    assert pairs(tmp_path, names, opened) == "images/x.tif=xml/x.xml"


def test_the_config_is_found_from_the_folder_above_images_and_xml(tmp_path):
    pairs(tmp_path, "images/x.tif xml/x.xml")
    assert Collection(tmp_path).config_path == Collection(tmp_path / "images").config_path


def test_a_label_file_opened_by_name_is_the_one_used(tmp_path):
    assert pairs(tmp_path, "x.tif x.xml x.result.xml", "x.result.xml") == "x.tif=x.result.xml"


@pytest.mark.parametrize("name", ["book.xml", "left.xml"])
def test_pages_may_name_their_own_images(start, tmp_path, name):
    tiff(tmp_path / "left.tif", [(100, 50)])
    tiff(tmp_path / "right.tif", [(200, 50)])
    pages = '<DL_PAGE src="right.tif" pageID="1"/><DL_PAGE src="left.tif" pageID="2"/>'
    (tmp_path / name).write_text(f'<GEDI><DL_DOCUMENT src="book">{pages}</DL_DOCUMENT></GEDI>')
    editor = start(tmp_path)
    assert (editor.session.size, editor.window.status.place.text()) == ((200, 50), "Page 1 of 2")
    editor.press("PgDown")
    assert editor.session.size == (100, 50)


def test_a_files_only_page_can_be_number_2_with_a_dummy_size(start, tmp_path):
    scan(tmp_path / "a.png")
    editor = start(
        labels(tmp_path / "a.xml", box(1, 1, 5, 5), page='pageID="2" width="2592" height="3300"')
    )
    assert (editor.session.size, editor.banners) == ((600, 800), "")
    editor.draw()
    assert [(page["pageID"], page["width"]) for page in editor.saved("DL_PAGE")] == [("2", "2592")]


def test_pages_missing_from_the_file_are_added_in_order_when_edited(tmp_path):
    tiff(tmp_path / "a.tif", [(100, 50), (200, 50), (300, 50), (400, 50)])
    document = gedi.open(
        labels(tmp_path / "a.xml", box(1, 1, 5, 5), page='pageID="2"', src="a.tif")
    )
    assert [len(page.zones) for page in document.pages] == [0, 1, 0, 0]
    for number in (3, 0):
        document.pages[number].add("A", Box(1, 2, 3, 4))
    document.save()
    pages = stored(document.path, "DL_PAGE")
    assert [(page["pageID"], page.get("width")) for page in pages] == [
        ("1", "100"),
        ("2", None),
        ("4", "400"),
    ]
    assert [zone["id"] for zone in stored(document.path) if "id" in zone] == ["2", "1"]


@pytest.mark.parametrize(
    ("page_id", "src", "index"), [("0", "a.tif", 0), ("2", "old.tif", 1), ("2.0", "", 1)]
)
def test_adding_a_page_leaves_the_others_where_they_were(tmp_path, page_id, src, index):
    for name in ("a.tif", "old.tif"):
        tiff(tmp_path / name, [(100, 50)] * 4)
    document = gedi.open(
        labels(tmp_path / "a.xml", box(1, 1, 5, 5), page=f'pageID="{page_id}"', src=src)
    )
    document.pages[2].add("A", Box(1, 2, 3, 4))
    document.save()
    counts = [len(page.zones) for page in gedi.open(document.path).pages]
    assert counts == [int(number in (index, 2)) for number in range(4)]


def test_a_page_of_a_multi_page_image_in_another_folder_keeps_its_number(start, tmp_path):
    (tmp_path / "scans").mkdir()
    tiff(tmp_path / "scans/a.tif", [(100, 50), (200, 50)])
    assert start(labels(tmp_path / "a.xml", page='pageID="2"', src="scans/a.tif")).session.size == (
        200,
        50,
    )
