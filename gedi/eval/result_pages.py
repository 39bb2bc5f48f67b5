"""Finds the results of a page that is open in the editor, and so may differ from its file."""

from collections.abc import Sequence

from gedi.eval.cases import Labels, PageCase, page_keys, results_for
from gedi.eval.partners import Partners
from gedi.eval.remarks import Kind, Remark
from gedi.formats.labels import PageLabels


class ResultPages:
    """It keeps the last document's, since that may have hundreds of pages."""

    def __init__(self, partners: Partners) -> None:
        self._partners = partners
        self._of: object = None
        self._read: list[tuple[list[Labels | None], list[Remark]]] = []

    def beside(self, document: int, pages: Sequence[PageLabels], number: int) -> PageCase:
        case = self._partners.case(document)
        keys = page_keys(pages, case.truth.pair)
        if self._of != (document, keys):
            self._of, self._read = (document, keys), []
            for sources in case.results:
                found = results_for(keys, case, sources, remarks := list[Remark]())
                self._read.append((found, [r for r in remarks if r.kind.is_failure]))
        name = f"{case.name}, page {number + 1}" if len(pages) > 1 else case.name
        results = [found[number] for found, _ in self._read]
        told = [
            [*failures] or ([] if found[number] else [Remark(Kind.NO_RESULT, name)])
            for found, failures in self._read
        ]
        return PageCase(document, number, name, Labels(pages[number]), results, told)
