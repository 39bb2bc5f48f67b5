"""Reshaping, nesting and aligning through the Python API, on the page of tests.making.scan."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import gedi
from gedi import Box, GediError, OrientedBox, Pixels, Polygon
from tests.making import box, chains, labels, scan, stored

LINE = (90, 590, 260, 40)  # around the three upper words
ARABIC = ["بسم", "الله", "الرحمن"]


@pytest.fixture
def page_of(tmp_path):
    def opened(*zones, marks=()):
        image = Image.open(scan(tmp_path / "a.png"))
        for x, y, width, height in marks:
            ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + height - 1), 0)
        image.save(tmp_path / "a.png")
        return gedi.open(labels(tmp_path / "a.xml", *zones)).pages[0]

    return opened


def saved(page):
    page.document.save()
    return stored(page.document.path)


def texts(zones):
    return [zone.text for zone in zones]


def test_shrinking_ignores_specks_and_keeps_a_full_stop(page_of):
    specks, stop = [(62, 572, 1, 1), (66, 640, 3, 3)], (164, 616, 4, 4)
    (zone,) = page_of(box(60, 570, 115, 80), marks=[*specks, stop]).zones
    zone.shrink()
    assert zone.shape == Box(100, 600, 68, 20)


def test_shrinking_leaves_the_tip_of_a_neighbour(page_of):
    (zone,) = page_of(box(90, 590, 94, 40)).zones
    zone.shrink()
    assert zone.shape == Box(100, 600, 60, 20)


def test_shrinking_keeps_the_kind_of_shape_and_leaves_blank_zones(page_of):
    page = page_of(box(0, 0, 50, 50))
    turned = page.add("A", OrientedBox(85, 595, 90, 45, 4))
    polygon = page.add("A", Polygon([(80, 580), (170, 570), (172, 640), (90, 645)]))
    for zone in page.zones:
        zone.shrink()
    assert page.zones[0].shape == Box(0, 0, 50, 50) and polygon.shape.bounds == (100, 600, 60, 20)
    assert type(polygon.shape) is Polygon and turned.shape.angle == 4
    assert turned.area < 1700 and turned.ink.sum() > 1150


def test_a_shrunk_parent_still_holds_its_children(page_of):
    page = page_of(box(0, 500, 170, 140, inside=box(90, 590, 75, 40)))
    page.zones[0].shrink()
    assert page.zones[0].shape == Box(90, 590, 75, 40)


def test_a_click_gives_a_word_a_line_or_a_mark(page_of):
    words = [(50 + 70 * word + 12 * at, 100, 10, 14) for word in range(4) for at in range(5)]
    page = page_of(marks=[*words, *((x, 130, w, h) for x, _, w, h in words), (146, 94, 3, 3)])
    assert page.add_at("W", 135, 107).shape == Box(120, 94, 58, 20)
    assert page.add_at("L", 135, 107, "line").shape == Box(50, 94, 268, 20)
    assert page.add_at("M", 135, 107, "mark").shape == Box(132, 100, 10, 14)
    assert page.add_at("W", 400, 400) is None
    with pytest.raises(GediError, match="Did you mean “line”"):
        page.add_at("W", 1, 1, "lines")


def test_split_parts_take_the_zones_place_in_the_order(page_of):
    line = box(*LINE, id=2, nextZoneID=3, contents="b c d", quality="good")
    page = page_of(
        box(0, 0, 9, 9, id=1, nextZoneID=2, contents="a"),
        line,
        box(0, 20, 9, 9, id=3, contents="e"),
    )
    first, second = page.zones[1].split([(270, 580), (270, 640)])
    assert (first.shape, second.shape) == (Box(90, 590, 180, 40), Box(270, 590, 80, 40))
    assert chains(saved(page)) == ["ab cde"] and second["quality"] == "good"
    assert page.document.undo() and texts(page.zones) == ["a", "b c d", "e"]


def test_right_to_left_text_is_split_from_the_right(page_of):
    page = page_of(box(*LINE, contents=" ".join(ARABIC)))
    first, second = page.zones[0].split([(270, 580), (270, 640)])
    assert (first.bounds.x, first.text, second.text) == (270, ARABIC[0], " ".join(ARABIC[1:]))
    assert first.next == second
    assert page.merge([second, first]).text == " ".join(ARABIC)


def test_a_split_in_text_that_had_only_the_files_order_keeps_that_order(page_of):
    page = page_of(box(*LINE, contents="a b c"), box(90, 650, 260, 40, contents="d"))
    page.zones[0].split([(170, 580), (170, 640)])
    assert texts(page.reading_order) == ["a", "b c", "d"]


def test_a_block_is_split_between_its_lines_and_a_word_between_its_letters(page_of):
    page = page_of(
        box(90, 590, 260, 100, contents="one&#10;two"), box(0, 0, 80, 20, contents="e\u0301bcd")
    )
    assert texts(page.zones[0].split([(80, 640), (360, 640)])) == ["one", "two"]
    assert texts(page.zones[1].split([(20, 0), (20, 20)])) == ["e\u0301", "bcd"]


def test_a_region_across_two_columns_is_split_with_its_lines(page_of):
    upper = box(
        *LINE, "TextLine", id=2, nextZoneID=3, contents="a b c", baseline="(90,620);(350,620)"
    )
    lower = box(90, 650, 260, 40, "TextLine", id=3, contents="d e f")
    page = page_of(box(80, 580, 280, 120, "Region", upper + lower, contents="a b c&#10;d e f"))
    left, right = page.zones[0].split([(170, 570), (170, 710)])
    assert (left.text, right.text) == ("a\nd", "b c\ne f")
    assert sorted(chains(saved(page))) == ["a\ndb c\ne f", "ad", "b ce f"]
    assert right.children[0].baseline.tolist() == [[170, 620], [350, 620]]


def test_a_bent_stroke_gives_polygons_and_a_miss_changes_nothing(page_of):
    (zone,) = page_of(box(0, 0, 100, 100)).zones
    assert zone.split([(200, 0), (200, 100)]) == [zone] and zone.area == 10_000
    parts = zone.split([(30, -5), (30, 50), (70, 50), (70, 105)])
    assert [(type(part.shape), part.area) for part in parts] == [(Polygon, 5000)] * 2


def test_split_pixels_lose_none_and_oriented_boxes_stay_so(page_of):
    page = page_of(box(*LINE))
    page.zones[0].convert("pixels")
    whole = page.zones[0].shape.runs
    one, other = (zone.shape.runs for zone in page.zones[0].split([(200, 580), (240, 640)]))
    assert one | other == whole and not one & other
    turned = page.add("A", shape := OrientedBox(100, 300, 200, 40, 30))
    cut = (shape.outline[:2].mean(axis=0), shape.outline[2:].mean(axis=0))
    assert [zone.shape[2:] for zone in turned.split(cut)] == [(100, 40, 30)] * 2


def test_merging_joins_text_order_children_and_values(page_of):
    page = page_of(
        box(0, 0, 50, 20, id=1, nextZoneID=2, contents="a"),
        box(0, 30, 50, 20, "A", box(1, 31, 5, 5), id=2, nextZoneID=3, contents="b"),
        box(
            60, 30, 50, 20, "B", box(61, 31, 5, 5), id=3, nextZoneID=4, contents="c", quality="poor"
        ),
        box(0, 60, 50, 20, id=4, nextZoneID=5, contents="d"),
        box(0, 90, 50, 20, id=5, contents="e"),
    )
    merged = page.merge(page.find('text in ["b", "c", "d"]'))
    assert (merged.type, merged.text, merged["quality"]) == ("A", "b c\nd", "poor")
    assert merged.shape == Box(0, 30, 110, 50) and len(merged.children) == 2
    assert texts(page.chains[0]) == ["a", "b c\nd", "e"]
    assert len(gedi.open(saved(page) and page.document.path).zones[1].children) == 2


def test_merging_goes_around_a_neighbour_and_bridges_polygons(page_of):
    page = page_of(box(0, 0, 200, 50), box(0, 60, 90, 100), box(110, 70, 80, 80, "Image"))
    merged = page.merge(page.zones[:2])
    assert type(merged.shape) is Polygon and not merged.geometry.intersects(page.zones[1].geometry)
    with pytest.raises(GediError, match="two zones"):
        page.merge([merged])


def test_merging_updates_groups_and_the_parents_text(page_of):
    lines = box(0, 0, 40, 20, id=1, contents="a") + box(50, 0, 40, 20, id=2, contents="b")
    lines += box(0, 30, 40, 20, id=3, contents="c") + box(0, 0, 99, 60, elements="2;3")
    page = page_of(box(0, 0, 100, 60, "R", lines, contents="a&#10;b&#10;c"))
    page.merge(page.zones[1:3])
    assert page.zones[0].text == "a b\nc" and texts(page.zones[-1].members) == ["a b", "c"]


def test_subtracting(page_of):
    page = page_of(
        box(0, 0, 100, 100), box(60, 0, 80, 100), box(10, 10, 10, 10), box(0, 0, 600, 800)
    )
    zone, side, hole, everything = page.zones
    zone.subtract([side])
    assert zone.shape == Box(0, 0, 60, 100)
    zone.subtract([hole])
    assert (type(zone.shape), zone.area) == (Pixels, 5900)
    with pytest.raises(GediError, match="Nothing would be left"):
        zone.subtract([everything])


def test_overlaps_are_removed_from_the_larger_but_not_for_what_lies_inside(page_of):
    page = page_of(box(0, 0, 100, 100), box(80, 80, 50, 50), box(10, 10, 10, 10))
    page.remove_overlaps()
    assert [zone.area for zone in page.zones] == [9600, 2500, 100]


@pytest.mark.parametrize("start", ["rectangle", "oriented box", "polygon", "pixels"])
@pytest.mark.parametrize("kind", [Box, OrientedBox, Polygon, Pixels])
def test_each_shape_converts_to_each_and_keeps_its_ink(page_of, start, kind):
    page = page_of(box(90, 650, 260, 40))
    (zone,) = page.zones
    ink = zone.ink[10:].sum()
    zone.convert(start)
    zone.convert(gedi.model.shapes.SHAPE_NAMES[kind])
    assert zone.ink.sum() >= ink and type(zone.shape) is kind
    page.document.save()
    assert gedi.open(page.document.path).zones[0].shape == zone.shape


def test_simplifying_drops_vertices_and_keeps_the_area(page_of):
    turn = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    zone = page_of().add("A", Polygon(np.column_stack([np.cos(turn), np.sin(turn)]) * 100 + 200))
    zone.simplify()
    fewer = len(zone.shape.outline)
    zone.simplify()
    assert len(zone.shape.outline) < fewer < 60 and zone.area > 0.95 * np.pi * 100**2


def test_word_boxes_become_run_length_lines(page_of):
    words = [(275, 595, "c", 1), (95, 595, "a", 1), (95, 655, "d", 2), (275, 655, "e", 2)]
    page = page_of(
        *(
            box(x, y, 70, 30, "WORD", id=n, contents=t, lineID=line)
            for n, (x, y, t, line) in enumerate(words, 1)
        )
    )
    for _ in range(2):  # a second time makes no more
        lines = page.lines_from_words()
    assert texts(lines) == ["a c", "d e"] and len(page.zones) == 6
    assert [(type(line.shape), line.area, len(line.children)) for line in lines] == [
        (Pixels, 2400, 2)
    ] * 2
    assert not [problem for problem in page.problems() if problem.fault]


def test_nesting_wrapping_and_grouping(page_of):
    page = page_of(
        box(12, 12, 9, 9, "Word"), box(10, 10, 90, 20, "TextLine"), box(10, 40, 90, 20, "TextLine")
    )
    word, first, second = page.zones
    page.nest()
    region = page.wrap([first, second], "Region")
    assert (word.parent, first.parent, region.shape) == (first, region, Box(10, 10, 90, 50))
    group = page.group([second, first], "Pair")
    assert group.members == [first, second] and group.shape == Box(0, 0, 110, 70)
    region.move(5, 0)
    assert word.bounds.x == 17 and saved(page)[-1]["elements"] == f"{first.id};{second.id}"


def test_a_layout_is_copied_once_and_without_its_text(page_of, tmp_path):
    form = gedi.open(
        labels(
            tmp_path / "b.xml", box(1, 1, 90, 9, inside=box(2, 2, 5, 5, contents="x"), field="name")
        )
    )
    page = page_of()
    assert len(page.copy_layout(form.pages[0])) == 2 and page.copy_layout(form.pages[0]) == []
    assert (page.zones[0]["field"], page.zones[1].parent, page.zones[1].text) == (
        "name",
        page.zones[0],
        "",
    )


def test_ordering_by_position_follows_the_direction_of_the_text(page_of):
    page = page_of(*(box(x, y, 200, 50, contents=f"א{x + y}") for y in (0, 100) for x in (0, 300)))
    page.order_by_position()
    assert texts(page.reading_order) == ["א300", "א400", "א0", "א100"]


def test_words_are_ordered_line_by_line(page_of):
    page = page_of(*(box(x, y, 40, 20, "WORD", contents=x + y) for x in (0, 100) for y in (0, 30)))
    page.order_by_position()
    assert texts(page.reading_order) == ["0", "100", "30", "130"]


def test_cuts_are_proposed_in_the_gaps_and_split_into_zones(page_of):
    page = page_of(box(*LINE, contents="one  three two"))
    (line,) = page.zones
    line.propose_cuts()
    assert (saved(page)[0]["offsets"], line["segmentation"]) == ("80,180", "word")
    words = line.split_at_cuts("WORD")
    assert [(w.text, w.bounds.x, w.parent) for w in words] == [
        ("one", 90, line),
        ("three", 170, line),
        ("two", 270, line),
    ]
    assert page.chains == [words]


@pytest.mark.parametrize(
    ("text", "unit", "from_the_left"),
    [
        ("א ב ג", "word", "ג ב א"),
        ("א New York", "word", "New York א"),
        ("in א ב", "word", "in ב א"),
        ("א 12 34", "word", "34 12 א"),
        ("א12", "character", "1 2 א"),
        ("e\u0301 bc", "character", "e\u0301 b c"),
    ],
)
def test_each_token_lies_in_the_cell_where_it_is_written(page_of, text, unit, from_the_left):
    page = page_of(box(*LINE, contents=text, segmentation=unit, offsets="80, 180"))
    parts = page.zones[0].split_at_cuts()
    assert " ".join(texts(sorted(parts, key=lambda zone: zone.bounds.x))) == from_the_left
    assert "".join(texts(page.reading_order)) == text.replace(" ", "")


def test_with_too_few_cuts_the_last_cell_takes_the_rest(page_of):
    (zone,) = page_of(box(*LINE, contents=" ".join(ARABIC), offsets="180")).zones
    assert zone.cells == [(ARABIC[0], 180, 260), (" ".join(ARABIC[1:]), 0, 180)]


def test_cuts_stay_on_their_ink_through_a_split_and_a_merge(page_of):
    page = page_of(box(*LINE, contents="a b c", segmentation="word", offsets="80,180"))
    first, second = page.zones[0].split([(168, 580), (168, 640)])
    assert (first.cuts, second.cuts) == ([], [102])
    assert page.merge(page.zones).cuts == [78, 180]


def test_a_transcript_is_dealt_out_in_reading_order(page_of):
    lines = box(0, 30, 100, 20, "TextLine", id=1) + box(
        0, 0, 300, 20, "TextLine", id=2, nextZoneID=1
    )
    page = page_of(box(0, 0, 300, 60, "Region", lines), box(0, 99, 9, 9, "LOGO"))
    page.deal_text("\ufeffone\r\n\r\n two\x0cthree\n")
    assert texts(page.lines) == ["one", "two\nthree"]
    page.deal_text("aaa bbb ccc ddd")
    assert texts(page.lines) == ["aaa bbb ccc", "ddd"]
    assert page.document.undo() and texts(page.lines)[0] == "one"


def test_a_baseline_is_set_and_removed(page_of):
    page = page_of(box(*LINE))
    page.zones[0].baseline = [(100, 620), (340, 621.5)]
    assert saved(page)[0]["baseline"] == "(100,620);(340,621.5)"
    with pytest.raises(GediError, match="two or more points"):
        page.zones[0].baseline = [(1, float("nan")), (2, 2)]
    page.zones[0].baseline = None
    assert "baseline" not in saved(page)[0]


def lines_at(*texts):
    return [box(0, 40 * n, 400, 30, "TextLine", contents=text) for n, text in enumerate(texts)]


def reopened(page):
    page.document.save()
    return gedi.open(page.document.path).pages[0]


def test_a_split_keeps_the_files_order_among_lines_of_several_types(page_of):
    page = page_of(
        box(0, 0, 400, 30, "HeadingLine", contents="head"), *lines_at("", "a b", "c d")[1:]
    )
    page.zones[1].split([(200, 35), (200, 75)])
    assert texts(reopened(page).lines) == ["head", "a", "b", "c d"]


def test_wrapping_and_nesting_keep_the_order_in_the_saved_file(page_of):
    page = page_of(*lines_at(*"abcd"))
    region = page.wrap(page.zones[1:3], "Region")
    assert (
        texts(page.lines) == texts(reopened(page).lines) == list("abcd")
        and page.zones[0].next == region
    )
    first, second = lines_at("a", "b")
    page = page_of(first, box(0, 0, 500, 500, "Region", second))
    page.nest()
    assert texts(page.lines) == texts(reopened(page).lines) == ["a", "b"]


def test_a_phrase_in_the_other_direction_is_whole_again_after_a_merge(page_of):
    page = page_of(box(0, 0, 400, 30, contents=(text := "مرحبا abc def كلمة")))
    assert page.merge(page.zones[0].split([(200, 0), (200, 30)])).text == text
    words = zip((300, 100, 200, 0), text.split(), strict=True)
    page = page_of(*(box(x, 0, 90, 30, contents=word) for x, word in words))
    assert page.merge(page.zones).text == text


def test_merging_across_parents_and_chains(page_of):
    one = box(0, 0, 99, 20, id=1, nextZoneID=2, contents="a") + box(
        200, 30, 99, 20, id=2, contents="b"
    )
    other = box(0, 30, 99, 20, id=3, nextZoneID=4, contents="c") + box(
        0, 60, 99, 20, id=4, contents="d"
    )
    page = page_of(
        box(0, 0, 300, 50, "R", one, contents="a b"), box(0, 30, 99, 50, "R", other, contents="c d")
    )
    page.merge(page.find('text in ["b", "c"]'))
    assert texts(page.chains[0]) == ["a", "c b", "d"] and texts(page.find('type == "R"')) == [
        "a",
        "c b d",
    ]


def test_a_baseline_below_its_box_and_vertical_text_are_divided(page_of):
    page = page_of(
        box(0, 0, 400, 30, baseline="(0,33);(400,33)"), box(500, 0, 30, 400, contents="日本語の")
    )
    parts = page.zones[0].split([(200, 0), (200, 30)])
    assert [part["baseline"] for part in parts] == ["(0,33);(200,33)", "(200,33);(400,33)"]
    assert texts(page.zones[1].split([(490, 200), (540, 200)])) == ["日本", "語の"]


@pytest.mark.parametrize(
    ("end", "areas"), [(310, [50_000, 10_000, 10_000]), (150, [60_000, 10_000])]
)
def test_a_concave_outline_is_split_only_where_the_stroke_crosses(page_of, end, areas):
    outline = [
        (0, 0),
        (300, 0),
        (300, 100),
        (100, 100),
        (100, 200),
        (300, 200),
        (300, 300),
        (0, 300),
    ]
    zone = page_of().add("C", Polygon(outline))
    assert [part.area for part in zone.split([(200, -10), (200, end)])] == areas


def test_running_text_gives_every_line_a_word(page_of):
    page = page_of(
        *(box(0, 40 * n, width, 30, contents="old") for n, width in enumerate((400, 10, 400)))
    )
    page.deal_text("one two three four")
    assert texts(page.lines) == ["one two", "three", "four"]


def test_a_sideways_page_is_read_as_it_is_viewed(page_of):
    letters = [(100, 100 + 70 * word + 12 * at, 14, 10) for word in range(3) for at in range(5)]
    page = page_of(marks=letters)
    page["GEDI_orientation"] = 90
    assert page.add_at("W", 105, 185).shape == Box(100, 170, 14, 58)
    line = page.add_at("L", 105, 185, "line")
    line.text = "one two six"
    assert texts(line.split([(90, 234), (120, 234)])) == ["one", "two six"] and line.bounds.y == 234
    with pytest.raises(GediError, match="oriented"):
        line.next.propose_cuts()
    line.next.convert("oriented box")
    line.next.propose_cuts()
    assert line.next.cuts == [70]


def test_slips_in_arguments_are_refused(page_of):
    page = page_of(*lines_at("a", "b"))
    zone = page.zones[0]
    for slip in (
        lambda: page.merge(None),
        lambda: page.nest(zone),
        lambda: zone.simplify(-1),
        lambda: zone.convert(None),
        lambda: setattr(zone, "cuts", "25"),
        lambda: page.add_at("A", float("nan"), 1),
    ):
        with pytest.raises(GediError):
            slip()


@pytest.mark.parametrize("target", ["page", "alto"])
def test_an_export_counts_the_order_that_a_region_among_lines_loses(page_of, tmp_path, target):
    page = page_of(box(0, 0, 400, 200, "TextRegion", "".join(lines_at(*"abc"))))
    page.wrap(page.lines[1:2], "TextRegion")
    page.document.save()
    losses = gedi.convert(page.document.path, tmp_path / "out", target).losses
    assert losses["links of the reading order that the nesting contradicts"] == 1
