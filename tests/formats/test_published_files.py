"""Reading boards and replays in the forms in which other programs and people publish them."""

import io
import json
import re
import struct
import subprocess
import time
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.formats import evf, export, files, link
from minewise.formats.errors import MAX_EVENTS
from minewise.formats.recognise import read_bytes, read_text
from minewise.formats.text import decode
from tests.support.command import run
from tests.support.games import SHARED, game_on, needs_shared, needs_toollib
from tests.support.system import unix_only
from tests.support.terminal import MINEWISE

ROWS = ["*....", ".....", "....*"]
GRID = "\n".join(ROWS)
NUMBERED = ["*1000", "11011", "0001*"]
EXPORTED = export.to_line(export.Entry(game_on(" ".join(ROWS), id="a").record))
NAMES = {"*": "bomb", "0": "zero", "1": "one"}


def spelled(cell, between="", rows=NUMBERED):
    """Return the rows as text, with each mark converted by `cell` and the cells joined by `between`."""
    return "\n".join(between.join(map(cell, row)) for row in rows)


def bit(form):
    """Return a function that formats a mark with `form`, as 1 for a mine and 0 otherwise."""
    return lambda mark: form.format(int(mark == "*"))


@pytest.mark.parametrize(
    "text",
    [
        f"3 5\n{GRID}",
        f"5 3 2\n{GRID}",
        f"Field one\n5,3\n{GRID}",
        f"3\n5\n{GRID}",
        f"3 5\n{GRID}\n0 0",
        "3 5\n3 2\n" + spelled(bit("{}"), " "),
        f"Board\n-----\n{GRID}",
        f"My first board\n==============\n\n{GRID}",
        "A,B,C,D,E\n" + spelled(bit("{}"), ","),
        ",A,B,C,D,E\n1,1,0,0,0,0\n2,0,0,0,0,0\n3,0,0,0,0,1",
        ",0,1,2,3,4\n0,1.0,0.0,0.0,0.0,0.0\n1,0.0,0.0,0.0,0.0,0.0\n2,0.0,0.0,0.0,0.0,1.0",
        "  1 2 3 4 5\n1 * . . . .\n2 . . . . .\n3 . . . . *",
        "||:bomb:||||:one:||:zero::zero::zero:\n:one::one::zero:||:one:||:one:\n:zero::zero::zero::one:||:bomb:||",
        "{{1,0,0,0,0},{0,0,0,0,0},{0,0,0,0,1}}",
        "array([[1. 0. 0. 0. 0.]\n [0. 0. 0. 0. 0.]\n [0. 0. 0. 0. 1.]])",
        "*----\n-----\n----*\nMines: 2",
        "1 *....\n2 .....\n3 ....*",
        "|*|.|.|.|.|\n|--|--|--|--|--|\n|.|.|.|.|.|\n|.|.|.|.|*|",
        "*    \n     \n    *\n",
        "```\r\n*    \r\n     \r\n    *\r\n```",
        "3 5\n*\n\n    *\n",
        "*1   \n11 11\n   1*",
        "|*1   |\n|11 11|\n|   1*|",
        "|*----|\n|-----|\n|----*|",
        "  ABCDE\n1 *....\n2 .....\n3 ....*",
        "> *....\n> .....\n> ....*",
        f"5\u00d73\n{GRID}",
        spelled(bit("{},0"), ", "),
        "x,,,,\n,,,,\n,,,,x\n",
        "x\t\t\t\t\n\t\t\t\t\n\t\t\t\tx\n",
        ";A;B;C;D;E\n1;x;;;;\n2;;;;;\n3;;;;;x\n",
        spelled(bit("{},0"), ";"),
        spelled(bit("{},00"), "\t"),
        spelled(bit("{},0"), " "),
        spelled(bit('"{},0"'), ","),
        spelled(bit("{}.000e+00"), " "),
        spelled(lambda mark: f"||:{NAMES[mark]}:||"),
        "Here is one with 2 bombs!\n" + spelled(lambda mark: f"|| :{NAMES[mark]}: ||", " "),
        spelled(lambda mark: f">!{mark}!<"),
        spelled(lambda mark: {"*": "💥", "0": "⬜"}.get(mark, f"{mark}\ufe0f\u20e3")),
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Mines\nPARAMS  :5:5x3n2\n"
        "DESC    :9:2,0,m405e\n",
        "Width: 5\nHeight: 3\nRAW_3BV: 1\n*0000\n00000\n0000*\nEvents:\n0.000 lr (40 8)",
        f"```json\n{export.header()}\n{EXPORTED}\n```\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_board_is_read_in_published_notations(text, encoding):
    assert read_bytes(text.encode(encoding)).layout.rows == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Board\n.....\n....*", [".....", "....*"]),
        ("Level 1\n-----\n----*", [".....", "....*"]),
        ("-----\n----*", [".....", "....*"]),
        ("2 2\n* *\n2 2", ["..", "**", ".."]),
        ("     \n  *  \n     ", [".....", "..*..", "....."]),
    ],
)
def test_a_row_that_looks_like_a_frame_is_kept(text, rows):
    assert read_text(text).layout.rows == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"4 5\n{GRID}", "line 1: it gives a size, but the grid is 5x3"),
        (f"5x4\n{GRID}", "line 1: it gives a size, but the grid is 5x3"),
        (f"My game\n*****\n{GRID}", r"or as a 5x3 board with 2 mines \(without line 2\)"),
        ("1*1\n111\n  111\n  1*1", "the board's edge is unclear"),
        ("3x2x1\nHHH\n111\n1X1", "line 4: this is one row more"),
        ("1,0,0,0\n,,,\n0,0,1,0", "line 2: an empty cell"),
        ("1,0,0\n,,\n0,0,1", "line 2: an empty cell"),
        ("https://minesweeper.online/game/123", "this link holds no board"),
        ("b=111&m=000", "could be 1x11 or 11x1"),
        (f"3 5 9\n{GRID}", "9 mines, but the grid has 2"),
        ("Board\n-----\n*----\n----*", r"or as a 5x2 board with 2 mines \(without line 2\)"),
        ("*\n\n    *", "the board's edge is unclear"),
        ("* * *\n* * *", "every cell is a mine"),
        ("A,B,C,D,E\n#DIV/0!,0,0,0,0\n0,0,0,0,0\n0,0,0,0,1", "line 2: this may be a row"),
        ("5x3x2\n01HHH\n01HHH\n01HHH\n01HHH", "line 5: this is one row more"),
        ("5x3x2\nHHHHH\n1l211\n00000", "line 3: 'l'"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo", "'Solo', not of Mines"),
        ("\x02\xc8\x07\x09\0\0" + "d" * 40, "not a board or a replay"),
        pytest.param("*\n" * 4_000_000, "too large for a board", id="many lines"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(MinewiseError, match=cause):
        read_bytes(text.encode("latin-1"))


def test_a_dot_is_a_zero_only_if_another_mark_means_covered():
    assert read_text("5x3x2\nHHHHH\n11211\n.....").view.rows == [".....", "11211", "00000"]
    assert read_text("5x3x2\n.....\n11211\n00000").view.rows == [".....", "11211", "00000"]


@given(
    st.text(min_size=1).filter(lambda text: text[0] not in "\ufeff\0"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_text_round_trips_through_unicode_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "gbk", "shift_jis", "euc_kr"])
def test_a_name_in_any_code_page_leaves_the_file_readable(encoding):
    name = "Zoë\u2019s €" if encoding == "cp1252" else "Дмитрий"
    data = f"Player: {name}\nWidth: 2\nHeight: 1\nBoard:\n*0\n0.0 lr (24 8)".encode(encoding)
    record = read_bytes(
        data.replace(b"\nWidth", b"\nWidth" if encoding == "cp1252" else b"\x81\nWidth")
    ).record
    assert Game(record).outcome == "won"
    assert (record.player == name) == (encoding == "cp1252")


@pytest.mark.slow
def test_a_game_over_the_event_limit_is_refused():
    line = export.to_line(export.Entry(game_on("*.", id="a").record))
    for events, refused in ((MAX_EVENTS, False), (MAX_EVENTS + 1, True)):
        text = line.replace("[]", json.dumps([[0, "flag", 1, 1]] * events))
        stream = io.StringIO(f"{export.header()}\n{text}")
        if refused:
            with pytest.raises(MinewiseError, match="limit of 200,000"):
                list(export.read(stream))
        else:
            assert len(next(export.games_in(export.read(stream))).record.events) == events
    with pytest.raises(MinewiseError, match="limit of 200,000"):
        read_text("Width: 2\nHeight: 1\nBoard:\n*0\n" + "0 rc (1 1)\n" * (MAX_EVENTS + 1))


MINES = [(0, 0), (6, 6), *((x, 7) for x in range(8))]


def old_mvf(*samples, marks):
    """Build a Minesweeper Clone 0.96 replay from (second, buttons, x, y) samples."""
    board = bytes([8, 8, 0, len(MINES)]) + bytes(part for mine in MINES for part in mine)
    body = b"".join(struct.pack(">BBBHHx", second, 0, *rest) for second, *rest in samples)
    return board + bytes([marks, 0]) + body + struct.pack(">HB100s22x", samples[-1][0], 0, b"Ann".ljust(100))


@pytest.mark.parametrize(("marks", "outcome"), [(1, "won"), (0, "unfinished")])
def test_an_old_mvf_is_replayed_with_its_question_mark_setting(marks, outcome):
    right_clicks = [(1, 4, 120, 104), (1, 0, 120, 104)] * 3
    record = read_bytes(
        old_mvf((0, 1, 56, 56), (0, 0, 56, 56), *right_clicks, (3, 1, 120, 104), marks=marks)
    ).record
    assert Game(record).outcome == outcome
    assert Game(record).time == 3000
    assert record.player == "Ann"


@needs_toollib
def test_a_refused_replay_writes_no_file(tmp_path):
    Path("crash.log").write_text("mine")
    Path("cut.avf").write_bytes(bytes([52, 1, 2, 3, 4, 3]) + b"\1" * 44 + b"\x117[0|1.2.2")
    assert "AVF replay is damaged" in run("review", "cut.avf").err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["crash.log", "cut.avf"]
    assert Path("crash.log").read_text("utf-8") == "mine"


@needs_shared
@needs_toollib
@pytest.mark.parametrize("name", ["marks-on.avf", "clone-2007.mvf", "clone-096.mvf"])
def test_the_binary_sample_replays_are_read(name):
    (found,) = run("review", "--json", SHARED / "inputs" / name).objects
    assert found["outcome"] == "won"
    assert found["time"] == 3
    assert found["bbbv"] == 2
    assert found["left"] == 2


@needs_shared
@needs_toollib
@pytest.mark.parametrize(
    ("name", "offset"),
    [("vsweep_v1_beg.rmv", 308), ("vsweep_v2_preflags.rmv", 261), ("clone_097_exp.mvf", 96)],
)
def test_the_question_mark_setting_is_read_from_binary_replays(name, offset):
    data = (SHARED / "replays" / name).read_bytes()
    with_marks = data[:offset] + b"\1" + data[offset + 1 :]
    assert read_bytes(data).record.question_marks is False
    assert read_bytes(with_marks).record.question_marks is True


@needs_shared
@needs_toollib
@unix_only("time.tzset")
def test_an_avf_timestamp_is_read_as_local_time(monkeypatch):
    with monkeypatch.context() as tokyo:
        tokyo.setenv("TZ", "JST-9")
        time.tzset()
        date = files.read(str(SHARED / "inputs/marks-on.avf")).record.date
    time.tzset()
    assert date // 1000 == datetime(2024, 2, 1, 1, tzinfo=UTC).timestamp()


def test_generate_keeps_the_start_and_a_conversion_says_what_it_drops():
    code = run("generate", "--no-guess", "--start", 2, 3, "--to", "code")
    assert code.err == ""
    assert files.read(code.out).start == 11
    assert "leaves out the starting cell" in run("convert", code.out, "-").err
    assert run("convert", code.out, "-", "--to", "tatham").err == ""
    run("--board", "5x3n3:u2108", stdin="1 1\nhint\n")
    assert "leaves out the moves and the starting cell" in run("export", "--game", "last", "a.mbf").err
    assert "leaves out the pauses and when help was used" in run("export", "--game", "last", "a.evf").err
    assert "leaves out the open cells" in run("convert", "-", "-", stdin="2x1x1\n1F").err


def with_blanks(layout, style, random):
    """Return the layout as text in the given style, with blanks for safe cells."""
    numbers = random.random() < 0.5
    marks = [
        "*" if mine else str(n or "") if numbers else ""
        for mine, n in zip(layout.is_mine, layout.numbers, strict=True)
    ]
    width, height = layout.board.width, layout.board.height
    rows = [marks[offset : offset + width] for offset in range(0, len(marks), width)]
    if style == "labels":
        rows = [["", *"ABCDEFGHIJKL"[:width]], *([str(n), *row] for n, row in enumerate(rows, 1))]
    if style in ("commas", "labels"):
        return "".join(",".join(row) + "\n" for row in rows)
    size = random.choice([f"{height} {width}\n", f"{width}x{height}\n"]) if style == "size" else ""
    return size + "".join("".join(cell or " " for cell in row) + "\n" for row in rows)


@pytest.mark.parametrize("style", ["spaces", "size", "commas", "labels"])
def test_blanks_for_safe_cells_keep_the_edges(style):
    random = Random(1)
    for _ in range(300):
        width = random.randint(4, 12)
        height = random.randint(4, 12)
        layout = Layout.of(width, height, random.sample(range(width * height), random.randint(1, 6)))
        text = with_blanks(layout, style, random)
        try:
            assert read_text(text).layout == layout, text
        except MinewiseError as error:
            assert "could be read as" in str(error)
            assert style == "spaces"
            assert all(cell % width % 2 == 0 for cell in layout.mines)


def test_a_row_of_two_digits_is_not_read_as_column_labels():
    assert read_text("4 2\n0,1\n0,0\n0,0\n0,0").layout == Layout.of(2, 4, [1])
    with pytest.raises(MinewiseError, match="gives a size"):
        read_text("5 2\n0,1\n0,0\n0,0\n0,0")


@pytest.mark.parametrize(
    ("size", "width", "height"), [("910", 9, 10), ("109", 10, 9), ("1009", 10, 9), ("1005", 100, 5)]
)
def test_the_size_in_a_link_need_not_be_padded(size, width, height):
    layout = Layout.of(width, height, [0, 7])
    mines = link.write_query(layout).partition("&")[2]
    assert read_text(f"b={size}&{mines}").layout == layout


def test_analyser_progress_lines_in_a_rawvf_are_skipped():
    text = "Width: 2\nHeight: 1\nBoard:\n*0\n0.000 lr (24 8)\n0.000 Solved 3BV: 1 of 1"
    assert Game(read_text(text).record).outcome == "won"


METASWEEPER = (
    "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nrows: 2\ncolumns: 3\nmines: 1\ngame_mode: classic\n"
)


@pytest.mark.parametrize("view", ["#X?\n111", "❌💥⬜\n1️⃣1️⃣1️⃣"])
def test_a_metasweeper_board_gives_its_layout_and_view(view):
    contents = read_text(f"{METASWEEPER}[real]\n1*1\n111\n\n[view]\n{view}")
    assert contents.layout.rows == [".*.", "..."]
    assert contents.view.rows == ["F..", "111"]


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ("", "neither a"),
        ("[view]\nUUU", "has 1 rows, but the header says 2"),
        ("[view]\nUUU\n1Z1", "line 10: 'z'"),
        ("[real]\n**1\n221", "gives 1 mines"),
        ("[real]\n1*1\n111\n[view]\nUUU\n121", "contradicts .real. at row 2, column 2"),
    ],
)
def test_the_error_for_an_invalid_metasweeper_board_names_the_cause(sections, cause):
    with pytest.raises(MinewiseError, match=cause):
        read_text(METASWEEPER + sections)


