"""The form for one type: its name, colour, hotkey, visibility and attributes."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPalette, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import EditError
from gedi.formats.config import check_type
from gedi.model.types import HOTKEYS, PAGE_TYPE, AttributeSpec, Visibility, ZoneType
from gedi.ui.panels.rows import MUTED

NAME, DEFAULT, CHOICES, FREE_TEXT, VALUE_KEYS = range(5)
_VISIBILITY = {
    "Shown": Visibility.SHOWN,
    "Hidden": Visibility.HIDDEN,
    "Only while it is the current type": Visibility.WHEN_CURRENT,
}


def swatch(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(QColor(colour))
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or selecting would tint it
    return icon


def button(title: str, action: Callable[[], object]) -> QPushButton:
    made = QPushButton(title, autoDefault=False)
    made.clicked.connect(lambda: action())
    return made


class TypeForm(QWidget):
    look_edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colour = "#808080"
        self.name = QLineEdit()
        self.name.textEdited.connect(self.look_edited)
        self.colour_button = button("", self._ask_colour)
        self.hotkey = QComboBox()
        self.hotkey.addItems(["None", *HOTKEYS])
        self.visibility = QComboBox()
        self.visibility.addItems(list(_VISIBILITY))
        self.attributes = QTableWidget(0, 5)
        self.attributes.setHorizontalHeaderLabels(
            ["Attribute", "Default", "Choices", "Free text", "Value keys"]
        )
        palette = self.attributes.palette()  # the style outlines check boxes in a shade of this
        palette.setColor(QPalette.ColorRole.Window, palette.color(MUTED))
        self.attributes.setPalette(palette)
        self.attributes.setShowGrid(False)  # or it would get that shade too
        self.attributes.setAlternatingRowColors(True)
        self.attributes.verticalHeader().hide()
        self.attributes.horizontalHeader().setStretchLastSection(True)
        for column, width in enumerate((100, 70, 160, 70)):
            self.attributes.setColumnWidth(column, width)
        self._head = QWidget()
        form = QFormLayout(self._head)
        form.setContentsMargins(0, 0, 0, 6)
        form.addRow("Name", self.name)
        form.addRow("Colour", self.colour_button)
        form.addRow("Hotkey", self.hotkey)
        form.addRow("Visibility", self.visibility)
        legend = QLabel(
            "Choices are written “red; blue”. Value keys are written “1=red; 2=blue”, and set the "
            "value with Ctrl and that digit (Alt for a page).",
            wordWrap=True,
        )
        legend.setForegroundRole(MUTED)
        buttons = QHBoxLayout()
        buttons.addWidget(button("Add Attribute", self._add_attribute))
        buttons.addWidget(button("Remove Attribute", self._remove_attribute))
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self._head, self.attributes, legend):
            layout.addWidget(widget)
        layout.addLayout(buttons)

    def write(self, kind: ZoneType) -> None:
        self._head.setEnabled(kind.name != PAGE_TYPE)
        self.name.setText(kind.name)
        self._set_colour(kind.colour)
        self.hotkey.setCurrentText(kind.hotkey or "None")
        self.visibility.setCurrentIndex(list(_VISIBILITY.values()).index(kind.visibility))
        self.attributes.setRowCount(0)
        for spec in kind.attributes:
            self._append(spec)

    def read(self) -> ZoneType:
        """Raises EditError."""
        self.attributes.setCurrentCell(-1, -1)  # commits the cell being typed in
        specs = (self._read_row(row) for row in range(self.attributes.rowCount()))
        kind = ZoneType(
            self.name.text().strip(),
            self.colour,
            self.hotkey.currentText() if self.hotkey.currentIndex() else "",
            _VISIBILITY[self.visibility.currentText()],
            tuple(spec for spec in specs if spec != AttributeSpec("")),
        )
        check_type(kind)
        return kind

    def _append(self, spec: AttributeSpec) -> None:
        row = self.attributes.rowCount()
        self.attributes.insertRow(row)
        keys = "; ".join(f"{digit}={value}" for digit, value in sorted(spec.value_keys.items()))
        for column, text in enumerate((spec.name, spec.default, "; ".join(spec.choices), "", keys)):
            item = QTableWidgetItem(text)
            if column == FREE_TEXT:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
                item.setCheckState(Qt.CheckState(2 * spec.free_text))
            self.attributes.setItem(row, column, item)

    def _read_row(self, row: int) -> AttributeSpec:
        items = [item for column in range(5) if (item := self.attributes.item(row, column))]
        keys = {}
        for entry in _split(items[VALUE_KEYS].text()):
            digit, _, value = (part.strip() for part in entry.partition("="))
            if not (len(digit) == 1 and digit.isdecimal() and value):
                raise EditError(f"“{entry}” is not a value key. Write a digit, =, and the value.")
            keys[int(digit)] = value
        choices = _split(items[CHOICES].text())
        free = not choices or items[FREE_TEXT].checkState() == Qt.CheckState.Checked
        return AttributeSpec(items[NAME].text().strip(), items[DEFAULT].text(), choices, free, keys)

    def _add_attribute(self) -> None:
        self._append(AttributeSpec("", free_text=False))
        self.attributes.setCurrentCell(self.attributes.rowCount() - 1, NAME)
        self.attributes.edit(self.attributes.currentIndex())

    def _remove_attribute(self) -> None:
        self.attributes.removeRow(self.attributes.currentRow())

    def _ask_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.colour), self)).isValid():
            self._set_colour(colour.name())
            self.look_edited.emit()

    def _set_colour(self, colour: str) -> None:
        self.colour = colour
        self.colour_button.setIcon(swatch(colour))
        self.colour_button.setText(colour)


def _split(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(";") if part.strip())
