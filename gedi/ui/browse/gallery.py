"""The zones of one type across the collection, as crops that a type's key retypes."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit

from gedi.errors import GediError, counted
from gedi.model import edits
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.model.draft import Draft
from gedi.model.zone import Key
from gedi.scripting.query.query import query_for
from gedi.ui.browse.sightings import ZoneTiles
from gedi.ui.browse.spread import Outcome
from gedi.ui.browse.view import BrowseView
from gedi.ui.finder import start_search
from gedi.ui.host import Host
from gedi.ui.page_index import PageIndex
from gedi.ui.panels.fields import KeepsTyping
from gedi.ui.panels.thumbnails import tile_size
from gedi.ui.session import Session
from gedi.ui.widgets import button

MOST_ZONES = 200_000


class Gallery(BrowseView):
    hint = (
        "Click or Space marks the wrong ones; a type's key, or a click on a type, retypes them. "
        "Double-click or Enter shows one on its page."
    )

    def __init__(self, session: Session, index: PageIndex) -> None:
        self._tiles = ZoneTiles(session)
        self.kind = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.setAccessibleName("Type")
        self.where = QLineEdit(placeholderText="Only where width > 300")
        self.where.setAccessibleName("Expression")
        self.where.setMinimumWidth(200)
        super().__init__(
            session, index, self._tiles, self.kind, self.where, button("Search Again", self.search)
        )
        for control in (self.kind, self.where):
            KeepsTyping(control)
        self._host, self._note = Host(self), ""
        self._searched: object = None
        self._host.progressed.connect(
            lambda done, total: self._tell(f"searching… {done / total:.0%}")
        )
        self._host.failed.connect(lambda message, _: self._tell(message))
        self.kind.activated.connect(self.search)
        self.where.returnPressed.connect(self.search)
        session.type_picked.connect(self._retype)
        session.types.changed.connect(self._list_types)

    @property
    def busy(self) -> bool:
        return self._host.busy

    def enter(self) -> None:
        """On the type of the selection. Coming back from a look at a page, all is as it was."""
        session, page = self.session, self.session.page
        self._host.start()
        self._list_types()
        if session.selection:
            self.kind.setCurrentText(page[min(session.selection)].type)
        elif self._searched is None:
            met = (name for summary in self.index.summaries.values() for name in summary.types)
            counts, current = Counter(page.type_counts() or met), session.types.current.name
            self.kind.setCurrentText(
                current if current in counts or not counts else counts.most_common()[0][0]
            )
        if self._searched != self._state:
            self.search()

    def search(self) -> None:
        session, narrowing = self.session, self.where.text().strip()
        assert session.collection
        session.work.finish()
        self._clear()
        where = f"type == {self.kind.currentText()!r}" + f" and ({narrowing})" * bool(narrowing)
        try:
            query_for(narrowing or where)
            session.save_for("the gallery")
        except GediError as error:
            self._tell(str(error))
            return
        self._searched = self._state
        start_search(self._host, session.collection, where, True, self._take, self._end)
        self._tell("searching…")
        self.tiles.setFocus()

    def forget(self) -> None:
        self._clear()
        self.kind.clear()
        self.where.clear()

    def open_tile(self, at: int) -> None:
        session, seen = self.session, self._tiles.seen(at)
        self.left.emit()
        session.go_to(seen.document, seen.page)
        if (key := self._tiles.key_of(at, session.page)) is not None:
            session.types.reveal([session.page[key].type])
            session.select([key])
        session.spotlight.emit(seen.box)

    def show_title(self) -> None:
        marked = len(self.tiles.marked)
        parts = counted(self.tiles.count, "zone"), f"{marked:,} marked" * bool(marked), self._note
        self.title.setText(" · ".join(filter(None, parts)))

    def commands(self) -> dict[str, Callable[[], object]]:
        values = {f"value_{n}": partial(self._set_values, n) for n in range(10)}
        return super().commands() | values | {"delete": self._delete}

    def shut_down(self) -> None:
        self._host.stop()
        super().shut_down()

    @property
    def _state(self) -> object:
        session = self.session
        # Its own edits do not outdate it.
        edited = (
            sum(document.revision for document in session.saver.documents) - self.spread.revisions
        )
        return self.kind.currentText(), self.where.text(), edited, session.saver.handovers

    def _clear(self) -> None:
        if self._host.busy:
            self._host.stop()
        self._searched = None
        self._tiles.clear()
        self.spread.clear()

    def _list_types(self) -> None:
        listed = {self.kind.itemText(at) for at in range(self.kind.count())}
        self.kind.addItems(
            [k.name for k in self.session.types.all.zone_types if k.name not in listed]
        )

    def _take(self, found: dict[int, dict[int, list[Any]]]) -> None:
        sightings = self._tiles.sightings
        first = not sightings
        sightings += (
            (document, page, *zone)
            for document, pages in found.items()
            for page, zones in pages.items()
            for zone in zones
        )
        if first:
            self.tiles.usual_size = tile_size(
                [self._tiles.seen(at).box for at in range(len(sightings))[:200]]
            )
        self.tiles.set_count(len(sightings))
        if len(sightings) >= MOST_ZONES:
            self._host.stop()
            self._tell("there are more; narrow them down")
        self.show_title()

    def _end(self, notes: list[str]) -> None:
        self._tell(" ".join(notes))

    def _tell(self, note: str) -> None:
        self._note = note
        self.show_title()

    def _retype(self, name: str) -> None:
        if self.isVisible():
            self._edit("Retype", partial(edits.retype, kind=self.session.types[name]))

    def _delete(self) -> None:
        if self.session.options["geometry_locked"]:
            self.session.refused.emit("The geometry is locked, so no zone can be deleted.")
        else:
            self._edit("Delete", edits.delete)

    def _set_values(self, digit: int) -> None:
        assign = partial(edits.set_keyed_values, types=self.session.types.all, digit=digit)
        self._edit("Set a value of", assign)

    def _edit(self, title: str, make: Callable[[Draft, list[Key]], object]) -> None:
        tiles = self._tiles
        self.session.work.finish()
        if not (chosen := [at for at in tiles.chosen if tiles.fates.get(at, "") is not None]):
            self.session.said.emit(
                "Mark the zones first, with a click or with the arrows and Space."
            )
            return
        label, by_document = f"{title} {counted(len(chosen), 'zone')}", defaultdict(list)

        def edit(own: list[int], document: Document) -> Outcome:
            def find(at: int) -> tuple[int, Key | None]:
                number = min(tiles.seen(at).page, len(document.pages) - 1)
                return number, tiles.key_of(at, document.pages[number])

            keys: dict[int, list[Key]] = defaultdict(list)
            for number, key in map(find, own):
                if key is None:
                    raise GediError("A zone has changed since the search. Search again.")
                keys[number].append(key)
            drafts = [Draft(document, document.pages[number]) for number in keys]
            for draft in drafts:
                make(draft, keys[draft.page.index])
            change = Change.joined(label, (draft.change(label) for draft in drafts))
            # Deleting takes other zones along.
            fates: dict[object, str | None] = {
                e[:2]: e.after.type if e.after else None for e in change.zones
            }
            after = {
                at: fates[place] for at in tiles.around(own[0]) if (place := find(at)) in fates
            }
            before = {at: tiles.fates.get(at, "") for at in after}
            return Outcome(change, lambda made: tiles.fates.update(after if made else before))

        for at in chosen:
            by_document[tiles.seen(at).document].append(at)
        self.spread.edit(
            label, {document: partial(edit, own) for document, own in by_document.items()}
        )
        tiles.mark(set())
