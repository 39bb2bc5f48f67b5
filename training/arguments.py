"""The command line of the programs that fit a small model to the public sets."""

import argparse
from collections.abc import Sequence
from pathlib import Path


def parser_for(description: str | None, parts: Sequence[str] = ()) -> argparse.ArgumentParser:
    """With `parts`, it can be told which parts of the sets to use, and those are the default."""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("data", type=lambda name: Path(name).resolve(), help="the folder of the public sets")
    add("pack", type=Path, help="the folder that training.gather made")
    add("out", type=Path, help="the folder of the models")
    if parts:
        add("--parts", nargs="+", default=parts, choices=["train", "tune"])
    return parser
