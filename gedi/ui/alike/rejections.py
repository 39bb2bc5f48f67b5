"""The places that the user has said are not of a type. Later searches list them last."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gedi.assist.alike.hits import Hit, is_among
from gedi.model.runs import Window
from gedi.ui.settings import Settings

_SETTING = "rejected look-alikes"
_FIELDS = [str] * 3 + [int] * 5  # folder, type, document; page, and the window on it
_MOST = 2000  # of all collections. The oldest are forgotten
_SAME = 0.5  # intersection over union


class Rejections:
    """Of one type in one collection."""

    def __init__(self, settings: Settings, folder: Path, kind: str) -> None:
        self._settings, self._scope = settings, [str(folder), kind]

    def among(self, hits: Sequence[Hit]) -> set[Hit]:
        windows = defaultdict[tuple[str, int], list[Window]](list)
        for row in self._rows:
            if row[:2] == self._scope:
                windows[row[2], row[3]].append(tuple(row[4:]))
        return {hit for hit in hits if is_among(hit.box.window, windows[hit[:2]], _SAME)}

    def add(self, hits: Sequence[Hit]) -> None:
        new = [[*self._scope, hit.document, hit.page, *map(int, hit.box.window)] for hit in hits]
        self._settings.set(_SETTING, [*self._rows, *new][-_MOST:])

    def lift(self, hits: Sequence[Hit]) -> None:
        def is_lifted(row: list[Any]) -> bool:
            here = (hit for hit in hits if row[:4] == [*self._scope, hit.document, hit.page])
            return any(is_among(hit.box.window, [tuple(row[4:])], _SAME) for hit in here)

        self._settings.set(_SETTING, [row for row in self._rows if not is_lifted(row)])

    @property
    def _rows(self) -> list[Any]:
        stored = self._settings.get(_SETTING)
        rows = stored if isinstance(stored, list) else []
        return [row for row in rows if isinstance(row, list) and [*map(type, row)] == _FIELDS]
