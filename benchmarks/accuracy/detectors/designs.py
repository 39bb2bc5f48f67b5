"""Seeded posters and slides, with the pixels of their text."""

import io
import zlib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from sklearn.datasets import load_sample_image

from gedi.imaging.decode import Picture
from gedi.model.runs import Mask

Layer = NDArray[np.floating]

_FONT_FOLDERS = "/usr/share/fonts", "/usr/share/texmf/fonts", "/Library/Fonts", "C:/Windows/Fonts"
_NOT_TEXT = "math", "symbol", "d050000l", "dingbat", "emoji", "music"
_SIZES = (1280, 720), (1024, 768), (1920, 1080), (800, 1130), (1080, 1080), (1240, 1754), (640, 480)
_LATIN = """über the of and for with a in to is our your new open night market summer festival jazz
quarterly results growth plan join us free entry tickets Friday July 14 2031 50% 7:30 $19.99 design
workshop library city garden science fair why it matters next steps thank you questions? sale!
coffee, music, café exhibition programme volunteers welcome www.example.org (draft) & I Q3
"""
# Joined, hung from a bar, and in many parts: none of these is shaped as Latin is.
_SCRIPTS = (
    "مهرجان الصيف في المدينة دخول مجاني معرض كتاب موسيقى أهلا بكم",
    "शहर मेला संगीत पुस्तक स्वागत है प्रवेश आज नया बाज़ार",
    "夏祭り 音楽会 入場無料 図書館の 展示 ようこそ 新しい 計画と 結果",
)
_LUMA = np.array([0.299, 0.587, 0.114])


class Design(NamedTuple):
    pixels: Picture
    lines: NDArray[np.uint8]  # numbers the faces of the letters, without outlines and shadows


def design(seed: int, held_out: bool, photograph: Picture | None = None) -> Design:
    """Those that are held out have seeds, typefaces and a photograph of their own."""
    rng = np.random.default_rng([seed, held_out])
    width, height = _pick(rng, _SIZES)
    kind = _pick(rng, ("flat", "flat", "gradient", "gradient", "texture", "photograph"))
    if photograph is None:
        photograph = load_sample_image("flower.jpg" if held_out else "china.jpg")
    canvas = _background(rng, kind, width, height, photograph)
    lines = np.zeros((height, width), np.uint8)
    for _ in range(rng.integers(6)):
        _paint(canvas, _shape(rng, width, height) * _pick(rng, (1, 1, 0.4)), _colour(rng))
    words = _pick(rng, (_LATIN,) * 15 + _SCRIPTS)
    words = words if _fonts(words, held_out) else _LATIN
    taken, fonts = lines > 0, [_pick(rng, _fonts(words, held_out) or [None]) for _ in range(3)]
    for turn in range(14):
        size = height * (rng.uniform(0.06, 0.16) if turn < 2 else 0.017 * 3.5 ** rng.random())
        is_icons = turn > 2 and rng.random() < 0.25
        layers = (
            _icons(rng, size) if is_icons else _block(rng, words, _pick(rng, fonts), size, width)
        )
        if window := _free_place(rng, taken, layers.shape):
            taken[window] = True
            _set(rng, canvas[window], layers, size)
            lines[window] = np.where(layers[..., 2], layers[..., 2] + lines.max(), 0)
    return Design(_spoilt(rng, canvas), lines)


def _pick(rng: Generator, choices: Any) -> Any:
    return choices[rng.integers(len(choices))]


