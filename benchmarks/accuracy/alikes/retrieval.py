"""Signatures that have zones: retrieved by their author from one query, and grouped."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from benchmarks.accuracy.alikes import rivals
from benchmarks.accuracy.alikes.pages import Bench, Rows, average_precision
from gedi.assist.alike.catalogue import ZONES
from gedi.assist.alike.groups import groups_among
from gedi.assist.alike.hits import USUAL_COUNT, USUAL_LIKENESS
from gedi.assist.alike.looks import in_bytes, looks_of
from gedi.assist.alike.search import Example, search
from gedi.assist.index import Index
from gedi.imaging.decode import PageImage
from gedi.parallel.runner import Runner
from gedi.storage.collection import Collection

_COPY = 0.7  # the correlation of pixels from which two signatures may be copies of one


def descriptors(bench: Bench) -> Rows:
    yield "Signatures searched", len(bench.signatures)
    for name, rival in rivals.RIVALS.items():
        orders = np.argsort(-rival(bench.pieces, bench.queries)).tolist()
        yield f"{name}: mAP", float(np.mean(_precisions(bench, orders)))


def signatures(bench: Bench) -> Rows:
    """As `gedi alike --zones-only` finds them. Logos and nameless signatures take up places in
    the shortlist, but count neither way."""
    collection = Collection(bench.tobacco)
    shelves = [Index(collection, ZONES).update(Runner(1))]
    numbers = {(f"images/{s.image.name}", s.box): at for at, s in enumerate(bench.signatures)}
    orders = []
    for query in (bench.signatures[at] for at in bench.queries):
        hits = search(Example(PageImage(query.image), query.box), collection, shelves)
        orders.append([numbers[place] for h in hits if (place := (h.document, h.box)) in numbers])
    precisions = _precisions(bench, orders)
    yield "Queries", len(precisions)
    yield f"mAP, looking at {USUAL_COUNT}", float(np.mean(precisions))
    yield (
        "With the spellings of a name joined",
        float(np.mean(_precisions(bench, orders, "signer"))),
    )
    copies = rivals.pixels(bench.pieces, bench.queries) >= _COPY
    ignored = [np.flatnonzero(row).tolist() for row in copies]
    yield "Without likely copies", float(np.mean(_precisions(bench, orders, ignored=ignored)))


def groups(bench: Bench) -> Rows:
    signers = [bench.signatures[at].author for at in bench.queries]
    codes, cells = looks_of(bench.pieces[at] for at in bench.queries)
    found = groups_among(codes, in_bytes(cells), USUAL_LIKENESS)
    joined = [signers[a] == signers[b] for group in found for a, b in combinations(group, 2)]
    yield "Signatures", len(signers)
    yield "Authors", len(set(signers))
    yield "Groups", len(found)
    yield "Outliers", len(signers) - sum(map(len, found))
    yield "Pairs in a group that have one author", 100 * float(np.mean(joined))
    true = sum(a == b for a, b in combinations(signers, 2))
    yield "Pairs by one author that are in one group", 100 * sum(joined) / true


def _precisions(
    bench: Bench,
    orders: Sequence[Sequence[int]],
    by: str = "author",
    ignored: Sequence[Sequence[int]] = (),
) -> list[float]:
    """Scans of the query's own document count neither way."""
    every, precisions = bench.signatures, []
    for number, (at, order) in enumerate(zip(bench.queries, orders, strict=True)):
        counted = {n for n, other in enumerate(every) if other.document != every[at].document}
        counted -= set(ignored[number] if ignored else ())
        if right := {n for n in counted if getattr(every[n], by) == getattr(every[at], by)}:
            ranking = [n in right for n in order if n in counted]
            precisions.append(average_precision(ranking, len(right)))
    return precisions
