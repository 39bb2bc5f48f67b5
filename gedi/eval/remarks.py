"""What a score has to say about its input."""

from enum import Enum
from typing import Any, NamedTuple

from gedi.errors import counted


class Kind(Enum):
    """Each completes the sentence "3 pages ..." or "3 files ..."."""

    UNREADABLE_TRUTH = "truth file", "that cannot be read, left out"
    UNREADABLE_RESULT = "result file", "that cannot be read, counted as all MISSED"
    UNREADABLE_FOLDER = "folder", "that cannot be read"
    REFUSED = "page", "past the scorer's limits, left out"
    FAILED = "file", "on which scoring failed, left out"
    NO_IMAGE = "page", "with no readable image, scored on area and not on ink"
    OTHER_SIZE = "result image", "of another size than the truth, counted as all MISSED"
    LOOKS_SCALED = "page", "whose truth and result seem to be at different resolutions"
    NO_ORIGINAL = "page", "with no usable original, left out of what was removed"
    NO_RESULT = "page", "with no result, counted as all MISSED"
    NO_TRUTH = "result", "with no truth, left out"
    ONE_ANNOTATOR = "page", "that only one annotator labelled, left out"
    NO_LEVEL = "page", "whose truth is not labelled at this level, left out"
    RESCALED = "result page", "made at another resolution, scaled to the truth's"
    STATED_SIZE = "page", "whose stated size is not the image's; the image counts"
    BEYOND = "page", "with zones beyond the edge; only what is on the page counts"
    OTHER_NAME = "truth file", "paired with a result of another name"
    EDITED = "result file", "edited in GEDI; the edited labels count"
    PASSED_OVER = "file", "passed over, since another one labels the same page"
    NOT_LABELS = "file", "skipped, as no labels that GEDI reads"
    ODD = "note", "on what is odd in the files"
    MOSTLY_INK = "image", "with more ink than paper; ink must be the dark colour"

    @property
    def is_failure(self) -> bool:
        """Whether the figures are not what was asked for."""
        return self in _FAILURES

    def about(self, count: int) -> str:
        noun, rest = self.value
        return f"{counted(count, noun)} {rest}"


_FAILURES = (
    Kind.UNREADABLE_TRUTH,
    Kind.UNREADABLE_RESULT,
    Kind.UNREADABLE_FOLDER,
    Kind.REFUSED,
    Kind.FAILED,
    Kind.NO_IMAGE,
    Kind.OTHER_SIZE,
    Kind.LOOKS_SCALED,
    Kind.NO_ORIGINAL,
)


class Remark(NamedTuple):
    kind: Kind
    name: str
    detail: str = ""

    @property
    def sentence(self) -> str:
        noun, rest = self.kind.value
        return f"A {noun} {rest}{': ' if self.detail else ''}{self.detail.rstrip('.')}."


class Remarks(list[Remark]):
    @property
    def failures(self) -> int:
        return sum(remark.kind.is_failure for remark in self)

    def as_json(self) -> list[dict[str, Any]]:
        """By kind, the gravest first."""
        unique = list(dict.fromkeys(self))
        groups = ((kind, [r for r in unique if r.kind is kind]) for kind in Kind)
        return [
            {
                "kind": kind.name.lower(),
                "count": len(found),
                "text": kind.about(len(found)),
                "failure": kind.is_failure,
                "items": [{"name": remark.name, "detail": remark.detail} for remark in found],
            }
            for kind, found in groups
            if found
        ]
