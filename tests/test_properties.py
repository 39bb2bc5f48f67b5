import contextlib
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from gedi.errors import EditError, ReadError
from gedi.formats.zone_attributes import shape_attributes
from gedi.model import edits, ordering
from gedi.model.checks import without_unstorable
from gedi.model.draft import Draft
from gedi.model.page import Page
from gedi.model.runs import Runs
from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon
from gedi.model.types import ZoneType
from gedi.model.zone import Zone
from gedi.storage.document_file import DocumentFile, Opened, read_pair
from gedi.storage.journaled_file import JournaledFile
from gedi.storage.pages import Pair
from tests.endurance import ROUNDS
from tests.making import box, labels, tiff
from tests.test_gedi_xml import QUIRKY

masks = arrays(bool, (6, 9))
numbers = st.integers(-50, 500) | st.floats(0, 500).map(lambda n: round(n, 2))
sizes = st.integers(0, 300)
outlines = (
    st.builds(Box, numbers, numbers, sizes, sizes)
    | st.builds(OrientedBox, numbers, numbers, sizes, sizes, numbers)
    | st.builds(Polygon, st.lists(st.tuples(numbers, numbers), min_size=3, max_size=6))
)
runs = st.builds(Runs.from_mask, masks.filter(np.any), sizes, sizes)
shapes = outlines | st.builds(Pixels, runs, st.none() | outlines)
texts = st.text(max_size=6).map(without_unstorable)
picks = st.lists(st.integers(0, 50), min_size=1, max_size=4)

ZONES = [
    box(1, 2, 30, 40, id="None", inside=box(5, 6, 7, 8, id=3, nextZoneID=3) + "<note/>"),
    box(9, 9, 9, 9, id=4, nextZoneID=5, orientation=0.25, RLEIMAGE="1(0,0,2);"),
    box(50, 9, 9, 9, id=5, nextZoneID=4),
    box(70, 9, 9, 9, id=5, nextZoneID=9),
    box(0, 0, 80, 30, id="", elements="4;5"),
    "<!-- kept -->" + box("bad", 0, 0, 0, id=6, inside=box(1, 1, 1, 1, nextZoneID=5)),
]


@given(masks, masks, st.integers(-20, 20), st.integers(-20, 20))
def test_runs_behave_as_masks_do(a, b, left, top):
    first, second = Runs.from_mask(a, left, top), Runs.from_mask(b, left, top)
    window = (left, top, left + 9, top + 6)
    for result, expected in [
        (first | second, a | b),
        (first - second, a & ~b),
        (first & second, a & b),
    ]:
        assert (result.mask(window) == expected).all()
        assert result == Runs.from_mask(expected, left, top) and result.area == expected.sum()
    assert (first.mask(window, step=3) == a.reshape(2, 3, 3, 3).any(axis=(1, 3))).all()


def likeness(zone):
    name, shape, attributes, inside = zone
    return name, shape_text(shape), sorted(attributes.items()), list(map(likeness, inside))


def shape_text(shape):
    return str(shape_attributes(shape)).replace("-0'", "0'")


def contents(document):
    """Everything in a document, without the keys and their order, which a reload deals anew."""

    def tree(page, parent):
        zones = ((key, page[key]) for key in page if page[key].parent == parent)
        found = [(z.type, z.shape, dict(z.attributes), tree(page, key)) for key, z in zones]
        return sorted(found, key=likeness)

    return [(dict(page.attributes), tree(page, None)) for page in document.pages]


def on_cycles(page):
    successors, found = page.order.successors, set()
    for start in successors:
        key = start
        for _ in successors:
            if (key := successors.get(key)) == start:
                found.add(start)
    return found


