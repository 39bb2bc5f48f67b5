from .aligning import likely_baseline, propose_cuts, set_cuts
from .drawing import around_baseline, copy_layout, shape_at
from .merging import merge
from .nesting import group, holder_of, lines_from_words, nest_by_position, unnest, wrap
from .overlaps import remove_overlaps, rivals, subtract
from .positions import order_by_position
from .reshaping import convert, reading_frame, shrink, shrunk, simplify
from .splitting import crosses, extended, split, split_at_cuts
from .transcripts import deal, lines_of, neighbours, reads_leftwards, takes_text

# fmt: off
__all__ = [
    "around_baseline", "convert", "copy_layout", "crosses", "deal", "extended", "group",
    "holder_of", "likely_baseline", "lines_from_words", "lines_of", "merge", "neighbours",
    "nest_by_position", "order_by_position", "propose_cuts", "reading_frame", "reads_leftwards",
    "remove_overlaps", "rivals", "set_cuts", "shape_at", "shrink", "shrunk", "simplify",
    "split", "split_at_cuts", "subtract", "takes_text", "unnest", "wrap",
]
