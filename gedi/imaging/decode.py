"""Image files to pixels. The product's one EXIF rule lives here."""

import math
import os
import threading
import warnings
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin, UnidentifiedImageError

from gedi.errors import ReadError, cause

Picture = NDArray[np.uint8]  # grey (height, width), or RGB (height, width, 3)
Size = tuple[int, int]

SUFFIXES = frozenset(
    {"tif", "tiff", "jpg", "jpeg", "png", "bmp", "gif", "webp", "jp2", "j2k", "jpx", "jpf", "pdf"}
)
MAX_PIXELS = 500_000_000
MAX_SIDE = 1_000_000  # each row costs memory, however short it is
MAX_PAGES = 20_000
PDF_DPI = 300
_PDF_PIXELS = 64_000_000  # a poster-sized page gets a lower resolution, to stay within this
# Named, because Pillow would hand other kinds of file to outside programs.
_FORMATS = ("TIFF", "JPEG", "PNG", "BMP", "GIF", "WEBP", "JPEG2000")
_ORIENTATION, _SUBFILE_TYPE = 274, 254

Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", module=r"PIL\.")  # what matters is raised, with the file's name
# The allocator hoards smaller blocks after they are freed.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]
_pdfium = threading.Lock()  # PDFium is not thread-safe, even across documents


class Frame(NamedTuple):
    """One page of an image file, known from its header."""

    width: int  # upright; for a PDF, at `dpi`
    height: int
    orientation: int = 1  # EXIF
    place: int = 0  # in the file, which may also hold previews
    dpi: float = 0  # only for a PDF
    bilevel: bool = False  # one bit a pixel
    stated_dpi: Sequence[float] = ()  # across and down, as it is stored


class PageImage(NamedTuple):
    """Where a page's pixels come from, and what its label file says of them."""

    path: Path
    number: int = 1
    stated_size: Size | None = None
    pdf_dpi: float = 0

    @property
    def frame(self) -> Frame:
        frames = probe(self.path)
        if self.number > len(frames):
            raise ReadError(f"{self.path.name} has no page {self.number}: it has {len(frames)}.")
        return frames[self.number - 1]

    @property
    def is_pdf(self) -> bool:
        return self.path.suffix.lower() == ".pdf"

    @property
    def reduces_quickly(self) -> bool:
        """Whether a smaller picture takes less time to decode."""
        return self.is_pdf or self.path.suffix.lower() in (".jpg", ".jpeg")

    @property
    def unturned(self) -> bool:
        """Coordinates refer to the upright picture, unless the stated size is the stored one."""
        return self._is_unturned(self.frame)

    def _is_unturned(self, frame: Frame) -> bool:
        width, height, orientation, *_ = frame
        return orientation >= 5 and width != height and self.stated_size == (height, width)

    @property
    def size(self) -> Size:
        width, height, _, _, dpi, *_ = frame = self.frame
        if dpi:
            stated = self.stated_size or (0, 0)
            scale = self.pdf_dpi / dpi if self.pdf_dpi else stated[0] / width
            scaled = round(width * scale), round(height * scale)
            # The stated size settles the rounding, and stands in for a missing resolution.
            if min(stated) and math.dist(stated, scaled) <= 2 + max(scaled) / 200:
                return stated
            if self.pdf_dpi:
                return max(1, scaled[0]), max(1, scaled[1])
        return (height, width) if self._is_unturned(frame) else (width, height)


def probe(path: Path) -> tuple[Frame, ...]:
    with _reading(path):
        status = path.stat()
        return _probe(path, (status.st_mtime_ns, status.st_size))


def resolution(page: PageImage | None) -> tuple[float, float] | None:
    """Dots per inch across and down the upright page, if its file says."""
    with suppress(ReadError):
        if page and page.frame.dpi:
            return (dpi := page.frame.dpi * page.size[0] / page.frame.width), dpi
        if page and (stated := page.frame.stated_dpi):
            turned = page.frame.orientation >= 5 and not page.unturned
            return (stated[1], stated[0]) if turned else (stated[0], stated[1])
    return None


def pixel_aspect(page: PageImage | None) -> float:
    """A pixel's height over its width. On a fax in normal mode it is 2."""
    across, down = resolution(page) or (1, 1)
    return across / down if 1.01 < max(across / down, down / across) < 4.5 else 1


def halvings_for(page: PageImage, pixels: int) -> int:
    """How often a page must be halved to have no more pixels than this."""
    return max(0, math.ceil(math.log(math.prod(page.size) / pixels, 4)))


