"""Rules about ids, and the links and groups that name them."""

from collections.abc import Iterator
from functools import partial

from gedi.errors import counted
from gedi.model.draft import Draft
from gedi.model.zone import ID, NEXT, Key
from gedi.review.inspection import Fix, Inspection, Problem, describe


def repeated_ids(on: Inspection) -> Iterator[Problem]:
    page, earlier = on.page, dict[str, int]()
    for index, ids in enumerate(on.ids[: page.index]):
        earlier |= dict.fromkeys(filter(ids.__contains__, page.ties.holders), index)
    named = {*page.ties.linkers, *(n for group in page.ties.groups for n in page[group].member_ids)}
    for name, keys in page.ties.holders.items():
        for key in keys if name in earlier else keys[1:]:
            whose = (
                f"a zone on page {earlier[name] + 1}" if key == keys[0] else describe(page, keys[0])
            )
            # Links go to the first that bears an id, so only that one must keep it.
            free = key != keys[0] or name not in named
            fix = Fix("Give It a New Id", partial(_renumber, keys=[key])) if free else None
            yield Problem(f"Its id “{name}” is also that of {whose}.", key, fix=fix)


def missing_ids(on: Inspection) -> Iterator[Problem]:
    if keys := [key for key in on.page if not on.page[key].id]:
        spelt = on.page[keys[0]].attributes.get(ID, "").strip()
        message = f"No usable id{spelt and f' (“{spelt}”)'} on {counted(len(keys), 'zone')}."
        fix = Fix("Number Them", partial(_renumber, keys=keys))
        yield Problem(message, fault=False, fix=fix)


def broken_links(on: Inspection) -> Iterator[Problem]:
    page = on.page
    ends = {chain[-1] for chain in page.order.chains}
    for key, name in sorted(page.ties.links.items()):
        to = page.with_id(name)
        if to is None and not on.has_id(name):
            what = "which no zone has"
        elif to is not None and (key in ends or not page.order.label(key)):
            circle = to in page.order.chain_of(key)
            what = "which closes a circle" if circle else "which follows another zone already"
        else:
            continue
        fix = Fix("Remove the Link", partial(_unlink, key=key))
        yield Problem(f"Its {NEXT} is “{name}”, {what}.", key, fix=fix)


def broken_groups(on: Inspection) -> Iterator[Problem]:
    for key in sorted(on.page.ties.groups):
        for name in on.page[key].member_ids:
            if not on.has_id(name):
                fix = Fix("Drop the Member", partial(_drop_member, key=key, name=name))
                yield Problem(f"Its group lists “{name}”, which no zone has.", key, fix=fix)


def _renumber(draft: Draft, keys: list[Key]) -> None:
    for key in keys:
        if not draft.removes(key):
            draft.renumber(key)


def _unlink(draft: Draft, key: Key) -> None:
    draft[key] = draft[key].with_attributes({NEXT: None})


def _drop_member(draft: Draft, key: Key, name: str) -> None:
    draft[key] = draft[key].with_members(
        [other for other in draft[key].member_ids if other != name]
    )
