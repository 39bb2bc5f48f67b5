"""Real pages in classes. Tuning and testing share no book, document or letterhead."""

import zlib
from pathlib import Path
from typing import NamedTuple

import yaml

from training.splits import images

_BOOKS = (
    *("handwriting-latin", "handwriting-arabic", "typescripts", "print-books"),
    *("layout-ocrd", "newspapers", "layout-japanese", "print-dta"),
)
_TUNED_LETTERHEADS = "philip-", "bw-", "rjr-", "microbiological", "mount-sinai"


class Sample(NamedTuple):
    image: Path
    kind: str  # its class; none for a page that is only there to be passed over
    source: str  # pages from the same one are not looked for


def sets(data: Path, part: str) -> dict[str, list[Sample]]:
    labels = yaml.safe_load(Path(__file__).with_name("classes.yaml").read_text("utf-8"))
    heads, layouts = (
        {stem: kind for kind, stems in labels[name].items() for stem in stems.split()}
        for name in ("letterheads", "layouts")
    )

    def pages(*names: str) -> list[Path]:
        return [path for name in names for path in images(data / name, "train", "tune", "test")]

    def in_part(group: str, kind: str = "") -> bool:
        tuned = kind.startswith(_TUNED_LETTERHEADS) if kind else zlib.crc32(group.encode()) % 2 == 0
        return tuned == (part == "tune")

    letters = (Sample(p, heads.get(p.stem, ""), p.stem[:8]) for p in pages("tobacco800"))
    books = (Sample(p, p.stem.partition("__")[0], p.stem) for p in pages(*_BOOKS))
    reports = (Sample(p, layouts.get(p.stem, ""), p.stem[:4]) for p in pages("tables"))
    unclear = labels["unclear"].split()
    return {
        "letterheads": [
            s for s in letters if in_part(s.source, s.kind) and s.image.stem not in unclear
        ],
        "books": [s for s in books if in_part(s.kind[:9])],
        "layouts": [s for s in reports if s.kind and in_part(s.source)],
    }
