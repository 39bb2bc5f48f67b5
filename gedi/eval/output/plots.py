"""Small plots as inline SVG."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import cycle

Point = tuple[float, float, str]  # x, a rate, and what the pointer shows there

_COLOURS = ("#2438c9", "#c4360c", "#3dab8e", "#f2b705", "#8a4fbf", "#555555")
_DASHES = ("", "7 3", "2 3", "9 3 2 3")
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 505, 10, 240


def line_plot(title: str, series: Mapping[str, Sequence[Point]], ticks: Mapping[float, str]) -> str:
    points = [point for line in series.values() for point in line]
    if not points:
        return ""
    first, last = min(*ticks, *(p[0] for p in points)), max(*ticks, *(p[0] for p in points))
    least, most = min(p[1] for p in points), max(p[1] for p in points)
    spans = (span for span in (0.1, 0.25, 0.5) if math.ceil(most * 20) / 20 - span <= least)
    span = next(spans, max(1, math.ceil(most)))
    low = max(0, math.ceil(most * 20) / 20 - span)
    high = low + span

    def x_of(x: float) -> float:
        return round(
            _LEFT
            + 10
            + (_RIGHT - _LEFT - 20) * ((x - first) / (last - first) if last > first else 0.5),
            1,
        )

    def y_of(y: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (y - low) / (high - low), 1)

    parts, keys = list[str](), list[str]()
    for y in (low + (high - low) * step / 5 for step in range(6)):
        parts += _rule(y_of(y)), _text(f"{y:.0%}", _LEFT - 6, y_of(y) + 4, "end")
    parts += (_text(label, x_of(x), _BOTTOM + 18) for x, label in ticks.items())
    for (name, line), colour, dashes in zip(series.items(), cycle(_COLOURS), cycle(_DASHES)):
        pen = {"fill": "none", "stroke": colour, "stroke_width": "2", "stroke_dasharray": dashes}
        parts.append(
            tag("polyline", **pen, points=" ".join(f"{x_of(x)},{y_of(y)}" for x, y, _ in line))
        )
        for x, y, note in line:
            tip = tag("title", escape(f"{name}, {note}: {y:.2%}"))
            parts.append(tag("circle", tip, cx=x_of(x), cy=y_of(y), r=3, fill=colour))
        sample = tag("svg", tag("path", **pen, d="M0 5h26"), width=26, height=10)
        keys.append(tag("span", f"{sample} {escape(name)}"))
    return _figure(title, parts, keys)


def histogram(title: str, rates: Iterable[float]) -> str:
    """How many pages have each rate, in steps of a tenth."""
    counts = Counter(min(9, int(rate * 10)) for rate in rates)
    width, parts = (_RIGHT - _LEFT) // 10, [_rule(_BOTTOM)]
    for step, count in sorted(counts.items()):
        x, height = (
            _LEFT + step * width,
            round((_BOTTOM - _TOP - 16) * count / max(counts.values()), 1),
        )
        parts.append(
            tag("path", d=f"M{x + 2} {_BOTTOM}v{-height}h{width - 4}v{height}", fill=_COLOURS[0])
        )
        parts.append(_text(f"{count:,}", x + width / 2, _BOTTOM - height - 4))
    parts += (_text(f"{n * 10}%", _LEFT + n * width, _BOTTOM + 18) for n in range(0, 11, 2))
    return _figure(title, parts, [])


def tag(name: str, inner: str = "", **attributes: object) -> str:
    """`inner` is markup. In the names of attributes, _ stands for -."""
    listed = (
        f' {n.strip("_").replace("_", "-")}="{escape(str(v))}"' for n, v in attributes.items()
    )
    return f"<{name}{''.join(listed)}>{inner}</{name}>"


def _rule(y: float) -> str:
    return tag("path", class_="grid", d=f"M{_LEFT} {y}H{_RIGHT}")


def _text(text: str, x: float, y: float, anchor: str = "middle") -> str:
    return tag("text", escape(text), x=x, y=y, text_anchor=anchor)


def _figure(title: str, parts: Iterable[str], keys: Iterable[str]) -> str:
    drawing = tag("svg", "".join(parts), viewBox="0 0 530 265", role="img", aria_label=title)
    legend = tag("p", "".join(keys), class_="legend")
    return tag("figure", tag("figcaption", escape(title)) + drawing + legend, class_="plot")
