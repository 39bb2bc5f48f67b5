"""Small perceptrons that judge by a few measurements. training/judges.py fits them."""

from gedi.assist.content.zone_classifiers import stored, through
from gedi.model.shapes import Points


def odds(judge: str, traits: Points) -> Points:
    """A logit for each row of traits."""
    return through([*stored(judge).values()], traits)[:, 0]
