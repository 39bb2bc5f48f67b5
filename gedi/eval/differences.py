"""Whether one set of results is really better than another."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gedi.eval import bootstrap
from gedi.eval.figures import Figures


def differences(
    names: Sequence[str], runs: Sequence[dict[Any, Figures]], rates: Sequence[str]
) -> list[dict[str, Any]]:
    """Each run less the first, on the pages that all of them scored."""
    pages = [page for page in runs[0] if all(page in run for run in runs)]
    listed = [[run[page] for page in pages] for run in runs]
    totals = [Figures.sum(run) for run in listed]
    enough = len(pages) >= bootstrap.FEWEST_PAGES
    samples = bootstrap.resampled(listed, rates) if enough else np.zeros(0)
    found = []
    for at in range(1, len(runs)):
        for column, rate in enumerate(rates):
            span = bootstrap.interval(samples[at, column] - samples[0, column]) if enough else None
            found.append(
                {
                    "result": names[at],
                    "against": names[0],
                    "measure": rate,
                    "pages": len(pages),
                    "difference": totals[at].rate(rate) - totals[0].rate(rate),
                    "interval": span and list(span),
                    "real": span and (span[0] > 0 or span[1] < 0),
                }
            )
    return found
