"""The score of one set of results, added up page by page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gedi.errors import counted
from gedi.eval import bootstrap, coco_ap
from gedi.eval.classes import classes_of, classification, pairs_by_type
from gedi.eval.figures import Figures, Json, pixel_rates, rates, ratio
from gedi.eval.remarks import Remark, Remarks
from gedi.eval.rules import INK
from gedi.eval.scope import Scope
from gedi.eval.tally import PageRow, Tally
from gedi.eval.verdict import THRESHOLDS
from gedi.version import __version__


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

    @property
    def has_text_errors(self) -> bool:
        return self.has_text and self.total.page_characters > 0

    def as_json(self, lines: list[str]) -> Json:
        """docs/score.md describes the keys."""
        rules, total, classes = self.scope.rules, self.total, classes_of(self.confusion)
        grounds = {"ink": self.on_ink, "area": len(self.rows) - self.on_ink}
        segmentation = rates(total.pairs, total.truth, total.result)
        coco = (
            coco_ap.average_precision(self.detections, rules.mask_ap) if self.detections else None
        )
        return {
            "gedi": __version__,
            "threshold": rules.threshold,
            "level": self.scope.level,
            "on": " and ".join(filter(grounds.get, grounds)) or "area",
            "ink": INK if self.on_ink else None,
            "scope": [*lines, *self.scope.lines, *self._advice(classes)],
            "options": rules.options,
            "pages": len(self.rows),
            "totals": _counts(total),
            "segmentation": segmentation | {"f1_interval": self._interval()},
            "typed": rates(total.matched, total.truth, total.result),
            "classification": classification(self.confusion),
            "classes": classes,
            "confusion": pairs_by_type(self.confusion),
            "curve": list(self._curve_rates()),
            "text": _texts(total) if self.has_text_errors else None,
            "order": _order(total) if total.ordered else None,
            "pixels": self._pixel_rates(),
            "coco": coco,
            "remarks": self.remarks.as_json(),
            "by_page": [_page(row, self.has_text_errors) for row in self.rows],
        }

    def _interval(self) -> list[float] | None:
        if len(self.rows) < bootstrap.FEWEST_PAGES:
            return None
        samples = bootstrap.resampled([[row.figures for row in self.rows]], ["f1"])
        return list(bootstrap.interval(samples[0, 0]))

    def _curve_rates(self) -> Iterator[Json]:
        truth = self.total.truth
        for at, (pairs, same, result) in zip(
            THRESHOLDS.tolist(), self._curve.tolist(), strict=True
        ):
            typed = rates(same, truth, result)["f1"]
            yield {"threshold": at, **rates(pairs, truth, result), "typed_f1": typed}

    def _pixel_rates(self) -> Json:
        return pixel_rates(*self.total.pixels) | {
            "rand_index": ratio(sum(row.rand_index for row in self.rows), len(self.rows)),
            "by_type": {name: pixel_rates(*self._pixels[name]) for name in sorted(self._pixels)},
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
        if self.has_text_errors and (untold := self.total.pairs - self.total.transcribed):
            yield f"Error rates leave out {counted(untold, 'pair')} with no text in the truth."


def _counts(figures: Figures) -> Json:
    counts = dict(zip(Figures._fields[:7], figures, strict=False))
    return {"truth": figures.truth, "result": figures.result, **counts}


def _texts(total: Figures) -> Json:
    return {
        part: {
            "cer": total.rate(f"{prefix}cer"),
            "wer": total.rate(f"{prefix}wer"),
            "characters": getattr(total, f"{prefix}characters"),
            "words": getattr(total, f"{prefix}words"),
        }
        for part, prefix in (("pairs", ""), ("pages", "page_"))
    }


def _order(total: Figures) -> Json:
    steps = ratio(total.steps_alike, total.steps)
    return {"agreement": total.rate("order"), "steps_kept": steps, "steps": total.steps}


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
