"""Pairs truth zones with results, one to one.

Shortest augmenting paths, on the links alone and in whole numbers. A dense solver would need a cell
for each two zones of a page, and floats could not keep the three aims strictly apart.
"""

import heapq

import numpy as np
from numpy.typing import NDArray

from gedi.compiled import compiled
from gedi.eval.sweep import Floats, Ints

# Each outweighs the next one summed over a quarter of a million pairs.
_PAIR, _EQUAL_TYPES, _SCORE = 1 << 60, 1 << 42, 1 << 24
_FAR = 1 << 62


@compiled
def assign(
    truth: Ints, result: Ints, scores: Floats, equal: NDArray[np.bool_], marks: Ints, least: float
) -> NDArray[np.bool_]:
    """Which links are pairs: as many as can be, then as many of equal type, then the highest total
    score. Ties go by the links' `marks`."""
    chosen = scores >= least
    if not len(chosen):
        return chosen
    rows, columns = np.zeros(truth.max() + 1, np.int64), np.zeros(result.max() + 1, np.int64)
    for link in range(len(chosen)):
        rows[truth[link]] += chosen[link]
        columns[result[link]] += chosen[link]
    queue = [(0, 0)][:0]
    for link in range(len(chosen)):
        if chosen[link] and rows[truth[link]] + columns[result[link]] > 2:
            chosen[link] = False
            heapq.heappush(queue, (marks[link], link))
    count = len(queue)
    if not count:
        return chosen

    # The contested links, and their zones, get new numbers in the order of the marks.
    rows[:] = columns[:] = -1
    links, row, column = np.empty((3, count), np.int64)
    cost, following = np.empty((2, count), np.int64)
    first = np.full(count, -1)
    for at in range(count):
        link = links[at] = heapq.heappop(queue)[1]
        if rows[truth[link]] < 0:
            rows[truth[link]] = at
        if columns[result[link]] < 0:
            columns[result[link]] = at
        row[at], column[at] = rows[truth[link]], columns[result[link]]
        cost[at] = -(_PAIR + _EQUAL_TYPES * equal[link] + int(_SCORE * scores[link]))
        following[at], first[row[at]] = first[row[at]], at
    for at in _solve(row, column, cost, first, following):
        if at >= 0:
            chosen[links[at]] = True
    return chosen


@compiled
def _solve(row: Ints, column: Ints, cost: Ints, first: Ints, following: Ints) -> Ints:
    """Each row's link, or -1. A row may stay single, at no cost."""
    count = len(row)
    of_row, of_column, via = np.full(count, -1), np.full(count, -1), np.full(count, -1)
    price, distance = np.full(count, 0), np.full(count, _FAR)
    for start in range(count):
        queue, reached = [(0, 0)][:0], [0][:0]
        here, so_far = start, 0
        single, best, free = start, 0, -1  # the cheapest end yet: a row left single, or a column
        while True:
            link = first[here]
            while link >= 0:
                to = column[link]
                if so_far + cost[link] - price[to] < distance[to]:
                    if distance[to] == _FAR:
                        reached.append(to)
                    distance[to], via[to] = so_far + cost[link] - price[to], link
                    heapq.heappush(queue, (distance[to], to))
                link = following[link]
            while queue and queue[0][0] > distance[queue[0][1]]:
                heapq.heappop(queue)
            if not queue or queue[0][0] >= best:
                break
            length, to = heapq.heappop(queue)
            if of_column[to] < 0:
                best, free = length, to
                break
            here, so_far = row[of_column[to]], length - cost[of_column[to]] + price[to]
            if so_far < best:
                single, best = here, so_far
        for to in reached:
            price[to] += min(0, distance[to] - best)
            distance[to] = _FAR
        if free < 0 and single != start:
            free, of_row[single] = column[of_row[single]], -1
        while free >= 0:
            link = of_column[free] = via[free]
            left, of_row[row[link]] = of_row[row[link]], link
            free = column[left] if left >= 0 else -1
    return of_row


@compiled
def curve(
    truth: Ints,
    result: Ints,
    scores: Floats,
    equal: NDArray[np.bool_],
    marks: Ints,
    excusable: NDArray[np.bool_],
    thresholds: Floats,
) -> Ints:
    """At each threshold: the pairs, those of equal type, and the results that count."""
    counts = np.zeros((len(thresholds), 3), np.int64)
    for step in range(len(thresholds)):
        chosen = assign(truth, result, scores, equal, marks, thresholds[step])
        for link in range(len(chosen)):
            if chosen[link]:
                counts[step, 0] += 1
                counts[step, 1] += equal[link]
                counts[step, 2] += excusable[result[link]]
    return counts
