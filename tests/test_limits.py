"""Small files that ask for vast amounts of work, each in a child with a cap on memory and time."""

import io
import json
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

import gedi
from gedi.assist.learning import model_file
from gedi.error_log import UNEXPECTED
from gedi.formats import table
from gedi.scripting.batch.mapping import read_table
from tests.forking import in_child, linux_only
from tests.making import box, labels, scan

pytestmark = linux_only
LAUGHS = '<!DOCTYPE r [<!ENTITY a0 "ha">{}]>'.format(
    "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
)
ZIGZAG = [number for n in range(6000) for number in (n, n % 2 * 99_000)]


def capped(job):
    """What GediError says, or else what the job returns, given 4 s and 600 MB."""

    def refusal():
        try:
            return str(job())
        except gedi.GediError as error:
            return str(error)

    used = int(Path("/proc/self/statm").read_text().split()[0]) * 4096
    answer = in_child(refusal, AS=used + 600 * 2**20, CPU=4)
    assert UNEXPECTED not in answer and "MemoryError" not in answer
    return answer


def lying(format, width, height):
    """A small picture whose header states this size."""
    Image.new("L", (13, 17)).save(file := io.BytesIO(), format)
    data, place = file.getvalue(), {"PNG": ">II", "JPEG": ">HH", "BMP": "<II", "GIF": "<HH"}[format]
    order = -1 if format == "JPEG" else 1
    old, new = (struct.pack(place, *size[::order]) for size in ((13, 17), (width, height)))
    data = data.replace(old, new)
    return data[:29] + zlib.crc32(data[12:29]).to_bytes(4) + data[33:] if format == "PNG" else data


def tiff_of(pages, width=1, height=1):
    tags = {256: width, 257: height, 262: 1, 273: 0, 279: 1}
    page = struct.pack("<H", 5) + b"".join(struct.pack("<HHII", n, 4, 1, tags[n]) for n in tags)
    links = [struct.pack("<I", 8 + n * (len(page) + 4)) for n in range(pages)]
    return b"II*\0" + page.join([*links, bytes(4)])


