import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from gedi.errors import ReadError
from gedi.imaging import bits
from gedi.imaging.decode import PageImage, decode
from gedi.imaging.ink import find_ink
from tests.making import labels, rectangle


def marked(mode="L"):
    """White, wider than high, with a black top left quarter."""
    pixels = np.full((64, 96), 255, np.uint8)
    pixels[:32, :48] = 0
    return Image.fromarray(pixels).convert(mode)


def dark_quarters(pixels):
    grey = pixels.reshape(*pixels.shape[:2], -1).mean(axis=2)
    height, width = grey.shape
    corners = grey[height // 4 :: height // 2, width // 4 :: width // 2]
    assert ((corners < 60) | (corners > 200)).all()
    return (corners < 60).ravel().tolist()


TOP_LEFT = [True, False, False, False]


@pytest.mark.parametrize("halvings", [0, 1, 4])
@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.tif", "1", {"compression": "group3"}),
        ("a.TIF", "1", {"compression": "group4"}),
        ("a.tiff", "RGB", {"compression": "tiff_lzw"}),
        ("a.tif", "RGB", {"compression": "jpeg"}),
        ("a.tif", "CMYK", {}),
        ("a.jpg", "L", {}),
        ("a.jpg", "RGB", {"progressive": True}),
        ("a.jpeg", "CMYK", {}),
        ("é 名.png", "P", {}),
        ("a.bmp", "RGB", {}),
        ("a.gif", "L", {}),
        ("a.webp", "RGB", {}),
        ("a.jp2", "RGB", {}),
        ("really-a-png.jpg", "RGB", {"format": "PNG"}),
    ],
)
def test_formats_decode(tmp_path, name, mode, options, halvings):
    marked(mode).save(tmp_path / name, **options)
    pixels = decode(PageImage(tmp_path / name), halvings)
    assert (pixels.shape[:2], dark_quarters(pixels)) == ((64 >> halvings, 96 >> halvings), TOP_LEFT)


@pytest.mark.parametrize("white", [4095, 65535])
def test_16_bit_scans_use_their_own_range(tmp_path, white):
    Image.fromarray((np.asarray(marked()) // 255).astype(np.uint16) * white).save(
        tmp_path / "a.tif"
    )
    assert dark_quarters(decode(PageImage(tmp_path / "a.tif"))) == TOP_LEFT


def test_transparency_is_paper(tmp_path):
    image = Image.new("RGBA", (96, 64), "black")
    image.putalpha(marked().point(lambda value: 255 - value))
    image.save(tmp_path / "a.png")
    assert dark_quarters(decode(PageImage(tmp_path / "a.png"))) == TOP_LEFT


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png", "webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_coordinates_are_upright_unless_the_stated_size_is_unturned(tmp_path, suffix, orientation):
    path, exif = tmp_path / f"a.{suffix}", Image.Exif()
    exif[274] = orientation
    marked().save(path, exif=exif, **({"compression": "tiff_lzw"} if suffix == "tif" else {}))
    quarter = [0, 1, 3, 2, 0, 1, 3, 2][orientation - 1]
    size = (96, 64) if orientation < 5 else (64, 96)
    for stated in (None, size, (2592, 3300)):
        pixels = decode(PageImage(path, stated_size=stated))
        assert (pixels.shape[1::-1], dark_quarters(pixels).index(True)) == (size, quarter)
    if orientation >= 5:
        pixels = decode(PageImage(path, stated_size=(96, 64)))
        assert (pixels.shape[1::-1], dark_quarters(pixels)) == ((96, 64), TOP_LEFT)


def test_an_uncompressed_turned_tiff_is_upright(tmp_path):
    marked().save(tmp_path / "a.tif", tiffinfo={274: 6})
    assert dark_quarters(decode(PageImage(tmp_path / "a.tif"))) == [False, True, False, False]


def test_a_pdf_records_its_resolution_and_is_rendered_at_it(start, tmp_path):
    path = tmp_path / "a.pdf"
    marked().save(path, save_all=True, append_images=[marked()], resolution=48)
    editor = start(path)
    editor.press("PgDown")
    editor.wait(lambda: editor.colour_at(100, 100).lightness() < 60)
    editor.draw(100, 100, 50, 50)
    assert [(p["pdf_dpi"], p["width"], p["height"]) for p in editor.saved("DL_PAGE")] == [
        ("300", "600", "400")
    ] * 2
    assert rectangle(editor.saved()[0]) == (100, 100, 50, 50)


@pytest.mark.parametrize("page", ['pdf_dpi="150"', 'width="300" height="200"'])
def test_a_pdf_keeps_the_resolution_that_its_labels_were_drawn_at(start, tmp_path, page):
    marked().save(tmp_path / "a.pdf", resolution=48)
    editor = start(labels(tmp_path / "a.xml", page=page, src="a.pdf"))
    assert editor.session.size == (300, 200)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "pdf", "jp2"])
def test_a_truncated_image_is_an_error_that_names_it(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (200, 200), np.uint8)).save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(ReadError, match=path.name):
        decode(PageImage(path))


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [25_000, 1_000_000])
def test_an_image_past_the_limit_is_refused_from_its_header(tmp_path, side):
    marked().save(tmp_path / "a.png")
    data = bytearray((tmp_path / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(ReadError, match="over the limit"):
        decode(PageImage(tmp_path / "a.png"))


def test_ink_is_found_under_uneven_light():
    truth = np.zeros((400, 400), bool)
    truth[20::40, 20:380] = truth[21::40, 20:380] = True
    light = np.linspace(80, 250, 400)[None, :]
    assert (find_ink((light * np.where(truth, 0.4, 1)).astype(np.uint8)) == truth).all()


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
def test_the_whole_pages_of_a_truncated_tiff_open(tmp_path):
    path = tmp_path / "a.tif"
    marked().save(path, save_all=True, append_images=[marked()] * 2, compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert dark_quarters(decode(PageImage(path))) == TOP_LEFT
    with pytest.raises(ReadError, match=r"a\.tif"):
        decode(PageImage(path, 2))


@pytest.mark.parametrize("width", [61, 64, 130])
@pytest.mark.parametrize("way", ["png", "raw", "group3", "group4", "tiff_lzw", "white-is-zero"])
def test_both_decoders_find_the_same_ink_on_a_bilevel_page(tmp_path, width, way):
    paper = np.random.default_rng(width).random((9, width)) < 0.7
    options = (
        {"compression": "group4", "tiffinfo": {262: 0}} if "-" in way else {"compression": way}
    )
    Image.fromarray(paper).save(
        path := tmp_path / ("a.png" if way == "png" else "a.tif"), **options
    )
    expected = bits.packed(~paper).tolist()
    assert (
        bits.read_by_qt(PageImage(path)).tolist()
        == bits.ink_bits(PageImage(path)).tolist()
        == expected
    )
