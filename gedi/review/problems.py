"""The table of rules. A new one is a function and a row."""

from collections.abc import Iterable

from gedi.model.draft import Draft
from gedi.review import ink_rules, page_rules, shape_rules, tie_rules, type_rules
from gedi.review.inspection import Inspection, Problem

RULES = (
    page_rules.unreadable_zones,
    shape_rules.off_the_page,
    shape_rules.empty,
    shape_rules.duplicates,
    shape_rules.self_crossing,
    shape_rules.outside_parent,
    tie_rules.repeated_ids,
    tie_rules.broken_links,
    tie_rules.broken_groups,
    type_rules.unknown_types,
    type_rules.unlisted_values,
    type_rules.spare_cuts,
    page_rules.comments,
    page_rules.image_and_size,
    tie_rules.missing_ids,
    ink_rules.blank_zones,
    ink_rules.uncovered_ink,
)


def problems_of(inspection: Inspection) -> list[Problem]:
    """The faults first."""
    found = (problem for rule in RULES for problem in rule(inspection))
    return sorted(found, key=lambda problem: not problem.fault)


def fix_all(draft: Draft, problems: Iterable[Problem]) -> Iterable[None]:
    for problem in problems:
        if problem.fix and not (problem.key is not None and draft.removes(problem.key)):
            problem.fix.make(draft)
        yield
