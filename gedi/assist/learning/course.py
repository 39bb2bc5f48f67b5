"""What was learned of the zones of one level, and the proposals that follow from it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.boxes import edges_of
from gedi.assist.learning.candidates import GROUP, THINGS, Candidate, Sheet, with_origins
from gedi.assist.learning.forest import Forest
from gedi.assist.learning.grouping import Cut, logits
from gedi.assist.likeness import meetings
from gedi.assist.networks import likelihood
from gedi.assist.proposals import Proposal
from gedi.model.levels import LEVELS
from gedi.model.shapes import Points
from gedi.model.zone import LEVEL

_HOPELESS = 0.1


class Course(NamedTuple):
    level: int
    types: list[str]
    boosts: list[float]  # logits for each type. Trees are too wary of one with few examples
    rates: dict[str, float]  # for each source that is of use: how far its chances are trusted
    styles: dict[tuple[str, str], list[float]]  # margins, by source and type
    cut: Cut
    blend: list[float]  # the weights of `opinions`
    ties: Forest  # whether two lines are in one zone
    typer: Forest  # the types, and last that of no zone
    keeper: Forest  # whether a candidate is right as it is

    def propose(self, sheet: Sheet) -> Iterator[tuple[Proposal, float]]:
        """Each with the chance that its type is right."""
        ties = self.cut.ties(sheet.analysis, self.ties.chances(sheet.pair_traits)[:, 1])
        traits = sheet.traits(found := sheet.candidates(self.rates, ties))
        kinds, kept = self.typer.chances(traits), self.keeper.chances(with_origins(traits, found))
        odds = opinions(found, self.rates, kinds, kept) @ self.blend
        chances = likelihood(odds + np.array(self.boosts)[kinds[:, :-1].argmax(axis=1)])
        for at in _apart(found, chances):
            (source, shape, _, lines), (name, sureness) = found[at], self.type_by(kinds[at])
            shape = sheet.boxed(shape, self.styles.get((source, name)))
            is_line = LEVELS[self.level] == "line" and len(lines) == 1
            attributes = sheet.analysis.lines[lines[0]].attributes if is_line else {}
            attributes = {**attributes, LEVEL: LEVELS[self.level]}
            yield Proposal(name, shape, float(chances[at]), attributes), sureness

    def type_by(self, chances: Points, strange: float = 0) -> tuple[str, float]:
        """The likeliest for a zone. `strange` weighs its being like no zone that was learned."""
        own = chances[:-1] + 1e-3
        return self.types[own.argmax()], float(own.max() / (own.sum() + strange * chances[-1]))


def opinions(
    found: Sequence[Candidate], rates: dict[str, float], kinds: Points, kept: Points
) -> Points:
    """Logits that each is right: the keeper's, and that of its cut being right and it being wanted.
    The second needs far fewer examples. A constant comes last."""
    trust = np.array([rates[candidate.source] * candidate.chance for candidate in found])
    wanted = (trust * (1 - kinds[:, -1])).clip(0, 1)
    return np.column_stack([logits(kept[:, 1]), logits(wanted), np.ones(len(found))])


def _apart(found: Sequence[Candidate], chances: Points) -> list[int]:
    """The likeliest, then those that claim other ink."""
    hopeful = [at for at in np.argsort(-chances).tolist() if chances[at] > _HOPELESS]
    edges, rivals = edges_of(found[at].shape for at in hopeful), [set[int]() for _ in hopeful]
    for m in meetings(edges, edges):
        one, other = found[hopeful[m.ours]], found[hopeful[m.theirs]]
        if one.source == other.source == GROUP:
            clash = not set(one.lines).isdisjoint(other.lines)
        else:  # a stamp or a drop capital may lie in a paragraph, but nothing in a figure
            clash = m.of_both > 0.4 or (m.of_ours > 0.7 and other.source in THINGS)
        if clash:
            rivals[m.ours].add(m.theirs)
            rivals[m.theirs].add(m.ours)
    chosen = set[int]()
    for rank, others in enumerate(rivals):
        if chosen.isdisjoint(others):
            chosen.add(rank)
    return sorted(hopeful[rank] for rank in chosen)
