"""Detectors for scripts, by the same rules as in the editor."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from gedi.assist.acceptance import accept_all
from gedi.assist.detectors import Request
from gedi.assist.found import Found, Search
from gedi.assist.type_mapping import OMITTED
from gedi.locations import PathLike
from gedi.scripting.api.geometry import ShapeLike, as_shape
from gedi.scripting.api.zone import Zone

if TYPE_CHECKING:
    from gedi.scripting.api.page import Page

Within = Union[Zone, Iterable[Zone], ShapeLike, None]  # noqa: UP007  ShapeLike has a name in quotes


def search(
    page: Page,
    name: str,
    method: str,
    model: PathLike | None,
    within: Any,
    settings: Mapping[str, object],
) -> Found:
    request = Request(name, method, Path(model) if model else None, settings)
    request.resolved()
    if isinstance(within, Zone | Iterator):
        within = [within] if isinstance(within, Zone) else list(within)
    if not (isinstance(within, Iterable) and all(isinstance(zone, Zone) for zone in within)):
        keys, area = [], None if within is None else as_shape(within)
    elif within:
        keys, area = page._keys_of(within), None
    else:
        return Found(name, [])
    return Search.of(request, page._page, page._types, keys, area).run(page._scan)


def accept(page: Page, found: Found, least: float, mapping: Mapping[str, str | None]) -> list[Zone]:
    chosen = {old: OMITTED if new is None else page._kind(new).name for old, new in mapping.items()}
    document = page._file.document
    acceptance = accept_all(document, page._page, page._image, found, page._types, chosen, least)
    page.document._commit(page._file, acceptance.change(f"Detect {found.detector}"))
    return page._shown(acceptance.keys.values())
