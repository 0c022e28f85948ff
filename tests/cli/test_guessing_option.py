"""The --guessing option, and how forgiven guesses are reviewed, exported and converted."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from minewise import api
from minewise.engine.board import Board
from minewise.engine.game import Game
from minewise.engine.record import Guessing
from minewise.formats import export, files
from minewise.formats.errors import FormatError
from tests.support.command import last_game, run
from tests.support.games import guesser_game, needs_toollib

SQUARE = "--width", 2, "--height", 2, "--mines", 1


@pytest.fixture
def forgiven():
    """Return a fair game in which a guess was forgiven, and export it to game.jsonl."""
    game = guesser_game(Board(9, 9, 25), 1, Guessing.FAIR)
    assert game.header.forgiven
    Path("game.jsonl").write_text(export.write([export.Entry(replace(game.record, id="one"))]))
    return game


@pytest.mark.parametrize("fixed", [["--daily"], ["--board", "5x3n3:u2108"]])
def test_a_fixed_layout_allows_only_classic_guessing(fixed):
    result = run(*fixed, "--guessing", "fair")
    assert result.code == 2
    assert "layout is fixed" in result.err
    assert run(*fixed, "--guessing", "classic").code == 0


def test_plain_mode_and_the_api_play_the_same_game():
    forgiven_counts = set()
    for seed in range(6):
        result = run(*SQUARE, "--seed", seed, "--guessing", "strict", stdin="1 1\nhint\n1 2\n2 1\n")
        assert "Guessing is strict" in result.out
        assert "You may guess" in result.out
        assert result.out.endswith("You won!\n")
        game = api.Game((2, 2, 1), seed=seed, guessing="strict")
        for cell in ((1, 1), (1, 2), (2, 1)):
            game.open(*cell)
        assert game.outcome == "won"
        forgiven_counts.add(len(last_game()["forgiven"]))
    assert len(forgiven_counts) > 1
    with pytest.raises(api.MinewiseError, match="guessing must be"):
        api.Game(guessing="kind")


@pytest.mark.slow
def test_autoplay_wins_every_game_unless_guessing_is_classic():
    options = "--width", 9, "--height", 9, "--mines", 30, "--games", 10, "--jobs", 1, "--seed", 1, "--json"
    wins = {rule: run("autoplay", *options, "--guessing", rule).objects[0]["won"] for rule in Guessing}
    assert wins[Guessing.CLASSIC] < 10
    assert wins[Guessing.FAIR] == 10
    assert wins[Guessing.STRICT] == 10


def test_review_and_export_keep_the_forgiven_guesses(forgiven):
    (found,) = run("review", "game.jsonl", "--json").objects
    assert found["guessing"] == "fair"
    assert sum(move["forgiven"] for move in found["moves"]) == len(forgiven.header.forgiven)
    assert run("export", "-").objects == [{"format": "minewise", "version": 3}]
    run("import", "game.jsonl")
    assert run("export", "-").out == Path("game.jsonl").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "mode"), [("out.rawvf", "Lucky"), pytest.param("out.evf", "To Be Solvable", marks=needs_toollib)]
)
def test_a_written_replay_shows_what_the_player_saw_and_says_that_it_is_not_classic(forgiven, name, mode):
    assert "which guesses were forgiven" in run("convert", "game.jsonl", name).err
    (entry,) = files.read_games(name)
    assert Game(entry.record).faces == forgiven.faces
    assert entry.record.mode == mode


@pytest.mark.parametrize(
    "change",
    [{"forgiven": [9999]}, {"forgiven": "1"}, {"punished": [1]}, {"guessing": "classic"}, {"guessing": []}],
)
def test_an_export_with_invalid_guessing_fields_is_refused(forgiven, change):
    line = Path("game.jsonl").read_text("utf-8").splitlines()[1]
    with pytest.raises(FormatError):
        export.from_line(json.dumps(json.loads(line) | change))
