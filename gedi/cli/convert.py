"""Write labels in another format."""

import argparse
import json
import sys
from pathlib import Path

from gedi.cli import batch
from gedi.errors import SaveError
from gedi.formats import table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a label file, or a folder that is searched to any depth")
    add("out", metavar="OUT", help="the folder to write into")
    add("--to", required=True, metavar="FORMAT", help=", ".join(table.WRITABLE))
    add("--images", metavar="DIR", help="where the images are, if not with the labels")
    add("--from", dest="source_format", metavar="FORMAT", help="read only the files of this format")
    add("--names", metavar="FILE", help="the classes' numbers: a data.yaml, a list or a COCO file")
    add(
        "--type",
        dest="types",
        action="append",
        default=[],
        metavar="NAME",
        help="only zones of this type; repeat for more",
    )
    add("--level", metavar="LEVEL", help="only each region, line, word or glyph")
    add("--split", metavar="SHARES", help="into train, val and test, such as 80/10/10")
    add("--seed", type=int, default=0, metavar="N", help="of the split (default: 0)")
    add("--group", metavar="REGEX", help="files whose names match alike stay together in a split")
    add("--copy-images", action="store_true", help="put each image beside its labels")
    add("--overwrite", action="store_true", help="replace files in OUT that may be someone's work")
    add("--json", metavar="FILE", help="write the report as JSON too; - for standard output")
    batch.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.export.conversion import convert

    arguments = {
        name: value for name, value in vars(options).items() if name not in ("run", "json")
    }
    if options.json and options.json != "-":
        _refuse_labels(Path(options.json))
    with batch.running(options) as running:
        report = convert(**arguments | running)
    if options.json:
        text = json.dumps(report.as_json(), indent=1) + "\n"
        try:
            sys.stdout.write(text) if options.json == "-" else Path(options.json).write_text(text)
        except OSError as error:
            raise SaveError.of(options.json, error) from error
    if options.json != "-":
        print(report, flush=True)
    return int(report.failed)


def _refuse_labels(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not path.read_bytes().startswith(b'{\n "format"'):
        raise SaveError(f"{path} exists and is no report, so it is not replaced.")