def decode(page: PageImage, halvings: int = 0) -> Picture:
    """A page's pixels. With halvings, a smaller picture that costs less time or memory."""
    frame, size, step = page.frame, page.size, 2**halvings
    _check_size(page.path, size)
    with _reading(page.path):
        if frame.dpi:
            return _render(page.path, frame, (max(1, size[0] // step), max(1, size[1] // step)))
        # Given a path, Pillow maps an uncompressed TIFF, and then garbles one that is turned.
        with page.path.open("rb") as file, Image.open(file, formats=_FORMATS) as image:
            image.seek(frame.place)
            if isinstance(image, TiffImagePlugin.TiffImageFile):  # Pillow turns these itself
                back = {6: 8, 8: 6}.get(frame.orientation, frame.orientation)
                return _turned(_pixels(image, step), back if page.unturned else 1)
            if step == 1 and image.format in ("JPEG", "MPO") and image.mode in ("L", "RGB"):
                pixels = _jpeg(page.path, image.mode)
            else:
                width, height = image.size
                if draft := image.draft(None, (max(1, width // step), max(1, height // step))):
                    step //= round(width / draft[1][2])
                pixels = _pixels(image, step)
        return _turned(pixels, 1 if page.unturned else frame.orientation)


def png_of(pixels: Picture) -> bytes:
    return _encoded(pixels, ".png")


def data_address(pixels: Picture) -> str:
    """For a picture inside a web page."""
    data = _encoded(pixels, ".webp", cv2.IMWRITE_WEBP_QUALITY, 70)
    return f"data:image/webp;base64,{b64encode(data).decode()}"


def _encoded(pixels: Picture, suffix: str, *options: int) -> bytes:
    blue_first = pixels if pixels.ndim == 2 else pixels[..., ::-1]
    return cv2.imencode(suffix, blue_first, options)[1].tobytes()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except ReadError:
        raise
    except Image.DecompressionBombError:
        raise ReadError(f"{path.name} is over the limit of {MAX_PIXELS:,} pixels.") from None
    except UnidentifiedImageError:
        raise ReadError(f"{path.name} is damaged, or is not a kind of image GEDI reads.") from None
    except Exception as error:  # decoders fail in every way on damaged files
        raise ReadError(f"{path.name} cannot be read: {cause(error).rstrip('.')}.") from error


def _check_size(path: Path, size: Size) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise ReadError(f"{path.name} is over the limit of {MAX_PIXELS:,} pixels.")
    if max(size) > MAX_SIDE:
        raise ReadError(f"{path.name} is over the limit of {MAX_SIDE:,} pixels on a side.")


def _check_pages(path: Path, pages: int) -> None:
    if pages > MAX_PAGES:
        raise ReadError(f"{path.name} is over the limit of {MAX_PAGES:,} pages.")


@lru_cache(maxsize=256)
def _probe(path: Path, _version: tuple[int, int]) -> tuple[Frame, ...]:
    if PageImage(path).is_pdf:
        return _probe_pdf(path)
    with Image.open(path, formats=_FORMATS) as image:
        if not isinstance(image, TiffImagePlugin.TiffImageFile):
            # Asking a PNG that has no EXIF block up front would decode all of it.
            orientation = _orientation(image.getexif() if "exif" in image.info else {})
            width, height = image.size[::-1] if orientation >= 5 else image.size
            return (Frame(width, height, orientation, 0, 0, image.mode == "1", _dpi(image)),)
        if image.is_animated:
            _check_pages(path, _tiff_pages(path))
        frames: list[Frame] = []
        for place in count():
            try:
                image.seek(place)
            except EOFError:
                break
            except Exception:  # the pages before the damage are good, and this one will report it
                frames.append(frames[-1]._replace(place=place))
                break
            preview_or_mask = image.tag_v2.get(_SUBFILE_TYPE, 0) & 0b101
            if not (frames and preview_or_mask):
                orientation, bilevel = _orientation(image.tag_v2), image.mode == "1"
                frames.append(Frame(*image.size, orientation, place, 0, bilevel, _dpi(image)))
        return tuple(frames)


def _tiff_pages(path: Path) -> int:
    """Up to one past the limit. Pillow's own count takes time by the square of their number."""
    with path.open("rb") as file:
        head, seen = file.read(4), set[int]()
        order: Literal["little", "big"] = "little" if head.startswith(b"II") else "big"
        link, tally, entry = (8, 8, 20) if b"+" in head else (4, 2, 12)  # bytes; BigTIFF has more
        file.seek(link)
        with suppress(OSError, OverflowError, ValueError):  # the damaged page will report it
            while len(seen) <= MAX_PAGES and (at := int.from_bytes(file.read(link), order)):
                if at in seen:
                    break
                seen.add(file.seek(at))
                file.seek(entry * int.from_bytes(file.read(tally), order), os.SEEK_CUR)
    return len(seen)


def _dpi(image: Image.Image) -> tuple[float, ...]:
    """Writers that do not know put 0 or 1 there."""
    with suppress(TypeError, ValueError, ZeroDivisionError):
        across, down = (round(float(n), 2) for n in image.info.pop("dpi", ()))
        if min(across, down) > 10:
            return across, down
    return ()


def _orientation(tags: Any) -> int:
    return int(tags[_ORIENTATION]) if tags.get(_ORIENTATION) in range(1, 9) else 1


@contextmanager
def _pdf(path: Path) -> Iterator[Any]:
    import pypdfium2

    with _pdfium, pypdfium2.PdfDocument(path) as pdf:
        yield pdf


def _probe_pdf(path: Path) -> tuple[Frame, ...]:
    frames = []
    with _pdf(path) as pdf:
        _check_pages(path, len(pdf))
        for place in range(len(pdf)):
            across, down = (points / 72 for points in pdf.get_page_size(place))
            dpi = max(1, min(PDF_DPI, int(math.sqrt(_PDF_PIXELS / (across * down)))))
            frames.append(
                Frame(max(1, round(across * dpi)), max(1, round(down * dpi)), 1, place, dpi)
            )
    return tuple(frames)


def _render(path: Path, frame: Frame, size: Size) -> Picture:
    import pypdfium2.raw as pdfium

    pixels = np.full((size[1], size[0], 3), 255, np.uint8)
    with _pdf(path) as pdf:
        # Straight into our array at our size: the library's own rounding would add a pixel.
        bitmap = pdfium.FPDFBitmap_CreateEx(
            *size, pdfium.FPDFBitmap_BGR, pixels.ctypes.data, pixels.strides[0]
        )
        flags = pdfium.FPDF_ANNOT | pdfium.FPDF_REVERSE_BYTE_ORDER
        pdfium.FPDF_RenderPageBitmap(bitmap, pdf[frame.place], 0, 0, *size, 0, flags)
        pdfium.FPDFBitmap_Destroy(bitmap)
    return pixels


def _jpeg(path: Path, mode: str) -> Picture:
    """OpenCV is quicker here than Pillow, and leaves other threads free meanwhile."""
    colours = cv2.IMREAD_GRAYSCALE if mode == "L" else cv2.IMREAD_COLOR_RGB
    pixels = cv2.imdecode(np.fromfile(path, np.uint8), colours | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise ValueError("it is damaged or cut short")
    return np.asarray(pixels, np.uint8)


def _pixels(image: Image.Image, step: int) -> Picture:
    if image.mode == "1" and step == 1:
        # Pillow holds these as bytes of 0 and 255, so it can decode straight into our array.
        pixels = np.empty(image.size[::-1], np.uint8)
        ours = Image.frombuffer("L", image.size, pixels, "raw", "L", 0, 1).im
        if getattr(image, "tag_v2", {}).get(_ORIENTATION, 1) == 1:
            image.im = ours
        image.load()
        if image.im is not ours:
            ours.paste(image.im, (0, 0, *image.size))
        return pixels
    image.load()
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bits(np.asarray(image)))
    grey = Image.getmodebase(image.mode) == "L" and image.mode != "P"
    width, height = image.size
    shape = math.ceil(height / step), math.ceil(width / step)
    pixels = np.empty(shape if grey else (*shape, 3), np.uint8)
    if image.mode.endswith(("A", "a")) and not image.getchannel(image.mode[-1]).getbbox():
        # No page is wholly transparent: the writer or the decoder left the channel empty.
        image = image.getchannel(0) if grey else image.convert("RGB")
    rows = step * max(1, 1_000_000 // width // step)  # in bands: the scan is never copied whole
    for top in range(0, height, rows):
        band = image.crop((0, top, width, min(height, top + rows)))
        if band.has_transparency_data:
            band = (band.convert("LA") if band.mode == "La" else band).convert("RGBA")
            band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band)
        band = band.convert("L" if grey else "RGB").reduce(step)
        pixels[top // step : (top + rows) // step] = np.asarray(band)
    return pixels


def _eight_bits(values: NDArray[Any]) -> Picture:
    """Scanners put 10 or 12 bits into 16-bit files, so the range follows the brightest value."""
    brightest = float(np.nanmax(values))
    fractions = values.dtype.kind == "f" and brightest <= 1
    top = 1 if fractions else 2 ** max(8, int(brightest).bit_length()) - 1
    native: Any = values.astype(np.uint16 if values.itemsize == 2 else np.float32, copy=False)
    return np.asarray(cv2.convertScaleAbs(native, alpha=255 / top), np.uint8)


def _turned(pixels: Picture, orientation: int) -> Picture:
    """Apply an EXIF orientation."""
    turned: Any = cv2.transpose(pixels) if orientation >= 5 else pixels
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return np.asarray(turned if flip is None else cv2.flip(turned, flip, dst=turned), np.uint8)
