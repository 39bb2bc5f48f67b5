"""What there is to know of the image, the label file, the config and the user."""

import contextlib
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from gedi.errors import ReadError, counted
from gedi.formats.gedi_xml import users_in
from gedi.imaging.decode import pixel_aspect, resolution
from gedi.locations import home
from gedi.model.status import status_of
from gedi.model.types import Origin
from gedi.ui.session import Session
from gedi.ui.widgets import tip
from gedi.version import __version__

Facts = dict[str, str]


class InformationDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Information")
        user = {
            "Name": session.saver.user,
            "Settings and journals": str(home()),
            "GEDI": __version__,
        }
        sections = {
            "Image": _image(session),
            "Labels": _labels(session),
            "Config": _config(session),
            "User": user,
        }
        tree = QTreeWidget(columnCount=2)
        tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        tree.setHeaderHidden(True)
        lines = []
        for title, facts in sections.items():
            section = QTreeWidgetItem(tree, [title])
            lines += [title, *(f"  {name}: {value}" for name, value in facts.items())]
            for name, value in facts.items():
                QTreeWidgetItem(section, [name, value]).setToolTip(1, tip(value))
        self.text = "\n".join(lines)
        tree.expandAll()
        tree.resizeColumnToContents(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.text))
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(tree)
        layout.addWidget(buttons)
        self.resize(680, 460)


def _file(path: Path) -> Facts:
    with contextlib.suppress(OSError):
        status = path.stat()
        changed = f"{datetime.fromtimestamp(status.st_mtime):%Y-%m-%d %H:%M}"
        return {
            "File": str(path),
            "On disk": f"{QLocale().formattedDataSize(status.st_size)}, changed {changed}",
        }
    return {"File": str(path), "On disk": "Not there"}


def _image(session: Session) -> Facts:
    if not (image := session.image):
        return {"File": "Not found"}
    facts, pyramid = _file(image.path), session.pictures.pyramid
    with contextlib.suppress(ReadError):
        width, height = image.size
        colours = (
            "bilevel"
            if image.frame.bilevel
            else "colour"
            if pyramid and pyramid.smallest.ndim == 3
            else "grey"
        )
        facts |= {"Page in it": str(image.number), "Pixels": f"{width} × {height}, {colours}"}
        facts["Resolution"] = "Not stated"
        if dpi := resolution(image):
            facts["Resolution"] = "{:.0f} × {:.0f} dpi".format(
                *dpi
            ) + ", so the pixels are not square" * (pixel_aspect(image) != 1)
            facts["Paper"] = f"{25.4 * width / dpi[0]:.0f} × {25.4 * height / dpi[1]:.0f} mm"
    return facts | ({"Fault": session.pictures.fault} if session.pictures.fault else {})


def _labels(session: Session) -> Facts:
    if not (file := session.file):
        return {"Fault": str(session.fault)}
    pages, facts = file.document.pages, _file(file.pair.labels)
    if file.origin:
        facts["First read from"] = str(file.origin)
    facts["Holds"] = f"{counted(len(pages), 'page')}, {counted(sum(map(len, pages)), 'zone')}"
    facts["This page"] = (
        f"{counted(len(session.page), 'zone')}, {status_of(session.page.attributes)}"
    )
    facts["Edits since opening"] = (
        f"{len(file.document.undo_stack):,}{', not all saved yet' * file.unsaved}"
    )
    return facts | {f"Saved by {name}": date for name, date in users_in(file.source.markup).items()}


def _config(session: Session) -> Facts:
    types = session.types.all
    strays = sum(kind.origin is Origin.DATA for kind in types)
    facts = _file(session.config.path) if session.config else {}
    source = "its own" if types.is_binding else "the business-document ones"
    facts["Types"] = (
        f"{len(types.zone_types) - strays}, {source}"
        + f"; {strays} more met in the labels" * bool(strays)
    )
    return facts | ({"Fault": session.config_fault} if session.config_fault else {})
