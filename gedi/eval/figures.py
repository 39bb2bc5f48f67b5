"""The counts of a page, which add up over pages, and the rates that follow from them."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

Json = dict[str, Any]


class Figures(NamedTuple):
    matched: int = 0
    detected: int = 0
    false: int = 0
    missed: int = 0
    ignored: int = 0
    splits: int = 0
    merges: int = 0
    # The truth's text and the errors in it: of the pairs, and of the whole page.
    characters: int = 0
    character_errors: int = 0
    words: int = 0
    word_errors: int = 0
    page_characters: int = 0
    page_character_errors: int = 0
    page_words: int = 0
    page_word_errors: int = 0
    transcribed: int = 0  # pairs whose truth has text
    # See `order_agreement`.
    ordered: int = 0
    ordered_alike: int = 0
    steps: int = 0
    steps_alike: int = 0
    truth_pixels: int = 0
    result_pixels: int = 0
    shared_pixels: int = 0

    @staticmethod
    def sum(pages: Iterable["Figures"]) -> "Figures":
        return Figures(*map(sum, zip(*pages, strict=True)))

    @property
    def pairs(self) -> int:
        return self.matched + self.detected

    @property
    def truth(self) -> int:
        return self.pairs + self.missed

    @property
    def result(self) -> int:
        return self.pairs + self.false

    @property
    def errors(self) -> int:
        return self.detected + self.false + self.missed

    @property
    def pixels(self) -> tuple[int, int, int]:
        return self.truth_pixels, self.result_pixels, self.shared_pixels

    def rate(self, name: str) -> float:
        return ratio(*RATES[name](self))


RATES: dict[str, Callable[[Figures], tuple[Any, Any]]] = {
    "precision": lambda f: (f.pairs, f.result),
    "recall": lambda f: (f.pairs, f.truth),
    "f1": lambda f: (2 * f.pairs, f.truth + f.result),
    "typed_f1": lambda f: (2 * f.matched, f.truth + f.result),
    "cer": lambda f: (f.character_errors, f.characters),
    "wer": lambda f: (f.word_errors, f.words),
    "page_cer": lambda f: (f.page_character_errors, f.page_characters),
    "page_wer": lambda f: (f.page_word_errors, f.page_words),
    "order": lambda f: (f.ordered_alike, f.ordered),
    "pixel_f1": lambda f: (2 * f.shared_pixels, f.truth_pixels + f.result_pixels),
}


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def rates(correct: float, truth: float, result: float) -> dict[str, float]:
    f1 = ratio(2 * correct, truth + result)
    return {"precision": ratio(correct, result), "recall": ratio(correct, truth), "f1": f1}


def pixel_rates(truth: int, result: int, shared: int) -> Json:
    return {**rates(shared, truth, result), "truth": truth, "result": result, "shared": shared}


def worst_first(counts: Any) -> Any:
    """Orders pages from the worst: by the number of errors, then by their share. `counts` has a
    row of MATCHED, DETECTED, FALSE and MISSED for each."""
    counts = np.asarray(counts).reshape(-1, 4)
    return np.lexsort((counts[:, 0], -counts[:, 1:].sum(axis=1)))
