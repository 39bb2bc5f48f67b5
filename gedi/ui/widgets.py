"""Small pieces that several panels use."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from gedi.ui import theme


def tip(text: str) -> str:
    """Qt takes a tool tip for HTML if it looks like it, so make sure that it is."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def cross_button(purpose: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIcon(theme.icon("remove", theme.Role.PlaceholderText))
    button.setToolTip(purpose)
    button.setAccessibleName(purpose)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button
