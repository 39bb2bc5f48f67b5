"""What all galleries of zones share: a search in a host process, and edits to the marked."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gedi.errors import GediError, counted
from gedi.model import edits
from gedi.model.change import Change
from gedi.model.document import Document
from gedi.model.draft import Draft
from gedi.model.zone import Key
from gedi.ui.browse.sightings import ZoneTiles
from gedi.ui.browse.spread import Outcome
from gedi.ui.browse.view import BrowseView
from gedi.ui.host import Host
from gedi.ui.page_index import PageIndex
from gedi.ui.session import Session


class ZoneView(BrowseView):
    def __init__(
        self, session: Session, index: PageIndex, tiles: ZoneTiles, *controls: QWidget
    ) -> None:
        super().__init__(session, index, tiles, *controls)
        self._tiles, self._host, self._note = tiles, Host(self), ""
        self._host.progressed.connect(
            lambda done, total: self._tell(f"searching… {done / total:.0%}")
        )
        self._host.failed.connect(lambda message, _: self._tell(message))
        session.type_picked.connect(self._retype)

    @property
    def busy(self) -> bool:
        return self._host.busy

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

    def _clear(self) -> None:
        if self._host.busy:
            self._host.stop()
        self._tiles.clear()
        self.spread.clear()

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

    def _edit(self, title: str, make: Callable[[Draft, list[Key]], object], note: str = "") -> None:
        """The tiles that it changes show the `note`."""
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
            return Outcome(change, tiles.showing(after, note))

        for at in chosen:
            by_document[tiles.seen(at).document].append(at)
        self.spread.edit(
            label, {document: partial(edit, own) for document, own in by_document.items()}
        )
        tiles.mark(set())
