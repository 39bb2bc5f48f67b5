"""The old place of these."""

from gedi.assist.pictures import black_on_white, grey, reduced, step_for

__all__ = ["black_on_white", "grey", "reduced", "step_for"]
