"""The sample collection, in a copy that the user may edit."""

import shutil
import tempfile
from pathlib import Path

from gedi.errors import GediError, cause
from gedi.locations import bundled, home


def sample_folder() -> Path:
    return home().absolute() / "sample"


def sample_copy() -> Path:
    target = sample_folder()
    try:
        if not target.exists():
            home().mkdir(parents=True, exist_ok=True)
            partial = Path(tempfile.mkdtemp(prefix="sample-", dir=home()))
            for file in bundled("resources/sample").iterdir():
                shutil.copyfile(file, partial / file.name)
            partial.rename(target)
    except OSError as error:
        raise GediError(f"The sample cannot be copied to {target}: {cause(error)}.") from error
    return target
