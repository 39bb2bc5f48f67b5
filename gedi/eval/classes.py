"""What a confusion matrix says about each type."""

from collections import Counter

from gedi.eval.figures import Json, rates, ratio
from gedi.eval.verdict import Confusion


def classes_of(confusion: Confusion) -> dict[str, Json]:
    """The commonest in the truth first."""
    truth, result, paired = Counter[str | None](), Counter[str | None](), Counter[str | None]()
    for (ours, theirs), count in confusion.items():
        truth[ours] += count
        result[theirs] += count
        paired[ours] += count * (theirs is not None)
    confusion = Counter(confusion)
    names = (name for name in {*truth, *result} if name is not None)
    return {
        name: {
            "truth": truth[name],
            "result": result[name],
            "correct": confusion[name, name],
            "paired": paired[name],
            "missed": confusion[name, None],
            "false": confusion[None, name],
            "accuracy": ratio(confusion[name, name], paired[name]),
            **rates(confusion[name, name], truth[name], result[name]),
        }
        for name in sorted(names, key=lambda name: (-truth[name], -result[name], name))
    }


def kappa(confusion: Confusion) -> float | None:
    """Cohen's, on the types of the pairs. None where chance alone would agree on all."""
    pairs = Counter({types: count for types, count in confusion.items() if None not in types})
    classes, total = classes_of(pairs).values(), pairs.total()
    by_chance = sum(c["truth"] * c["result"] for c in classes)
    agreed = sum(c["correct"] for c in classes) * total
    return (agreed - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None


def pairs_by_type(confusion: Confusion) -> dict[str, dict[str, int]]:
    nested: dict[str, dict[str, int]] = {}
    for truth, result, count in sorted(
        (t, r, n) for (t, r), n in confusion.items() if t is not None and r is not None
    ):
        nested.setdefault(truth, {})[result] = count
    return nested


def classification(confusion: Confusion) -> Json:
    classes = [of_class for of_class in classes_of(confusion).values() if of_class["paired"]]
    return {
        "accuracy": ratio(sum(c["correct"] for c in classes), sum(c["paired"] for c in classes)),
        "mean_class_accuracy": ratio(sum(c["accuracy"] for c in classes), len(classes)),
        "kappa": kappa(confusion),
    }
