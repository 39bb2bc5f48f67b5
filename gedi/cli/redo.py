"""Finish a change that was stopped, or make an undone one again."""

import argparse

from gedi.cli import changing

add_arguments = changing.add_path_of_run


def run(options: argparse.Namespace) -> int:
    from gedi.scripting.batch.transacting import redo

    return changing.replay(redo, options)
