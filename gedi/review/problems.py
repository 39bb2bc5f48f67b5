"""The table of rules. A new one is a function and a row."""

from collections.abc import Collection, Iterable

from gedi.errors import GediError, hint_among
from gedi.model.draft import Draft
from gedi.review import ink_rules, page_rules, shape_rules, tie_rules, type_rules
from gedi.review.inspection import Inspection, Problem

RULES = {
    "unreadable": page_rules.unreadable,
    "off-page": shape_rules.off_the_page,
    "empty": shape_rules.empty,
    "duplicate": shape_rules.duplicates,
    "self-crossing": shape_rules.self_crossing,
    "outside-parent": shape_rules.outside_parent,
    "repeated-id": tie_rules.repeated_ids,
    "broken-link": tie_rules.broken_links,
    "broken-group": tie_rules.broken_groups,
    "unknown-type": type_rules.unknown_types,
    "unlisted-value": type_rules.unlisted_values,
    "cuts": type_rules.spare_cuts,
    "comment": page_rules.comments,
    "no-image": page_rules.missing_image,
    "page-size": page_rules.misstated_size,
    "no-id": tie_rules.missing_ids,
    "no-ink": ink_rules.blank_zones,
    "uncovered-ink": ink_rules.uncovered_ink,
}


def problems_of(inspection: Inspection, rules: Collection[str] = ()) -> list[Problem]:
    """By these rules, or by all. The faults come first."""
    for name in set(rules) - RULES.keys():
        raise GediError(f"“{name}” is no rule.{hint_among(name, RULES)}")
    found = (p._replace(rule=name) for name in rules or RULES for p in RULES[name](inspection))
    return sorted(found, key=lambda problem: not problem.fault)


def fix_all(draft: Draft, problems: Iterable[Problem]) -> Iterable[None]:
    for problem in problems:
        if problem.fix and not (problem.key is not None and draft.removes(problem.key)):
            problem.fix.make(draft)
        yield
