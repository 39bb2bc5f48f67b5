"""The look-alikes of a zone, the best first, to accept by key."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QPixmap

from gedi.assist.alike.hits import USUAL_COUNT, Hit
from gedi.assist.alike.labelling import Label, accept
from gedi.errors import GediError, counted
from gedi.imaging.decode import PageImage
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.model.draft import Draft
from gedi.model.shapes import Box
from gedi.ui.alike.indexer import Indexer
from gedi.ui.alike.rejections import Rejections
from gedi.ui.alike.tiles import RankedTiles
from gedi.ui.alike.value_field import ValueField
from gedi.ui.browse.spread import Outcome
from gedi.ui.browse.zone_view import ZoneView
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session
from gedi.ui.settings import Settings
from gedi.ui.widgets import button, plain_label

_EXAMPLE_SIZE = QSize(150, 48)
_RETRY_MS = 5000


class _Query(NamedTuple):
    document: str
    page: int
    example: tuple[PageImage, Box, str]
    far: bool
    most: int = USUAL_COUNT


class AlikeView(ZoneView):
    hint = (
        "Enter accepts, a type's key accepts as that type, Delete rejects. Shift+Y accepts all up "
        "to here. Click or Space marks several. Double-click shows one on its page."
    )
    title_apart = True
    _tiles: RankedTiles

    def __init__(self, session: Session, index: PageIndex, settings: Settings) -> None:
        self._settings = settings
        self.far = False  # where the next example is looked for
        self.values, self._picture = ValueField("Also set KEY=VALUE"), plain_label()
        buttons = button("Search Again", self.search), button("Look Further", self._look_further)
        super().__init__(session, index, RankedTiles(session), self._picture, *buttons, self.values)
        self.indexer = Indexer(self, session)
        self._query: _Query | None = None
        self._left_out = 0  # documents, which were not indexed yet
        self._waiting: set[bool] = set()  # searches for when the host is free: by the user or not
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._try_again)
        self._tiles.entered.connect(self._accept_chosen)
        self._tiles.thumbnails.made.connect(self._show_example)
        self._host.failed.connect(self._go_on)
        self.values.returnPressed.connect(self.tiles.setFocus)
        self.indexer.changed.connect(self.show_title)
        self.indexer.finished.connect(self._use_index)

    @property
    def has_example(self) -> bool:
        return self._query is not None

    def enter(self) -> None:
        session, query = self.session, self._query
        if (key := session.only_selected) is not None and session.image and session.collection:
            example = session.image, session.page[key].shape.bounds, session.page[key].type
            name = session.collection.names[session.index]
            self._query = _Query(name, session.page.index, example, self.far)
            self.values.clear()
            self.search()
        elif query and query.far != self.far:
            self._search_in(self.far)

    def search(self) -> None:
        self.session.work.finish()
        self._tiles.take([])
        self.spread.clear()
        self._show_example()
        try:
            self.session.save_for("a search")
        except GediError as error:
            self._tell(str(error))
        else:
            self._tell("searching…")
            self._ask(by_user=True)

    def forget(self) -> None:
        self._query, self._waiting = None, set()
        self._host.stop()
        self.indexer.stop()
        self._clear()

    def open_tile(self, at: int) -> None:
        """With nothing selected, so that the key that found them leads back."""
        super().open_tile(at)
        self.session.select(())

    def show_title(self) -> None:
        marked, query = len(self.tiles.marked), self._query
        where = " in the collection" if query and query.far else " on this page"
        parts = (
            counted(self.tiles.count, "look-alike") + where,
            f"{marked:,} marked" * bool(marked),
            self._note,
            self.indexer.note,
        )
        self.title.setText(" · ".join(filter(None, parts)))

    def commands(self) -> dict[str, Callable[[], object]]:
        # Not the commands for zones: a tile may be none.
        return super(ZoneView, self).commands() | {
            "accept_all": self._accept_up_to_here,
            "delete": self._reject_chosen,
            "alikes_on_page": partial(self._search_in, False),
            "alikes_in_collection": partial(self._search_in, True),
            "stop_indexing": self.indexer.stop,
        }

    def shut_down(self) -> None:
        self._retry.stop()
        self.indexer.stop()
        super().shut_down()

    # Searching

    def _search_in(self, far: bool) -> None:
        self._query = self._query and self._query._replace(far=far, most=USUAL_COUNT)
        self.search()

    def _look_further(self) -> None:
        self._query = self._query and self._query._replace(most=2 * self._query.most)
        self.search()

    def _ask(self, by_user: bool) -> None:
        """A busy host is not stopped, since it would have to load the index again."""
        if self._host.busy:
            self._waiting.add(by_user)
        elif self._query and (collection := self.session.collection):
            done = partial(self._take, by_user)
            self._host.call("live.alikes.find", collection.recipe, *self._query, done=done)

    def _go_on(self) -> None:
        waiting, self._waiting = self._waiting, set()
        if waiting:
            self._ask(any(waiting))

    def _take(self, by_user: bool, found: tuple[list[Hit], int]) -> None:
        outdated = any(self._waiting)
        self._go_on()
        if outdated or not self._query:
            return
        hits, self._left_out = found
        if by_user and self._query.far and (self._left_out or not self.indexer.is_on):
            self.indexer.build()
        if by_user or self._is_untouched:
            self._tiles.rejected = rejected = self._rejections.among(hits)
            self._tiles.take(sorted(hits, key=lambda hit: hit in rejected))
            self._show_example()
            left_out = f"{counted(self._left_out, 'document')} not searched"
            self._tell(left_out * bool(self._left_out))
            self._retry.start()

    def _try_again(self) -> None:
        """While the index grows and nothing has been found."""
        if self.indexer.busy and self._left_out and self.isVisible() and not self.tiles.count:
            self._ask(by_user=False)

    @property
    def _is_untouched(self) -> bool:
        return not (self.tiles.marked or self.tiles.current or self._tiles.fates)

    def _use_index(self) -> None:
        """The tiles never change under someone who is at work on them."""
        collection = self.session.collection
        if self._left_out and self._is_untouched:
            self._ask(by_user=False)
        elif collection and not self._host.busy:
            self._tell("all is indexed now: search again" if self._left_out else self._note)
            self._host.call("live.alikes.warm_up", collection.recipe, done=lambda _: self._go_on())

    def _show_example(self) -> None:
        if self._query:
            (image, box, kind), thumbnails = self._query.example, self.tiles.thumbnails
            density = self.devicePixelRatioF()
            crop = partial(thumbnails.crop, image, box, _EXAMPLE_SIZE * density)
            picture = thumbnails.get((image, box), crop)
            pixmap = QPixmap.fromImage(picture) if picture else QPixmap()
            pixmap.setDevicePixelRatio(density)
            self._picture.setPixmap(pixmap)
            self._picture.setAccessibleName(f"The example, of the type {kind}")

    # Deciding

    @property
    def _rejections(self) -> Rejections:
        assert self.session.collection and self._query
        return Rejections(self._settings, self.session.collection.folder, self._query.example[2])

    def _reject_chosen(self) -> None:
        """Or takes that back. No zone is touched, and what was accepted is for Undo."""
        tiles, chosen = self._tiles, self.tiles.chosen
        if hits := [tiles.hits[at] for at in chosen if not tiles.fates.get(at)]:
            if tiles.rejected >= set(hits):
                self._rejections.lift(hits)
            else:
                self._rejections.add([hit for hit in hits if hit not in tiles.rejected])
                tiles.go_to(chosen[-1] + 1)
            tiles.rejected = self._rejections.among(tiles.hits)
            tiles.mark(set())

    def _retype(self, name: str) -> None:
        if self.isVisible():
            self._accept_chosen(name)

    def _accept_chosen(self, kind: str = "") -> None:
        chosen = self.tiles.chosen
        if chosen and self._accept(chosen, kind):
            self.tiles.go_to(chosen[-1] + 1)

    def _accept_up_to_here(self) -> None:
        """A zone of another type is retyped only if it is chosen itself."""
        if self._query and (last := self.tiles.current) is not None:
            tiles, free = self._tiles, ("", self._query.example[2])
            kinds = (tiles.fates.get(at) or tiles.hits[at].type for at in range(last + 1))
            wanted = (at for at, kind in enumerate(kinds) if kind in free)
            self._accept([at for at in wanted if tiles.hits[at] not in tiles.rejected], "", False)

    def _accept(self, chosen: Sequence[int], kind: str, overwrites: bool = True) -> bool:
        session, tiles = self.session, self._tiles
        assert self._query
        try:
            session.refuse_if_read_only()
            if not all(tiles.hits[at].type or tiles.fates.get(at) for at in chosen):
                session.refuse_if_locked()
            values = self.values.values()
        except GediError as error:
            session.refused.emit(str(error))
            return False
        label = Label(kind or self._query.example[2], values, overwrites, overwrites)
        title, by_document = f"Accept {counted(len(chosen), 'look-alike')}", defaultdict(list)

        def edit(own: list[int], document: Document) -> Outcome:
            drafts: dict[int, Draft] = {}
            for at in own:
                hit = tiles.hits[at]
                page = document.pages[min(hit.page, len(document.pages)) - 1]
                draft = drafts.setdefault(page.index, Draft(document, page))
                accept(draft, hit, tiles.key_of(at, page), label, session.types.all)
            change = Change.joined(title, (draft.change(title) for draft in drafts.values()))
            return Outcome(change, tiles.showing(dict.fromkeys(own, label.type), label.type))

        session.work.finish()
        if regretted := tiles.rejected & {tiles.hits[at] for at in chosen}:
            self._rejections.lift(list(regretted))
            tiles.rejected -= regretted
        for at in chosen:
            by_document[tiles.seen(at).document].append(at)
        self.spread.edit(title, {at: partial(edit, own) for at, own in by_document.items()})
        tiles.mark(set())
        return True
