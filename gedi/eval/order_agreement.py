"""How far a result reads the paired zones in the truth's order."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from gedi.eval.overlap import Links
from gedi.eval.side import Side
from gedi.model.zone import NEXT


def order_agreement(truth: Side, result: Side, pairs: Links) -> tuple[int, int, int, int]:
    """Of each two zones in one chain of the truth: how many there are, and how many the result has
    the same way round. Then the same for steps from one zone straight to the next."""
    if not (truth.has(NEXT) and result.has(NEXT)):
        return 0, 0, 0, 0
    ours, theirs, chains = truth.order(), result.order(), defaultdict(list)
    paired = zip(pairs.truth.tolist(), pairs.result.tolist(), strict=True)
    places = sorted((ours[t], theirs[r][1]) for t, r in paired if t in ours and r in theirs)
    ranks = {place: rank for rank, place in enumerate(sorted(place for _, place in places))}
    for (chain, _), place in places:
        chains[chain].append(ranks[place])
    twos = kept = steps = followed = 0
    for chain_ranks in chains.values():
        before: list[int] = []
        for rank in chain_ranks:
            earlier = bisect_left(before, rank)
            twos, kept = twos + len(before), kept + earlier
            before.insert(earlier, rank)
        steps += len(chain_ranks) - 1
        followed += sum(b == a + 1 for a, b in pairwise(chain_ranks))
    return twos, kept, steps, followed
