"""Small pieces that several panels use."""

import html
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QToolButton

from gedi.errors import GediError
from gedi.ui import theme


def tip(text: str) -> str:
    """Qt takes a tool tip for HTML if it looks like it, so make sure that it is."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def check_box(title: str, checked: bool) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(checked)
    return box


def cross_button(purpose: str) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIcon(theme.icon("remove", theme.Role.PlaceholderText))
    button.setToolTip(purpose)
    button.setAccessibleName(purpose)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def xml_path(chosen: str) -> Path:
    """The file that a save dialog's answer means. Not every system's dialog adds the suffix."""
    path = Path(chosen if Path(chosen).suffix else f"{chosen}.xml")
    if path != Path(chosen) and path.exists():  # the dialog has not asked about this one
        raise GediError(f"{path} exists already. To replace it, give its full name.")
    return path
