"""`gedi relabel`: selects zones, and retypes, describes or deletes them."""

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

from gedi.errors import EditError, GediError
from gedi.locations import PathLike, absolute
from gedi.model import edits
from gedi.model.change import Change, ZoneEntry
from gedi.model.checks import NameRules, check_text
from gedi.model.draft import Draft
from gedi.model.types import TypeSet
from gedi.model.zone import LEVEL, RESERVED, TEXT, Key
from gedi.parallel.runner import Progress, Runner, quiet
from gedi.scripting.api.attributes import as_texts
from gedi.scripting.batch.headings import TYPE_COLUMN
from gedi.scripting.batch.mapping import Table, Values, read_table
from gedi.scripting.batch.planning import Edited
from gedi.scripting.batch.report import Report
from gedi.scripting.batch.transacting import transact
from gedi.scripting.batch.visits import Results, Visited, Visitor, Visits
from gedi.scripting.query.fields import ZONE_FIELDS, Place
from gedi.scripting.query.query import query_for
from gedi.scripting.query.vocabulary import ALWAYS, ATTRIBUTE, NEVER, TYPE, Mention, Vocabulary
from gedi.storage import configs


def relabel(
    path: PathLike,
    where: str | None = None,
    *,
    type: str | None = None,
    set: Mapping[str, object] = {},
    rename: Mapping[str, str] = {},
    unset: str | Iterable[str] = (),
    delete: bool = False,
    mapping: PathLike | Mapping[str, str] | None = None,
    dry_run: bool = False,
    images: PathLike | None = None,
    user: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Report:
    """Change the zones that an expression selects, in a file or a folder, as one transaction.
    `mapping` is a CSV file, or old types with their new ones."""
    if where is None and mapping is None:
        raise GediError("Say which zones to change, with --where or --map. --where True takes all.")
    values: dict[str, str | None] = dict.fromkeys([unset] if isinstance(unset, str) else unset)
    if both := (values.keys() & set.keys()) or ({*values, *set} & {*rename, *rename.values()}):
        raise GediError(f"“{min(both)}” cannot be changed in two ways at once.")
    values |= as_texts(set)
    values |= {} if type is None else {TYPE_COLUMN: type}
    table = None
    if mapping is not None:
        table = (
            Table.of_types(mapping) if isinstance(mapping, Mapping) else read_table(Path(mapping))
        )
    edit = Relabelling(where, values, rename, delete, table)
    return transact(
        edit,
        absolute(path),
        absolute(images) if images else None,
        dry_run,
        user,
        Runner(jobs, scheduler, progress),
    )


class Relabelling:
    def __init__(
        self,
        where: str | None,
        values: Values,
        rename: Mapping[str, str],
        delete: bool,
        table: Table | None,
    ) -> None:
        """Among the `values`, "type" is the type. Raises GediError."""
        self._query = query_for("True" if where is None else where)
        self._where = ["--where", where] if where else []
        self._values = stored_values(values)
        self._rename = {_stored(old): _stored(new) for old, new in rename.items() if old != new}
        self._delete, self._table = delete, table
        if delete and (values or rename or table):
            raise GediError("Zones can be deleted or changed, but not both at once.")
        if not (delete or values or rename or table):
            raise GediError("Say what to do: --type, --set, --rename, --unset, --delete or --map.")
        if len({*self._rename.values()}) < len(self._rename):
            raise GediError("Two attributes cannot get one name in one run.")
        if table and (both := self._values.keys() & table.targets):
            raise GediError(f"{table.name} sets the {min(both)} too. Give one or the other.")
        renamed: Values = dict.fromkeys((*self._rename, *self._rename.values()), "")
        for each in (renamed, *(table.outcomes if table else ())):
            _check(each)

    @property
    def title(self) -> str:
        words = ["relabel", *self._where, *["--delete"] * self._delete]
        for name, value in self._values.items():
            words += ["--unset", name] if value is None else ["--set", f"{name}={value}"]
            if name == TYPE_COLUMN:
                words[-2:] = "--type", value or ""
        for old, new in self._rename.items():
            words += "--rename", f"{old}={new}"
        return shlex.join([*words, *(["--map", self._table.name] if self._table else [])])

    @property
    def signature(self) -> str:
        return f"{self.title} {self._table and self._table.digest}"

    def review(self, met: Vocabulary) -> list[str]:
        removed = (name for name, value in self._values.items() if value is None)
        mentions = [Mention((ATTRIBUTE, name)) for name in (*removed, *self._rename)]
        written = {(ATTRIBUTE, name) for name in self._rename.values()}
        for values in (self._values, *(self._table.outcomes if self._table else ())):
            written |= {
                (TYPE, value) if name == TYPE_COLUMN else (ATTRIBUTE, name)
                for name, value in values.items()
                if value is not None
            }
        if table := self._table:
            mentions += (Mention((TYPE, name), NEVER) for name in table.types)
            mentions += (Mention((ATTRIBUTE, name), ALWAYS) for name in table.attributes)
        notes = met.check([*self._query.mentions, *mentions], written)
        return notes + (table.notes(met.rows) if table else [])

    @property
    def needs_images(self) -> bool:
        return self._query.needs_image

    def visit(self, visits: Visits, visitor: Visitor) -> Results:
        return visits.to_labelled(visitor)

    def change(self, visited: Visited, types: TypeSet, met: Vocabulary) -> Edited:
        document, entries = visited.document, list[ZoneEntry]()
        for page, image in zip(document.pages, visited.images, strict=True):
            if keys := self._query.keys(Place(page, visited.path, visited.source, image)):
                draft = Draft(document, page)
                self._edit(draft, keys, configs.with_own(types, visited.source.markup), met.rows)
                entries += draft.change("").zones
        document.check(change := Change("Relabel", tuple(entries)))
        return Edited(change)

    def _edit(self, draft: Draft, keys: list[Key], types: TypeSet, rows: set[int]) -> None:
        if self._delete:
            edits.delete(draft, keys)
            return
        if not (self._table or self._rename):
            _assign(draft, keys, self._values, types)
            return
        for key in keys:
            zone = draft.page[key]
            if (mapped := self._table.values_for(zone, rows) if self._table else {}) is not None:
                _assign(
                    draft,
                    [key],
                    {**self._values, **mapped, **self._renamed(zone.attributes)},
                    types,
                )

    def _renamed(self, attributes: Mapping[str, str]) -> Values:
        present = {old: new for old, new in self._rename.items() if old in attributes}
        for old, new in present.items():
            if new not in present and attributes.get(new, "") not in ("", attributes[old]):
                raise EditError(f"A zone has both {old} and {new}, so one value would be lost.")
        return dict.fromkeys(present) | {new: attributes[old] for old, new in present.items()}


def _assign(draft: Draft, keys: list[Key], values: Values, types: TypeSet) -> None:
    attributes = dict(values)
    if (kind := attributes.pop(TYPE_COLUMN, None)) is not None:
        edits.retype(draft, keys, types[kind])
    if attributes:
        edits.set_attributes(draft, keys, attributes)


def stored_values(given: Values) -> Values:
    """By the names that files have, with the type as "type". Raises GediError."""
    values = {_stored(name): value for name, value in given.items()}
    for name in (name for name, value in values.items() if value is not None):
        if name in ZONE_FIELDS and name not in (TYPE_COLUMN, LEVEL):
            raise GediError(f"“{name}” is no attribute that can be set.")
    _check(values)
    return values


def _stored(name: str) -> str:
    return {"text": TEXT, "gedi_type": TYPE_COLUMN}.get(name, name)


def _check(values: Values) -> None:
    """Before any file is read, for what no file could hold."""
    for name, value in values.items():
        if name == TYPE_COLUMN and not (value and value.strip()):
            raise GediError("A zone needs a type. To change it, use --type.")
        if name in RESERVED or name.startswith("page."):
            raise GediError(f"“{name}” is no attribute that can be set.")
        NameRules(frozenset([name.partition(":")[0]])).check(name)
        check_text(value or "", f"The value of {name}")
