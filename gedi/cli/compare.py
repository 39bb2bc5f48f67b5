"""Open the editor's compare view, to see and fix errors."""

import argparse

from gedi.cli import edit, scoring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    scoring.add_rules(parser)


def run(options: argparse.Namespace) -> int:
    from gedi.eval.partners import Partners
    from gedi.eval.rules import Rules

    rules = Rules(**scoring.rules_in(options))
    partners = Partners(options.truth, options.results, options.images, options.names)
    return edit.show(lambda app: app.open_comparison(partners, rules))
