"""What `detect` and `enhance` share: their arguments, and the list of methods in their help."""

import argparse
from collections.abc import Iterator, Mapping

from gedi.assist.methods import Job, Parameter
from gedi.cli import batch


def add_arguments(parser: argparse.ArgumentParser, kind: str, jobs: Mapping[str, Job]) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help=f"the {kind}, from the list below")
    add("images", metavar="IMAGES", help="an image, or a folder that is searched to any depth")
    add("--out", required=True, metavar="DIR", help="the folder to write into")
    add("--overwrite", action="store_true", help="replace files in DIR that may be someone's work")
    add("--method", default="", metavar="METHOD", help="another algorithm for the same job")
    batch.add_pairs(parser, "--set", "KEY=VALUE", "a parameter of the method; repeat for more")
    batch.add_arguments(parser)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    heading = f"{kind}s, their methods (the first is the default) and parameters:"
    parser.epilog = "\n".join([heading, *_listing(jobs)])


def _listing(jobs: Mapping[str, Job]) -> Iterator[str]:
    for name, job in jobs.items():
        yield f"  {name:32}{job.title}"
        for method in job.methods:
            yield f"    --method {method.name:21}{method.title}"
            for parameter in method.parameters:
                setting = f"{parameter.name}={parameter.default}"
                yield f"      --set {setting:22}{parameter.title}: {_values(parameter)}"


def _values(parameter: Parameter) -> str:
    if parameter.range:
        return "{:.10g} to {:.10g}".format(*parameter.range)
    return ", ".join(parameter.choices) or "text"
