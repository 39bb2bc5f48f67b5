"""Whether an image is a document, a picture with text in it, or no document at all."""

from gedi.assist.content.image_kind_traits import image_traits, levels_of, thumbnail
from gedi.assist.perceptrons import Arrays, chances, perceptron, stored
from gedi.assist.proposals import PAGE, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points

IMAGE_KIND = "imageKind"  # the page attribute
KINDS = DOCUMENT, PICTURE_WITH_TEXT, PICTURE = "document", "picture-with-text", "no-document"


def detect(scan: Scan) -> list[Proposal]:
    model, (height, width) = stored("image-kind"), scan.pixels.shape[:2]
    each = chances(perceptron(model, traits_of(scan.pixels, model)))
    kind = KINDS[each.argmax()]
    return [Proposal(PAGE, Box(0, 0, width, height), float(each.max()), {IMAGE_KIND: kind})]


def traits_of(pixels: Picture, model: Arrays) -> Points:
    """A first perceptron looks for text, window by window: a caption is lost in a whole image."""
    levels = levels_of(small := thumbnail(pixels))
    textness = [perceptron(model, windows, "text")[..., 0] for windows in levels]
    return image_traits(small, textness)
