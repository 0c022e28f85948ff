"""The commands' help, usage errors and main results."""

import json
from pathlib import Path

import pytest

from minewise import __version__
from tests.support.command import run

COMMANDS = [
    "generate",
    "analyze",
    "edit",
    "autoplay",
    "review",
    "watch",
    "drill",
    "progress",
    "stats",
    "export",
    "import",
    "convert",
    "serve",
]


@pytest.fixture
def played():
    """Store one won game and then one lost game."""
    Path("board.txt").write_text("..*..\n..*..\n..*..\n")
    run("--board", "board.txt", stdin="1 1\n1 5\n")
    run("--board", "board.txt", stdin="1 1\n1 3 F\n2 3\n")


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_has_examples(command):
    result = run(*command, "--help")
    assert result.code == 0
    assert "Example" in result.out


def test_version_prints_the_name_and_the_version():
    assert run("--version").out == f"minewise {__version__}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--width 300 --height 5 --mines 3", "1 to 255"),
        ("--width 3 --height 3 --mines 9", "1 to 8"),
        ("--width 3", "--height and --mines"),
        ("--level expert --mines 3", "cannot be used together"),
        ("--no-guess --first-click any", "needs --first-click opening"),
        ("--daily --seed 1", "cannot be used together"),
        ("--board missing.txt", "missing.txt: no such file"),
        ("--board ragged.txt", "ragged.txt: line 2"),
        ("--board empty.txt", "empty"),
        ("--board MW1-AAAA", "mistyped"),
        ("--level hard", "expert"),
        ("generate --start 10 1", "1 to 9"),
        ("serve --public-url example.org", "http"),
        ("convert ragged.txt out.unknown", "--to"),
        ("export all.rawvf", "--game"),
        ("drill", "terminal"),
    ],
)
def test_a_usage_error_prints_one_line_and_exits_with_2(arguments, cause):
    Path("ragged.txt").write_text("*..\n..\n...\n")
    Path("empty.txt").touch()
    result = run(*arguments.split())
    assert result.code == 2
    assert result.out == ""
    assert result.err.count("\n") == 1
    assert cause in result.err


def test_generate_deals_different_boards_that_a_seed_reproduces():
    first, second = run(
        "generate", "--seed", 1, "--count", 2, "--no-guess", "--start", 1, 2, "--json"
    ).objects
    assert first["start"] == [1, 2]
    assert first["no_guess"] is True
    assert "".join(first["rows"]).count("*") == 10
    assert first["rows"] != second["rows"]
    assert run("generate", "--seed", 1, "--no-guess", "--start", 1, 2).out.split() == first["rows"]


def test_analyze_continues_after_an_invalid_file():
    Path("good.mine").write_text("4x1x1\nH1HH\n")
    Path("bad.mine").write_text("4x2x1\nH1HH\nHH\n")
    result = run("analyze", "--json", "bad.mine", "good.mine")
    (found,) = result.objects
    assert result.code == 1
    assert result.err.startswith("minewise: bad.mine: line 3:")
    assert found["probabilities"] == [[0.5, None, 0.5, 0]]
    assert found["exact"] is True
    assert found["safe"] == [[1, 4]]
    assert found["mines"] == []
    assert found["hint"]["cell"] == [1, 4]
    assert "50%   1 50%  ok" in run("analyze", "good.mine").out


def test_autoplay_gives_the_same_result_with_any_number_of_jobs():
    serial, parallel = (
        run("autoplay", "--games", 40, "--seed", 1, "--jobs", jobs, "--json").objects for jobs in (1, 2)
    )
    assert serial == parallel
    assert serial[0]["games"] == 40
    assert 30 < serial[0]["won"] <= 40


def test_a_game_exported_as_rawvf_gets_the_same_review(played):
    assert run("export", "--game", "last", "game.rawvf").code == 0
    (replay,) = run("review", "--json", "game.rawvf").objects
    (original,) = run("review", "--json", "-", stdin=run("export", "--game", "last", "-").out).objects
    assert replay == original | {"file": "game.rawvf", "mode": "UPK"}
    moves = [(move["cell"], move["grade"], move["risk"]) for move in original["moves"]]
    assert moves == [([1, 1], "first", None), ([2, 3], "blunder", 1)]


def test_export_and_import_neither_lose_nor_duplicate_games(played, monkeypatch):
    run("export", "all.jsonl")
    assert run("export", "all.jsonl").code == 1
    before = run("stats").out
    monkeypatch.setenv("MINEWISE_HOME", "elsewhere")
    assert run("import", "all.jsonl").out == "Imported 2 games; skipped 0 already here.\n"
    assert run("import", "all.jsonl").out == "Imported 0 games; skipped 2 already here.\n"
    assert run("stats").out == before
    assert run("export", "-").out == Path("all.jsonl").read_text("utf-8")


def test_importing_an_invalid_export_changes_nothing(played, monkeypatch):
    Path("cut.jsonl").write_text(run("export", "-").out[:-20])
    Path("newer.jsonl").write_text(json.dumps({"format": "minewise", "version": 99}))
    monkeypatch.setenv("MINEWISE_HOME", "elsewhere")
    result = run("import", "cut.jsonl", "newer.jsonl")
    assert result.code == 1
    assert run("stats", "--json").objects[0]["recent"] == []
    assert "cut.jsonl: line 3" in result.err
    assert "version 99" in result.err


def test_replays_imported_from_a_folder_have_separate_statistics(played, monkeypatch):
    Path("mes parties/\xe9t\xe9").mkdir(parents=True)
    run("export", "--game", "last", "mes parties/\xe9t\xe9/one.rawvf")
    Path("mes parties/notes.txt").write_text("*.\n..\n")
    monkeypatch.setenv("MINEWISE_HOME", "elsewhere")
    result = run("import", "mes parties")
    assert result.code == 1
    assert result.out.startswith("Imported 1 game;")
    assert "notes.txt: this is a text grid with no moves" in result.err
    (found,) = run("stats", "--json").objects
    assert found["games"] == 0
    assert found["boards"] == []
    assert found["imported"][0]["games"] == 1


def test_convert_round_trips_a_board_and_explains_what_it_cannot_write(played):
    assert run("convert", "board.txt", "board.abf").code == 0
    link = run("convert", "board.abf", "-", "--to", "link").out.strip()
    assert run("convert", link, "-").out == Path("board.txt").read_text("utf-8")
    assert "no moves" in run("convert", "board.txt", "game.rawvf").err
    assert "read but not written" in run("export", "--game", "last", "game.avf").err
    assert list(Path().glob("game.*")) == []
    assert "last of the export's 2 games" in run("convert", "-", "-", stdin=run("export", "-").out).err


def test_generate_reports_the_starting_cell_and_keeps_it_in_json():
    arguments = "generate", "--level", "expert", "--no-guess", "--seed", 7
    assert (
        run(*arguments).err
        == "Start at row 9, column 16. This format leaves the start out: --to code keeps it.\n"
    )
    Path("board.json").write_text(run(*arguments, "--json").out)
    assert run("autoplay", "--board", "board.json", "--games", 1, "--json").objects[0]["won"] == 1
