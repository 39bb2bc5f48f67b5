import json

import jiwer
import numpy as np
import pytest
from PIL import Image
from pycocotools import mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from sklearn.metrics import cohen_kappa_score

import gedi
from tests import samples
from tests.making import LOWER, UPPER, box, labels, scan
from tests.scoring import outcomes, put, remarks, run, score, zone

A, B, C = UPPER
D, E, F = LOWER
FIRST_LINE, SECOND_LINE = (100, 600, 340, 620), (100, 660, 340, 680)

# From the slides "Bobcat-DI", Army Research Laboratory, 2008. Rows are results, columns the truth.
CLASSES = "text_sm ruling drawing table text_lg math halftone logo chm_drawing map"
PUBLISHED = [
    [20068, 70, 11, 14, 12, 106, 5, 7, 0, 0],
    [69, 124, 0, 1, 1, 0, 0, 1, 0, 0],
    [93, 1, 264, 23, 4, 9, 18, 0, 9, 4],
    [46, 0, 5, 35, 0, 0, 0, 0, 0, 0],
    [19, 1, 0, 0, 33, 0, 0, 4, 0, 0],
    [284, 2, 8, 2, 1, 182, 0, 0, 30, 0],
    [38, 3, 6, 0, 0, 0, 120, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 5, 1, 0, 4, 1, 1, 41, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]


def test_the_four_outcomes_and_the_documented_keys(tmp_path):
    truth = [zone(A, "LOGO"), zone(B, "LOGO"), zone(C, "STAMP"), zone(D, "LOGO")]
    put(tmp_path, truth, [zone(edges, "LOGO") for edges in (F, C, B, A)])
    report = score(tmp_path)
    assert (report["threshold"], report["pages"], outcomes(report)) == (0.8, 1, (2, 1, 1, 1))
    assert (report["totals"]["truth"], report["totals"]["result"]) == (4, 4)
    assert [report["segmentation"][name] for name in ("precision", "recall", "f1")] == [0.75] * 3
    assert report["classification"]["accuracy"] == 2 / 3
    assert report["classification"]["mean_class_accuracy"] == 0.5
    logo = {"truth": 3, "result": 4, "correct": 2, "precision": 0.5, "recall": 2 / 3}
    assert logo.items() <= report["classes"]["LOGO"].items()
    assert gedi.score(tmp_path / "truth", tmp_path / "result").as_json() == report


def test_the_published_figures_come_back(tmp_path):
    names = CLASSES.split()
    pairs = [
        (names[truth], names[result])
        for result, row in enumerate(PUBLISHED)
        for truth, count in enumerate(row)
        for _ in range(count)
    ]
    sides = (
        [box(n % 150 * 4, n // 150 * 4, 3, 3, p[side]) for n, p in enumerate(pairs)]
        for side in (0, 1)
    )
    put(tmp_path, *sides)
    report = gedi.score(tmp_path / "truth", tmp_path / "result")
    precisions = [round(100 * report.classes[name]["precision"], 2) for name in names]
    recalls = [round(100 * report.classes[name]["recall"], 2) for name in names]
    assert precisions == [98.89, 63.27, 62.12, 40.70, 57.89, 35.76, 71.86, 0, 77.36, 0]
    assert recalls == [97.34, 61.69, 88.29, 46.05, 64.71, 60.47, 83.33, 0, 51.25, 0]
    assert report.confusion["math"]["text_sm"] == 106
    assert all(figure in str(report) for figure in ("21,786", "95.78%", "55.31%", "20,068"))
    assert report.classification.kappa == pytest.approx(
        cohen_kappa_score(*zip(*pairs, strict=True))
    )


def test_paper_counts_only_on_area(tmp_path):
    put(tmp_path, [zone(A)], [zone(A, margin=15)])
    assert outcomes(score(tmp_path)) == (1, 0, 0, 0)
    assert outcomes(score(tmp_path, "--area")) == (0, 0, 1, 1)


def test_a_score_at_the_threshold_pairs_and_the_curve_falls_there(tmp_path):
    put(tmp_path, [box(0, 0, 100, 10)], [box(0, 0, 80, 10)])
    report = score(tmp_path)
    assert outcomes(report) == (1, 0, 0, 0)
    assert [row["f1"] for row in report["curve"]] == [1] * 16 + [0] * 4
    assert outcomes(score(tmp_path, "--threshold", 0.81)) == (0, 0, 1, 1)


def test_a_file_against_itself_is_perfect_whatever_it_holds(tmp_path):
    bow_tie = '<DL_ZONE gedi_type="X" polygon="(100,600);(340,680);(340,600);(100,680)"/>'
    odd = [bow_tie, box(5, 5, 0, 0), box(900, 900, 20, 20), box(-30, -30, 40, 40), zone(A), zone(A)]
    put(tmp_path, odd, odd)
    put(tmp_path, [], [], "empty")
    report = score(tmp_path)
    assert (outcomes(report), report["pages"]) == ((6, 0, 0, 0), 2)
    assert remarks(report) == {"beyond": ["a.png"]}


def test_splits_and_merges_are_named_and_change_no_count(tmp_path):
    truth = [zone(FIRST_LINE, id="line"), zone(D, id="d"), zone(E, id="e")]
    put(tmp_path, truth, [zone(A, id=1), zone(B, id=2), zone((100, 660, 260, 680), id=3)])
    report = score(tmp_path)
    assert (outcomes(report), report["totals"]["splits"], report["totals"]["merges"]) == (
        (0, 0, 3, 3),
        1,
        1,
    )
    (page,) = report["by_page"]
    assert (page["split_zones"], page["merged_zones"]) == ({"line": ["1", "2"]}, {"3": ["d", "e"]})


def test_types_can_be_chosen_mapped_dropped_and_not_cared_about(tmp_path):
    truth = [zone(A, "LOGO"), zone(B), zone(SECOND_LINE, "NOISE")]
    put(tmp_path, truth, [zone(A, "logo"), zone(B), zone(D), zone(C)])
    assert outcomes(score(tmp_path)) == (1, 1, 2, 1)
    assert outcomes(score(tmp_path, "--without", "NOISE")) == (1, 1, 2, 0)
    assert outcomes(score(tmp_path, "--untyped")) == (2, 0, 2, 1)
    assert outcomes(score(tmp_path, "--map", "logo=LOGO", "--type", "LOGO")) == (1, 0, 0, 0)
    report = score(tmp_path, "--ignore", "NOISE")
    assert (outcomes(report), report["totals"]["ignored"]) == ((1, 1, 1, 0), 1)
    assert report["pixels"]["recall"] == 1 and report["curve"][15]["precision"] == 2 / 3


def test_a_mistyped_type_gets_a_suggestion(tmp_path, capsys):
    put(tmp_path, [zone(A, "LOGO")], [zone(A, "LOGO")])
    assert "Did you mean “LOGO”" in score(tmp_path, "--ignore", "Logos")["scope"][0]
    run("score", tmp_path / "truth", tmp_path / "result", "--type", "logo", status=2)
    assert "Did you mean “LOGO”" in capsys.readouterr().err


def nested():
    lines = (
        zone(line, "TextLine", inside="".join(zone(word, "Word") for word in words))
        for line, words in ((FIRST_LINE, UPPER), (SECOND_LINE, LOWER))
    )
    return [zone((100, 600, 340, 680), "paragraph", inside="".join(lines))]


@pytest.mark.parametrize(
    ("result", "level", "count"),
    [
        (nested(), "region", 1),
        ([zone(FIRST_LINE, "TextLine"), zone(SECOND_LINE, "TextLine")], "line", 2),
        ([zone(FIRST_LINE, "found"), zone(SECOND_LINE, "found")], "line", 2),
        ([zone(word, "found") for word in UPPER + LOWER], "word", 6),
    ],
)
def test_nested_truth_is_scored_at_the_level_of_the_results(tmp_path, result, level, count):
    put(tmp_path, nested(), result)
    report = score(tmp_path)
    assert (report["level"], report["totals"]["truth"], report["segmentation"]["f1"]) == (
        level,
        count,
        1,
    )
    assert f"Scored {level}s of 1 page" in run("score", tmp_path / "truth", tmp_path / "result")


def test_flat_files_with_the_same_levels_are_scored_whole(tmp_path):
    zones = [zone(A, "LOGO"), zone(SECOND_LINE, "LINE"), zone(D, "WORD"), zone(B, "X", lineID=1)]
    put(tmp_path, zones, zones)
    assert outcomes(score(tmp_path)) == (4, 0, 0, 0)
    put(tmp_path, zones, zones[1:2])
    assert (score(tmp_path)["level"], outcomes(score(tmp_path))) == ("line", (1, 0, 0, 1))


def test_a_level_can_be_asked_for_and_pages_without_it_are_left_out(tmp_path):
    put(tmp_path, nested(), nested())
    put(tmp_path, [zone(A, "paragraph", level="region")], nested(), "b")
    report = score(tmp_path, "--level", "word")
    assert (outcomes(report), remarks(report)) == ((6, 0, 0, 0), {"no_level": ["b.png"]})
    assert outcomes(score(tmp_path, "--level", "all")) == (9, 1, 8, 0)


@pytest.mark.parametrize("type", ["word", "DL_TEXTLINEGT"])
def test_words_that_share_a_line_id_are_a_line(tmp_path, type):
    lines = enumerate((UPPER, LOWER), 1)
    words = [
        zone(w, type, id=3 * n + at, lineID=n, contents="abc"[at])
        for n, line in lines
        for at, w in enumerate(line)
    ]
    put(
        tmp_path,
        words,
        [zone(edges, "TextLine", 2, contents="a b c") for edges in (FIRST_LINE, SECOND_LINE)],
    )
    report = score(tmp_path)
    assert (report["level"], outcomes(report), report["text"]["pairs"]["cer"]) == (
        "line",
        (2, 0, 0, 0),
        0,
    )
    assert outcomes(score(tmp_path, sides=("truth", "truth"))) == (6, 0, 0, 0)


def test_text_errors_equal_jiwers(tmp_path):
    ours, theirs = (
        ["the quick fox", "jumps over", "a dog"],
        ["tha quick brown fox", "jumpsover", "a dog"],
    )
    put(
        tmp_path,
        *(
            [zone(e, contents=t) for e, t in zip(UPPER, texts, strict=True)]
            for texts in (ours, theirs)
        ),
    )
    text = score(tmp_path)["text"]
    assert text["pairs"]["cer"] == pytest.approx(jiwer.cer(ours, theirs))
    assert text["pairs"]["wer"] == pytest.approx(jiwer.wer(ours, theirs))
    assert text["pages"]["cer"] == pytest.approx(jiwer.cer(" ".join(ours), " ".join(theirs)))
    assert text["pages"]["wer"] == pytest.approx(jiwer.wer(" ".join(ours), " ".join(theirs)))


def test_what_nobody_transcribed_is_not_misread(tmp_path):
    put(tmp_path, [zone(A, contents="a"), zone(B)], [zone(A, contents="a"), zone(B, contents="b")])
    report = score(tmp_path)
    assert [part["cer"] for part in report["text"].values()] == [0, 0]
    assert "leave out 1 pair" in report["scope"][0]


def test_a_type_has_the_level_that_the_truth_gives_it(tmp_path):
    lines = zone(FIRST_LINE, "default", level="line") + zone(SECOND_LINE, "TextLine", level="line")
    result = [zone(FIRST_LINE, "default"), zone(SECOND_LINE, "TextLine")]
    put(tmp_path, [zone((100, 600, 340, 680), "text", level="region", inside=lines)], result)
    assert outcomes(score(tmp_path)) == (2, 0, 0, 0)


def test_a_character_is_a_grapheme_however_it_is_encoded(tmp_path):
    put(tmp_path, [zone(A, contents="café  u\u0364ber")], [zone(A, contents="cafe\u0301 uber")])
    assert score(tmp_path)["text"]["pairs"] == {
        "cer": 1 / 9,
        "wer": 0.5,
        "characters": 9,
        "words": 2,
    }


def test_reading_order_counts_twos_and_steps(tmp_path):
    def chained(*places):
        return [zone(edges, id=n, nextZoneID=n + 1) for n, edges in enumerate(places, 1)]

    put(tmp_path, chained(A, B, C, D), chained(A, B, D, C)[::-1])
    assert score(tmp_path)["order"] == {"agreement": 5 / 6, "steps_kept": 1 / 3, "steps": 3}
    put(tmp_path, chained(A, B), [zone(A), zone(B)])
    assert score(tmp_path)["order"] is None


def test_two_annotators_agree_the_same_either_way_round(tmp_path):
    put(
        tmp_path,
        [zone(A, "X"), zone(B, "Y"), zone(C, "Y")],
        [zone(A, "X"), zone(B, "Y"), zone(C, "X"), zone(D)],
    )
    put(tmp_path, [zone(A)], None, "only-one")
    reports = [
        score(tmp_path, "--annotators", sides=s) for s in (("truth", "result"), ("result", "truth"))
    ]
    assert {
        (r["segmentation"]["f1"], r["classification"]["kappa"], r["pages"]) for r in reports
    } == {(6 / 7, 0.4, 1)}


@pytest.mark.parametrize("only_masks", [False, True])
@pytest.mark.parametrize("kind", ["bbox", "segm"])
def test_average_precision_equals_pycocotools(tmp_path, kind, only_masks):
    chance, truth, results = np.random.default_rng(1), [], []
    for number in range(150):
        x, y, side = (*chance.uniform(0, 400, 2).tolist(), chance.uniform(10, 190))
        tie = {"image_id": 20 - number % 9, "category_id": 3 + number % 2}
        for listed, shake in ((truth, 0), *[(results, side / 8)] * (number % 3)):
            corners = np.array([(x, y), (x + side, y), (x + side, y + side), (x, y + side / 2)])
            corners = (corners + chance.uniform(0, shake, (4, 2))).round(1)
            bbox = [*corners.min(0).round().tolist(), *np.ptp(corners, axis=0).round().tolist()]
            listed.append({**tie, "bbox": bbox, "segmentation": [corners.ravel().tolist()]})
        truth[-1] |= {"id": number + 1, "area": side * side / 2, "iscrowd": int(number % 25 == 0)}
    results = [record | {"score": round(chance.random(), 1)} for record in results]
    for record in results if only_masks else ():
        (packed,) = mask.frPyObjects(record["segmentation"], 800, 600)
        record["segmentation"] = packed | {"counts": packed["counts"].decode()}
        del record["bbox"]
    images = [
        {"id": n, "file_name": f"{30 - n}.png", "width": 600, "height": 800} for n in range(11, 21)
    ]
    categories = [
        {"id": 3, "name": "text"},
        {"id": 4, "name": "table"},
        {"id": 9, "name": "unused"},
    ]
    whole = {"info": {}, "images": images, "categories": categories, "annotations": truth}
    (tmp_path / "truth.json").write_text(json.dumps(whole))
    (tmp_path / "found.json").write_text(json.dumps(results))
    theirs = COCO(tmp_path / "truth.json")
    evaluation = COCOeval(theirs, theirs.loadRes(results), kind)
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    report = score(tmp_path, "--area", "--mask-ap", sides=("truth.json", "found.json"))
    ours = report["coco"]["boxes" if kind == "bbox" else "masks"]
    assert list(ours.values())[:9] == pytest.approx(evaluation.stats[:9].tolist(), abs=1e-12)
    assert 0.05 < ours["ap"] < 0.9 and np.mean(list(ours["by_type"].values())) == pytest.approx(
        ours["ap"]
    )


@pytest.mark.parametrize("to", ["page", "alto", "hocr", "coco", "yolo", "voc", "labelme"])
def test_results_may_be_in_any_format(tmp_path, to):
    for name in "ab":
        put(tmp_path, [zone(A, "table"), zone(E, "figure")][: 1 + (name == "a")], None, name)
    gedi.convert(tmp_path / "truth", tmp_path / "result", to)
    report = score(tmp_path)
    assert (outcomes(report), remarks(report)) == ((3, 0, 0, 0), {})


def test_tesseracts_blocks_do_not_count_beside_their_paragraphs(tmp_path):
    scan(tmp_path / "a.png")
    path = samples.put(tmp_path, "tsv")
    assert list(score(tmp_path, sides=(path, path))["classes"]) == ["paragraph"]


def test_ink_on_a_stained_page_is_found_by_the_fixed_rule(tmp_path):
    put(tmp_path, [zone(A)], [zone(A, margin=15)])
    page = np.asarray(Image.open(tmp_path / "truth/a.png")).clip(90, 255)
    Image.fromarray((page * np.linspace(0.3, 1, 600)).astype(np.uint8)).save(
        tmp_path / "truth/a.png"
    )
    report = score(tmp_path)
    assert (report["pixels"]["result"], "Otsu" in report["ink"]) == (1200, True)


def test_a_real_difference_is_told_from_chance(tmp_path):
    for page in range(30):
        truth = [zone(edges) for edges in UPPER + LOWER]
        for name, missing in (
            ("first", page % 3),
            ("worse", page % 3 + 1),
            ("alike", (page + 1) % 3),
        ):
            put(tmp_path, truth, truth[missing:], str(page), image=False, results=name)
    report = score(tmp_path, "--area", sides=("truth", "first", "worse", "alike"))
    worse, alike = (row for row in report["differences"] if row["measure"] == "f1")
    assert (worse["real"], alike["real"], alike["difference"]) == (True, False, 0)
    assert worse["interval"][0] < worse["difference"] < worse["interval"][1] < 0
    first = report["results"][0]["segmentation"]
    assert first["f1_interval"][0] < first["f1"] < first["f1_interval"][1]


def test_reading_order_survives_coco_where_the_first_zone_has_no_id(tmp_path):
    chain = [zone(A, nextZoneID=1), zone(C, id=2), zone(B, id=1, nextZoneID=2)]
    put(tmp_path, chain, None)
    gedi.convert(tmp_path / "truth", tmp_path / "result", "coco")
    assert score(tmp_path)["order"] == {"agreement": 1, "steps_kept": 1, "steps": 2}


def test_two_files_are_compared_whatever_their_names(tmp_path):
    scan(tmp_path / "a.png")
    labels(tmp_path / "a.xml", zone(A))
    labels(tmp_path / "mine.xml", zone(A, margin=15), src="other.png")
    assert outcomes(score(tmp_path, sides=("a.xml", "mine.xml"))) == (1, 0, 0, 0)
