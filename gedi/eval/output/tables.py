"""A report as sentences and tables, which the terminal and the HTML page both show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gedi.errors import counted, with_name
from gedi.eval.figures import Json, worst_first
from gedi.eval.outcomes import NAMES
from gedi.eval.rules import LEVEL_TITLES

# The main figures, by the names that --fail-under and a history use.
TITLES = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F",
    "typed_f1": "Typed F",
    "accuracy": "Accuracy",
    "pixel_f1": "Pixel F",
    "cer": "CER",
    "wer": "WER",
    "page_cer": "Page CER",
    "page_wer": "Page WER",
    "order": "Order",
    "ap": "Box AP",
    "psnr": "PSNR",
}
_RATES = ("precision", "recall", "f1")
_RATE_TITLES = [TITLES[name] for name in _RATES]
_COUNTS = ("truth", "result", "matched", "detected", "false", "missed")
_COUNT_TITLES = ["Truth", "Result", *NAMES[:4]]
_WIDEST_MATRIX = 14  # types
_WORST = 5


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


class Notice(NamedTuple):
    text: str
    items: list[str]
    failure: bool


Section = str | Table | Notice


def headline(run: Json) -> dict[str, float]:
    """Those of the main figures that a run has."""
    if "segmentation" not in run:
        figures = {name: run["pixels"][name] for name in (*_RATES, "psnr")}
    else:
        figures = {name: run["segmentation"][name] for name in _RATES}
        if not run["options"]["untyped"]:
            figures["typed_f1"] = run["typed"]["f1"]
            figures["accuracy"] = run["classification"]["accuracy"]
        figures["pixel_f1"] = run["pixels"]["f1"]
        for prefix, part in (("", "pairs"), ("page_", "pages")) if run["text"] else ():
            if run["text"][part]["characters"]:
                figures |= {prefix + name: run["text"][part][name] for name in ("cer", "wer")}
        figures["order"] = run["order"] and run["order"]["agreement"]
        figures["ap"] = run["coco"] and run["coco"]["boxes"]["ap"]
    return {name: value for name, value in figures.items() if value is not None}


def shown(name: str, value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}" if name == "psnr" else f"{value:.2%}"


def of_report(runs: Sequence[Json], differences: Sequence[Json]) -> Iterator[Section]:
    if len(runs) == 1:
        yield from of_run(runs[0])
        return
    yield from opening(runs[0])
    yield from side_by_side(runs, differences)
    for run in runs:
        yield from (w._replace(text=f"{run['result']}: {w.text}") for w in notices(run))


def of_run(run: Json) -> Iterator[Section]:
    yield from opening(run)
    yield from (_of_zones if "segmentation" in run else _of_images)(run)
    yield from notices(run)


def opening(run: Json) -> Iterator[str]:
    pages = counted(run["pages"], "page")
    if "segmentation" not in run:
        yield f"Compared the ink of {pages}. Ink is what is darker than mid-grey."
        return
    what = LEVEL_TITLES[run["level"]]
    yield f"Scored {what} of {pages} on {run['on']}, at a threshold of {run['threshold']:g}."
    yield from [f"Ink is {run['ink']}."] if run["ink"] else []
    yield from run["scope"]


def notices(run: Json) -> Iterator[Notice]:
    for remark in run["remarks"]:
        items = [
            with_name(i["name"], i["detail"]) if i["detail"] else i["name"] for i in remark["items"]
        ]
        yield Notice(remark["text"], items, remark["failure"])


def side_by_side(runs: Sequence[Json], differences: Sequence[Json]) -> Iterator[Table]:
    figures = list(map(headline, runs))
    names = [name for name in TITLES if any(name in of_run for of_run in figures)]
    rows = [
        [TITLES[name], *(shown(name, of_run.get(name)) for of_run in figures)] for name in names
    ]
    if "totals" in runs[0]:
        counts = zip(_COUNTS, _COUNT_TITLES, strict=True)
        rows[:0] = ([title, *(f"{run['totals'][n]:,}" for run in runs)] for n, title in counts)
        rows.insert(len(_COUNTS) + 3, ["F, 95% interval", *map(_interval, runs)])
    yield Table("Side by side", ["", *(run["result"] for run in runs)], rows)
    rows = [[f"{r['result']}: {TITLES[r['measure']]}", *difference_cells(r)] for r in differences]
    yield Table(f"Against {runs[0]['result']}", ["", "Points", "95% interval", "Real"], rows)


def difference_cells(row: Json) -> list[str]:
    ends = [f"{100 * end:+.2f}" for end in row["interval"] or ()]
    real = {True: "yes", False: "may be chance", None: "too few pages"}[row["real"]]
    return [f"{100 * row['difference']:+.2f}", " to ".join(ends) or "-", real]


def _of_zones(run: Json) -> Iterator[Section]:
    totals, classification = run["totals"], run["classification"]
    further = ["splits", "merges", *["ignored"] * bool(totals["ignored"])]
    headings = [*_COUNT_TITLES, *map(str.capitalize, further)]
    yield Table(
        "Zones", ["", *headings], [["All", *(f"{totals[n]:,}" for n in (*_COUNTS, *further))]]
    )
    rows = [
        ["Segmentation", *_rates(run["segmentation"]), _interval(run)],
        ["With the right type", *_rates(run["typed"]), ""],
        ["Pixels in any zone", *_rates(run["pixels"]), ""],
    ]
    if run["options"]["untyped"]:
        del rows[1]
    yield Table("Summary", ["", *_RATE_TITLES, "F, 95% interval"], rows)
    kappa = classification["kappa"]
    rows = [
        ["Pairs", f"{totals['matched'] + totals['detected']:,}"],
        ["Overall accuracy", f"{classification['accuracy']:.2%}"],
        ["Average of each class's accuracy", f"{classification['mean_class_accuracy']:.2%}"],
        ["Cohen's kappa", "-" if kappa is None else f"{kappa:.4f}"],
    ]
    if run["classes"] and not run["options"]["untyped"]:
        yield Table("Classification", [], rows)
        yield _classes(run)
    if len(run["classes"]) > 1:
        yield _confusion(run)
    curve = [
        row
        for row in run["curve"]
        if round(row["threshold"] * 20) in (6, 10, 12, 14, 15, 16, 18, 19)
    ]
    rows = [["F", *(f"{row['f1']:.2%}" for row in curve)]]
    yield Table(
        "F as the threshold varies", ["", *(f"{row['threshold']:g}" for row in curve)], rows
    )
    yield from _further_measures(run)
    pages = run["by_page"]
    worst = (pages[at] for at in worst_first([[p[n] for n in _COUNTS[2:]] for p in pages])[:_WORST])
    rows = [
        [p["page"], *(f"{p[n]:,}" for n in _COUNTS), f"{p['f1']:.2%}"]
        for p in worst
        if p["matched"] < max(p["truth"], p["result"])
    ]
    if rows and len(pages) > 1:
        yield Table("Worst pages", ["", *_COUNT_TITLES, "F"], rows)


def _further_measures(run: Json) -> Iterator[Table]:
    if run["text"]:
        rows = [
            [
                title,
                f"{text['characters']:,}",
                f"{text['cer']:.2%}",
                f"{text['words']:,}",
                f"{text['wer']:.2%}",
            ]
            for title, text in zip(
                ("Paired zones", "Whole pages"), run["text"].values(), strict=True
            )
            if text["characters"]
        ]
        yield Table("Text", ["", "Characters", "CER", "Words", "WER"], rows)
    rows = [["Rand index, the mean over pages", f"{run['pixels']['rand_index']:.4f}"]]
    if order := run["order"]:
        rows.append(["Two zones read the right way round", f"{order['agreement']:.2%}"])
        rows.append(["Steps to the next zone kept", f"{order['steps_kept']:.2%}"])
    yield Table("Grouping and reading order" if order else "Grouping", [], rows)
    if run["coco"]:
        names = ("ap", "ap50", "ap75", "ap_small", "ap_medium", "ap_large", "ar100")
        rows = [
            [n.capitalize(), *(shown("", ap[key]) for key in names)]
            for n, ap in run["coco"].items()
        ]
        yield Table(
            "COCO, on area and of up to 100 results a page and type",
            ["", "AP", "AP50", "AP75", "Small", "Medium", "Large", "AR100"],
            rows,
        )


def _classes(run: Json) -> Table:
    pixels, numbered = run["pixels"]["by_type"], len(run["classes"]) > 1
    rows = [
        [
            f"{number:>2} {name}" if numbered else name,
            *(f"{of_class[n]:,}" for n in ("truth", "result", "correct")),
            shown("", of_class["accuracy"] if of_class["paired"] else None),
            *_rates(of_class),
            shown("", pixels[name]["f1"]),
        ]
        for number, (name, of_class) in enumerate(run["classes"].items(), 1)
    ]
    return Table(
        "Classes", ["", "Truth", "Result", "Correct", "Accuracy", *_RATE_TITLES, "Pixel F"], rows
    )


def _confusion(run: Json) -> Table:
    classes, cells = run["classes"], run["confusion"]
    if len(classes) > _WIDEST_MATRIX:
        wrong = [(n, t, r) for t, row in cells.items() for r, n in row.items() if t != r]
        rows = [[f"{t} as {r}", f"{n:,}"] for n, t, r in sorted(wrong, reverse=True)[:20]]
        return Table("Commonest confusions", [], rows or [["None"]])
    truths = {n: number for number, n in enumerate(classes, 1) if classes[n]["truth"]}
    matrix = [
        (
            f"{number:>2} {name}",
            [*(cells.get(t, {}).get(name, 0) for t in truths), of_class["false"]],
        )
        for number, (name, of_class) in enumerate(classes.items(), 1)
        if of_class["result"]
    ]
    matrix.append(("   MISSED", [*(classes[name]["missed"] for name in truths), 0]))
    rows = [[title, *(f"{n:,}" if n else "." for n in counts)] for title, counts in matrix]
    return Table("Confusion matrix", ["Result \\ truth", *map(str, truths.values()), "FALSE"], rows)


def _of_images(run: Json) -> Iterator[Table]:
    def cells(figures: Json) -> list[str]:
        perfect = figures.get("psnr", 0) is None
        return [*_rates(figures), "perfect" if perfect else shown("psnr", figures.get("psnr"))]

    parts = {"All pixels": "pixels", "Mean of the pages": "page_mean", "Ink removed": "removed"}
    rows = [[title, *cells(run[key])] for title, key in parts.items() if run[key]]
    yield Table("Summary", ["", *_RATE_TITLES, "PSNR"], rows)
    differing = (page for page in run["by_page"] if page["psnr"] is not None)
    rows = [[p["page"], *cells(p)] for p in sorted(differing, key=lambda page: page["f1"])[:_WORST]]
    if rows and run["pages"] > 1:
        yield Table("Worst pages", ["", *_RATE_TITLES, "PSNR"], rows)


def _rates(figures: Json) -> list[str]:
    return [f"{figures[name]:.2%}" for name in _RATES]


def _interval(run: Json) -> str:
    ends = run["segmentation"]["f1_interval"]
    return "{:.2%} to {:.2%}".format(*ends) if ends else "too few pages"
