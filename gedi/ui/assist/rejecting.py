"""Stores and lifts the rejections of the open page. All of it raises GediError."""

from collections.abc import Mapping, Sequence

import numpy as np

from gedi.assist import likeness, memory
from gedi.assist.memory import Rejection
from gedi.assist.offer import Offer
from gedi.assist.proposals import DETECTOR
from gedi.ui.session import Session


def load(session: Session, offer: Offer) -> None:
    offer.use_rejections([rejection.proposal for rejection in _stored(session)])


def reject(session: Session, offer: Offer, numbers: Sequence[int]) -> None:
    detector, user = offer.found.detector, session.saver.user
    new = (Rejection.now(offer.proposals[number], detector, user) for number in numbers)
    _store(session, offer, [*_stored(session), *new])


def restore(session: Session, offer: Offer, numbers: Sequence[int]) -> None:
    rejections = _stored(session)
    ours, theirs = [offer.proposals[n] for n in numbers], [r.proposal for r in rejections]
    lifted = {m.theirs for m in likeness.repeats(ours, offer.edges[list(numbers)], theirs)}
    _store(session, offer, [one for at, one in enumerate(rejections) if at not in lifted])


def is_undo(session: Session) -> bool:
    """Of the last edit."""
    undoable = session.file.document.undo_stack if session.file else ()
    return not undoable or undoable[-1] is not session.last_change


def follow_deletion(session: Session, offer: Offer) -> None:
    """To delete some of what was accepted is to reject it. To delete it all is to start again."""
    change = session.last_change
    zones = [
        zone
        for entry in change.zones
        if entry.page == offer.page.index and not (entry.before and entry.after)
        for zone in (entry.before, entry.after)
        if zone and DETECTOR in zone.attributes
    ]
    if zones and change.label.startswith("Delete"):
        theirs = offer.duplicating(zones)
        if is_undo(session):
            if (back := theirs & offer.rejected).any():
                restore(session, offer, np.flatnonzero(back).tolist())
        elif (deleted := theirs & offer.pending).any() and offer.taken.any():
            reject(session, offer, np.flatnonzero(deleted).tolist())


def follow_unseen_deletion(session: Session, chosen: Mapping[str, str]) -> None:
    """Proposals wait while the panel is closed, and accepting them must not bring a zone back."""
    if session.image and (found := memory.recall(session.image)):
        load(session, offer := Offer(found, session.page, session.types.all, chosen))
        follow_deletion(session, offer)


def _stored(session: Session) -> list[Rejection]:
    assert session.image
    return memory.rejections_on(session.image)


def _store(session: Session, offer: Offer, rejections: Sequence[Rejection]) -> None:
    assert session.image
    memory.store_rejections(session.image, rejections)
    offer.use_rejections([rejection.proposal for rejection in rejections])
