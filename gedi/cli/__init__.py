"""The `gedi` command. Each subcommand is one module, with `add_arguments` and `run`."""

import argparse
import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from gedi.errors import GediError, cause, closest
from gedi.parallel.workers import ONE_BLAS_THREAD, ONE_THREAD
from gedi.version import __version__

_GROUPS = {
    "in a window": ("edit", "compare"),
    "score and inspect": ("score", "diff", "history", "check", "stats"),
    "change and convert labels": ("relabel", "run", "scripts", "undo", "redo", "convert"),
    "detect and learn": ("detect", "enhance", "learn", "doubt", "disputes"),
    "find what looks alike": ("alike", "cluster", "similar", "classify", "carry"),
}
COMMANDS = [name for names in _GROUPS.values() for name in names]
_FAILED, _WRONG_CALL, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would print the whole usage."""
        raise GediError(f"{message[:1].upper()}{message[1:]}. See `{self.prog} --help`.")


def parser_of(command: str) -> argparse.ArgumentParser:
    module = _module(command)
    # With abbreviations, a new option would break the scripts that shorten an old one.
    parser = _Parser(f"gedi {command}", description=module.__doc__, allow_abbrev=False)
    module.add_arguments(parser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # reports quote names and text in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        print(end="", flush=True)  # or a full disk would show only as Python exits
        return status
    except GediError as error:
        return _complain(_WRONG_CALL, str(error))
    except KeyboardInterrupt as interrupt:
        return _complain(_INTERRUPTED, *getattr(interrupt, "__notes__", ()))
    except BrokenPipeError:  # as after `| head`
        _drop_output()
        return _PIPE_CLOSED
    except OSError as error:
        _drop_output()
        return _complain(_FAILED, f"{error.filename or 'Stopped'}: {cause(error)}.")
    except Exception as error:
        from gedi.error_log import logged

        return _complain(_FAILED, logged(error))


def _run(words: list[str]) -> int:
    command, rest = "edit", words
    match words:
        case ["--version", *_]:
            print(f"gedi {__version__}")
            return 0
        case ["-h" | "--help", *_]:
            print(*_overview(), sep="\n")
            return 0
        case [word, *others] if word in COMMANDS:
            command, rest = word, others
        case [word, *others] if not word.startswith("-") and not os.path.lexists(word):
            if meant := closest(word, COMMANDS, 0.7):
                raise GediError(f"“{word}” is no command, and no path. Did you mean “{meant}”?")
            if others and not others[0].startswith("-"):
                raise GediError(f"“{word}” is no command. See `gedi --help`.")
    if any(re.fullmatch(r"(--[\w-]+=)?", word) for word in rest):
        # As a path, it would mean the whole current folder.
        raise GediError("An argument is empty. Is a variable of your shell unset?")
    options = parser_of(command).parse_args(rest)
    editor = command in _GROUPS["in a window"]  # which gains by OpenCV's threads
    for name, value in (ONE_BLAS_THREAD if editor else ONE_THREAD).items():
        os.environ.setdefault(name, value)
    return int(_module(command).run(options))


def _module(command: str) -> ModuleType:
    return import_module(f"gedi.cli.{command}")


def _overview() -> Iterator[str]:
    yield "usage: gedi [PATH] | gedi COMMAND ... | gedi --version\n"
    yield "Edit ground truth for document images. `gedi PATH` is `gedi edit PATH`."
    for heading, names in _GROUPS.items():
        yield f"\n{heading}:"
        yield from (f"  {name:10}{_module(name).__doc__}" for name in names)
    yield "\n`gedi COMMAND --help` gives a command's options."


def _complain(status: int, *lines: str) -> int:
    for line in lines:
        print(f"gedi: {line}", file=sys.stderr)
    return status


def _drop_output() -> None:
    """What standard output could not take, which Python would try again as it exits."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
