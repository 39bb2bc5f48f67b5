import json

import pytest

import gedi
from gedi.cli import main
from gedi.locations import bundled
from tests.making import box, labels, scan, stored, tiff

WORDS = box(90, 590, 260, 100, id="w")  # all of the ink
FAULTS = {
    "off-page": [box(590, 0, 30, 30, id=1)],
    "empty": [box(5, 5, 0, 9, id=1)],
    "duplicate": [box(91, 590, 260, 100, id=1)],
    "self-crossing": [
        '<DL_ZONE gedi_type="LOGO" id="1" '
        'polygon="(0,0);(204,200);(204,204);(200,204);(210,190);(200,0)"/>'
    ],
    "outside-parent": [box(0, 0, 50, 50, inside=box(20, 0, 50, 20, id=1), id=2)],
    "repeated-id": [box(0, 0, 9, 9, id=1), box(20, 0, 9, 9, id=1)],
    "broken-link": [box(0, 0, 9, 9, id=1, nextZoneID="gone")],
    "unknown-type": [box(0, 0, 9, 9, "logo", id=1)],
    "unlisted-value": [box(0, 0, 9, 9, id=1, quality="Good ")],
}


@pytest.fixture
def checked(tmp_path, capsys):
    def check(*zones, options=(), image=True, **page):
        if image:
            scan(tmp_path / "a.png")
        labels(tmp_path / "a.xml", *zones, **page)
        status = main(["check", str(tmp_path), "--json", "-", *options])
        report = json.loads(capsys.readouterr().out)
        assert status == bool(report["faults"] or report["failures"])
        return [[found["rule"] for found in report[kind]] for kind in ("faults", "hints")]

    return check


@pytest.fixture
def config(tmp_path):
    (tmp_path / "GEDIConfig.xml").write_bytes(bundled("configs/business.xml").read_bytes())


def test_sound_labels_have_no_findings(checked):
    assert checked(WORDS) == [[], []]


@pytest.mark.parametrize("rule", FAULTS)
def test_each_fault_is_named_and_its_fix_cures_it(checked, config, tmp_path, rule):
    assert checked(WORDS, *FAULTS[rule])[0] == [rule]
    (finding,) = gedi.check(tmp_path).faults
    assert (finding.file, finding.page, finding.id) == ("a.xml", 1, "1")
    page = gedi.open(tmp_path / "a.xml").pages[0]
    page.problems()[0].fix()
    page.document.save()
    assert not gedi.check(tmp_path).failed


@pytest.mark.parametrize("rule", FAULTS)
def test_labels_are_checked_without_their_image(checked, config, rule):
    assert checked(WORDS, *FAULTS[rule], image=False) == [[rule], ["no-image"]]


def test_the_text_names_file_zone_and_id(tmp_path, capsys):
    labels(tmp_path / "a.xml", WORDS, *FAULTS["broken-link"])
    assert main(["check", str(tmp_path)]) == 1
    line = (
        "fault: a.xml, page 1, zone 2, MACHINEPRINT “1” at 0, 0 (9 x 9): Its nextZoneID is “gone”"
    )
    assert line in capsys.readouterr().out


def test_circles_converging_links_and_lost_members_are_broken(checked):
    links = {1: 2, 2: 1, 3: 3, 4: 6, 5: 6, 6: ""}
    zones = (box(20 * n, 0, 9, 9, id=n, nextZoneID=to) for n, to in links.items())
    assert checked(*zones, box(0, 0, 99, 30, id=7, elements="1;8"))[0] == ["broken-link"] * 3 + [
        "broken-group"
    ]


def test_what_tobacco800_has_is_only_hinted_at(checked):
    zones = [box(x, 600, 50, 20, "DLLogo", id="None") for x in (100, 200)]
    faults, hints = checked(*zones, page='pageID="1" width="2592" height="3300"')
    assert (faults, sorted(hints)) == ([], ["no-id", "page-size", "uncovered-ink", "unknown-type"])


def test_a_dummy_size_proves_no_zone_to_be_off_the_page(checked):
    dummy = 'pageID="1" width="2592" height="3300"'
    assert checked(box(2600, 0, 9, 9, id=1), image=False, page=dummy)[0] == []


def test_without_a_config_no_value_is_a_fault(checked):
    assert checked(box(90, 590, 260, 100, id=1, quality="fair")) == [[], ["unlisted-value"]]


def test_ink_is_left_alone_on_request(checked):
    assert checked(box(0, 0, 9, 9, id=1))[1] == ["no-ink", "uncovered-ink"]
    assert checked(box(0, 0, 9, 9, id=1), options=["--no-ink"])[1] == []


