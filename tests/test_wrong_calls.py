"""A wrong call gets one clear line, and never a traceback."""

import pytest

from gedi.cli import COMMANDS, main, parser_of, stats
from tests.batches import NUDGE, apart, script, shell, tree


def refusal(capsys, *words):
    status, said = shell(capsys, *words)
    assert (status, said.count("\n"), said[:6]) == (2, 1, "gedi: "), (words, said)
    return said


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_refuses_wrong_calls(capsys, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: gedi {command}" in capsys.readouterr().out
    assert f"See `gedi {command} --help`" in refusal(capsys, command, "--no-such-option")
    arguments = [a for a in parser_of(command)._actions if a.required or not a.option_strings]
    refusal(capsys, command, *(w for a in arguments for w in [*a.option_strings[:1], "nowhere"]))
    assert tree(tmp_path) == {}


def test_the_overview_has_every_command(capsys):
    status, said = shell(capsys, "--help")
    assert status == 0 and all(f"\n  {command} " in said for command in COMMANDS)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("scroe a b", "Did you mean “score”?"),
        ("export a b", "“export” is no command"),
        ("score a", "required: RESULT"),
        ("score a b --thresh 0.5", "Unrecognized arguments: --thresh"),
    ],
)
def test_a_slip_is_named(capsys, words, message):
    assert message in refusal(capsys, *words.split())


def test_an_empty_path_does_not_mean_the_current_folder(capsys, scans, monkeypatch):
    monkeypatch.chdir(scans)
    job, before = script(scans.parent, NUDGE), tree(scans)
    assert "is empty" in refusal(capsys, "run", job, "")
    assert "is empty" in refusal(capsys, "enhance", "thin", scans, "--out=")
    assert tree(scans) == before


def test_an_unexpected_error_is_one_line_and_a_log(capsys, home, monkeypatch):
    monkeypatch.setattr(stats, "run", lambda options: {}["lost"])
    status, said = shell(capsys, "stats", ".")
    assert (status, said.count("\n"), str(home / "errors.log") in said) == (1, 1, True)
    assert "KeyError: 'lost'" in (home / "errors.log").read_text()


def test_a_full_disk_under_the_output_is_one_line():
    done = apart("--help", before="os.dup2(os.open('/dev/full', os.O_WRONLY), 1)")
    assert (done.returncode, done.stderr) == (1, "gedi: Stopped: No space left on device.\n")
