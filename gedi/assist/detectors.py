"""Runs a detector, ours or a plug-in's, on a page or inside some of its zones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gedi import plugins
from gedi.assist.methods import Job, Method, imported, share
from gedi.assist.proposals import LIKELY, Proposal
from gedi.assist.table import DETECTORS
from gedi.errors import GediError, cause, hint_among
from gedi.imaging.scan import Scan
from gedi.model.checks import NameRules, check_zone
from gedi.model.zone import CONFIDENCE, Zone


class Request(NamedTuple):
    """A detector, and how to run it."""

    name: str
    method: str = ""
    model: Path | None = None
    settings: Mapping[str, Any] = {}

    @property
    def job(self) -> Job:
        if found := DETECTORS.get(self.name) or (known := detectors()).get(self.name):
            return found
        raise GediError(f"There is no detector “{self.name}”.{hint_among(self.name, known)}")

    def resolved(self) -> tuple[Method, dict[str, Any]]:
        """The method and its arguments. Raises GediError for a wrong call."""
        method = self.job.method(self.method, self.model is not None)
        if self.model and not self.model.is_file():
            raise GediError(f"The model {self.model} does not exist.")
        return method, method.arguments(self.settings) | (
            {"model": self.model} if self.model else {}
        )

    def function(self) -> Callable[..., Iterable[Proposal]]:
        method, _ = self.resolved()
        if method.function:
            return imported(method.function)
        found: Callable[..., Any] = plugins.load(plugins.installed("detectors")[self.name])
        return found


def detectors() -> dict[str, Job]:
    """Ours, then those of plug-ins."""
    theirs = sorted(plugins.installed("detectors").keys() - DETECTORS.keys())
    return DETECTORS | {name: Job(name, (Method(name, name, ""),)) for name in theirs}


def least(confidence: float | str | None) -> float:
    """The least confidence that a caller asks for. Raises GediError."""
    return LIKELY if confidence is None else share(CONFIDENCE, confidence)


def propose(request: Request, scan: Scan) -> list[Proposal]:
    """All that the detector finds, however doubtful."""
    detector = partial(request.function(), **request.resolved()[1])
    with _blaming(request.name):
        return _checked(request.name, detector(scan))


def propose_in(request: Request, scan: Scan, zones: Sequence[Zone]) -> list[list[Proposal]]:
    """What it finds in each zone. An area is a zone with no type."""
    method, arguments = request.resolved()
    if method.in_zones:
        with _blaming(request.name):
            found = imported(method.in_zones)(scan, zones, **arguments)
            return [_checked(request.name, some) for some in found]
    parts = (scan.cut_out(zone.shape) for zone in zones)
    return [
        [p.moved(*part.corner) for p in propose(request, part)] if part else [] for part in parts
    ]


def _checked(name: str, found: Iterable[Proposal]) -> list[Proposal]:
    proposals, rules = [Proposal(*proposal) for proposal in found], NameRules()
    for proposal in proposals:
        for member in proposal.family():
            check_zone(None, member.as_zone(name), rules)
    return proposals


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except GediError:
        raise
    except Exception as error:
        what = f"{error.__class__.__name__}: {cause(error)}"
        raise GediError(f"The detector “{name}” failed: {what}.") from error
