"""Makes one input: python -m benchmarks.generated FOLDER MODULE.MAKER ARGUMENT..."""

import pkgutil
import sys
from pathlib import Path

folder, maker, *words = sys.argv[1:]
Path(folder).mkdir(parents=True)
arguments = (int(word) if word.isdigit() else word for word in words)
pkgutil.resolve_name(f"{__package__}.{maker}")(Path(folder), *arguments)
