"""Rules about types and values. They are faults only against a config of the user's."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gedi.errors import counted, did_you_mean
from gedi.model import cuts, edits
from gedi.model.types import PAGE_TYPE, Origin
from gedi.model.zone import CUTS, Key
from gedi.review.inspection import Fix, Inspection, Problem


def unknown_types(on: Inspection) -> Iterator[Problem]:
    page, binding = on.page, on.types.is_binding
    known = [kind.name for kind in on.types.zone_types if kind.origin is not Origin.DATA]
    for name, count in page.type_counts().items():
        if name in known:
            continue
        keys = page.of_type(name).tolist()
        if not binding:
            message = f"No config defines the type “{name}” ({counted(count, 'zone')})."
            yield Problem(message, keys[0], fault=False)
            continue
        message, meant = (
            f"Its type is not in the config.{did_you_mean(name, known)}",
            _respelt(name, known),
        )
        for key in keys:
            fix = Fix(f"Make It {meant}", partial(edits.retype, keys=[key], kind=on.types[meant]))
            yield Problem(message, key, fix=fix if meant else None)


def unlisted_values(on: Inspection) -> Iterator[Problem]:
    page, binding = on.page, on.types.is_binding
    for name in (PAGE_TYPE, *page.type_counts()):
        for spec in (
            spec for spec in on.types[name].attributes if spec.choices and not spec.free_text
        ):
            keys: list[Key | None] = [None]
            if name != PAGE_TYPE:
                keys = [*page.of_type(name).tolist()]
            for key in keys:
                value = (page if key is None else page[key]).attributes.get(spec.name, "")
                if value and value not in spec.choices:
                    message, fix = (
                        f"Its {spec.name} is “{value}”, and not one of {', '.join(spec.choices)}.",
                        None,
                    )
                    if key is not None and (meant := _respelt(value, list(spec.choices))):
                        respell = partial(
                            edits.set_attributes, keys=[key], values={spec.name: meant}
                        )
                        fix = Fix(f"Make It “{meant}”", respell)
                    yield Problem(message, key, binding, fix)


def spare_cuts(on: Inspection) -> Iterator[Problem]:
    for key in np.flatnonzero(on.page.rows["marked"]).tolist():
        if not (listed := (zone := on.page[key]).attributes.get(CUTS, "").strip()):
            continue
        unit, offsets = cuts.unit_of(zone), cuts.cuts_of(zone)
        cells, tokens = len(offsets) + 1, len(cuts.spans_of(zone.text, unit))
        if not (offsets and offsets[0] >= 0 and offsets[-1] <= cuts.ruler_of(zone).length):
            yield Problem(f"Its {CUTS} “{listed[:40]}” are not all numbers within the zone.", key)
        elif tokens and cells != tokens:
            yield Problem(
                f"Its cuts make {cells} cells, for {counted(tokens, unit)}.", key, cells > tokens
            )


def _respelt(name: str, known: list[str]) -> str:
    """The one known name that differs only in case or spaces."""
    alike = [other for other in known if other.casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else ""
