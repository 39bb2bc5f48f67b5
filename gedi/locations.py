"""Where GEDI's own files are."""

import os
from pathlib import Path

import platformdirs

PathLike = str | os.PathLike[str]


def bundled(name: str) -> Path:
    """A path in configs/ or resources/: inside an installed package, or beside a checkout's."""
    package = Path(__file__).parent
    return (package if (package / "configs").is_dir() else package.parent) / name


def home() -> Path:
    """The user's folder for settings, journals and the sample."""
    return Path(os.environ.get("GEDI_HOME") or platformdirs.user_data_dir("gedi", appauthor=False))


def cache() -> Path:
    """The user's folder for what can be made again."""
    own = os.environ.get("GEDI_HOME")
    return Path(own, "cache") if own else platformdirs.user_cache_path("gedi", appauthor=False)


def absolute(path: PathLike) -> Path:
    return Path(os.path.abspath(path))