@needs_toollib
def test_every_game_of_an_evfs_is_imported():
    games = [evf.write(game_on("..*.. ..*.. ..*..", "1 1", move).record)[0] for move in ("1 5", "2 3")]
    data = b"\0\0\x20" + b"".join(b"game\0" + len(game).to_bytes(4) + game + bytes(32) for game in games)
    Path("session").write_bytes(data)
    assert [game["outcome"] for game in run("review", "--json", "session").objects] == ["won", "lost"]
    assert run("import", "session").out.startswith("Imported 2 games")


def test_a_converted_evf_says_that_it_is_transcoded():
    text = "Program: Arbiter\nPlayer: Ada\nWidth: 2\nHeight: 1\nBoard:\n*0\n0.000 lr (24 8)"
    assert run("convert", "-", "game.evf", stdin=text).code == 0
    data = Path("game.evf").read_bytes()
    assert data[1] & 0x28 == 0x08
    assert re.search(rb"Arbiter\0Minewise [\d.]+\0utf-8\0Ada\0", data)
    assert evf.write(game_on("*.", "1 2").record)[0][1] & 0x28 == 0x20
    if find_spec("ms_toollib"):
        assert read_bytes(data).record.player == "Ada"


def test_a_toollib_that_cannot_be_loaded_is_not_blamed_on_the_replay(monkeypatch):
    Path("broken").mkdir()
    Path("broken/ms_toollib.py").write_text("raise ImportError('wrong glibc')")
    Path("game.evf").write_bytes(evf.write(game_on("*.", "1 2").record)[0])
    monkeypatch.setenv("PYTHONPATH", str(Path("broken").absolute()))
    result = subprocess.run([MINEWISE, "review", "game.evf"], capture_output=True, text=True)
    assert "cannot be loaded (ImportError: wrong glibc)" in result.stderr


@pytest.mark.parametrize(
    "dropped",
    [
        pytest.param(r"/tmp/my\ board\ \(1\).txt ", marks=unix_only("a Unix terminal")),
        "'/tmp/my board (1).txt'",
        "file:///tmp/my%20board%20(1).txt",
    ],
)
def test_the_name_of_a_file_dropped_on_the_terminal_is_unescaped(dropped):
    assert files.typed_path(dropped) == "/tmp/my board (1).txt"


def test_a_dropped_windows_url_keeps_its_drive():
    assert files.typed_path("file:///C:/my%20board.txt") == "C:/my board.txt"
