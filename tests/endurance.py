"""The size of the random tests. GEDI_ROUNDS=200 runs their long forms, and is their seed too."""

import os
import random

ROUNDS = int(os.environ.get("GEDI_ROUNDS", "10"))


def dice(name):
    return random.Random(f"{name} {ROUNDS}")
