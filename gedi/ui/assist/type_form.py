"""Which of the user's types each proposed type becomes."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from gedi.assist.type_mapping import OMITTED
from gedi.ui.assist.review import Review
from gedi.ui.session import Session
from gedi.ui.widgets import choice_box, heading, plain_label

_MOST_ROWS = 30


class TypeForm(QWidget):
    def __init__(self, session: Session, review: Review) -> None:
        super().__init__()
        self.boxes: dict[str, QComboBox] = {}  # by proposed type
        self._session, self._review = session, review
        self._listed: object = None
        self._form = QFormLayout(self)
        self._form.setContentsMargins(6, 4, 6, 2)
        self._form.setVerticalSpacing(4)
        review.changed.connect(self._show)
        session.types.changed.connect(self._show)

    def _show(self) -> None:
        offer = self._review.offer
        mapped = dict(list(offer.types.items())[:_MOST_ROWS]) if offer else {}
        names = [kind.name for kind in self._session.types.all.zone_types]
        if (list(mapped), names) != self._listed:
            self._listed = list(mapped), names
            while self._form.rowCount():
                self._form.removeRow(0)
            if mapped:
                self._form.addRow(heading("Proposed"), heading("Your type"))
            self.boxes = {proposed: self._add_row(proposed, names) for proposed in mapped}
        for proposed, own in mapped.items():
            box = self.boxes[proposed]
            if box.findData(own) < 0:
                box.addItem(own, own)
            box.setCurrentIndex(box.findData(own))

    def _add_row(self, proposed: str, names: list[str]) -> QComboBox:
        titles = {OMITTED: "Do not propose"} | {name: name for name in (*names, proposed)}
        box = choice_box(f"Type for {proposed}", titles, partial(self._review.map_type, proposed))
        self._form.addRow(plain_label(proposed), box)
        return box
