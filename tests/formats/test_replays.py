"""Reading and writing replays: RAWVF, EVF and exports."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, Record, Rules
from minewise.engine.view import COVERED, QUESTION
from minewise.formats import export, rawvf, toollib
from minewise.formats.contents import Contents
from minewise.formats.recognise import read_bytes, read_text
from minewise.formats.writers import WRITERS
from tests.support.brute import any_layouts
from tests.support.command import run
from tests.support.games import SHARED, WALL, game_on, needs_shared, needs_toollib

REPLAY = """RawVF_Version: Rev6
Width: 5
Height: 3
{header}
Board:
00*00
00*00
00*00
Events:
-0.10 mv (1 1)
1.00 start
1.00 lc (8 8)
1.00 lr (8 8)
number0 1 1
1.50 rc 3 1 (40 8) (r)
1.60 rr 3 1 (40 8) ()
3.25 lc (72 8)
3.25 lr (72 8)
9.00 lc (8 8)
"""


def summary(record):
    """Return a game's outcome, time, and counts of left clicks, right clicks and chords."""
    game = Game(record)
    return game.outcome, game.time, game.clicks.left, game.clicks.right, game.clicks.chord


def test_a_replay_is_played_through_the_engine():
    assert summary(read_text(REPLAY.format(header="")).record) == ("won", 2250, 2, 1, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_player_name_is_read_in_common_encodings(encoding):
    data = REPLAY.format(header="PLAYER : Zo\xeb").replace("\n", " \r\n").encode(encoding)
    assert read_bytes(data).record.player == "Zo\xeb"


@pytest.mark.parametrize(
    "rule", ["Lives", "Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"]
)
def test_a_rule_that_changes_clicks_is_refused_by_name(rule):
    with pytest.raises(MinewiseError, match=f"line 4: .*{rule}"):
        read_text(REPLAY.format(header=f"{rule}: On"))
    assert read_text(REPLAY.format(header=f"{rule}: Off")).record


def test_a_replay_truncated_at_the_end_of_a_line_is_refused():
    whole = REPLAY.format(header="Time: 60.5")
    assert summary(read_text(whole).record)[0] == "won"
    with pytest.raises(MinewiseError, match="line 16: the replay is cut short"):
        read_text(whole.partition("3.25")[0])


def test_a_nonstandard_mode_is_kept_in_the_record():
    assert read_text(REPLAY.format(header="Mode: Lucky")).record.mode == "Lucky"


def test_a_player_name_cannot_inject_markup_escape_codes_or_header_lines():
    replay = REPLAY.format(header="Player: [bold red]x[/]\x1b[2J")
    assert "by [bold red]x[/] [2J" in run("review", "-", stdin=replay).out
    text, _ = rawvf.write(replace(game_on(WALL, "1 1").record, player="x\nLives: On"))
    assert read_text(text).record.player == "x Lives: On"


@st.composite
def records(draw):
    layout = draw(any_layouts(6))
    random = Random(draw(st.integers()))
    game = Game(
        Record(layout.board, draw(st.sampled_from(Rules)), draw(st.booleans()), layout=layout, id="game")
    )
    for _ in range(30):
        action = random.choice([Action.OPEN, Action.FLAG, Action.CHORD])
        cell = random.randrange(layout.board.cells)
        if action is not Action.OPEN or not layout.is_mine[cell] or random.random() < 0.1:
            game.apply(Event(game.time + game.started * random.randrange(2000), action, cell))
    return game.record


def random_game_with_chords(seed):
    """Return a random game of openings, correct and wrong flags, and chords wherever flags allow one."""
    random = Random(seed)
    layout = Layout.of(7, 6, random.sample(range(42), random.randint(2, 8)))
    game = Game(Record(layout.board, random.choice(list(Rules)), random.random() < 0.3, layout=layout))
    for _ in range(60):
        chords = [cell for cell in range(42) if game.targets(Action.CHORD, cell)]
        action = random.choice([Action.OPEN, Action.FLAG, Action.FLAG])
        cell = random.randrange(42)
        if chords and random.random() < 0.5:
            action = Action.CHORD
            cell = random.choice(chords)
        if action is not Action.OPEN or not layout.is_mine[cell]:
            game.apply(Event(game.time + game.started * random.choice([0, 90, 700, 70_000]), action, cell))
    return game.record


GAMES = [record for record in map(random_game_with_chords, range(400)) if Game(record).started]


@pytest.mark.parametrize("form", ["rawvf", pytest.param("evf", marks=needs_toollib)])
def test_a_game_round_trips_through_each_replay_format(form):
    outcomes = Counter()
    for record in GAMES:
        data, note = WRITERS[form](Contents.of_replay("a game", record))
        reread = read_bytes(data).record
        assert summary(reread)[:2] == summary(record)[:2]
        if not note:
            assert summary(reread) == summary(record)
            assert final_faces(reread) == final_faces(record)
        outcomes[record.rules, summary(record)[0], bool(note)] += 1
    assert outcomes[Rules.STANDARD, "lost", True] > 5
    assert outcomes[Rules.TOURNAMENT, "won", False] > 5


def final_faces(record):
    """Return the game's final faces, treating question marks as covered cells."""
    return Game(record).view.faces.replace(bytes([QUESTION]), bytes([COVERED]))


@needs_toollib
def test_ms_toollib_finds_the_same_result_time_and_clicks_in_an_evf():
    ms_toollib = pytest.importorskip("ms_toollib")

    for record in (game for game in GAMES if Game(game).over):
        data, note = WRITERS["evf"](Contents.of_replay("a game", record))
        video = ms_toollib.EvfVideo(raw_data=data)
        video.parse()
        video.analyse()
        video.current_time = 1e9
        outcome, time, *clicks = summary(record)
        assert video.is_completed == (outcome == "won")
        if outcome != "lost":
            assert video.bbbv_solved == video.bbbv
        assert round(video.rtime * 1000) == time
        if not note:
            assert [video.left, video.right, video.double] == clicks


@given(records())
def test_rawvf_replays_to_the_same_game(record):
    text, note = rawvf.write(record)
    reread = read_text(text).record
    assert summary(reread)[:2] == summary(record)[:2]
    if not note:
        assert Game(reread).faces == Game(record).faces
        assert summary(reread) == summary(record)


@given(records(), st.booleans())
def test_an_export_loses_nothing(record, abandoned):
    entry = export.Entry(record, abandoned)
    assert export.from_line(export.to_line(entry)) == entry


def test_writing_a_flood_through_a_flag_as_rawvf_gives_a_note():
    assert "flood through a flag" in rawvf.write(game_on(WALL, "3 1 F", "1 1").record)[1]


def test_a_game_with_an_undo_cannot_be_written_as_rawvf():
    with pytest.raises(MinewiseError, match="undo"):
        rawvf.write(game_on(WALL, "1 1", Action.UNDO).record)


def sample_evf():
    """Return an EVF file of a won game, generated by ms-toollib."""
    ms_toollib = pytest.importorskip("ms_toollib")

    video = ms_toollib.BaseVideo([[0, 2, -1, 2, 0], [0, 3, -1, 3, 0], [0, 2, -1, 2, 0]], 16)
    for button, x in (("l", 8), ("r", 40), ("l", 72)):
        video.step(f"{button}c", (8, x))
        video.step(f"{button}r", (8, x))
    video.software = "test"
    video.player_identifier = "Bot"
    video.country = "XX"
    video.device_uuid = b"0"
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


@needs_toollib
def test_a_damaged_binary_replay_does_not_prevent_reading_the_next():
    data = sample_evf()
    for length in (34, 50, len(data) - 12):
        with pytest.raises(MinewiseError, match="EVF replay is damaged"):
            read_bytes(data[:length], ".evf")
    record = read_bytes(data, ".misnamed").record
    assert record.player == "Bot"
    assert summary(record)[0] == "won"
    assert summary(record)[2:] == (2, 1, 0)


def test_without_ms_toollib_the_message_says_what_is_needed(monkeypatch):
    monkeypatch.setattr(toollib, "find_spec", lambda name: None)
    with pytest.raises(MinewiseError, match="RMV replays need the ms-toollib package"):
        read_bytes(b"*rmv\0\1" + bytes(60))


@needs_shared
@needs_toollib
def test_real_replays_give_the_expected_statistics():
    for name, expected in json.loads((SHARED / "replays/expected.json").read_text("utf-8")).items():
        result = run("review", "--json", SHARED / "replays" / name)
        (found,) = result.objects
        assert found["rows"] == expected["layout"], name
        for key in (
            "outcome",
            "time",
            "bbbv",
            "solved_bbbv",
            "openings",
            "islands",
            "left",
            "right",
            "chord",
        ):
            assert found[key] == expected[key], (name, key)


def test_a_long_game_round_trips_even_if_the_player_name_looks_like_json():
    record = game_on("..*.. ..*.. ..*..", "1 1", *["1 4 F"] * 700, id="long", player='"events":[]').record
    assert export.from_line(export.to_line(export.Entry(record))).record == record
