import pytest
from hypothesis import given
from hypothesis import strategies as st

import gedi
from tests.making import box, labels, scan


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch-7")
    scan(folder / "memo.png")
    word = box(12, 12, 30, 10, "Word", n="b", contents="Dear", confidence="0.25")
    zones = [
        box(10, 10, 400, 40, "TextLine", inside=word, n="a", contents="Dear Sir", id=7),
        box(0, 500, 310, 90, "DLLogo", n="c", AuthorID="", **{"my-tag": "10"}),
        '<DL_ZONE gedi_type="3" n="d" polygon="(0,0);(10,0);(0,10)" AuthorID="Boder, J."/>',
    ]
    dummy = 'pageID="1" width="2592" height="3300" quality="poor"'
    return gedi.open(labels(folder / "memo.xml", *zones, page=dummy)).pages[0]


@pytest.mark.parametrize(
    ("where", "found"),
    [
        ('type == "DLLogo" and width > 300', "c"),
        ("True", "abcd"),
        ('type in ["Word", "TextLine"]', "ab"),
        ('type in ("Word")', "b"),
        ('type not in ("Word", "3")', "ac"),
        ("type == 3", "d"),
        ('"Line" in type', "a"),
        (r'matches(text, "^Dear\s\w+$")', "a"),
        ('matches(AuthorID, "(?i)BODER")', "d"),
        ('text.lower().startswith(("dear s", "x")) or len(text) == 4', "ab"),
        ("confidence < 0.5", "b"),
        ("not confidence < 0.5", "acd"),
        ('AuthorID == ""', "c"),
        ("AuthorID is None", "ab"),
        ('AuthorID != "Boder, J."', "abc"),
        ("not AuthorID", "abc"),
        ('has("AuthorID") and "confidence" not in zone', "cd"),
        ('zone["my-tag"] > 9', "c"),
        ('zone["my-tag"] > "9"', "c"),
        ("20 < width <= 310", "bc"),
        ("area == 50 and right == 10 and bottom == 10", "d"),
        ("zone.bounds.width / height > 9 or col + row == 500", "ac"),
        ("width / (height - 10) > 0", "ac"),
        ("max(width, height) < 31 and -x < 0", "b"),
        ('shape == "polygon"', "d"),
        ('level == "line" and children == 1', "a"),
        ('parent.type == "TextLine" and parent.id == 7', "b"),
        ("not parent", "acd"),
        ('not has("text")', "cd"),
        ('zone["text"] != "Dear" and zone["type"] != "3"', "ac"),
        ("width > page.width / 2", "ac"),
        ('page.quality == "poor" and page.number == 1 and id', "a"),
        ('file == "memo.xml" and "batch-7" in path and page["src"] == "memo.png"', "abcd"),
        (' type == "Word"\n  or type == "3" ', "bd"),
    ],
)
def test_an_expression_selects(page, where, found):
    assert "".join(zone["n"] for zone in page.find(where)) == found


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ('type = "A"', "write =="),
        ("type == “A”", "straight quotes"),
        ("width > 1 && height > 1", "Write and, or"),
        ("(width > 1) & (height > 1)", "Write and, or"),
        ('type == "A" or "B"', "says nothing about a zone"),
        ('type == ["A", "B"]', "write in"),
        ('shape == "polygons"', "Did you mean “polygon”"),
        ('matchs(text, "a")', "Did you mean “matches”"),
        ('re.search("a", text)', "Write matches"),
        ('matches(text, "(")', "no regular expression"),
        ('matches("a", text)', "comes second"),
        ('matches(text, "\\bword")', "backspace"),
        ("len(children) > 0", "number already"),
        ('type + "x" != "Ax"', "no arithmetic"),
        ('width > "wide"', "number with a text"),
        ("parent == False", "not parent"),
        ('class == "a"', "reserves"),
        ("not txet", "Did you mean “text”"),
        ("", "empty"),
        ("not " * 60 + "x", "50 deep"),
        ("(" * 5000 + "x" + ")" * 5000, "cannot be read"),
        ("x" * 200_000, "longer than"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_expression_says_why(page, where, message):
    with pytest.raises(gedi.GediError, match=message):
        page.find(where)


@pytest.mark.parametrize(
    "where",
    [
        '__import__("os").mkdir("{}")',
        'open("{}", "w")',
        "eval(\"open('{}', 'w')\")",
        "type.__class__.__base__",
        "text.format_map(zone)",
        "[x for x in text]",
        "(lambda: 1)()",
        'f"{{width}}"',
        "(a := 1)",
        "9 ** 9 ** 9",
        "text[0]",
    ],
)
def test_an_expression_runs_no_code(page, tmp_path, where):
    with pytest.raises(gedi.GediError):
        page.find(where.format(tmp_path / "made"))
    assert not (tmp_path / "made").exists()


def test_in_one_document_a_likely_slip_gets_a_warning(page):
    with pytest.warns(UserWarning, match="Did you mean “DLLogo”"):
        assert page.find('type == "DLLgo"') == []


numbers = st.recursive(
    st.sampled_from(["x", "y", "width", "height", "10", "2.5", "300"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=4,
)
conditions = st.recursive(
    st.builds("{} {} {}".format, numbers, st.sampled_from(["<", "<=", "==", "!=", ">"]), numbers),
    lambda inner: (
        st.builds("not {}".format, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=5,
)


@given(conditions)
def test_it_means_what_python_means(page, where):
    assert page.find(where) == [z for z in page.zones if eval(where, z.bounds._asdict())]


NAMES = "type text n AuthorID parent page page.width zone len matches int min str has"
SIGNS = '.lower() .count( ( ) [ ] , "a" "(" 1 1e999 None True == < in not and is + / % - .'
words = st.sampled_from(f"{NAMES} {SIGNS}".split())


@given(st.lists(words, max_size=8).map(" ".join))
def test_any_text_selects_or_is_refused(page, where):
    try:
        assert set(page.find(where)) <= set(page.zones)
    except gedi.GediError as error:
        assert str(error).endswith((".", "?"))
