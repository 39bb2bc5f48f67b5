"""The bar above the page that sets how the page and its zones look."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QSlider, QWidget

from gedi.model.zone import BASELINE, CUTS, TIES
from gedi.ui.options import DEFAULTS
from gedi.ui.session import Session
from gedi.ui.widgets import button, check_box, cross_button

_SLIDERS = {  # title, least, most
    "brightness": ("Brightness", -100, 100),
    "contrast": ("Contrast", -100, 100),
    "threshold": ("Ink threshold", -100, 100),
    "thickness": ("Line thickness", 1, 6),
    "fill": ("Fill opacity", 0, 80),
}


def attributes_on_page(session: Session) -> list[str]:
    """Those that are worth colouring by."""
    zones = session.page.zones
    names = {name for zone in zones for name, value in zone.attributes.items() if value}
    return sorted(names - TIES - {BASELINE, CUTS}, key=str.casefold)


def colour_by_next(session: Session) -> None:
    """After the last attribute come the types' colours again."""
    names, now = ["", *attributes_on_page(session), ""], session.options["colour_by"]
    session.options["colour_by"] = name = names[names.index(now) + 1] if now in names else ""
    session.said.emit(f"Zones are coloured by {name or 'type'}.")


class DisplayBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, options = session, session.options
        self.sliders: dict[str, QSlider] = {}
        self.ink_view = check_box("Ink view", False)
        self.colour_by = _Chooser(session)
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 4, 4, 4)
        grid.setVerticalSpacing(2)
        for at, (name, (title, least, most)) in enumerate(_SLIDERS.items()):
            slider = self.sliders[name] = QSlider(Qt.Orientation.Horizontal)
            slider.setMinimumWidth(40)
            slider.setRange(least, most)
            slider.setAccessibleName(title)
            slider.setPageStep(max(1, (most - least) // 10))
            slider.valueChanged.connect(lambda value, name=name: self._slide(name, value))
            grid.addWidget(
                self.ink_view if name == "threshold" else QLabel(title), at // 3, at % 3 * 2
            )
            grid.addWidget(slider, at // 3, at % 3 * 2 + 1)
            grid.setColumnStretch(at % 3 * 2 + 1, 1)
        cross = cross_button("Close the display settings")
        for widget, row, column in (
            (QLabel("Colour by"), 1, 4),
            (self.colour_by, 1, 5),
            (cross, 0, 6),
        ):
            grid.addWidget(
                widget,
                row,
                column,
                Qt.AlignmentFlag.AlignRight if widget is cross else Qt.AlignmentFlag(0),
            )
        grid.addWidget(button("Reset", self._reset), 1, 6)
        for control in (self.ink_view, self.colour_by, *self.sliders.values()):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        cross.clicked.connect(self.hide)
        self.ink_view.toggled.connect(lambda on: options.__setitem__("ink_view", on))
        options.changed.connect(self._show)
        self._show()

    def _slide(self, name: str, value: int) -> None:
        self._session.options[name] = value
        if name == "threshold":
            self._session.options["ink_view"] = True

    def _reset(self) -> None:
        for name in ("ink_view", "colour_by", *_SLIDERS):
            self._session.options[name] = DEFAULTS[name]

    def _show(self) -> None:
        options = self._session.options
        for name, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(options[name])
        self.ink_view.setChecked(options["ink_view"])
        self.colour_by.show_option()


class _Chooser(QComboBox):
    def __init__(self, session: Session) -> None:
        super().__init__(minimumContentsLength=8)
        self.setAccessibleName("Colour by")
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._session = session
        self.activated.connect(lambda: session.options.__setitem__("colour_by", self.currentData()))

    def show_option(self, others: list[str] | None = None) -> None:
        chosen = self._session.options["colour_by"]
        self.clear()
        for name in dict.fromkeys(["", *(others or ()), chosen]):
            self.addItem(name or "Type", name)
        self.setCurrentIndex(self.findData(chosen))

    def showPopup(self) -> None:
        self.show_option(attributes_on_page(self._session))
        super().showPopup()
