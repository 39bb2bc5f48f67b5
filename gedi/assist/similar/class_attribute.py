"""A page's layout class. A second attribute repeats a guess, to tell it from a person's value."""

from typing import NamedTuple

from gedi.model.change import Change
from gedi.model.edits import set_page_attributes
from gedi.model.page import Page

LAYOUT = "layout"
_GUESS = "_guess"  # ends the second attribute's name


class Stated(NamedTuple):
    given: str  # by a person
    refused: str  # the guess that a person has taken away


def stated(attribute: str, page: Page) -> Stated:
    value, guessed = (page.attributes.get(name, "") for name in (attribute, attribute + _GUESS))
    return Stated("" if value == guessed else value.strip(), "" if value else guessed)


def give(attribute: str, name: str, page: Page) -> Change:
    """As a person does. No name takes the class away."""
    values = {attribute: name, attribute + _GUESS: None} if name else {attribute: None}
    return set_page_attributes(page, values, "Set the layout class")


def guess(attribute: str, name: str, page: Page) -> Change:
    """No name takes an earlier guess away. What a person has set or taken away stays so."""
    if stated(attribute, page).given or not (name or page.attributes.get(attribute)):
        return Change("")
    values = dict.fromkeys((attribute, attribute + _GUESS), name or None)
    return set_page_attributes(page, values, "Classify")
