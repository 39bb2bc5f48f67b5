"""Of zones of one type that cover nearly the same area, keep the one with the most to say."""

import gedi


def edit(doc: gedi.Document) -> None:
    for page in doc.pages:
        for problem in page.problems("duplicate"):
            if problem.fixable:  # a zone that has a value of its own is never dropped
                problem.fix()
