"""What may be done to the truth in the compare view: which zones can be picked, and adopting."""

from collections import Counter

import numpy as np

from gedi.errors import GediError, counted
from gedi.eval.adoption import adopt
from gedi.eval.outcomes import UNSCORED
from gedi.eval.scored_page import ScoredPage
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.runs import Mask
from gedi.model.zone import Key
from gedi.ui.compare.comparison import Comparison
from gedi.ui.compare.ranking import Ranking
from gedi.ui.session import Session


class Corrector:
    def __init__(self, session: Session, comparison: Comparison, ranking: Ranking) -> None:
        self._session, self._comparison, self._ranking = session, comparison, ranking

    def guard(self) -> None:
        """Raises GediError if the truth may not be edited."""
        if self._session.read_only:
            raise GediError("The truth is locked. Switch Edit on to change it.")
        if self._comparison.partners.is_also_a_result(self._session.index):
            raise GediError("This file is also the result, and results are never changed.")

    def pickable(self, page: Page) -> Mask | None:
        """The truth that is shown, and what the user has just drawn."""
        scored, findings = self._comparison.page, self._comparison.findings
        if not (scored and findings is not None):
            return None
        shown = np.zeros(page.unused_key, bool)
        shown[self._comparison.first_new_key :] = True
        outcomes = findings.shown[0][: len(shown)]
        counts = scored.contest.truth.types[: len(shown)] >= 0
        shown[: len(outcomes)][counts] = outcomes[counts] != UNSCORED
        for first, words in scored.truth.words.items():
            shown[words] = shown[first]
        shown[list(scored.truth.uncared)] = True
        return shown

    def deselect_hidden(self) -> None:
        """Or Delete would take zones that cannot be seen."""
        session = self._session
        shown = session.types.shown(session.page)
        if not all(shown[key] for key in session.selection):
            session.select(key for key in session.selection if shown[key])

    def choose_a_scored_type(self) -> None:
        """Or what is drawn might not count."""
        if page := self._comparison.page:
            used = Counter(page.truth.zones[key].type for key in page.truth.parts)
            if used and self._session.types.current.name not in used:
                self._session.types.choose(used.most_common(1)[0][0])

    def adopt(self) -> None:
        session, page, spot = self._session, self._comparison.page, self._comparison.spot
        if not (page and spot):
            session.said.emit("Choose a result first: click it, or step to an error.")
            return
        keys: list[Key] = []
        as_type, before = self._type_in_place_of_the_results(page), session.last_change

        def make(draft: Draft) -> None:
            keys.extend(adopt(draft, page, spot, session.types.all, as_type))

        if not session.edit(f"Adopt {counted(len(spot.result), 'result')}", make):
            return
        session.select(keys[:1])
        if session.last_change is before:
            hint = " The sides share no type, so the truth keeps its own: see What to Score."
            session.said.emit("Nothing to adopt here." + (hint if as_type else ""))
        elif (
            len(keys) > 1
            and spot.truth
            and page.truth.text(keys[0])
            and not page.truth.text(keys[1])
        ):
            session.said.emit("Adopted. The first piece has all of the text.")
        else:
            session.said.emit("Adopted.")

    def _type_in_place_of_the_results(self, page: ScoredPage) -> str | None:
        """None if the results' types are the truth's."""
        if page.truth.words:
            return page.truth.wanted.line_type
        standings = self._ranking.standings
        truth, result = (standings.verdict.contest if standings else page.contest).rosters
        shared = np.isin(result.types[result.types >= 0], truth.types).any()
        return (
            None
            if shared and not self._comparison.rules.untyped
            else self._session.types.current.name
        )