class Editing(RuleBasedStateMachine):
    """Random edits, undos, saves, reloads and crashes, against a plain list of past states."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        image = tiff(Path(self.folder.name) / "a.tif", [(60, 60)] * 3)
        self.pair = Pair(
            labels(image.with_suffix(".xml"), *ZONES, page='pageID="2"', src="a.tif"), image
        )
        self.open()

    def open(self):
        self.file = JournaledFile.open(self.pair)
        self.past, self.future = [], []

    def teardown(self):
        self.file.abandon()
        self.folder.cleanup()

    @property
    def document(self):
        return self.file.document

    def commit(self, change):
        before = contents(self.document)
        self.document.commit(change)
        if change:
            self.past, self.future = [*self.past, before], []

    def edit(self, picks, make):
        page = self.document.pages[1]
        if keys := list(page):
            draft, cycles = Draft(self.document, page), on_cycles(page)
            make(draft, list(dict.fromkeys(keys[pick % len(keys)] for pick in picks)))
            self.commit(draft.change("edit"))
            assert on_cycles(page) <= cycles

    @rule(page=st.integers(0, 2), shape=shapes, name=texts)
    def draw(self, page, shape, name):
        draft = Draft(self.document, self.document.pages[page])
        edits.create(draft, ZoneType(name), shape)
        self.commit(draft.change("draw"))

    @rule(picks=picks, shape=shapes, nest=st.booleans())
    def nest_or_reshape(self, picks, shape, nest):
        if nest:
            self.edit(picks, lambda d, keys: edits.create(d, ZoneType("A"), shape, keys[0]))
        else:
            self.edit(picks, lambda d, keys: edits.reshape(d, keys[0], shape))

    @rule(picks=picks)
    def put_inside_another(self, picks):
        def nest(draft, keys):
            first, parent = keys[0], keys[-1]
            edits.nest(draft, first, None if first in draft.lineage(parent) else parent)

        self.edit(picks, nest)

    @rule(picks=picks, dx=st.integers(-9, 9))
    def move(self, picks, dx):
        self.edit(picks, lambda draft, keys: edits.move(draft, keys, dx, 1))

    @rule(picks=picks, text=texts, remove=st.booleans())
    def relabel(self, picks, text, remove):
        self.edit(picks, lambda draft, keys: edits.retype(draft, keys, ZoneType(text)))
        self.edit(
            picks, lambda d, keys: edits.set_attributes(d, keys, {"n": None if remove else text})
        )

    @rule(page=st.integers(0, 2), text=texts)
    def describe_page(self, page, text):
        self.commit(edits.set_page_attributes(self.document.pages[page], {"n": text}, "page"))

    @rule(
        picks=picks,
        action=st.sampled_from([edits.delete, ordering.chain, ordering.remove, ordering.split]),
    )
    def delete_or_order(self, picks, action):
        self.edit(picks, action)

    @rule(picks=picks)
    def link(self, picks):
        self.edit(picks, lambda draft, keys: ordering.follow(draft, keys[0], keys[-1]))

    @rule(picks=picks)
    def duplicate(self, picks):
        self.edit(picks, lambda draft, keys: edits.paste(draft, edits.copy(draft.page, keys), 1, 1))

    @rule(back=st.booleans())
    def travel(self, back):
        source, target = (self.past, self.future) if back else (self.future, self.past)
        if source:
            target.append(contents(self.document))
            self.document.undo() if back else self.document.redo()
            assert contents(self.document) == source.pop()

    @rule(reload=st.booleans())
    def save(self, reload):
        self.file.save(self.file.snapshot(), "ana")
        self.file.release()
        assert contents(DocumentFile(self.pair, read_pair(self.pair)).document) == contents(
            self.document
        )
        assert b"<!-- kept -->" in self.pair.labels.read_bytes()
        if reload:
            self.open()

    @rule()
    def lose_memory(self):
        expected = contents(self.document)
        self.file.release()
        self.open()
        assert contents(self.document) == expected

    @invariant()
    def indexes_agree_with_the_zones(self):
        page = self.document.pages[1]
        keys = list(page)
        fresh = Page(1, {}, [page[key] for key in keys])
        assert [[keys[k] for k in chain] for chain in fresh.order.chains] == page.order.chains
        assert (fresh.rows["edges"] == page.rows["edges"][keys]).all()
        assert sorted(page.sequence()) == keys == sorted(page.nested())
        for key in keys:
            assert list(page.children(key)) == [k for k in keys if page[k].parent == key]
            assert list(page.predecessors(key)) == [k for k in keys if page.successor(k) == key]


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=3 * ROUNDS, stateful_step_count=40)


def test_a_change_prepared_before_a_newer_edit_is_refused_whole(tmp_path):
    pair = Pair(labels(tmp_path / "a.xml", box(1, 1, 1, 1), box(2, 2, 2, 2)), None)
    document = DocumentFile(pair, read_pair(pair)).document
    slow, quick = Draft(document, document.pages[0]), Draft(document, document.pages[0])
    edits.move(slow, [0, 1], 5, 5)
    stale = slow.change("slow")
    quick[1] = Zone("B", Box(0, 0, 1, 1))
    document.commit(quick.change("quick"))
    with pytest.raises(EditError, match="newer edit"):
        document.commit(stale)
    assert document.pages[0][0].shape == (1, 1, 1, 1)


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(QUIRKY)), st.integers(0, 8), st.text('<>"/&= -.9e()', max_size=3)
        ),
        max_size=3,
    )
)
def test_a_mangled_file_opens_or_is_refused_but_never_crashes(cuts):
    text = QUIRKY
    for at, length, filling in cuts:
        text = text[:at] + filling + text[at + length :]
    with contextlib.suppress(ReadError):
        file = DocumentFile(Pair(Path("a.xml"), None), Opened(text.encode(), True, ()))
        assert len(file.document.pages[0]) + len(file.source.faults) <= 3
