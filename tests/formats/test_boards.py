"""Reading and writing the board formats."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minewise.engine.errors import MinewiseError
from minewise.engine.layout import Layout
from minewise.formats import files, share
from minewise.formats.contents import Contents
from minewise.formats.recognise import read_bytes, read_text
from minewise.formats.writers import WRITERS
from tests.support.brute import any_layouts
from tests.support.games import game_on

ROWS = ["*....", ".....", "....*"]
GRID = "*....\n.....\n....*\n"
BOARD_FORMATS = [name for name in WRITERS if name not in ("challenge", "rawvf", "evf", "jsonl")]


@pytest.mark.parametrize(
    ("form", "data"),
    [
        ("grid", GRID.encode()),
        ("mbf", bytes([5, 3, 0, 2, 0, 0, 4, 2])),
        ("hex", b"05 03 00 02 00 00 04 02\n"),
        ("mine", b"5x3x2\nMHHHH\nHHHHH\nHHHHM\n"),
        ("tatham-plain", b"5x3n2:u8002\n"),
        ("pttacg", b"b=53&m=g01\n"),
    ],
)
def test_each_format_reads_and_writes_a_known_example(form, data):
    assert read_bytes(data).layout.rows == ROWS
    assert WRITERS[form](Contents("a board", Layout.from_rows(ROWS))).data == data


def test_a_masked_tatham_id_gives_the_same_board_as_an_unmasked_one():
    masked = read_text("9x9n10:4,4,mb071b49fbd1cb6a0d5868")
    plain = read_text("9x9n10:4,4,u004000007c00010022080")
    assert masked.layout == plain.layout
    assert masked.start == 40


@pytest.mark.parametrize("form", BOARD_FORMATS)
@given(layout=any_layouts())
def test_a_board_round_trips_through_each_format(form, layout):
    start = next((cell for cell, mine in enumerate(layout.is_mine) if not mine), None)
    assume(start is not None or form != "grid")
    contents = read_bytes(WRITERS[form](Contents("a board", layout, start)).data, form)
    assert contents.layout == layout
    assert contents.start == (start if form in ("code", "tatham", "tatham-plain") else None)


@pytest.mark.parametrize("form", BOARD_FORMATS)
def test_the_largest_board_round_trips_through_each_format(form):
    layout = Layout.of(255, 255, range(0, 65025, 3))
    assert read_bytes(WRITERS[form](Contents("a board", layout)).data).layout == layout


@pytest.mark.parametrize(
    "data",
    [
        GRID.encode("utf-8-sig"),
        GRID.encode("utf-16"),
        b"*....\r\n.....\r\n....*",
        b"*....\r.....\r....*\r",
        b"\n*....  \n\n.....\t\n....*\n\n",
        b"My board, 5x3\n" + GRID.encode(),
        "Grille de No\xebl\n".encode("cp1252") + GRID.encode(),
        b"```text\n" + GRID.encode() + b"```",
        b"* . . . .\n. . . . .\n. . . . *",
        b"X;0;0;0;0\n0;0;0;0;0\n0;0;0;0;x\n;;;;",
        b"1,0,0,0,0\n0,0,0,0,0\n0,0,0,0,1",
        b"-1\t1\t0\t0\t0\n1\t1\t0\t1\t1\n0\t0\t0\t1\t-1",
        b"5X3X2\r\nmhhhh\r\nhhhhh\r\nhhhhM\r\nsaved today",
        b"https://example.org/#/editor?b=53&m=G01",
    ],
)
def test_a_board_is_read_in_common_encodings_and_styles(data):
    assert read_bytes(data).layout.rows == ROWS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"*...\n...\n....", "line 2: its width is 3, but the width of line 1 is 4"),
        (b"*\n  *\n   *", "if blanks stand for the safe cells"),
        (b"\n".join([b"*.\n" + b"..\n" * 4] * 2), "line 7: a second board may begin here"),
        (b'{"rows": ["*.", 7], "start": [1, 2]}', "with rows and a start"),
        (b"*...\n..z.\n....", "line 2: 'z' is neither"),
        (b"*.x\n...", r"both '\*' and 'x'"),
        (b"." * 256, "1 to 255"),
        (b"05 03 00 02 00 00 05 02", "off the 5x3 board"),
        (b"5x3x2\nHHHHH\n", "line 2: the file ends after 1 of 3 rows"),
        (b"9x9n10#12345", "seed but no layout"),
        (b"b=53&m=g0", "takes 3 digits"),
    ],
)
def test_the_error_for_an_invalid_file_names_the_cause(data, cause):
    with pytest.raises(MinewiseError, match=cause):
        read_bytes(data)


def test_a_size_line_as_wide_as_the_grid_is_not_read_as_a_row():
    assert read_text("3x2\n*..\n...").layout.rows == ["*..", "..."]


def test_a_mid_game_position_has_a_view_but_no_layout():
    contents = read_text("5x3x2\nF1HHH\nHHHHH\nHHHHH")
    assert contents.require_view().rows[0] == "F1..."
    with pytest.raises(MinewiseError, match="marks 1 of its 2 mines"):
        contents.require_layout()


def test_a_share_code_tolerates_chat_formatting_but_detects_typos():
    code = share.write(Layout.from_rows(ROWS), 7)
    assert read_text(f"try this: {code[:9].lower()} \n {code[9:]}\n").start == 7
    for index in range(4, len(code)):
        wrong_letter = "B" if code[index] == "A" else "A"
        for mistyped in (code[:index] + wrong_letter + code[index + 1 :], code[:index] + code[index + 1 :]):
            with pytest.raises(MinewiseError, match="mistyped"):
                read_text(mistyped)


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as stream:
        stream.truncate(33 << 20)
    with pytest.raises(MinewiseError, match="32 MiB"):
        files.read("huge")


def mutated(data, random):
    """Return the data with one to three random edits."""
    data = bytearray(data)
    for _ in range(random.randint(1, 3)):
        index = random.randrange(len(data) + 1)
        new = random.choice([b"", b"9", b"-", b"\n", b"99999", b'"', "\u00b2".encode(), random.randbytes(1)])
        data[index : index + random.choice([0, 1, 1, 4, 999])] = new
    return bytes(data)


@pytest.mark.parametrize("form", WRITERS)
@given(seed=st.integers())
@pytest.mark.slow
def test_mutated_input_is_read_or_raises_minewise_error(form, seed):
    record = game_on("..*.. ..*.. ..*..", "1 1", "1 3 F", "1 5", id="game").record
    data = WRITERS[form](Contents.of_replay("a game", record)).data
    random = Random(seed)
    for _ in range(5):
        with suppress(MinewiseError):
            contents = read_bytes(mutated(data, random), form)
            assert contents.layout or contents.view or contents.record


def test_an_existing_file_survives_a_refused_or_interrupted_write(tmp_path):
    (tmp_path / "old").write_text("kept")
    with pytest.raises(MinewiseError, match="already exists"), files.writing("old", force=False):
        pass
    with pytest.raises(KeyboardInterrupt), files.writing("old", force=True) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text("utf-8")) for path in tmp_path.iterdir()] == [("old", "kept")]
