import gc
import os
import threading

from gedi.parallel.workers import ONE_THREAD

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.update(ONE_THREAD)  # idle threads spin, and the tests run in several processes

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QEvent

from tests.batches import letters
from tests.driving import Editor
from tests.endurance import ROUNDS
from tests.making import scan

settings.register_profile(
    "seeded",
    max_examples=5 * ROUNDS,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GEDI_HOME", str(path))
    return path


@pytest.fixture
def folder(tmp_path):
    """Three unlabelled pages."""
    for name in "abc":
        scan(tmp_path / f"{name}.png")
    return tmp_path


@pytest.fixture
def scans(tmp_path):
    return letters(tmp_path / "scans")


@pytest.fixture
def start(qtbot, qapp):
    """Opens real windows, and checks afterwards that they leave no thread behind."""
    editors = []

    def open_editor(*arguments, **options):
        editors.append(Editor(qtbot, *arguments, **options))
        return editors[-1]

    yield open_editor
    for editor in editors:
        editor.window.shut_down()
        editor.window.hide()
        editor.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.clipboard().clear()
    editors.clear()
    gc.collect()
    gc.freeze()  # or each test would pay for scanning all that has been imported
    assert [thread for thread in threading.enumerate() if "gedi" in thread.name] == []


@pytest.fixture
def editor(start, folder):
    return start(folder)
