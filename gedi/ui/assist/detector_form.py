"""The detector, its method and its parameters."""

import math
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QFormLayout, QWidget

from gedi.assist.methods import Parameter, Value
from gedi.assist.table import LEARNED
from gedi.ui.assist.desk import Desk
from gedi.ui.widgets import button, choice_box, plain_label, row_of, slider, tip


class DetectorForm(QWidget):
    """The box of detectors is for the panel to place, since it is always in sight."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}  # by parameter
        self._desk, self._choices = desk, desk.choices
        self._form = QFormLayout(self)
        self._form.setContentsMargins(6, 2, 6, 2)
        self._form.setVerticalSpacing(4)
        titles = {name: job.title for name, job in desk.choices.jobs.items()}
        self.detector = choice_box("Detector", titles, desk.choose_detector)
        self.method = choice_box("Method", {}, self._choose_method)
        self._form.addRow("Method", self.method)
        desk.detector_chosen.connect(self._show_methods)
        desk.suggested.connect(self._suggest)
        self._show_methods()

    def _show_methods(self) -> None:
        choices = self._choices
        self.detector.setCurrentIndex(self.detector.findData(choices.detector))
        self.method.clear()
        for method in choices.methods:
            self.method.addItem(method.title, method.name)
        self.method.setCurrentIndex(self.method.findData(choices.method.name))
        self._form.setRowVisible(self.method, self.method.count() > 1)
        self._show_parameters()

    def _show_parameters(self) -> None:
        choices, form = self._choices, self._form
        while form.rowCount() > 1:
            form.removeRow(1)
        self.fields = {}
        if choices.method.needs_model and choices.method.name != LEARNED:
            self._model = button("", self._ask_model)
            self._model.setMinimumWidth(1)
            self._show_model()
            form.addRow("Model", self._model)
        for parameter in choices.method.parameters:
            value = choices.values.get(parameter.name, parameter.default)
            make = self._slider if parameter.range else self._box
            form.addRow(plain_label(parameter.title), make(parameter, value))

    def _slider(self, parameter: Parameter, value: Value) -> QWidget:
        """It counts steps from the default, so that it can return there exactly."""
        assert parameter.range
        (low, high), default = parameter.range, float(parameter.default)
        whole = isinstance(parameter.default, int)
        step = 1 if whole else 10 ** math.floor(math.log10(high - low or 1)) / 20
        ends = math.floor((low - default) / step), math.ceil((high - default) / step)
        knob = slider(parameter.title, *ends, round((float(value) - default) / step))
        knob.setPageStep(2)
        knob.setToolTip(tip(f"The default is {default:g}."))
        self.fields[parameter.name] = knob
        shown = plain_label(f"{value:g}")
        shown.setFixedWidth(self.fontMetrics().horizontalAdvance("0.00 "))

        def move(steps: int) -> None:
            number = min(max(round(default + steps * step, 9), low), high)
            shown.setText(f"{number:g}")
            self._choose(parameter.name, number)

        knob.valueChanged.connect(move)
        (holder := QWidget()).setLayout(row_of(knob, shown, stretch=knob, margin=0))
        return holder

    def _box(self, parameter: Parameter, value: Value) -> QWidget:
        listed = {choice: choice for choice in parameter.choices}
        box = choice_box(parameter.title, listed, partial(self._choose, parameter.name))
        if not parameter.choices:
            box.setEditable(True)
            box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            line = box.lineEdit()
            assert line
            line.setPlaceholderText("Default")
            line.editingFinished.connect(lambda: self._choose(parameter.name, line.text().strip()))
        box.setCurrentText(str(value))
        self.fields[parameter.name] = box
        return box

    def _suggest(self, suggestions: dict[str, list[str]]) -> None:
        for name, values in suggestions.items():
            if isinstance(box := self.fields.get(name), QComboBox) and not box.count():
                typed = box.currentText()
                for value in values:
                    box.addItem(value, value)
                box.setCurrentIndex(-1)
                box.setEditText(typed)

    def _choose(self, name: str, value: Value) -> None:
        before = self._choices.values
        self._choices.choose_values(before | {name: value})
        if self._choices.values != before:
            self._desk.preview()

    def _choose_method(self, name: str) -> None:
        self._choices.choose_method(name)
        self._show_parameters()
        self._desk.preview()

    def _ask_model(self) -> None:
        start, kinds = str(self._choices.model or ""), "Models (*.onnx);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Choose a Model", start, kinds)[0]:
            self._choices.choose_model(Path(name))
            self._show_model()
            self._desk.preview()

    def _show_model(self) -> None:
        model = self._choices.model
        self._model.setText(model.name.replace("&", "&&") if model else "Choose…")
        self._model.setToolTip(tip(str(model or "")))
