"""The zones of a type in groups that look alike, where a key labels a whole group."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gedi.assist.alike.hits import USUAL_LIKENESS, Hit
from gedi.errors import GediError, counted
from gedi.model import edits
from gedi.ui.alike.tiles import HitTiles
from gedi.ui.alike.value_field import ValueField
from gedi.ui.browse.gallery import Gallery
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.widgets import choice_box

_STRICTNESS = {"0": "Usual", "0.1": "Strict", "-0.05": "Loose"}  # added to the usual likeness


class Groups(Gallery):
    hint = (
        "A click or Space marks a group, and a further one leaves a zone out. A type's key "
        "retypes the marked, and Enter in the field KEY=VALUE sets that attribute."
    )
    title_apart = True
    _tiles: "_GroupTiles"

    def __init__(self, session: Session, index: PageIndex) -> None:
        self.values = ValueField("Set KEY=VALUE")
        self.strictness = choice_box("Likeness", _STRICTNESS, lambda _: self.search())
        super().__init__(session, index, _GroupTiles(session), self.strictness, self.values)
        self.where.setMinimumWidth(170)
        self.strictness.setToolTip("How alike the zones of a group must be")
        self.values.returnPressed.connect(self._set_attribute)

    def commands(self) -> dict[str, Callable[[], object]]:
        return super().commands() | {"alike_groups": self.left.emit}

    def _delete(self) -> None:
        if self.tiles.marked:
            super()._delete()
        else:
            self.session.said.emit("Mark the zones to delete first.")

    def _start(self, where: str) -> None:
        assert self.session.collection
        least = USUAL_LIKENESS + float(self.strictness.currentData())
        arguments = self.session.collection.recipe, where, least
        self._host.call("live.alikes.group", *arguments, done=self._take_groups, progress=True)

    def _take_groups(self, found: tuple[list[list[Hit]], list[Hit], dict[str, str]]) -> None:
        groups, outliers, failures = found
        self._tiles.take_groups(groups, outliers)
        note = f"{counted(len(groups), 'group')} and {counted(len(outliers), 'outlier')}"
        failed = f" · {counted(len(failures), 'file')} could not be read" * bool(failures)
        self._tell(note + failed)

    def _set_attribute(self) -> None:
        try:
            values = self.values.values()
        except GediError as error:
            self.session.refused.emit(str(error))
            return
        for name, value in values.items():
            self._edit(f"Set {name} of", partial(edits.set_attributes, values=values), value or "—")
        self.tiles.setFocus()


class _GroupTiles(HitTiles):
    _numbers: Sequence[int] = ()  # of each tile's group; 0 for an outlier

    def take_groups(self, groups: Sequence[Sequence[Hit]], outliers: Sequence[Hit]) -> None:
        numbers = {hit: number for number, group in enumerate(groups, 1) for hit in group}
        self.take([*numbers, *outliers])
        self._numbers = [numbers.get(hit, 0) for hit in self.hits]

    @property
    def chosen(self) -> list[int]:
        return sorted(self.marked or ([] if self.current is None else self._group(self.current)))

    def toggle(self, at: int) -> None:
        group = self._group(at)
        self.mark(self.marked ^ ({at} if group & self.marked else group))

    def decorate(self, painter: QPainter, frame: QRectF, at: int) -> None:
        super().decorate(painter, frame, at)
        if number := self._numbers[at]:
            colour = QColor.fromHsv(number * 137 % 360, 170, 190)  # neighbours differ
            rect = self.rect_of(at)
            painter.fillRect(rect.x(), rect.y() + 1, rect.width(), 3, colour)
            self.draw_corner_tag(painter, at, str(number), colour)

    def _group(self, at: int) -> set[int]:
        number = self._numbers[at]
        return {n for n, other in enumerate(self._numbers) if other == number} if number else {at}
