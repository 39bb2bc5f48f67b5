"""The `gedi` command. Each subcommand is one module, with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from gedi.cli import (
    alike,
    carry,
    check,
    classify,
    cluster,
    compare,
    convert,
    detect,
    diff,
    disputes,
    doubt,
    edit,
    enhance,
    history,
    learn,
    redo,
    relabel,
    run,
    score,
    scripts,
    similar,
    stats,
    undo,
)
from gedi.errors import GediError
from gedi.parallel.workers import ONE_BLAS_THREAD, ONE_THREAD
from gedi.version import __version__

COMMANDS = {
    "edit": edit,
    "compare": compare,
    "score": score,
    "diff": diff,
    "history": history,
    "check": check,
    "stats": stats,
    "convert": convert,
    "relabel": relabel,
    "run": run,
    "scripts": scripts,
    "undo": undo,
    "redo": redo,
    "detect": detect,
    "enhance": enhance,
    "learn": learn,
    "doubt": doubt,
    "disputes": disputes,
    "alike": alike,
    "cluster": cluster,
    "similar": similar,
    "classify": classify,
    "carry": carry,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="gedi",
        usage="gedi [PATH] | gedi COMMAND ...",
        description="Edit ground truth for document images. `gedi PATH` is `gedi edit PATH`.",
    )
    parser.add_argument("--version", action="version", version=f"gedi {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="gedi")
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or words[0] not in (*COMMANDS, "-h", "--help", "--version"):
        words.insert(0, "edit")
    for name in [words[0]] if words[0] in COMMANDS else COMMANDS:  # each costs a millisecond
        module = COMMANDS[name]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):  # reports quote names and text in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    editor = options.run in (edit.run, compare.run)  # which gains by OpenCV's threads
    for name, value in (ONE_BLAS_THREAD if editor else ONE_THREAD).items():
        os.environ.setdefault(name, value)
    try:
        return int(options.run(options))
    except GediError as error:
        print(f"gedi: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interrupt:
        for note in getattr(interrupt, "__notes__", ()):
            print(f"gedi: {note}", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
