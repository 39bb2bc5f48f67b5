"""The scripts that go by name: the user's own, those of plug-ins, and the examples. None comes
from a collection, and none is run to be listed."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from gedi import plugins
from gedi.errors import ReadError, did_you_mean
from gedi.locations import PathLike, bundled, home
from gedi.storage import disk

PROGRAM_SUFFIX = ".properties"
_DOCSTRING = re.compile(r'''(?m)\A(?:\s*#.*\n)*\s*r?(?:"""|\'\'\')\s*(.*?)\s*(?:"""|\'\'\'|$)''')


def own_folder() -> Path:
    return home() / "scripts"


def own() -> dict[str, Path]:
    return _in(own_folder(), ".py")


def programs() -> dict[str, Path]:
    return _in(own_folder(), PROGRAM_SUFFIX)


def examples() -> dict[str, Path]:
    return _in(bundled("resources/scripts"), ".py")


def of_plugins() -> dict[str, Path]:
    """An entry point names a module."""
    found = {}
    for name, entry in sorted(plugins.installed("scripts").items()):
        try:
            spec = find_spec(entry.module)
        except Exception:  # a broken package must not take the others with it
            continue
        if spec and spec.origin:
            found[name] = Path(spec.origin)
    return found


def named() -> dict[str, Path]:
    return examples() | of_plugins() | own()


def locate(script: PathLike) -> Path:
    """A file's path, or else a name. A bare name never means a file in the current folder."""
    path = Path(script)
    if path.suffix or len(path.parts) > 1:
        return path.absolute()
    if str(script) not in (known := named()):
        hint = did_you_mean(str(script), known) or " `gedi scripts` lists them."
        raise ReadError(f"There is no script “{script}”.{hint}")
    return known[str(script)]


def text_in(path: Path) -> str:
    from gedi.formats.syntax import text_of

    return re.sub("\r\n?", "\n", text_of(disk.read_existing(path), path.name))


def purpose(path: Path) -> str:
    """The first line of a script's docstring."""
    found = _DOCSTRING.match((disk.read_head(path, 2000) or b"").decode("utf-8-sig", "replace"))
    return found[1] if found else ""


def title_of(name: str, path: Path) -> str:
    if path.suffix == PROGRAM_SUFFIX:
        with suppress(ReadError):
            return properties_in(text_in(path)).get("NAME") or path.stem
    return path.name if name == str(path) else name


def properties_in(source: str) -> dict[str, str]:
    """As Java reads them, but that a backslash which escapes nothing stays, as in C:\\tools."""
    lines = re.sub(r"(?<!\\)\\\n\s*", "", source)
    pairs = re.findall(r"(?m)^[ \t]*(\w+)[ \t]*[=: ][ \t]*(.*?)[ \t]*$", lines)
    return {
        key.upper(): re.sub(r"\\(?:u([0-9a-fA-F]{4})|([\\:=#! ]))", _unescaped, value)
        for key, value in pairs
    }


def _unescaped(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16))


def _in(folder: Path, suffix: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(f"[!_.]*{suffix}"))}
