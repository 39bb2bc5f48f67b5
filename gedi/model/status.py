"""How far the work on a page has come."""

from gedi.errors import EditError, hint_among
from gedi.model.change import Change
from gedi.model.edits import set_page_attributes
from gedi.model.page import Page
from gedi.model.zone import Attributes

STATUS = "status"
TO_DO, DONE, NEEDS_REVIEW = STATUSES = ("to do", "done", "needs review")


def status_of(attributes: Attributes) -> str:
    """Any other value that a file has there counts as unfinished."""
    stated = " ".join(attributes.get(STATUS, "").lower().replace("_", " ").split())
    return stated if stated in STATUSES else TO_DO


def set_status(page: Page, status: str) -> Change:
    if status not in STATUSES:
        raise EditError(f"“{status}” is no status.{hint_among(str(status), STATUSES)}")
    return set_page_attributes(
        page, {STATUS: None if status == TO_DO else status}, f"Mark {status}"
    )
