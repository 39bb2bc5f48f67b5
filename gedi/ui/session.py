"""Where the user is and what they have selected. Tools and panels watch this, not each other."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gedi.errors import GediError, ReadError
from gedi.formats.config import types_in
from gedi.imaging.decode import PageImage, Size
from gedi.model.change import Change, ZoneEntry
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.runs import Mask
from gedi.model.types import Origin, TypeSet
from gedi.model.zone import BASELINE, CUTS, Key
from gedi.storage import configs
from gedi.storage.collection import Collection
from gedi.storage.journaled_file import JournaledFile
from gedi.storage.pages import image_size, page_size
from gedi.ui.colouring import Colouring
from gedi.ui.options import Options
from gedi.ui.pictures import Pictures
from gedi.ui.saver import Saver
from gedi.ui.type_state import TypeState
from gedi.ui.work import Work, in_bulk


class Session(QObject):
    collection_leaving = Signal()
    collection_changed = Signal()
    page_leaving = Signal()  # the last moment to commit a gesture
    page_changed = Signal()
    typing_ends = Signal()  # the last moment to commit text
    edited = Signal()  # see `last_change`
    attention = Signal()  # the last change may be out of sight, and should be seen
    spotlight = Signal(object)  # a box on the page should be seen well
    area_chosen = Signal(object)  # a box on the page, for a detector to look in
    order_wanted = Signal()  # the reading order of this page should be seen
    selection_changed = Signal()
    type_picked = Signal(str)
    mode_changed = Signal()
    said = Signal(str)  # in passing
    hinted = Signal(str)  # in place of the tool's hint, until it is empty
    refused = Signal(str)

    def __init__(self, parent: QObject, user: str, options: Options) -> None:
        super().__init__(parent)
        self.options = options
        self.work = Work(self)
        self.saver = Saver(self, user)
        self.pictures = Pictures(self)
        self.types = TypeState(self)
        self.types.use(configs.preset())
        self.collection: Collection | None = None
        self.config: configs.ConfigFile | None = None
        self.config_fault = ""
        self.index = 0  # of the document in the collection
        self.file: JournaledFile | None = None
        self.fault: ReadError | None = None  # why there is no file
        self.page = Page(0, {})
        self.image: PageImage | None = None
        self.size: Size = (1, 1)
        self.colouring = Colouring(self.types, options)
        self.selection: frozenset[Key] = frozenset()
        self.just_drawn = False  # selected by drawing it, so a type key is meant for the next zone
        self.read_only = False
        self.guard: Callable[[], None] | None = None  # may refuse an edit by raising GediError
        self.frozen = ""  # why nothing may be edited for now
        self.last_change = Change("")
        # The document and page so many turns away, while pages turn in another order than theirs.
        self.route: Callable[[int], tuple[int, int] | None] | None = None
        self._step = 1  # the way the user is turning pages
        self._prefetch = QTimer(self, singleShot=True, interval=15)  # the page is painted first
        self._prefetch.timeout.connect(self._prefetch_neighbours)
        self.saver.outdated.connect(self._follow_disk)
        self.types.look_changed.connect(self._deselect_hidden)
        self.work.failed.connect(self.refused)
        self.work.cancelled.connect(self.said)
        options.changed.connect(self._follow_option)

    # Where we are

    def open(self, collection: Collection, config: Path | None, index: int, page: int = 0) -> None:
        if self.frozen:
            raise GediError(self.frozen)
        self._finish_input()
        self.collection_leaving.emit()
        self.saver.end_redirections()
        self.collection = collection
        self.config = configs.ConfigFile(config or collection.config_path)
        try:
            types, self.config_fault = self.config.load(), ""
        except ReadError as error:
            types, self.config_fault = configs.preset(), str(error)
        self.types.use(types)
        self.index = index
        self.collection_changed.emit()
        self._enter(index, page)

    def go_to(self, index: int, page: int = 0) -> None:
        """Show a page of a document; -1 is its last."""
        if (index, page) != (self.index, self.page.index):
            self._step = 1 if (index, page) > (self.index, self.page.index) else -1
            self._finish_input()
            self._enter(index, page) if index != self.index else self._show(page)

    def turn(self, step: int) -> None:
        if place := self._neighbour(step):
            self.go_to(*place)
            self._step = step
        else:
            where = " of the ranking" if self.route else ""
            self.said.emit(f"This is the {'last' if step > 0 else 'first'} page{where}.")

    def _neighbour(self, step: int) -> tuple[int, int] | None:
        if self.route:
            return self.route(step)
        if self.file and 0 <= self.page.index + step < len(self.file.document.pages):
            return self.index, self.page.index + step
        if self.collection and 0 <= self.index + step < len(self.collection):
            return self.index + step, 0 if step > 0 else -1
        return None

    def reload(self) -> None:
        """Read the current document again, dropping what is in memory."""
        if self.file:
            self.saver.forget(self.file)
        self.revisit()

    def revisit(self) -> None:
        self._enter(self.index, self.page.index)

    def reopen(self) -> None:
        """List the collection again, since files have come or gone. Raises ReadError."""
        assert self.collection and self.config
        name, fresh = self.collection.names[self.index], self.collection.recipe()
        index = fresh.names.index(name) if name in fresh.names else min(self.index, len(fresh) - 1)
        self.open(fresh, self.config.path, index, self.page.index)

    def close(self) -> None:
        self.work.finish()
        self._prefetch.stop()
        self.saver.close()
        self.pictures.close()

    # Selecting and editing

    @property
    def editable(self) -> bool:
        return self.file is not None and not self.read_only

    @property
    def reshapable(self) -> bool:
        return self.editable and not self.options["geometry_locked"]

    @property
    def only_selected(self) -> Key | None:
        return next(iter(self.selection)) if len(self.selection) == 1 else None

    def select(self, keys: Iterable[Key], *, just_drawn: bool = False) -> None:
        self.typing_ends.emit()
        self.just_drawn = just_drawn
        if (selection := frozenset(keys)) != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def edit(self, label: str, make: Callable[[Draft], object]) -> bool:
        """Draft a change to the current page and commit it. Says so if it is refused."""

        def commit(file: JournaledFile) -> None:
            draft = Draft(file.document, self.page)
            make(draft)
            self.commit(draft, label)

        return self.attempt(commit)

    @in_bulk()
    def commit(self, draft: Draft, label: str) -> Change:
        """Raises GediError."""
        change = draft.change(label)
        if self.options["geometry_locked"] and any(map(_moves_something, change.zones)):
            self.refuse_if_locked()
        draft.document.commit(change)
        return change

    def ink(self) -> Mask:
        """As the ink view shows it, if that is on. Raises GediError."""
        if (ink := self.pictures.ink(self.options.ink_shift)) is None:
            raise GediError("That needs the page's image.")
        return ink

    def ink_if_any(self) -> Mask | None:
        return self.pictures.ink(self.options.ink_shift)

    @in_bulk()
    def attempt(self, action: Callable[[JournaledFile], object]) -> bool:
        """Do something that changes the document, if that is allowed."""
        self.typing_ends.emit()
        self.work.finish()
        try:
            self.refuse_if_read_only()
            if not self.file:
                raise GediError("This page cannot be edited while its file cannot be read.")
            action(self.file)
        except GediError as error:
            self.refused.emit(str(error))
            return False
        return True

    def refuse_if_read_only(self) -> None:
        if self.frozen:
            raise GediError(self.frozen)
        if self.guard:
            self.guard()
        if self.read_only:
            raise GediError("The editor is read-only. Switch that off in the File menu.")

    def refuse_if_locked(self) -> None:
        if self.options["geometry_locked"]:
            raise GediError("The geometry is locked. Unlock it in the Zone menu.")

    def set_read_only(self, read_only: bool) -> None:
        self.save()
        self.read_only = self.saver.paused = read_only
        self.mode_changed.emit()

    def toggle_read_only(self) -> None:
        self.set_read_only(not self.read_only)

    def save(self) -> None:
        self.typing_ends.emit()
        self.work.finish()
        self.saver.save_now()

    def save_for(self, reader: str) -> None:
        """For what reads the files, and so needs every edit in them. Raises GediError."""
        self.save()
        if self.saver.unsaved:
            raise GediError(f"Some edits are not saved yet, and {reader} would lack them.")

    def store_types(self, types: TypeSet) -> None:
        """Use these types, and write them to the config. Raises GediError, but uses them anyway."""
        self.types.use(types.having(Origin.CONFIG))
        self.types.meet(self.page.type_counts())
        if self.read_only:
            raise GediError("The editor is read-only, so these types apply only until you quit.")
        if self.config:
            self.config.store(types)

    def _finish_input(self) -> None:
        self.typing_ends.emit()
        self.work.finish()
        self.page_leaving.emit()

    @in_bulk()
    def _enter(self, index: int, page: int) -> None:
        assert self.collection
        if self.file:
            self.file.document.listeners.remove(self._note_change)
        self.index, self.file, self.fault = index, None, None
        try:
            self.file = self.saver.open(self.collection[index])
        except ReadError as error:
            self.fault = error.with_traceback(None)
        else:
            self.file.document.listeners.append(self._note_change)
            self.types.meet((), types_in(self.file.source.markup))
        self._show(page)

    def _show(self, number: int) -> None:
        assert self.collection
        if self.file:
            pages = self.file.document.pages
            self.page = pages[min(number, len(pages) - 1)]
            self.image = self.file.images[self.page.index]
        else:
            path = self.collection.image_path(self.index)
            self.page, self.image = Page(0, {}), PageImage(path) if path else None
        self.selection, self.just_drawn = frozenset(), False
        self.size = self._page_size()
        self.types.meet(self.page.type_counts())
        self.pictures.show(self.image)
        self._follow_option("ink_view")
        self.page_changed.emit()
        self._prefetch.start()

    def _page_size(self) -> Size:
        """Without an image, the paper reaches as far as the zones do."""
        width, height = page_size(self.page, self.image)
        if image_size(self.image) or not self.page:
            return width, height
        _, _, right, bottom = self.page.bounds_of(self.page).window
        return max(width, right), max(height, bottom)

    def _prefetch_neighbours(self) -> None:
        assert self.collection
        ahead: list[PageImage | None] = []
        for index, page in filter(None, map(self._neighbour, (self._step, -self._step))):
            if self.file and index == self.index:
                ahead += self.file.images[page : page + 1]
            elif path := self.collection.image_path(index):
                ahead.append(PageImage(path, max(page, 0) + 1))
        self.pictures.look_ahead([image for image in ahead if image])
        if self.pictures.ink_was_needed:
            self.pictures.prepare_ink(self.options.ink_shift)

    def _note_change(self, change: Change) -> None:
        self.last_change = change
        self.saver.note_edit()
        here = [entry for entry in change.zones if entry.page == self.page.index]
        self.colouring.forget(self.page, [entry.key for entry in here])
        self.types.meet({entry.after.type for entry in here if entry.after})
        gone = self.selection.intersection(entry.key for entry in here if not entry.after)
        self.selection -= gone
        self.edited.emit()
        if gone:
            self.selection_changed.emit()

    def _follow_option(self, name: str) -> None:
        if name in ("ink_view", "threshold"):
            self.pictures.show_ink(self.options.ink_shift if self.options["ink_view"] else None)
        elif name == "geometry_locked":
            self.mode_changed.emit()

    def _deselect_hidden(self) -> None:
        """Or Delete would take zones that cannot be seen."""
        shown = self.types.shown(self.page)
        self.select((key for key in self.selection if shown[key]), just_drawn=self.just_drawn)

    def _follow_disk(self) -> None:
        self._finish_input()
        if self.file and not self.file.document.revision:
            name = self.file.pair.labels.name
            self.reload()
            self.said.emit(f"{name} was changed on disk, and has been reloaded.")


def _moves_something(entry: ZoneEntry) -> bool:
    _, _, before, after = entry
    if not (before and after) or before.shape != after.shape:
        return True
    return any(before.attributes.get(n) != after.attributes.get(n) for n in (BASELINE, CUTS))
