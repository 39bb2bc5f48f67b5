"""Collections as other programs lay them out."""

import pytest

import gedi
from gedi.model.shapes import Box
from gedi.storage.collection import Collection
from tests.foreign import convert, files_in
from tests.making import scan
from tests.samples import ALTO, PAGE, VOC, YOLO, coco


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        scan(root / name) if text is None else (root / name).write_text(text, "utf-8")


@pytest.mark.parametrize(
    ("image", "labels", "text"),
    [
        ("train2017/a.png", "annotations/instances_train2017.json", coco("a.png")),
        ("images/val/a.png", "annotations/instances_val.json", coco("a.png")),
        ("JPEGImages/a.png", "annotations.json", coco("JPEGImages/a.png")),
        ("val/a.png", "val.json", coco("a.png")),
        ("PNG/a.png", "COCO/val.json", coco("a.png")),
        ("images/train/a.png", "labels/train/a.txt", YOLO),
        ("train/images/a.png", "train/labels/a.txt", YOLO),
        ("JPEGImages/a.png", "Annotations/a.xml", VOC),
        ("book/a.png", "book/page/a.xml", PAGE),
    ],
    ids=lambda value: value[:30],
)
def test_every_way_in_finds_the_image_and_the_edit(tmp_path, image, labels, text):
    lay_out(root := tmp_path / "set", {image: None, labels: text})
    document = gedi.open(root / image)
    zones = len(document.pages[0].zones)
    document.pages[0].add("new", Box(1, 1, 5, 5))
    document.save()
    for way in {root, root / image, root / labels, (root / image).parent, (root / labels).parent}:
        report = gedi.convert(way, tmp_path / "out", "crops", types=["new"], overwrite=True)
        assert (report.pages, report.files, report.failures) == (1, 1, {}), way
        assert gedi.convert(way, tmp_path / "out", "gedi", overwrite=True).zones == zones + 1 > 1


@pytest.mark.parametrize(
    ("image", "labels", "text"),
    [
        ("b2/a.png", "b1/page/a.xml", PAGE),
        ("images/train/a.png", "labels/val/a.txt", YOLO),
        ("valid/a.png", "train/_annotations.coco.json", coco("a.png")),
        ("train/a.png", "annotations/instances_val.json", coco("a.png")),
    ],
    ids=lambda value: value[:30],
)
def test_labels_whose_image_is_missing_take_no_other(tmp_path, image, labels, text):
    lay_out(tmp_path, {image: None, labels: text})
    collection = Collection(tmp_path)
    assert sorted((bool(pair.image), bool(pair.origin)) for pair in collection) == [
        (False, True),
        (True, False),
    ]


def test_an_image_with_two_sets_of_labels_is_in_a_training_set_once(tmp_path):
    lay_out(root := tmp_path / "set", {"a.png": None, "page/a.xml": PAGE, "alto/a.xml": ALTO})
    report = convert(root, tmp_path / "coco", "coco")
    assert (report["zones"], list(report["skipped"])) == (8, ["alto/a.xml"])
    convert(root, tmp_path / "page", "page")
    assert files_in(tmp_path / "page") == ["alto/a.xml", "page/a.xml"]


def test_two_sources_in_one_folder_have_separate_files_of_our_own(tmp_path):
    lay_out(tmp_path, {"a.png": None, "a.xml": VOC, "all.json": coco("a.png"), "a.hocr": ""})
    assert sorted(pair.labels.name for pair in Collection(tmp_path)) == [
        "a.all.gedi.xml",
        "a.gedi.xml",
    ]


def test_a_class_list_written_for_another_source_stays(tmp_path):
    lay_out(tmp_path, {"a.png": None, "a.xml": VOC, "b.png": None, "b.xml": PAGE})
    gedi.convert(tmp_path / "a.xml", tmp_path / "out", "yolo")
    with pytest.raises(gedi.GediError, match="in the way"):
        gedi.convert(tmp_path / "b.xml", tmp_path / "out", "yolo")
    assert files_in(tmp_path / "out") == ["a.txt", "classes.txt", "data.yaml"]


def test_the_original_of_edited_labels_is_part_of_the_source(tmp_path):
    lay_out(tmp_path, {"a.png": None, "a.xml": PAGE})
    document = gedi.open(tmp_path / "a.xml")
    document.pages[0].zones[0].type = "new"
    document.save()
    convert(document.path, tmp_path, "voc", "--overwrite", status=1)
    assert (tmp_path / "a.xml").read_text("utf-8") == PAGE
