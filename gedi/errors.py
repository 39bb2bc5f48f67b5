"""Errors whose message is written for the user, and helpers for wording messages."""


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


def cause(error: Exception) -> str:
    """What went wrong, without the error number and path that OSError adds."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_name(name: str, message: str) -> str:
    """A message about a file, which may begin with that file's name already."""
    folder, slash, file = name.rpartition("/")
    return folder + slash + message if message.startswith(file) else f"{name}: {message}"
