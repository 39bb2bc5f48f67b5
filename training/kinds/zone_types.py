"""Fits the classifier of zones' types, and compares it with others on books left out in turn."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from gedi.assist.content.zone_types import TYPES
from gedi.assist.perceptrons import Arrays, perceptron
from gedi.model.runs import Mask
from gedi.model.shapes import Points
from training.arguments import parser_for
from training.kinds import zone_examples
from training.kinds.hybrid import hybrid
from training.kinds.labels import LAYOUT_SETS
from training.kinds.perceptrons import fitted, fusion
from training.kinds.zone_examples import Example

Scorer = Callable[[Points], Points]

_FOLDS = 3
_SECOND_CHOICE = 0.4  # how well a type does that a label allows, but does not name first
_EVENING = 0.4  # 0 leaves the classes as uneven as they are, and 1 gives each the same weight


class Lessons:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.traits = np.array([example.traits for example in examples])
        self.classes: NDArray[np.intp] = np.array([TYPES.index(e.types[0]) for e in examples])
        self.allowed = _SECOND_CHOICE * np.array([np.isin(TYPES, e.types) for e in examples])
        self.allowed[range(len(examples)), self.classes] = 1
        sure = np.array([len(example.types) == 1 for example in examples])
        self.weights = np.bincount(self.classes)[self.classes] ** -_EVENING * (1 + sure)
        self.weights /= self.weights.mean()
        self.folds = np.array([example.book % _FOLDS for example in examples])
        self.scored: Mask = sure & [example.true for example in examples]
        self.in_layouts: Mask = np.isin([example.set for example in examples], LAYOUT_SETS)

    def perceptron(self, own: Mask) -> Arrays:
        lessons = self.traits[own], self.allowed[own], self.weights[own]
        return fitted(*lessons, noise=0.6, decay=0.5)

    def scorers(self, own: Mask, peers: bool) -> dict[str, Scorer]:
        scorers: dict[str, Scorer] = {"perceptron": partial(perceptron, self.perceptron(own))}
        if peers:
            even = StandardScaler().fit(self.traits[own]).transform
            lessons = even(self.traits[own]), self.classes[own], self.weights[own]
            pairwise, linear = hybrid(*lessons), LogisticRegression(C=0.05).fit(*lessons)
            forest = RandomForestClassifier(60, random_state=0).fit(*lessons)
            scorers["PLS, hybrid"] = lambda rows: pairwise(even(rows))
            scorers["logistic regression"] = lambda rows: linear.predict_log_proba(even(rows))
            scorers["random forest"] = lambda rows: np.log(forest.predict_proba(even(rows)) + 0.005)
        return scorers

    def left_out_scores(self, peers: bool) -> dict[str, Points]:
        scores: dict[str, Points] = {}
        for left_out in (self.folds == fold for fold in range(_FOLDS)):
            for name, scorer in self.scorers(~left_out, peers).items():
                whole = scores.setdefault(name, np.zeros(self.allowed.shape))
                whole[left_out] = scorer(self.traits[left_out])
        return scores

    def fusion(self, scores: Sequence[Points]) -> Points:
        return fusion(np.array(scores)[:, self.scored], self.allowed[self.scored])

    def report(self, scores: dict[str, Points], weights: Points) -> None:
        fused = np.tensordot(weights, np.array([*scores.values()]), 1)
        for name, each in {**scores, f"fused by {weights.round(2)}": fused}.items():
            for sets, own in (("layout", self.in_layouts), ("other", ~self.in_layouts)):
                true, given = (
                    self.classes[own & self.scored],
                    each[own & self.scored].argmax(axis=1),
                )
                overall = np.mean(true == given)
                mean = np.mean([np.mean(given[true == one] == one) for one in set(true)])
                print(f"{name}, {sets} sets: {overall:.1%} overall, {mean:.1%} over classes")


def train(lessons: Lessons, tests: Lessons | None) -> Arrays:
    """With `tests`, the peers are fitted too, and all are scored on them at the end."""
    scores, everything = lessons.left_out_scores(peers=bool(tests)), lessons.folds >= 0
    if tests:
        print("On books left out in turn:")
        lessons.report(scores, weights := lessons.fusion([*scores.values()]))
        print("On the test part:")
        scorers = lessons.scorers(everything, peers=True)
        tests.report({name: scorer(tests.traits) for name, scorer in scorers.items()}, weights)
    model, (sharpness,) = lessons.perceptron(everything), lessons.fusion([scores["perceptron"]])
    return {**model, "perceptron_output": model["perceptron_output"] * np.float32(sharpness)}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--pages", type=int, default=600, help="how many to render")
    parser.add_argument("--compare", action="store_true", help="score the other classifiers too")
    options = parser.parse_args()
    real = partial(zone_examples.real, options.data)
    lessons = Lessons([*real(["train", "tune"]), *zone_examples.made(options.pack, options.pages)])
    model = train(lessons, Lessons([*real(["test"])]) if options.compare else None)
    np.savez_compressed(options.out / "zone-types.npz", allow_pickle=False, **model)


if __name__ == "__main__":
    main()
