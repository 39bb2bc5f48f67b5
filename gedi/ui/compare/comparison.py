"""The open page against its result: the outcomes, the spot in focus, and how they follow edits."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from gedi.errors import GediError
from gedi.eval import scope as scoping
from gedi.eval.findings import Findings, Sieve, Spot
from gedi.eval.overlap import Ground
from gedi.eval.page_scoring import scored_pages, warm_up
from gedi.eval.partners import Partners
from gedi.eval.result_pages import ResultPages
from gedi.eval.rules import Rules
from gedi.eval.scope import Scope
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import GONE
from gedi.eval.standings import Entry, PageId, page_id
from gedi.eval.verdict import Verdict
from gedi.formats.labels import PageLabels
from gedi.imaging.pyramid import Pyramid
from gedi.model.page import Page
from gedi.model.zone import Key
from gedi.ui.session import Session
from gedi.ui.worker import Worker


class _Scored(NamedTuple):
    entry: Entry  # with no contests yet
    pages: list[ScoredPage | None]  # against each result
    results: list[Page]  # the results' zones, to draw from
    ink: Pyramid | None  # 255 where it is


class Comparison(QObject):
    scope_changed = Signal()
    scored = Signal()  # the page has been, or has no score any more
    edited = Signal()
    controls_changed = Signal()
    judged = Signal()  # after any of the above
    focus_changed = Signal()
    outdated = Signal(int)  # a document has changed beyond what was followed here
    failed = Signal(str)

    def __init__(self, parent: QObject, session: Session, partners: Partners, rules: Rules) -> None:
        super().__init__(parent)
        self.partners, self.rules = partners, rules
        self.scope: Scope | None = None
        self.result = 0  # which one is shown
        self.sieve = Sieve()
        self.numbers: dict[str, int] = {}  # of the types on all pages; only the UI thread adds any
        self.findings: Findings | None = None
        self.focus: int | None = None  # a row of the findings
        self.busy = True
        self.first_new_key = 0  # zones from here on were drawn during this visit
        self._session = session
        self._scored: _Scored | None = None
        self._unfollowed: set[Key] = set()
        self._visit = object()
        self._visited, self._file = session.page, (session.index, session.file)
        self._documents = set(partners.indexes)
        self._results = ResultPages(partners)
        self._worker = Worker(self)
        session.page_changed.connect(self._score_page)
        session.edited.connect(self._follow_edit)
        self.use_rules(rules)

    @property
    def page(self) -> ScoredPage | None:
        current = self._scored and self._visited is self._session.page  # others may hear first
        return self._scored.pages[self.result] if self._scored and current else None

    @property
    def result_zones(self) -> Page:
        return self._scored.results[self.result] if self._scored else Page(0, {})

    @property
    def ink(self) -> Pyramid | None:
        return self._scored.ink if self._scored else None

    @property
    def page_id(self) -> PageId:
        return page_id(self._session.index, self._session.page.index, self._session.image)

    @property
    def entry(self) -> Entry | None:
        if not self._scored:
            return None
        entry, pages, _, _ = self._scored
        types = next((list(page.numbers) for page in pages if page), [])
        return entry._replace(
            types=types, contests=[page.contest if page else None for page in pages]
        )

    @property
    def spot(self) -> Spot | None:
        return self.findings.spot(self.focus) if self.findings and self.focus is not None else None

    def use_rules(self, rules: Rules) -> None:
        """Score everything again."""
        self._session.save()
        self.rules, self.scope = rules, None
        self.sieve, self._results = self.sieve._replace(type=None), ResultPages(self.partners)
        self._score_page()
        self.scope_changed.emit()

        def survey() -> Scope:
            warm_up()
            return scoping.survey(
                scoping.sample(self.partners).values(), rules, len(self.partners.results)
            )

        def done(scope: Scope) -> None:
            if replace(self.rules, threshold=rules.threshold) == rules:
                self.scope = scope
                self._score_page()
                self.scope_changed.emit()

        self._worker.submit(survey, done)

    def control(
        self, threshold: float | None = None, result: int | None = None, sieve: Sieve | None = None
    ) -> None:
        if result is not None and result != self.result:
            self.result, self.focus = result, None
        self.rules = replace(self.rules, threshold=threshold or self.rules.threshold)
        self.sieve = sieve or self.sieve
        self._judge()
        self.controls_changed.emit()

    def set_focus(self, row: int | None) -> None:
        if row != self.focus:
            self.focus = row
            self.focus_changed.emit()

    def close(self) -> None:
        self._worker.close()

    def _score_page(self) -> None:
        session, scope = self._session, self.scope
        (document, file), self._file = self._file, (session.index, session.file)
        reloaded = document == session.index and file is not session.file
        if self._unfollowed or (reloaded and session.file and len(session.file.images) > 1):
            self.outdated.emit(document)
        self._visit = visit = object()
        self._visited = session.page
        self._scored, self.focus, self._unfollowed = None, None, set()
        self.first_new_key = session.page.unused_key
        file = session.file
        self.busy = not scope or bool(file and session.index in self._documents)
        self._judge()
        if not (scope and file and self.busy):
            self.scored.emit()
            return
        document, number, identity = session.index, session.page.index, self.page_id
        results = self._results
        pages = [
            PageLabels(dict(page.attributes), [], image)
            for page, image in zip(file.document.pages, file.images, strict=True)
        ]
        pages[number].zones = [
            session.page.get(key) or GONE for key in range(session.page.unused_key)
        ]

        def score() -> _Scored | None:
            if visit is not self._visit:
                return None
            page = results.beside(document, pages, number)
            ink = None if scope.rules.area else session.pictures.ink()
            scored = scored_pages(page, scope, None if ink is None else Ground.of(ink), {})
            return _Scored(
                Entry(identity, page.name, number, pages[number].image, [], [], page.remarks),
                scored,
                [Page(0, {}, found.result.zones if found else ()) for found in scored],
                None if ink is None else Pyramid.of(ink.view(np.uint8) * np.uint8(255)),
            )

        def done(scored: _Scored | None) -> None:
            if visit is self._visit:
                self._scored, self.busy = scored, False
                edited, self._unfollowed = self._unfollowed, set()
                self._follow(edited)
                self.scored.emit()
                if edited:
                    self.edited.emit()

        self._worker.submit(score, done)

    def _follow_edit(self) -> None:
        change, index = self._session.last_change, self._session.page.index
        keys = {entry.key for entry in change.zones if entry.page == index}
        if any(entry.page != index for entry in change.zones):
            self.outdated.emit(self._session.index)
        if not self._scored:
            self._unfollowed |= keys
        elif keys:
            self._follow(keys)
            self.edited.emit()

    def _follow(self, keys: Iterable[Key]) -> None:
        edits = {key: self._session.page.get(key) for key in keys}
        for at, page in enumerate(self._scored.pages if self._scored and edits else ()):
            try:
                if page:
                    page.follow(edits)
            except GediError as error:
                assert self._scored
                self._scored.pages[at] = None
                self.failed.emit(f"This page cannot be scored: {error}.")
        self._judge()

    def _judge(self) -> None:
        before = (
            self.findings.keys(self.focus) if self.findings and self.focus is not None else None
        )
        self.findings = self.focus = None
        if page := self.page:
            sieve = self.sieve
            if sieve.type is not None:  # the page numbers its own types
                sieve = sieve._replace(type=page.numbers.get(list(self.numbers)[sieve.type], -2))
            self.findings = findings = Findings(Verdict(page.contest, self.rules.threshold), sieve)
            if before:
                self.focus = findings.row_of(before[0])
                self.focus = findings.row_of(None, before[1]) if self.focus is None else self.focus
        self.judged.emit()
