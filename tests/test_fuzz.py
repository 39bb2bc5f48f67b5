"""Every parser of ours, on mangled samples. Only GediError may come out, and soon."""

import contextlib
import json
import re
import shutil
import sqlite3
import time
import traceback
import zipfile

import pytest

import gedi
from gedi.assist.learning import model_file
from gedi.formats import config, table
from gedi.locations import bundled
from gedi.scripting.batch.mapping import read_table
from gedi.storage import journal
from gedi.storage.journaled_file import recover_all
from gedi.storage.origins import load_names
from tests.batches import ROOT
from tests.endurance import ROUNDS, dice
from tests.making import box, labels, scan
from tests.samples import FILES
from tests.test_properties import ZONES

STORED = ROOT / "tests" / "stored"
NUMBERS = "0 -1 0.5 -0 1e308 1e999 nan inf 2000000 9999999 4294967296 ² ٣ 1_0".split()  # noqa: SIM905
NUMBERS += ["", "9" * 30, "9" * 5000]
VALUES = None, True, -1, 0.5, 10**30, "", "x", "\0", "\ud800", [], [[]], [None] * 4, {}, {"a": {}}
SIGNS = [*"<>\"'/&=;,:()[]{} \t\n\0\\", "&#0;", "&#10;", "\u2028", "é"]
TOKEN = re.compile(r"\d+(?:\.\d+)?|\w+|\s+|.", re.DOTALL)


def mangled(text, chance):
    """Most changes keep the syntax whole, so as to reach what lies behind it."""
    if text[:1] in "[{" and chance.random() < 0.7:
        return json.dumps(_with_other_value(json.loads(text), chance))
    for _ in range(chance.randint(1, 3)):
        pattern, others = chance.choice(
            [
                (r"\d+(\.\d+)?", NUMBERS),
                (r"\d+(\.\d+)?", NUMBERS),
                (
                    r'(?<==")[^"]*|(?<=>)[^<\s][^<]*',
                    ["", *re.findall(r'="([^"]*)', text), *NUMBERS],
                ),
                (
                    r' \w+="[^"]*"|<[^<>]*/>|<(\w+)[^<>]*>.*?</\1>|(?m:^.*\n)',
                    ["", *text.split("\n")],
                ),
                (TOKEN, TOKEN.findall(text) + SIGNS),
            ]
        )
        if found := list(re.finditer(pattern, text)):
            start, end = chance.choice(found).span()
            text = text[:start] + chance.choice(others) + text[end:]
    return text[: chance.randrange(len(text) + 1)] if chance.random() < 0.05 else text


def _with_other_value(value, chance):
    if not (value and isinstance(value, list | dict)) or chance.random() < 0.1:
        return chance.choice(VALUES)
    keys = list(value if isinstance(value, dict) else range(len(value)))
    (key,) = chance.choices(keys, [len(str(value[key])) + 10 for key in keys])
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = _with_other_value(value[key], chance)
    return value


def flipped(data, chance):
    """In the parts of a binary file that hold something."""
    data, used = bytearray(data), [at for at, byte in enumerate(data) if byte]
    for at in chance.sample(used, chance.randint(1, 3)):
        data[at] = chance.randrange(256)
    return data[: chance.randrange(len(data))] if chance.random() < 0.1 else data


def fuzz(name, attempt):
    chance, faults = dice(name), {}
    for _ in range(2 * ROUNDS):
        start = time.process_time()
        try:
            attempt(chance)
        except gedi.GediError:
            pass
        except Exception as error:
            faults[traceback.extract_tb(error.__traceback__)[-1][:2]] = traceback.format_exc()
        assert time.process_time() - start < 20
    assert not faults, "\n".join(faults.values())


def put(path, text):
    path.write_bytes(text.encode(errors="surrogatepass"))
    return path


@pytest.mark.parametrize("format", ["gedi", *FILES])
def test_label_files(tmp_path, home, format):
    (folder := tmp_path / "scans").mkdir()
    scan(folder / "a.png")
    if format == "gedi":
        pixels = box(5, 6, 9, 9, RLEIMAGE="(5,6),2;(0,0,3);(1,1,4);", contents="a b", offsets="4")
        polygon = '<DL_ZONE gedi_type="A" polygon="(1,1);(90,2);(9,70)" baseline="(1,5);(9,5)"/>'
        name, text = "a.xml", labels(folder / "a.xml", *ZONES, pixels, polygon).read_text("utf-8")
    else:
        name, text = FILES[format]

    def attempt(chance):
        path = put(folder / name, mangled(text, chance))
        gedi.open(path)
        gedi.check(path, jobs=1)
        gedi.convert(path, tmp_path / "out", chance.choice(table.WRITABLE), overwrite=True, jobs=1)

    fuzz(format, attempt)
    assert not (log := home / "errors.log").exists(), log.read_text("utf-8")


