"""A field for an attribute that look-alikes are to get."""

from PySide6.QtWidgets import QLineEdit

from gedi.errors import GediError
from gedi.model.zone import TEXT
from gedi.ui.panels.fields import KeepsTyping


class ValueField(QLineEdit):
    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName("Attribute")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(placeholder) + 40)
        KeepsTyping(self)

    def values(self) -> dict[str, str]:
        """None or one. Raises GediError."""
        name, equals, value = map(str.strip, self.text().partition("="))
        if name and not equals:
            raise GediError("Write the attribute with an =, as in AuthorID=Smith.")
        return {TEXT if name == "text" else name: value} if equals else {}
