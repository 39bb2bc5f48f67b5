"""GEDI's own detectors. A new one is a module and a row."""

from gedi.assist.methods import Gives, Job, Method, Parameter

USUAL = "page"  # the detector that runs the whole pipeline
READER, TYPER = "text", "types"
LEARNED = "learned"  # the method that takes a model of `gedi learn`

FORM = Parameter("form", "Shape", "polygon", choices=("polygon", "pixels"))
LAYER_FORM = Parameter("form", "Shape", "blocks", choices=("blocks", "pixels"))
DIRECTION = Parameter(
    "direction", "Reading direction", "auto", choices=("auto", "left-to-right", "right-to-left")
)
REACH = Parameter("reach", "Bridge gaps", 1.0, (0.0, 4.0))
GROUPING = Parameter("grouping", "Group lines", 0.5, (0.0, 1.0))
SPACING = Parameter("spacing", "Gap between zones", 1.0, (0.25, 4.0))
WORD_GAP = Parameter("gap", "Gap between words", 1.0, (0.25, 4.0))
LANGUAGE = Parameter("language", "Language", "")
SENSITIVITY = Parameter("sensitivity", "Sensitivity", 0.5, (0.0, 1.0))
DEPTH = Parameter("depth", "Down to", "lines", choices=("lines", "words"))

# fmt: off
DETECTORS = {
    USUAL: Job("Whole page", (
        Method("network", "Network", "layout.detectors:page", (DEPTH, DIRECTION, GROUPING, REACH)),
        Method(LEARNED, "Learned", "learning.detectors:page", (), "learning.detectors:zones_in", needs_model=True),
    ), ordered=True),
    "lines": Job("Lines", (
        Method("network", "Network", "layout.detectors:lines", (FORM, DIRECTION, REACH)),
        Method("affinity", "Affinity propagation", "classic.affinity:lines", (FORM, DIRECTION, REACH)),
        Method("onnx", "Your own ONNX model", "classic.onnx_lines:lines", (DIRECTION,), needs_model=True),
    ), ordered=True),
    "zones": Job("Zones", (
        Method("network", "Network", "layout.detectors:zones", (DIRECTION, GROUPING)),
        Method("voronoi", "Voronoi++", "classic.voronoi:zones", (DIRECTION, SPACING)),
        Method("docstrum", "Docstrum", "classic.docstrum:zones", (DIRECTION, SPACING)),
    ), ordered=True),
    "words": Job("Words", (
        Method("gaps", "Gaps in lines", "layout.detectors:words", (DIRECTION, WORD_GAP), "layout.detectors:words_in"),
    ), ordered=True),
    READER: Job("Text", (
        Method("tesseract", "Tesseract", "classic.tesseract:page_text", (LANGUAGE,), "classic.tesseract:text_in"),
    ), ordered=True, gives=Gives.TEXT),
    "layers": Job("Print, handwriting and noise", (Method("network", "Network", "content.layers:detect", (LAYER_FORM,)),)),
    "signatures": Job("Signatures", (Method("network", "Network", "content.things:signatures"),)),
    "logos": Job("Logos", (Method("network", "Network", "content.things:logos"),)),
    "stamps": Job("Stamps", (Method("network", "Network", "content.things:stamps"),)),
    "tables": Job("Tables", (Method("network", "Network", "content.things:tables"),)),
    TYPER: Job("Zone types", (
        Method("perceptron", "Perceptron", "content.zone_types:detect", (), "content.zone_types:detect_in"),
        Method(LEARNED, "Learned", "learning.detectors:zones", (), "learning.detectors:types_of", needs_model=True),
    ), ordered=True, gives=Gives.TYPE),
    "learned": Job("Learned zones", (
        Method(LEARNED, "Learned", "learning.detectors:zones", (), "learning.detectors:zones_in", needs_model=True),
    ), ordered=True),
    "image-kind": Job("Kind of image", (Method("patterns", "Local binary patterns", "content.image_kind:detect"),)),
    "script": Job("Script", (Method("network", "Network", "content.script:detect", in_zones="content.script:detect_in"),), gives=Gives.SCRIPT),
    "rules": Job("Rules", (Method("hmm", "Hidden Markov model", "cleaning.rules:detect", (SENSITIVITY,)),)),
    "clutter": Job("Clutter", (Method("distance", "Distance transform", "cleaning.clutter:detect", (SENSITIVITY,)),)),
    "deskew": Job("Skew and orientation", (Method("profile", "Projection profiles", "cleaning.skew:detect"),)),
    "binarize": Job("Ink", (Method("network", "Network", "cleaning.binarizing:detect", (SENSITIVITY,)),)),
    "colour-text": Job("Text in colour", (
        Method("clusters", "Colour clusters", "classic.colour_text:lines", (FORM._replace(default="pixels"), DIRECTION, REACH)),
    ), ordered=True),
}
# fmt: on