@pytest.mark.parametrize(
    ("format", "changes"),
    [
        ("madcat", {' id="t1"': "", ' ref_id="t1"': ""}),
        ("tsv", {"5\t1\t1\t1\t1\t1": "5\t2\t1\t1\t1\t1"}),  # a page that comes back
    ],
)
def test_label_files_that_fuzzing_found(tmp_path, format, changes):
    name, text = FILES[format]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    assert sum(zone.type == "Word" for zone in gedi.open(put(tmp_path / name, text)).zones) == 2


def test_configs():
    text = bundled("configs/business.xml").read_text("utf-8")

    def attempt(chance):
        data = mangled(text, chance).encode()
        config.write_config(config.read_config(data, "a.xml"), data)

    fuzz("config", attempt)


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("map.csv", 'type,AuthorID,new type\nA,"Boder, J",B\nC,7,D\n', read_table),
        ("data.yaml", "path: x\nnc: 2\nnames:\n  0: logo\n  1: 'a table'\n", load_names),
        ("names.json", FILES["coco"][1], load_names),
    ],
    ids=["mapping", "yolo", "coco"],
)
def test_tables(tmp_path, name, text, read):
    fuzz(name, lambda chance: read(put(tmp_path / name, mangled(text, chance))))


def test_expressions(tmp_path):
    page = gedi.open(labels(tmp_path / "a.xml", *ZONES, box(1, 1, 0, 0, contents="12"))).pages[0]
    text = (
        'type in ["A", "B"] or not parent.width / height % 2 > -1.5 and len(text.lower()) < 3 '
        'or matches(zone["id"], "a{2}") or float(text) * area >= page.width or has("n")'
    )
    fuzz("expression", lambda chance: page.find(mangled(text, chance)))


def test_journals(folder, home):
    text = (STORED / "journal-1.json").read_text("utf-8").replace("FOLDER", folder.as_posix())

    def attempt(chance):
        shutil.rmtree(home)
        whole = chance.random() < 0.3
        try:
            data, first, *rest = json.loads(text if whole else mangled(text, chance))
            data, first = data.encode(), dict(first)
        except (ValueError, TypeError, AttributeError):
            data, first, *rest = b"", {}
        log = journal.Journal(journal.journal_path(folder / "a.xml"))
        log.restart(first, data)
        for record in rest:
            log.append(record)
        log.close()
        if whole:
            log.path.write_bytes(flipped(log.path.read_bytes(), chance))
        for file in recover_all()[0]:
            file.abandon()

    fuzz("journal", attempt)


def test_transactions(tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "scans").mkdir()
    labels(folder / "a.xml", *[box(1, 1, 1, 1)] * 80)
    gedi.relabel(folder, "True", type="A")
    (record,), (places,) = home.glob("*/*/*.sqlite"), home.glob("*/*/places")
    originals = {path: path.read_bytes() for path in (record, places, folder / "a.xml")}

    def attempt(chance):
        for path, data in originals.items():
            path.write_bytes(data)
        if (kind := chance.randrange(4)) == 0:
            put(places, mangled(originals[places].decode(), chance))
        elif kind == 1:
            with contextlib.closing(sqlite3.connect(record)) as db, db:
                (head,) = db.execute("SELECT record FROM head").fetchone()
                db.execute("UPDATE head SET record = ?", [mangled(head, chance)])
        else:
            record.write_bytes(flipped(originals[record], chance))
        with contextlib.suppress(gedi.GediError):
            chance.choice([gedi.undo, gedi.redo])(folder)
        assert gedi.relabel(labels(tmp_path / "other.xml", box(1, 1, 1, 1)), "True", type="B")

    fuzz("transaction", attempt)


def test_learned_models(tmp_path):
    data, path = (STORED / "learned-1.gedimodel").read_bytes(), tmp_path / "a.gedimodel"
    with zipfile.ZipFile(STORED / "learned-1.gedimodel") as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def attempt(chance):
        if chance.random() < 0.3:
            path.write_bytes(flipped(data, chance))
        else:
            victim = chance.choice([*members])
            start = flipped(members[victim][:400], chance) + members[victim][400:]
            with zipfile.ZipFile(path, "w") as archive:
                for name, content in (members | {victim: start}).items():
                    archive.writestr(name, bytes(content))
        model_file.read(path)

    fuzz("model", attempt)
