"""Pages of text in Pillow's own font, with the pixels of each line."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gedi.assist.detectors import Request, propose
from gedi.assist.proposals import likely
from gedi.imaging.scan import Scan
from gedi.model.raster import runs_of

WORDS = "a some more common words come and run across our narrow measure in the usual manner now"


def sentence(rng, size, width):
    font, words = ImageFont.load_default(size), []
    while font.getlength(" ".join([*words, word := rng.choice(WORDS.split())])) <= width:
        words.append(word)
    return " ".join(words)


def paragraph(x, y, rows, *, width=420, size=20, seed=0):
    """Lines for `typeset`. The first is indented and the last is short."""
    rng, indent = np.random.default_rng([seed, int(x), int(y)]), 2 * size
    spans = [(indent, width), *[(0, width)] * (rows - 2), (0, width / 2)]
    return [
        (x + start, y + 1.4 * size * at, size, sentence(rng, size, end - start))
        for at, (start, end) in enumerate(spans)
    ]


def typeset(lines, page=(1000, 700), angle=0):
    """How much of each pixel the text covers, from 0 to 1, and a mask for each line."""
    covers = []
    for x, y, size, text in lines:
        layer = Image.new("L", page)
        ImageDraw.Draw(layer).text((x, y), text, 255, ImageFont.load_default(size), "ls")
        covers.append(np.asarray(layer.rotate(angle, Image.Resampling.BICUBIC, expand=True)))
    return np.max(covers, axis=0) / 255, [cover >= 128 for cover in covers]


def printed(cover, ink=0, paper=255):
    cover = cover[..., None] if np.ndim(ink) else cover
    return (np.multiply(ink, cover) + np.multiply(paper, 1 - cover)).round().astype(np.uint8)


def found(name, method, picture, **settings):
    return likely(propose(Request(name, method, settings=settings), Scan(picture)))


def mask_of(shape, like):
    window = 0, 0, like.shape[1], like.shape[0]
    return runs_of(shape, window).mask(window)


def matches(proposals, truths, least=0.9):
    """For each proposal, the number of the true mask whose ink it has; or None."""
    ink, numbers = np.any(truths, axis=0), []
    for proposal in proposals:
        own = mask_of(proposal.shape, ink) & ink
        scores = [(own & truth).sum() / (own | truth).sum() for truth in truths]
        numbers.append(int(np.argmax(scores)) if max(scores) >= least else None)
    return numbers
