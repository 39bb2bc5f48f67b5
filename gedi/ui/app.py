"""Starts Qt and the window."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gedi.errors import GediError
from gedi.storage import configs
from gedi.ui import theme
from gedi.ui.surprises import Surprises
from gedi.ui.window import MainWindow

if TYPE_CHECKING:
    from gedi.eval.partners import Partners
    from gedi.eval.rules import Rules

_WARM_UP = 3  # seconds, after which shapely is imported, so that the first split need not wait


def application(on_failure: Callable[[Path, str], None]) -> QApplication:
    """`on_failure` gets Qt's folder and its complaint, just before Qt would abort."""
    if isinstance(running := QApplication.instance(), QApplication):
        return running

    def listen(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            on_failure(
                Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)).parent, message
            )

    qInstallMessageHandler(listen)
    created = QApplication(["gedi", "-style", "fusion"])
    qInstallMessageHandler(None)
    created.setApplicationName("GEDI")
    created.setWindowIcon(theme.icon("app"))
    return created


def open_window(
    path: Path | None = None,
    xml_dir: Path | None = None,
    config: Path | None = None,
    user: str | None = None,
    zone: str | None = None,
    read_only: bool = False,
    labels: Path | None = None,
) -> MainWindow:
    if config:
        configs.load(config)  # one that was asked for by name must not fall back to the default
    window = MainWindow(user)
    try:
        window.session.set_read_only(read_only)
        window.troubles.recover()
        window.opener.open(
            path, xml_dir, config, labels=labels
        ) if path else window.opener.open_last()
    except GediError:
        window.shut_down()
        raise
    if zone:
        with window.troubles.reported():
            window.opener.show_zone(zone)
    return _shown(window)


def open_comparison(partners: "Partners", rules: "Rules") -> MainWindow:
    window = MainWindow()
    window.troubles.recover()
    window.comparer.open(partners, rules)
    return _shown(window)


def _shown(window: MainWindow) -> MainWindow:
    window.banners.put("settings", window.settings.fault)
    window.show()
    window.activateWindow()
    return window


def tune() -> None:
    sys.setswitchinterval(0.001)  # a background thread may hold up a frame this long, per turn
    gc.freeze()  # what exists by now lives to the end, and need not be scanned in mid-gesture


def run(app: QApplication, window: MainWindow) -> int:
    Surprises(window.banners)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: app.exit())
    tune()
    warm_up = threading.Timer(_WARM_UP, import_module, ["gedi.editing.splitting"])
    warm_up.daemon = True
    warm_up.start()
    status = app.exec()
    warm_up.cancel()
    window.session.save()
    window.shut_down()
    return status
