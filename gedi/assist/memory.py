"""A page's rejections and its proposals that await review, as JSON in the user's own folder."""

import contextlib
import json
import os
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from gedi.assist.found import Found, Search
from gedi.assist.proposals import Proposal
from gedi.errors import GediError, ReadError, SaveError, cause
from gedi.formats.zone_attributes import read_zone, shape_attributes
from gedi.imaging.decode import PageImage
from gedi.locations import home
from gedi.storage import disk, own_files
from gedi.version import __version__

VERSION = 1
_REJECTIONS, _PROPOSALS = "rejections", "proposals"
_KEPT_DAYS = 60  # proposals, which can be found again
_SAMPLES, _SAMPLE = 16, 4096  # places in an image's file, and bytes at each
_MALFORMED = ValueError, TypeError, KeyError, AttributeError


class Rejection(NamedTuple):
    proposal: Proposal  # without its parts
    detector: str
    user: str
    time: str

    @classmethod
    def now(cls, proposal: Proposal, detector: str, user: str) -> "Rejection":
        stamp = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(proposal._replace(parts=()), detector, user, stamp)


def rejections_on(image: PageImage) -> list[Rejection]:
    """Raises ReadError, so that a file that cannot be understood is not written over."""
    path = _rejections_path(image)
    if (data := disk.read_file(path)) is None:
        return []
    with contextlib.suppress(*_MALFORMED):
        if (stored := json.loads(data))["version"] == VERSION:
            return [
                Rejection(proposal_of(record), record["detector"], record["user"], record["time"])
                for record in stored["rejections"]
            ]
    raise ReadError(
        f"The rejections in {path} are damaged, or are those of a later GEDI. "
        "Delete that file to go on without them."
    )


def store_rejections(image: PageImage, rejections: Sequence[Rejection]) -> None:
    """Raises GediError."""
    records = [
        record_of(proposal) | {"detector": detector, "user": user, "time": when}
        for proposal, detector, user, when in rejections
    ]
    place = {"image": disk.identity(image.path), "page": image.number}
    stored = {"version": VERSION, **place, "rejections": records}
    _write(_rejections_path(image), json.dumps(stored).encode())


def packed(image: PageImage, search: Search | None, found: Found) -> bytes:
    """Two lines, so that the first can be read alone. Carried zones come of no search."""
    head = {"version": VERSION, "image": _state(image), "request": search and _signature(search)}
    body = [found.detector, list(map(record_of, found.proposals)), found.ordered]
    return f"{json.dumps(head)}\n{json.dumps(body)}".encode()


def keep(image: PageImage, data: bytes) -> None:
    """What `packed` gave, in place of the page's earlier proposals. Raises SaveError."""
    _write(_proposals_path(image), data)


def has(image: PageImage, search: Search | None = None) -> bool:
    """Whether proposals wait for the image as it is now, and are those of this search."""
    return _has(image, lambda request: search is None or request == _signature(search))


def is_served(image: PageImage, search: Search) -> bool:
    """Whether a search that the user did not start is to pass the page by: it has that search's
    proposals, or carried ones, which no detector could find again."""
    return _has(image, lambda request: request is None or request == _signature(search))


def recall(image: PageImage) -> Found | None:
    if has(image):
        with contextlib.suppress(OSError, *_MALFORMED):
            body = _proposals_path(image).read_bytes().partition(b"\n")[2]
            detector, records, ordered = json.loads(body)
            return Found(detector, list(map(proposal_of, records)), ordered)
    return None


def forget(image: PageImage) -> None:
    with contextlib.suppress(OSError):
        _proposals_path(image).unlink()


def prune() -> None:
    own_files.prune(home() / _PROPOSALS, _KEPT_DAYS)


def _has(image: PageImage, will_do: Callable[[str | None], bool]) -> bool:
    with contextlib.suppress(OSError, GediError, *_MALFORMED):
        with _proposals_path(image).open("rb") as file:
            head = json.loads(file.readline())
        current = (head["version"], head["image"]) == (VERSION, _state(image))
        return current and will_do(head["request"])
    return False


def _proposals_path(image: PageImage) -> Path:
    return home() / _PROPOSALS / f"{own_files.name_for(image.path)}-{image.number}.json"


def _rejections_path(image: PageImage) -> Path:
    """By the image's name and contents, so that they follow it to another folder."""
    try:
        with image.path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            traits = [os.fsencode(image.path.name), b"/%d/" % size]
            for sample in range(_SAMPLES):  # a book in one file is too large to read for this
                file.seek(size * sample // _SAMPLES)
                traits.append(file.read(_SAMPLE))
    except OSError as error:
        raise ReadError(f"{image.path.name} cannot be read: {cause(error)}.") from error
    return home() / _REJECTIONS / f"{disk.digest(b''.join(traits))[:24]}-{image.number}.json"


def _write(path: Path, data: bytes) -> None:
    try:
        own_files.write(path, data)
    except SaveError as error:
        raise SaveError(f"The {path.parent.name} cannot be kept in {home()}. {error}") from error


def _state(image: PageImage) -> list[int]:
    return [*own_files.size_and_time(image.path), *image.size]


def _signature(search: Search) -> str:
    """With the zones, since what there is to read changes with the labels."""
    request, zones = search.request, search.zones
    method, arguments = request.resolved()
    model = request.model and own_files.size_and_time(request.model)
    places = zones and disk.digest(repr([zone.shape.bounds for zone in zones]).encode())
    return repr((__version__, request.name, method.name, arguments, model, places))


def record_of(proposal: Proposal) -> dict[str, Any]:
    name, shape, confidence, attributes, parts = proposal
    record = {"type": name, "shape": shape_attributes(shape), "confidence": confidence}
    return (
        record
        | {"attributes": attributes}
        | ({"parts": list(map(record_of, parts))} if parts else {})
    )


def proposal_of(record: dict[str, Any]) -> Proposal:
    shape, parts = read_zone(record["shape"]).shape, list(map(proposal_of, record.get("parts", ())))
    return Proposal(record["type"], shape, float(record["confidence"]), record["attributes"], parts)
