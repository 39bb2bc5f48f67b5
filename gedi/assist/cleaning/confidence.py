"""From the strength of the evidence to a confidence."""

DOUBTFUL = 0.15  # the least confidence that is proposed


def confidence(strength: float, sensitivity: float = 0.5) -> float:
    """A strength of 1 is as likely right as not. The `sensitivity` can halve it or double it."""
    odds = (max(0, strength) * 2 ** (2 * sensitivity - 1)) ** 4
    return float(odds / (1 + odds))
