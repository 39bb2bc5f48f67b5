"""What the window does with a whole collection."""

import inspect
import os
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox

from benchmarks import retype
from benchmarks.window.driver import SECOND, Driver, nothing
from gedi.ui.dialogs.export import ExportDialog


def first_results(driver: Driver) -> None:
    driver.open()
    driver.rest(1)
    for part in (_find, _gallery, _statistics):
        part(driver)


def everything(driver: Driver) -> None:
    first_results(driver)
    panel = driver.window.reviewer.stats()
    driver.time("Statistics: the rest", nothing, lambda: panel.busy)
    script(driver, "Collection")
    _export(driver)


def script(driver: Driver, scope: str) -> None:
    scripter, panel = driver.window.scripter, driver.window.scripter.show()
    panel.editor.setPlainText(inspect.getsource(retype))
    panel.scope.setCurrentText(scope)
    driver.rest(1.5)
    steps = {"preview": panel.run, "apply": scripter.runs.apply, "undo": driver.action("undo")}
    for name, step in steps.items():
        driver.time(f"A script retypes all: {name}", step, lambda: scripter.busy)


def search(driver: Driver) -> None:
    """The first of each loads its index."""
    window = driver.window
    driver.editor.open(driver.folder / "pages")
    driver.rest(1)
    for name in ("the first time", "again"):
        rank = driver.action("rank_similar")
        driver.time(f"Similar pages: {name}", rank, lambda: window.likener.busy, SECOND)
        assert window.pages.is_ranked
    window.session.select(window.session.page)
    find_alikes = driver.action("alikes_in_collection")
    for name in ("the first time", "again"):
        driver.time(f"Look-alikes: {name}", find_alikes, lambda: window.browser.alikes.busy, SECOND)
        alikes = window.browser.alikes
        assert alikes.tiles.count
        driver.wait(lambda: alikes.indexer.busy or alikes.busy)  # noqa: B023


def _find(driver: Driver) -> None:
    field, search = driver.window.pages.finder, driver.window.pages.search
    field.setText("width > 1000")
    driver.time(
        "Find: the first pages", search.search, lambda: search.busy and not search.hits, SECOND
    )
    driver.time("Find: the rest", nothing, lambda: search.busy)
    field.clear()


def _gallery(driver: Driver) -> None:
    views = driver.window.browser.views

    def is_blank(name: str) -> bool:
        return not views[name].tiles.thumbnails.ready

    driver.time(
        "Gallery: the first crop", driver.action("gallery"), partial(is_blank, "gallery"), SECOND
    )
    gallery = views["gallery"]
    driver.time("Gallery: the rest found", nothing, lambda: gallery.busy)
    driver.time(
        "Gallery: the next screenful",
        driver.action("next_page"),
        lambda: gallery.tiles.thumbnails.busy,
    )
    gallery.tiles.mark(set(range(min(20, gallery.tiles.count))))
    driver.time("Gallery: retype 20", driver.action("type_5"))
    driver.time(
        "Grid: the first thumbnail", driver.action("grid"), partial(is_blank, "grid"), SECOND
    )
    driver.action("grid")()


def _statistics(driver: Driver) -> None:
    stats = driver.window.reviewer.stats
    driver.time("Statistics: the first plots", stats, lambda: not stats().plots.count, SECOND)


def _export(driver: Driver) -> None:
    driver.window.exporter.ask()
    dialog = driver.window.findChild(ExportDialog)
    dialog.folder.setText(os.environ["OUT"])
    start = dialog.findChild(QDialogButtonBox).accepted.emit
    driver.time("Export to PAGE", start, lambda: not dialog.report.toPlainText())
    assert os.listdir(os.environ["OUT"])
