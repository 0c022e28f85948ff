import json
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.coach.race import describe_race, pace_of
from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.engine.pace import STEPS, Pace
from minewise.engine.record import Action, Guessing, Origin
from minewise.formats import challenge, export, share
from minewise.formats.errors import FormatError
from minewise.formats.recognise import read_text
from tests.support.command import run
from tests.support.games import SHARED, WALL, bot_game, game_on, needs_shared, needs_toollib


def message_for(level, name="Ada", page_url=""):
    game = bot_game(LEVELS[level], 1, lucky=True)
    pace = pace_of(game.record, challenge.clean_name(name))
    code = share.write(game.layout, game.first_cell, pace=pace)
    return game, pace, code, challenge.message(game.board, pace, code, page_url)


@pytest.mark.parametrize(("level", "limit"), [("intermediate", 200), ("expert", 250)])
def test_a_code_with_the_longest_name_fits_its_limit_and_keeps_the_pace(level, limit):
    game, pace, code, _ = message_for(level, "💣" * 99)
    assert len(code) <= limit
    read = read_text(code).as_game()
    assert (read.layout, read.start) == (game.layout, game.first_cell)
    assert read.rival[:2] == ("💣" * 12, game.time)
    assert read.rival.splits == pytest.approx(pace.splits, abs=game.time / 500)


@pytest.mark.parametrize("page_url", ["", "https://example.com/play/"])
@pytest.mark.parametrize("name", ["Ada", "MW1-AAAA", "5x3x2", "[b]x[/]", "9x9n10:1,1,u0"])
@pytest.mark.parametrize(
    "around", ["{}", "[10:31] Ada: {} good luck!\r\nSent from my phone", "> {}\n", "```\n{}\n```"]
)
def test_the_whole_message_can_be_pasted_back(name, around, page_url):
    *_, message = message_for("beginner", name, page_url)
    assert read_text(around.format(message)).rival.name == name


def test_any_damage_is_refused():
    _, _, code, _ = message_for("beginner")
    damaged = [code[:at] + ("B" if code[at] == "A" else "A") + code[at + 1 :] for at in range(4, len(code))]
    damaged += [code[:at] for at in range(5, len(code))] + [code + "A"]
    for text in damaged:
        with pytest.raises(FormatError, match="mistyped"):
            read_text(text)


def test_a_name_is_one_line_of_text():
    game, pace, _, _ = message_for("beginner")
    code = share.write(game.layout, game.first_cell, pace=pace._replace(name="\x1b[2J\nAda\u202e"))
    assert read_text(code).rival.name == "[2J Ada"


def test_an_impossible_pace_is_refused():
    game, pace, _, _ = message_for("beginner")
    with pytest.raises(FormatError, match="pace"):
        read_text(share.write(game.layout, game.first_cell, pace=pace._replace(splits=pace.splits[::-1])))


def convert(record, *options):
    Path("game.jsonl").write_text(export.write([export.Entry(replace(record, id="g"))]))
    return run("convert", "game.jsonl", "-", "--to", "challenge", *options)


def test_convert_makes_a_challenge_from_a_win():
    result = convert(game_on(WALL, "1 1", "1 5").record, "--name", "Ada")
    assert result.err == ""
    assert read_text(result.out).rival == Pace("Ada", 1000, (0,) * 10 + (1000,) * 10)


@pytest.mark.parametrize(
    ("moves", "header", "reason"),
    [
        (["1 1", "1 3"], {}, "only a win"),
        (["1 1", Action.HINT, "1 5"], {}, "with help"),
        (["1 1", "1 5"], {"origin": Origin.RETRIED}, "first try"),
        (["1 1", "1 5"], {"mode": "UPK"}, "first try"),
        (["1 1", "1 5"], {"guessing": Guessing.FAIR, "forgiven": (1,)}, "fair guessing saved"),
    ],
)
def test_convert_says_why_a_game_makes_no_challenge(moves, header, reason):
    result = convert(replace(game_on(WALL, *moves).record, **header))
    assert result.code == 1
    assert reason in result.err


@needs_shared
@needs_toollib
def test_other_programs_wins_make_challenges():
    made = 0
    for path in sorted(SHARED.glob("replays/*.*v*"))[::3]:
        result = run("convert", path, "-", "--to", "challenge")
        if result.code == 0:
            review = json.loads(run("review", path, "--json").out)
            assert review["outcome"] == "won"
            assert read_text(result.out).rival.time == round(1000 * review["time"])
            made += 1
    assert made >= 3


def steady(name, *quarter_times):
    step_times = [time * 200 for time in quarter_times for _ in range(STEPS // 4)]
    splits = tuple(sum(step_times[: step + 1]) for step in range(len(step_times)))
    return Pace(name, splits[-1], splits)


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ((9, 9, 5, 9), "You beat Ada by 8.00 s. You led all the way, and gained most in the third quarter"),
        ((12, 12, 10, 2), "You beat Ada by 4.00 s. You took the lead for good after 85% of the board."),
        (
            (10, 10, 10, 13),
            "Ada beat you by 3.00 s. Ada led all the way, and gained most in the last quarter",
        ),
        ((10, 10, 10, 10), "A dead heat with Ada."),
        ((8, 8), "Ada wins the race: you stopped at 50% of the board, 4.00 s ahead."),
    ],
)
def test_the_result_says_who_won_by_how_much_and_where(own, expected):
    assert describe_race(steady("", *own), steady("Ada", 10, 10, 10, 10)).startswith(expected)


def test_a_pace_ends_at_the_first_help_or_loss():
    for moves in (["1 1", Action.HINT, "1 5"], ["1 1", "1 3", Action.UNDO, "1 5"]):
        record = game_on(WALL, *moves).record
        assert Game(record).over
        assert len(pace_of(record, "").splits) == STEPS // 2
