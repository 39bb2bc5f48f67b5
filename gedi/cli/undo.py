"""Take back the last change that a command made to a path."""

import argparse

from gedi.cli import changing

add_arguments = changing.add_path_of_run


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.transacting import undo

    return changing.replay(undo, options)
