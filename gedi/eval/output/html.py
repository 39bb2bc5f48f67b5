"""The report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from gedi.eval import outcomes
from gedi.eval.figures import Json
from gedi.eval.output import history, tables
from gedi.eval.output.plots import histogram, line_plot, tag
from gedi.eval.output.report import Exhibit
from gedi.eval.output.tables import TITLES, Notice, Section, Table

_STYLE = """
:root{color-scheme:light}
body{font:15px/1.45 system-ui,sans-serif;color:#1f2328;max-width:1180px;margin:0 auto;padding:20px}
h1{font-size:24px;margin:0 0 8px}h2{font-size:19px;margin:34px 0 8px}
h1,h2,p,li{overflow-wrap:anywhere}
p{margin:3px 0}caption,figcaption{font-weight:600;text-align:left;padding:0 0 4px}
.flow{display:flex;flex-wrap:wrap;gap:24px 44px;align-items:flex-start;margin:20px 0}
.flow>div{max-width:100%;overflow-x:auto}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
td,th{padding:2px 0 2px 16px;text-align:right;border-top:1px solid #e3e6ea;white-space:nowrap}
th{color:#59636e;font-weight:500}tr>:first-child{text-align:left;padding-left:0;white-space:pre}
.figures{display:flex;flex-wrap:wrap;gap:8px;margin:16px 0}
.figures div{background:#f3f4f6;border-radius:6px;padding:7px 10px;color:#59636e;font-size:13px}
.figures b{display:block;font-size:19px;color:#1f2328}
details{border-left:4px solid #d29922;background:#fdf6e3;padding:5px 10px;margin:6px 0}
details.failure{border-color:#c4360c;background:#fdeeea}summary{cursor:pointer}
figure{margin:0;width:545px;max-width:100%}figcaption{overflow-wrap:anywhere}
.plot text{font-size:12px;fill:#59636e}.grid{stroke:#e3e6ea}
.legend span{margin-right:16px;display:inline-block;font-size:13px}
.legend i{display:inline-block;width:12px;height:12px;border-radius:2px;margin-right:5px}
.page{position:relative;outline:1px solid #d0d5dc}.page img{display:block;width:100%}
.page svg{position:absolute;inset:0;width:100%;height:100%}
.page path{fill:transparent;stroke-width:1.4;vector-effect:non-scaling-stroke}
.page .result{stroke-dasharray:5 3}.page path:hover{stroke-width:3}
"""
_IN_HISTORY = ("f1", "typed_f1", "pixel_f1", "page_cer", "ap")
_LISTED = 200  # names under a remark


def page_of(
    runs: Sequence[Json],
    differences: Sequence[Json],
    exhibits: Sequence[list[Exhibit]],
    past: Sequence[Json],
) -> str:
    names = ", ".join(run["result"] for run in runs)
    title = f"{names} against {runs[0]['truth']}" if runs else "History"
    parts = [f"<h1>{escape(title)}</h1>"]
    if len(runs) > 1:
        parts += _sections([*tables.opening(runs[0]), *tables.side_by_side(runs, differences)])
        parts.append(_curves({run["result"]: (run, "f1") for run in runs}))
    for run, pages in zip(runs, exhibits, strict=True):
        parts += [f"<h2>{escape(run['result'])}</h2>"] * (len(runs) > 1)
        parts += _run(run, pages)
    for settings, alike in history.by_settings(past).items():
        parts += [
            "<h2>Over time</h2>",
            _over_time(alike),
            *_sections([history.table_of(settings, alike)]),
        ]
    return (
        '<!DOCTYPE html><!--gedi--><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>\n" + "\n".join(parts) + "</html>\n"
    )


def _run(run: Json, exhibits: list[Exhibit]) -> Iterator[str]:
    sections = list(tables.of_run(run))
    yield from _sections(section for section in sections if not isinstance(section, Table))
    figures = (
        f"<div><b>{tables.shown(n, v)}</b>{TITLES[n]}</div>"
        for n, v in tables.headline(run).items()
    )
    yield f'<div class="figures">{"".join(figures)}</div>'
    curves = _curves({TITLES[n]: (run, n) for n in list(TITLES)[:4] if n in tables.headline(run)})
    pages = histogram(
        "Pages, by their F", (p["f1"] for p in run["by_page"] if p["truth"] or p["result"])
    )
    yield f'<div class="flow">{curves}{pages}</div>'
    yield from _sections(section for section in sections if isinstance(section, Table))
    if exhibits:
        yield "<h2>The worst pages</h2>"
        if "segmentation" in run:
            yield _legend(
                "Truth is solid, results are dashed:",
                zip(outcomes.NAMES[:4], outcomes.COLOURS, strict=False),
            )
        inks = list(zip(outcomes.INKS, outcomes.INK_COLOURS, strict=True))
        yield _legend("Ink:", inks if "segmentation" in run else inks[:2])
        shown = (
            tag("figure", tag("figcaption", escape(e.caption)) + tag("div", e.html, class_="page"))
            for e in exhibits
        )
        yield f'<div class="flow">{"".join(shown)}</div>'


def _curves(series: dict[str, tuple[Json, str]]) -> str:
    lines = {
        title: [
            (row["threshold"], row[name], f"at {row['threshold']:g}")
            for row in run.get("curve", ())
        ]
        for title, (run, name) in series.items()
    }
    return line_plot("As the threshold varies", lines, {n / 5: f"{n / 5:g}" for n in range(6)})


def _over_time(runs: Sequence[Json]) -> str:
    """Runs are evenly spaced: they come in bursts, which true times would pile up."""
    lines = {
        TITLES[name]: [
            (
                at,
                run["figures"][name],
                f"{run['label'] or run['result']}, {run['date']:%Y-%m-%d %H:%M}",
            )
            for at, run in enumerate(runs)
            if name in run["figures"]
        ]
        for name in _IN_HISTORY
    }
    ticks = {
        float(at): f"{runs[at]['date']:%d %b}" for at in range(0, len(runs), -(-len(runs) // 7))
    }
    return line_plot("Run by run", {title: line for title, line in lines.items() if line}, ticks)


def _legend(title: str, keys: Iterable[tuple[str, str]]) -> str:
    swatches = "".join(f'<span><i style="background:{c}"></i>{name}</span>' for name, c in keys)
    return f'<p class="legend"><span>{title}</span>{swatches}</p>'


def _sections(sections: Iterable[Section]) -> Iterator[str]:
    flowing = []
    for section in sections:
        if isinstance(section, Table):
            rows = [_row("th", section.headings), *(_row("td", row) for row in section.rows)]
            flowing.append(
                tag("div", tag("table", tag("caption", escape(section.title)) + "".join(rows)))
            )
        elif isinstance(section, Notice):
            items = [*section.items[:_LISTED], *["…"] * (len(section.items) > _LISTED)]
            state = ' class="failure"' + " open" * (len(items) < 10) if section.failure else ""
            listed = "".join(f"<li>{escape(item)}</li>" for item in items)
            summary = tag("summary", escape(section.text))
            yield f"<details{state}>{summary}<ul>{listed}</ul></details>"
        else:
            yield f"<p>{escape(section)}</p>"
    if flowing:
        yield f'<div class="flow">{"".join(flowing)}</div>'


def _row(kind: str, cells: Sequence[str]) -> str:
    return tag("tr", "".join(tag(kind, escape(cell)) for cell in cells)) if cells else ""
