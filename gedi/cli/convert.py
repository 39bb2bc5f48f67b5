"""Write labels in another format."""

import argparse

from gedi.cli import batch, surveying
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

    given = {name: value for name, value in vars(options).items() if name != "json"}
    return surveying.report_on(lambda **running: convert(**given | running), options)
