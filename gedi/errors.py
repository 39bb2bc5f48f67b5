"""Errors whose message is written for the user, and helpers for wording messages."""

from collections.abc import Collection, Iterable, Mapping, Sequence


class GediError(Exception):
    """Something the user can understand and put right."""


class EditError(GediError):
    """A change was refused, and the document is as it was."""


class ReadError(GediError):
    """A file cannot be read."""


class ForeignFileError(ReadError):
    """A file is XML, but not GEDI's."""


class SaveError(GediError):
    """A file could not be written, and the old one is whole."""

    @staticmethod
    def of(name: str, error: Exception) -> "SaveError":
        return SaveError(f"{name} could not be saved: {cause(error)}.")


class ConflictError(SaveError):
    """Something else changed the file since we read it."""


class InUseError(GediError):
    """Another editor is working on the file."""


def cause(error: BaseException) -> str:
    """What went wrong, without the error number and path that OSError adds."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def closest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known name that this may be a slip for."""
    from difflib import get_close_matches

    by_case = {other.casefold(): other for other in sorted(known)}
    found = get_close_matches(str(name).casefold(), by_case, 1, likeness)
    return by_case[found[0]] if found else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to add to a message, if there is one to add."""
    return f" Did you mean “{close}”?" if (close := closest(name, known)) else ""


def hint_among(name: str, known: Collection[str]) -> str:
    """The closest of a few names, or else all of them."""
    return did_you_mean(name, known) or f" There are {', '.join(known)}."


def with_name(name: str, message: str) -> str:
    """A message about a file, which may begin with that file's name already."""
    folder, slash, file = name.rpartition("/")
    return folder + slash + message if message.startswith(file) else f"{name}: {message}"


def failure_lines(failures: Mapping[str, str], what: str = "failed") -> list[str]:
    """The end of a batch's report."""
    listed = (with_name(name, why).replace("\n", "\n    ") for name, why in failures.items())
    heading = f"{counted(len(failures), 'file')} {what}:"
    return [heading, *(f"  {text}" for text in listed)] if failures else []