def pdf_of(pages):
    kids = "3 0 R " * pages
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count {pages}/Kids[{kids}]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>> endobj
trailer <</Root 1 0 R>>"""


def coco(segmentation, name="a.png"):
    annotation = {"image_id": 1, "category_id": 1, "segmentation": segmentation}
    return json.dumps({"images": [{"id": 1, "file_name": name}], "annotations": [annotation]})


def mask(height, width, counts):
    return coco({"size": [height, width], "counts": counts})


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("head.npy", b"")
        archive.filelist[0].file_size = 2**31
    return file.getvalue()


def read(path):
    others = {".gedimodel": model_file.read, ".csv": read_table}
    if path.suffix in others:
        return others[path.suffix](path)
    page = gedi.open(path).pages[0]
    return page.pixels.shape if page.image == path else f"{len(page.zones)} zones"


# fmt: off
FILES = {
    "vast.png": (lambda: lying("PNG", 10**5, 10**5), "limit of 500,000,000 pixels"),
    "just-over.png": (lambda: lying("PNG", 25_000, 21_000), "limit of 500,000,000 pixels"),
    "thread.png": (lambda: lying("PNG", 1, 400_000_000), "limit of 1,000,000 pixels on a side"),
    "lying.png": (lambda: lying("PNG", 9000, 9000), "cannot be read"),
    "vast.jpg": (lambda: lying("JPEG", 65_000, 65_000), "limit of 500,000,000 pixels"),
    "vast.bmp": (lambda: lying("BMP", 10**5, 10**5), "limit of 500,000,000 pixels"),
    "vast.gif": (lambda: lying("GIF", 65_000, 65_000), "limit of 500,000,000 pixels"),
    "vast.tif": (lambda: tiff_of(1, 10**5, 10**5), "limit of 500,000,000 pixels"),
    "pages.tif": (lambda: tiff_of(20_001), "limit of 20,000 pages"),
    "pages.pdf": (lambda: pdf_of(20_001), "limit of 20,000 pages"),
    "laughs.xml": (lambda: f"{LAUGHS}<GEDI>&a9;</GEDI>", "entit"),
    "laughs-page.xml": (lambda: f'{LAUGHS}<PcGts a="&a9;">&a9;</PcGts>', "entit"),
    "deep.xml": (lambda: "<GEDI>" + "<a>" * 10**5, "nested more than 200 deep"),
    "deep-alto.xml": (lambda: "<alto>" + "<a>" * 10**5, "depth"),
    "deep.hocr": (lambda: "<div class='ocr_page'>" * 10**5, "nests too deep"),
    "deep.json": (lambda: '{"shapes":' + "[" * 10**6, "nests too deep"),
    "blank.xml": (lambda: " " * 10**6 + "x", "damaged"),
    "long-name.json": (lambda: coco([[1, 1, 9, 1, 9, 9]], "a" * 10**6), "name too long"),
    "solid.json": (lambda: mask(22_000, 22_000, [0, 22_000**2]), "1 zones"),
    "stripes.json": (lambda: mask(22_000, 22_000, [22_000] * 22_000), "limit of 10,000,000 runs"),
    "thread.json": (lambda: mask(1, 4 * 10**8, [0, 4 * 10**8]), "limit of 10,000,000 runs"),
    "zigzag.json": (lambda: coco([ZIGZAG, ZIGZAG]), "limit of 10,000,000 runs"),
    "corners.txt": (lambda: f"1\n22000 22000\n2 A 1 {22_000**2}\n", "1 zones"),
    "wide.csv": (lambda: "a," * 30_000 + "\n" + "a\n" * 30_000, "limit of 1,000 columns"),
    "bomb.gedimodel": (bomb, "unpacks to over"),
}
# fmt: on


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_or_refused_at_once(tmp_path, name):
    make, expected = FILES[name]
    (path := tmp_path / name).write_bytes(data.encode() if type(data := make()) is str else data)
    assert expected in capped(lambda: read(path))


@pytest.mark.parametrize(("name", "megabytes"), [("a.xml", 256), ("a.json", 2048), ("a.csv", 20)])
def test_a_file_over_the_limit_is_not_read(tmp_path, name, megabytes):
    with (path := tmp_path / name).open("wb") as file:
        file.write(b'{"shapes":' if name == "a.json" else b"<GEDI>")
        file.truncate((megabytes << 20) + 1)
    assert f"limit of {megabytes} MB" in capped(lambda: read(path))


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9 > 1",
        "not " * 5000 + "x",
        "x" + " + 1" * 9000,
        'matches(text, "((a{999}){999}){999}")',
    ],
    ids=["power", "deep", "long", "repeats"],
)
def test_an_expression_is_refused_at_once(tmp_path, text):
    page = gedi.open(labels(tmp_path / "a.xml", box(1, 1, 1, 1, contents="a"))).pages[0]
    assert capped(lambda: page.find(text)).endswith(".")


@pytest.mark.parametrize("image", [True, False])
def test_vast_zones_are_converted_and_checked_or_else_refused(tmp_path, image):
    far = 200_000
    if image:
        scan(tmp_path / "a.png")
    path = labels(
        tmp_path / "a.xml",
        box(0, 0, far, far),
        box(0, 0, far, far, orientationD=30),
        box(0, 0, 9, 9, RLEIMAGE=f"(0,0),2;(0,0,{far});(9000,0,1);"),
        f'<DL_ZONE gedi_type="A" polygon="(0,0);({far},9);(9,{far})" baseline="(0,0);({far},1)"/>',
        page=f'width="{far}" height="{far}"',
    )
    for format in table.WRITABLE:
        capped(lambda to=format: gedi.convert(path, tmp_path / to, to, jobs=1))
    capped(lambda: gedi.check(path, jobs=1))
