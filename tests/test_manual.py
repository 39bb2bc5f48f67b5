"""The manual's examples run, its links lead somewhere, and its lists are the product's.

A page's `sh` and `python` blocks run in turn in one folder. A block whose lead-in ends in
"`name.ext`:" is saved under that name. `console` blocks, which show a prompt, are only parsed."""

import re
import shlex
import shutil
import textwrap
from pathlib import Path

import pytest

import gedi
from gedi import cli
from gedi.assist.enhancers import ENHANCERS
from gedi.assist.table import DETECTORS
from gedi.formats.table import FORMATS
from gedi.review.problems import RULES
from gedi.ui import actions, app

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}
BLOCK = re.compile(r"(?ms)(?:`([\w-]+\.\w+)`:\n\n)?^( *)```(\w*)\n(.*?)^\2```$")


def blocks(page, *languages):
    """The name to save it under, if any, its language and its text."""
    found = BLOCK.findall(PAGES[page])
    return [
        (name, language, textwrap.dedent(text))
        for name, _, language, text in found
        if name or language in languages
    ]


def calls(text):
    return [shlex.split(line, comments=True) for line in text.replace("\\\n", " ").splitlines()]


def prose(page):
    return BLOCK.sub("", PAGES[page])


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


@pytest.fixture
def practice(tmp_path, monkeypatch):
    """The folders that the README describes, with only the letter, since detecting takes time."""
    for folder, source in ("scans", "sample"), ("truth", "sample"), ("results", "sample-results"):
        (tmp_path / folder).mkdir()
        for file in (ROOT / "resources" / source).glob("1-letter.*"):
            shutil.copy(file, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "python")])
def test_the_examples_run(page, practice, start, monkeypatch):
    def look_and_quit(_, window):
        editor = start(window=window)
        editor.wait(lambda: editor.session.image and len(editor.session.page))
        window.close()
        return 0

    monkeypatch.setattr(app, "run", look_and_quit)
    variables = {}
    for name, language, text in blocks(page, "sh", "python"):
        if name:
            Path(name).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page, "exec"), variables)
        else:
            for program, *arguments in calls(text):
                assert (program, cli.main(arguments)) == ("gedi", 0), shlex.join(arguments)


def test_no_example_escapes_under_another_language():
    used = {language for text in PAGES.values() for _, _, language, _ in BLOCK.findall(text)}
    assert used <= {"sh", "python", "console", "text", "csv", "json", "properties", "xml"}


def test_the_examples_with_a_prompt_name_real_programs_and_options():
    shown = [
        text for page in PAGES for _, kind, text in blocks(page, "console") if kind == "console"
    ]
    for call in calls("".join(shown)):
        match call:
            case ["$", "gedi", command, *arguments]:
                cli.parser_of(command).parse_args(arguments)
            case ["$", "python", "-m", module, *arguments]:  # which may need PyTorch to load
                path = ROOT.joinpath(*module.split("."))
                assert (path / "__main__.py").exists() or path.with_suffix(".py").exists(), module
                package = (ROOT / module.partition(".")[0]).rglob("*.py")
                source = "".join(file.read_text(encoding="utf-8") for file in package)
                known = re.findall(r'"(--[\w-]+)"', source)
                assert {word for word in arguments if word.startswith("--")} <= set(known), module
            case _:
                assert call[0] == "$", call


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", prose(page))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose(page)):
            target = ((ROOT / page).parent / file if file else ROOT / page).resolve()
            name = target.relative_to(ROOT.resolve()).as_posix()
            if not target.exists() or (anchor and anchor not in anchors(name)):
                broken.append((page, file, anchor))
    assert broken == []
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"]] == ["README.md"]


def test_the_keys_page_has_the_default_keys(editor):
    def spread(cell):
        for stem, first, last in re.findall(r"`([^`]*?)(\d+)` to `\1(\d+)`", cell):
            yield from (f"{stem}{number}" for number in range(int(first), int(last) + 1))
        yield from quoted(cell)

    rows = re.findall(r"(?m)^\| (`.*?) \| (.*) \|$", PAGES["docs/keys.md"])
    listed = {key: meaning for cell, meaning in rows for key in spread(cell)}
    titles = {key: row.title for row in actions.table(editor.window) for key in row.keys}
    assert listed.keys() == titles.keys()
    assert [title for key, title in titles.items() if title.rstrip("…") not in listed[key]] == []


def test_the_menu_entries_that_are_named_exist(editor):
    rows = [row for row in actions.table(editor.window) if row.menu and row.title]
    menus = {row.menu.replace("/", " > ") for row in rows}
    entries = {f"{row.menu.replace('/', ' > ')} > {row.title.rstrip('…')}" for row in rows}
    entries |= {menu for menu in menus if ">" in menu}
    tops = "|".join(menu for menu in menus if ">" not in menu)
    text = " ".join(" ".join(map(prose, PAGES)).split())
    unknown = re.findall(rf"\b(?!(?:{'|'.join(entries)})\b(?! >))(?:{tops}) > .{{30}}", text)
    assert unknown == []


def test_the_commands_page_has_every_command_and_option():
    shared, *usages = (text for _, _, text in blocks("docs/commands.md", "text"))
    groups = dict(re.findall(r"(?m)^(\w+) += (.*(?:\n .*)*)", shared))
    listed = {}
    for usage in usages:
        spelt_out = re.sub(r"\w+", lambda word: groups.get(word[0], word[0]), usage)
        listed[usage.split()[1]] = set(re.findall(r"(?<![\w-])--?[\w-]+", spelt_out))
    assert listed == {
        command: set(cli.parser_of(command)._option_string_actions) - {"-h", "--help"}
        for command in cli.COMMANDS
    }


def test_the_api_page_has_every_public_name():
    text = prose("docs/api.md")
    entry_points = {"detectors", "formats", "scripts"}
    assert set(re.findall(r"`gedi\.(\w+)", text)) - entry_points == set(gedi.__all__)
    words = set(re.findall(r"\w+", " ".join(quoted(text))))
    for kind in gedi.Collection, gedi.Document, gedi.Page, gedi.Zone:
        assert {name for name in dir(kind) if not name.startswith("_")} <= words


@pytest.mark.parametrize(
    "page, names",
    [
        ("detectors", [*DETECTORS, *ENHANCERS]),
        ("formats", list(FORMATS)),
        ("editor", list(RULES)),
    ],
)
def test_the_references_name_every_row_of_their_tables(page, names):
    assert set(names) <= set(quoted(prose(f"docs/{page}.md")))
