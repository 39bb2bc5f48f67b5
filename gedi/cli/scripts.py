"""List the scripts that `gedi run` knows by name."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="print this one, to adapt it")


def run(options: argparse.Namespace) -> int:
    from gedi.scripting import library

    if options.name:
        print(library.text_in(library.locate(options.name)), end="")
        return 0
    known = library.named()
    for name, path in known.items():
        print(f"{name:{max(map(len, known))}}  {library.purpose(path)}")
    print(f"Your own go in {library.own_folder()}")
    return 0