@cache
def _fonts(words: str, held_out: bool) -> list[Path]:
    """Up to four faces of each family that has the letters of these words."""
    letters, families = set(words[:8]), dict[str, list[Path]]()
    for path in sorted(p for folder in _FONT_FOLDERS for p in Path(folder).rglob("*.[ot]t[fc]")):
        font = ImageFont.truetype(path, 20, layout_engine=ImageFont.Layout.BASIC)
        name = str(font.getname()[0]).lower()
        has_all = len({bytes(font.getmask(letter)) for letter in letters}) == len(letters)
        if has_all and not any(word in name for word in _NOT_TEXT):
            families.setdefault(name.split()[0] if words is _LATIN else name, []).append(path)
    own = (paths for name, paths in families.items() if zlib.crc32(name.encode()) % 2 == held_out)
    return [path for paths in own for path in paths[:: len(paths) // 4 + 1]]


def _colour(rng: Generator) -> Layer:
    ranges = (0, 255), (0, 255), (0, 60), (215, 255)
    least, most = _pick(rng, ranges)
    return rng.uniform(least, most, 3).astype(np.float32)


def _ramp(rng: Generator, width: int, height: int) -> Layer:
    """From 0 to 1, in a straight line or in rings."""
    y, x = np.ogrid[:height, :width]
    across, down = rng.uniform(-1, 1, 2)
    ramp = _pick(rng, (x * across + y * down, np.hypot(x - width * across, y - height * down)))
    return np.asarray((ramp - ramp.min()) / np.ptp(ramp), np.float32)


def _background(rng: Generator, kind: str, width: int, height: int, photograph: Picture) -> Layer:
    canvas = np.tile(_colour(rng), (height, width, 1))
    if kind == "gradient":
        _paint(canvas, _ramp(rng, width, height), _colour(rng))
    elif kind == "texture":
        y, x = np.mgrid[:height, :width] / rng.uniform(2, 12)
        grain = cv2.resize(rng.random((height // 5, width // 5)), (width, height))
        pattern = _pick(rng, (grain, np.sin(x + y) > 0, np.sin(x) + np.sin(y) > 1.2))
        _paint(canvas, pattern * rng.uniform(0.1, 0.35), _colour(rng))
    elif kind == "photograph":
        top, left = rng.integers(120, size=2)
        part = photograph[top:, left:, rng.permutation(3)]
        # Stretching softens it, so at times it is repeated instead, with all its detail.
        tiled = np.pad(part, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width]
        shown = _pick(rng, (cv2.resize(part, (width, height)), tiled))
        _paint(canvas, np.full((height, width), rng.uniform(0.4, 1)), shown)
    return canvas


def _paint(canvas: Layer, cover: NDArray[Any], colour: NDArray[Any]) -> None:
    canvas += cover[..., None].astype(np.float32) * (colour - canvas)


def _shape(rng: Generator, width: int, height: int) -> Layer:
    """A panel, a disc, a triangle or a rule."""
    layer = np.zeros((height, width), np.uint8)
    corners = (rng.uniform(-0.1, 1.1, (3, 2)) * (width, height)).astype(np.int32)
    first, second, _ = corners.tolist()
    match rng.integers(4):
        case 0:
            cv2.rectangle(layer, first, second, (255,), _pick(rng, (-1, -1, 3)))
        case 1:
            radius = int(rng.uniform(0.03, 0.3) * height)
            cv2.circle(layer, first, radius, (255,), _pick(rng, (-1, -1, 6)), cv2.LINE_AA)
        case 2:
            cv2.fillPoly(layer, [corners], (255,), cv2.LINE_AA)
        case _:
            cv2.line(layer, first, (second[0], first[1]), (255,), int(rng.integers(1, 6)))
    return layer / np.float32(255)


def _icons(rng: Generator, size: float) -> Layer:
    """A row of stars, discs or bars, which lie in line as letters do."""
    radius, count, points = (
        int(size * rng.uniform(0.4, 1.2)),
        rng.integers(1, 7),
        rng.integers(3, 9),
    )
    layer = np.zeros((3 * radius, 3 * radius * count), np.uint8)
    kind, turns = rng.integers(3), np.arange(2 * points) * np.pi / points
    star = np.column_stack([np.sin(turns), -np.cos(turns)]) * np.tile([1, 0.5], points)[:, None]
    for x in range(radius, layer.shape[1], 3 * radius):
        if kind == 0:
            corners = (star * radius + (x, 1.5 * radius)).astype(np.int32)
            cv2.fillPoly(layer, [corners], (255,), cv2.LINE_AA)
        elif kind == 1:
            cv2.circle(layer, (x, radius), radius - 2, (255,), int(2 - points % 2 * 3), cv2.LINE_AA)
        else:
            layer[rng.integers(2 * radius) :, x - radius : x + radius] = 255
    return np.dstack([layer, layer, 0 * layer]) / np.float32(255)


def _block(rng: Generator, words: str, path: Path | None, size: float, width: int) -> Layer:
    """Some lines of text in three layers: faces, faces with an outline, and lines' numbers."""
    size = max(12, round(size))
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    most, case = int(np.clip(width / size / 4, 1, 8)), _pick(rng, (str.upper, str.title, str, str))
    count = rng.integers(1, 3 if size > 40 else 6)
    lengths = rng.integers(most // 2, most, count) + 1
    lines = [case(" ".join(rng.choice(words.split(), length))) for length in lengths]
    widths, pitch = [font.getlength(line) for line in lines], size * rng.uniform(1.05, 1.6)
    margin, rim, centring = size // 3 + 2, size // 20 + 1, _pick(rng, (0, 0.5))
    angle = _pick(rng, (0,) * 10 + (rng.uniform(-12, 12), rng.uniform(-45, 45), 90))
    drawn = []
    for at, line in enumerate(lines):
        face = Image.new("L", (int(max(widths)) + 2 * margin, int(count * pitch) + 2 * margin))
        corner = margin + centring * (max(widths) - widths[at]), margin + (at + 0.5) * pitch
        ImageDraw.Draw(face).text(corner, line, 255, font, "lm")
        drawn.append(np.asarray(face.rotate(angle, Image.Resampling.BICUBIC, expand=True)))
    faces = np.max(drawn, axis=0)
    outlined = cv2.dilate(faces, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * rim + 1,) * 2))
    numbers = (np.argmax(drawn, axis=0) + 1) * (faces >= 128)
    return np.dstack([faces / 255, outlined / 255, numbers]).astype(np.float32)


def _free_place(rng: Generator, taken: Mask, shape: tuple[int, ...]) -> tuple[slice, slice] | None:
    room = np.subtract(taken.shape, shape[:2])
    for top, left in rng.integers(room, size=(30, 2)) if room.min() > 0 else ():
        if not taken[window := np.s_[top : top + shape[0], left : left + shape[1]]].any():
            return window
    return None


def _legible(rng: Generator, behind: Layer) -> Layer:
    """A colour that stands out from nearly all that is behind it, at times by its hue alone."""
    samples = behind.reshape(-1, 3)[:: behind.size // 900 + 1]
    colours = np.array([_colour(rng) for _ in range(30)])
    if rng.random() < 0.12:
        colours = (colours + (samples.mean(axis=0) - colours)[:, None] @ _LUMA).clip(0, 255)
    contrasts = np.quantile(np.linalg.norm(colours[:, None] - samples, axis=2), 0.05, axis=1)
    return np.asarray(colours[np.minimum(contrasts, 130).argmax()], np.float32)


def _set(rng: Generator, canvas: Layer, layers: Layer, size: float) -> None:
    faces, outlined = layers[..., 0], layers[..., 1]
    effect = _pick(rng, ("",) * 6 + ("plate", "shadow", "outline", "ramp")[: 4 if size > 28 else 2])
    if effect == "plate":
        canvas[:] = _colour(rng)
    elif effect == "shadow":
        shadow = np.roll(faces, int(size / 18) + 1, (0, 1))
        _paint(
            canvas, cv2.blur(shadow, (int(size * rng.uniform(0, 0.1)) + 1,) * 2) * 0.7, np.zeros(3)
        )
    elif effect == "outline":
        _paint(canvas, outlined, _legible(rng, canvas))
    colour = np.tile(_legible(rng, canvas[outlined >= min(0.5, outlined.max())]), (*faces.shape, 1))
    if effect == "ramp":
        _paint(colour, _ramp(rng, *faces.shape[::-1]) * 0.6, _legible(rng, canvas))
    _paint(canvas, faces, colour)


def _spoilt(rng: Generator, canvas: Layer) -> Picture:
    if rng.random() < 0.2:
        canvas = cv2.GaussianBlur(canvas, (0, 0), 0.6) + rng.normal(0, 3, canvas.shape)
    image = Image.fromarray(canvas.round().clip(0, 255).astype(np.uint8))
    if rng.random() < 0.5:
        image.save(file := io.BytesIO(), "JPEG", quality=int(rng.integers(60, 96)))
        image = Image.open(file)
    return np.asarray(image)
