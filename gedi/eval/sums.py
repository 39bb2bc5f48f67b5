"""The score of one set of results, added up page by page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from gedi import __version__
from gedi.errors import counted
from gedi.eval import bootstrap, coco_ap
from gedi.eval.figures import Figures, rates, ratio
from gedi.eval.remarks import Remark, Remarks
from gedi.eval.rules import INK
from gedi.eval.scope import Scope
from gedi.eval.tally import PageRow, Tally
from gedi.eval.verdict import THRESHOLDS, Confusion

Json = dict[str, Any]


class Sums:
    def __init__(self, scope: Scope, remarks: list[Remark]) -> None:
        self.scope, self.remarks = scope, Remarks(remarks)
        self.rows: list[PageRow] = []
        self.confusion: Counter[tuple[str | None, str | None]] = Counter()
        self.on_ink = 0  # pages
        self.has_text = False
        self.met: set[str] = set()
        self.detections: list[coco_ap.Detections] = []
        self._curve = np.zeros((len(THRESHOLDS), 3), np.int64)
        self._pixels: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])

    def add(self, tally: Tally | None, remarks: list[Remark]) -> None:
        self.remarks += remarks
        if tally:
            self.rows.append(tally.row)
            self.confusion.update(tally.confusion)
            self._curve += np.frombuffer(tally.curve, np.int64).reshape(-1, 3)
            for name, counts in tally.pixels.items():
                self._pixels[name] = [
                    a + b for a, b in zip(self._pixels[name], counts, strict=True)
                ]
            self.on_ink += tally.on_ink
            self.met |= tally.met
            self.has_text |= tally.has_text
            self.detections += filter(None, [tally.detections])

    @cached_property
    def total(self) -> Figures:
        return Figures.sum(row.figures for row in self.rows)

    def as_json(self, lines: list[str]) -> Json:
        """docs/scoring.md describes the keys."""
        rules, total, classes = self.scope.rules, self.total, classes_of(self.confusion)
        accuracies = [c["accuracy"] for c in classes.values() if c["paired"]]
        texts = self.has_text and total.page_characters
        f1 = None
        if len(self.rows) >= bootstrap.FEWEST_PAGES:
            f1 = bootstrap.interval(
                bootstrap.resampled([[r.figures for r in self.rows]], ["f1"])[0, 0]
            )
        return {
            "gedi": __version__,
            "threshold": rules.threshold,
            "level": self.scope.level,
            "on": "area"
            if not self.on_ink
            else "ink"
            if self.on_ink == len(self.rows)
            else "ink and area",
            "ink": INK if self.on_ink else None,
            "scope": [*lines, *self.scope.lines, *self._advice(classes)],
            "options": {
                "types": sorted(rules.types),
                "without": sorted(rules.without),
                "map": dict(rules.mapping),
                "ignore": sorted(rules.ignore),
                "untyped": rules.untyped,
                "annotators": rules.annotators,
            },
            "pages": len(self.rows),
            "totals": _counts(total),
            "segmentation": rates(total.pairs, total.truth, total.result)
            | {"f1_interval": f1 and list(f1)},
            "typed": rates(total.matched, total.truth, total.result),
            "classification": {
                "accuracy": total.rate("accuracy"),
                "mean_class_accuracy": ratio(sum(accuracies), len(accuracies)),
                "kappa": kappa(self.confusion),
            },
            "classes": classes,
            "confusion": _nested(self.confusion),
            "curve": [
                {
                    "threshold": at,
                    **rates(pairs, total.truth, result),
                    "typed_f1": ratio(2 * same, total.truth + result),
                }
                for at, (pairs, same, result) in zip(
                    THRESHOLDS.tolist(), self._curve.tolist(), strict=True
                )
            ],
            "text": {"pairs": _text(*total[7:11]), "pages": _text(*total[11:15])}
            if texts
            else None,
            "order": _order(total) if total.ordered else None,
            "pixels": _pixels(*total[-3:])
            | {
                "rand_index": ratio(sum(row.rand_index for row in self.rows), len(self.rows)),
                "by_type": {name: _pixels(*self._pixels[name]) for name in sorted(self._pixels)},
            },
            "coco": coco_ap.average_precision(self.detections, rules.mask_ap)
            if self.detections
            else None,
            "remarks": self.remarks.as_json(),
            "by_page": [_page(row, bool(texts)) for row in self.rows],
        }

    def _advice(self, classes: dict[str, Json]) -> Iterator[str]:
        rules = self.scope.rules
        for title, names in (
            ("Only these types count", rules.types),
            ("Left out", rules.without),
            ("Don't care", rules.ignore),
        ):
            if names:
                yield f"{title}: {', '.join(sorted(names))}."
        if self.total.detected and not any(c["truth"] and c["result"] for c in classes.values()):
            yield "The two sides have no type in common. Map the types, or score without them."
        if (
            self.has_text
            and self.total.page_characters
            and (untold := self.total.pairs - self.total.transcribed)
        ):
            yield f"Error rates leave out {counted(untold, 'pair')} with no text in the truth."


def classes_of(confusion: Confusion) -> dict[str, Json]:
    """The commonest in the truth first."""
    truth, result, paired = Counter[str | None](), Counter[str | None](), Counter[str | None]()
    for (ours, theirs), count in confusion.items():
        truth[ours] += count
        result[theirs] += count
        paired[ours] += count * (theirs is not None)
    confusion = Counter(confusion)
    names = (name for name in {*truth, *result} if name is not None)
    return {
        name: {
            "truth": truth[name],
            "result": result[name],
            "correct": confusion[name, name],
            "paired": paired[name],
            "missed": confusion[name, None],
            "false": confusion[None, name],
            "accuracy": ratio(confusion[name, name], paired[name]),
            **rates(confusion[name, name], truth[name], result[name]),
        }
        for name in sorted(names, key=lambda name: (-truth[name], -result[name], name))
    }


def kappa(confusion: Confusion) -> float | None:
    """Cohen's, on the types of the pairs. None where chance alone would agree on all."""
    pairs = Counter({types: count for types, count in confusion.items() if None not in types})
    classes, total = classes_of(pairs).values(), pairs.total()
    by_chance = sum(c["truth"] * c["result"] for c in classes)
    agreed = sum(c["correct"] for c in classes) * total
    return (agreed - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None


def _counts(figures: Figures) -> Json:
    counts = dict(zip(Figures._fields[:7], figures, strict=False))
    return {"truth": figures.truth, "result": figures.result, **counts}


def _nested(confusion: Confusion) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for truth, result, count in sorted(
        (t, r, n) for (t, r), n in confusion.items() if t is not None and r is not None
    ):
        nested.setdefault(truth, {})[result] = count
    return nested


def _text(characters: int, character_errors: int, words: int, word_errors: int) -> Json:
    return {
        "cer": ratio(character_errors, characters),
        "wer": ratio(word_errors, words),
        "characters": characters,
        "words": words,
    }


def _order(total: Figures) -> Json:
    steps = ratio(total.steps_alike, total.steps)
    return {"agreement": total.rate("order"), "steps_kept": steps, "steps": total.steps}


def _pixels(truth: int, result: int, shared: int) -> Json:
    return {"truth": truth, "result": result, "shared": shared, **rates(shared, truth, result)}


def _page(row: PageRow, texts: bool) -> Json:
    figures = row.figures
    return {
        "page": row.name,
        **_counts(figures),
        **rates(figures.pairs, figures.truth, figures.result),
        "typed_f1": figures.rate("typed_f1"),
        "pixel_f1": figures.rate("pixel_f1"),
        "rand_index": row.rand_index,
        **{n: figures.rate(n) if texts and figures.characters else None for n in ("cer", "wer")},
        **{
            n: figures.rate(n) if texts and figures.page_characters else None
            for n in ("page_cer", "page_wer")
        },
        "order": figures.rate("order") if figures.ordered else None,
        "split_zones": row.splits or {},
        "merged_zones": row.merges or {},
    }