def test_no_fix_loses_what_someone_typed(tmp_path):
    twins = box(0, 0, 50, 50, id=1, contents="a"), box(0, 0, 50, 50, id=2, contents="b")
    page = gedi.open(labels(tmp_path / "a.xml", *twins, box(9, 9, 0, 0, id=3, contents="c"))).pages[
        0
    ]
    faults = [problem for problem in page.problems() if problem.fault]
    assert len(faults) == 2 and not any(problem.fixable for problem in faults)
    with pytest.raises(gedi.GediError, match="no safe fix"):
        faults[0].fix()


def test_an_id_is_unique_across_the_pages(tmp_path):
    pages = (document := gedi.open(tiff(tmp_path / "a.tif", [(99, 99)] * 2))).pages
    for page in pages:
        page.add("LOGO", (1, 1, 9, 9))
    document.save()
    document.path.write_bytes(document.path.read_bytes().replace(b'id="2"', b'id="1"'))
    (fault,) = gedi.check(tmp_path).faults
    assert (fault.page, fault.message) == (2, "Its id “1” is also that of a zone on page 1.")


def test_bad_files_fail_by_name_and_stop_nothing(checked, tmp_path):
    scan(tmp_path / "b.png")
    (tmp_path / "b.xml").write_text("<GEDI><DL_PAGE")
    assert checked(WORDS, box("x", 0, 1, 1))[0] == ["unreadable"]
    assert list(gedi.check(tmp_path).failures) == ["b.xml"]


def test_a_report_does_not_replace_labels(tmp_path, capsys):
    before = labels(path := tmp_path / "a.xml", WORDS).read_bytes()
    assert main(["check", str(tmp_path), "--json", str(path)]) == 2 and path.read_bytes() == before


def test_stats_count_by_type_attribute_status_and_annotator(folder, capsys):
    for name, user, status in (("a", "ana", "done"), ("b", "bo", "needs review")):
        page = gedi.open(folder / f"{name}.png").pages[0]
        page.add("LOGO", (1, 1, 9, 9))
        page.add(user.upper(), (1, 1, 9, 9), {"quality": "poor", "contents": name})
        page.status = status
        page.document.save(user)
    assert stored(folder / "a.xml", "DL_PAGE")[0]["status"] == "done"
    report = folder / "stats.json"
    assert main(["stats", str(folder), "--json", str(report)]) == 0
    stats = json.loads(report.read_text())
    assert stats["types"] == {"LOGO": 2, "ANA": 1, "BO": 1}
    assert stats["statuses"] == {"to do": 1, "done": 1, "needs review": 1}
    assert stats["annotators"]["ana"] == {"documents": 1, "pages": 1, "zones": 2, "done": 1}
    assert (stats["attributes"]["contents"], stats["values"]) == (2, {"quality": {"poor": 2}})
    assert f"  LOGO 2 {'#' * 24}\n  ANA  1 {'#' * 12}\n" in capsys.readouterr().out


def test_a_status_is_one_of_three(folder):
    with pytest.raises(gedi.GediError, match="Did you mean “done”"):
        gedi.open(folder / "a.png").pages[0].status = "Don"


def test_a_fix_is_refused_once_its_zones_have_changed(tmp_path):
    page = gedi.open(labels(tmp_path / "a.xml", *[box(0, 0, 50, 50)] * 2, box(9, 9, 0, 0))).pages[0]
    empty, duplicate = page.problems("empty", "duplicate")
    empty.zone.text = "typed"
    page.zones[0].delete()
    assert not (empty.fixable or duplicate.fixable)


def test_ties_to_unreadable_zones_and_to_twins_are_kept(checked, tmp_path):
    assert checked(box(0, 0, 9, 9, id=1, nextZoneID=2), box(0, 0, -4, 9, id=2))[0] == ["unreadable"]
    checked(box(0, 0, 9, 9, id=1), box(0, 0, 9, 9, id=2), box(0, 0, 99, 99, id=3, elements="2"))
    (problem,) = gedi.open(tmp_path / "a.xml").pages[0].problems("duplicate")
    assert problem.zone.id == "1"


def test_many_equal_zones_are_each_reported_once(checked):
    assert checked(*(box(0, 0, 9, 9, id=n) for n in range(300)))[0] == ["duplicate"] * 299


def test_lines_with_no_area_and_cuts_can_be_out_of_place_too(checked):
    zones = (
        box(5000, 0, 0, 90, "Separator"),
        box(0, 0, 9, 9, offsets="x"),
        box(0, 20, 9, 9, offsets="12"),
    )
    assert checked(*zones)[0] == ["off-page", "cuts", "cuts"]
