"""Reading typed positions, mostly through `minewise analyze`."""

import json
from pathlib import Path

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.engine.layout import Layout
from minewise.engine.view import View
from minewise.features.review.replay import Replay
from minewise.formats import export, files, share
from minewise.formats.errors import FormatError
from minewise.formats.recognise import read_text
from minewise.session.new_game import practice_copy
from minewise.session.sharing import share_code
from tests.support.command import last_game, run
from tests.support.games import SHARED, WALL, bot_game, game_on, needs_shared, openings

PROVED_CELLS = {"safe": [[1, 1], [1, 3], [1, 5]], "mines": [[1, 2], [1, 4]]}
"""The cells that can be proved in the position #####/11211/00000, which many tests use."""


def analyze(text, *options):
    Path("position.txt").write_text(text, "utf-8")
    return run("analyze", "position.txt", *options)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{mark * 5}\n11211\n00000" for mark in "#?Hh_-.⬜🟦"),
        "#####\n11211\n.....",
        "?F?X?\n11211\n.....",
        "🚩⬜⬜💣⬜\n1️⃣1️⃣2️⃣1️⃣1️⃣\n0️⃣0️⃣0️⃣0️⃣0️⃣",
        "# # # # #\n1 1 2 1 1\n0 0 0 0 0",
        "#,#,#,#,#\r\n1,1,2,1,1\r\n0,0,0,0,0\r\n,,,,\r\n",
        ",A,B,C,D,E\n1,#,#,#,#,#\n2,1,1,2,1,1\n3,0,,,,0",
        "I am stuck here, help!\n```\n#####\n11211\n0   0\n```\nThanks",
        "# # # # #\n1 1 2 1 1\n0",
        "|#|#|#|#|#|\n|---|---|---|---|---|\n|1|1|2|1|1|\n|0|0|0|0|0|",
        "|-----|\n|#####|\n|11211|\n|00000|\n|-----|",
        "Expert | no-guess\n|-----|\n|#####|\n|11211|\n|00000|\n|-----|",
        "|---------|\n|-|-|-|-|-|\n|1|1|2|1|1|\n|0|0|0|0|0|\n|---------|",
        "# | # | # | # | #\n---|---|---\n1 | 1 | 2 | 1 | 1\n0 | 0 | 0 | 0 | 0",
        "+-----+\n|#####|\n|11211|\n|00000|\n+-----+",
        "```\\#\\#\\#\\#\\#\n11211\n00000```",
        "5x3\n[?][?][?][?][?]\n[1][1][2][1][1]\n[0][0][0][0][0]",
        "Remaining: 1 mines\nDifficulty: Expert\n❓❓❓❓❓\n11211\n00000",
        "..?..\n11211\n00000",
        "-----\n11211\n.....",
        "[] [] [] [] []\n1 1 2 1 1\n. . . . .",
        "[ ][ ][ ][ ][ ]\n[1][1][2][1][1]\n[0][0][0][0][0]",
        ">#####\n>11211\n>00000\n:)",
        '"#####\\n"\n"11211\\n"\n"00000\\n"',
        '["#####","11211","00000"]',
        "{{-1,-1,-1,-1,-1},{1,1,2,1,1},{0,0,0,0,0}}",
        "[[None, None, None, None, None],\n [1, 1, 2, 1, 1],\n [0, 0, 0, 0, 0]]",
        "Row 1: # # # # #\nRow 2: 1 1 2 1 1\nRow 3: 0 0 0 0 0",
        "|#|#|#|#|#|\n|:-:|:-:|:-:|:-:|:-:|\n|1|1|2|1|1|\n|0|0|0|0|0|",
        "|#####\n|11211\n|00000\n+-----",
        "+-----+\n|#####|\n|11211|\n|     |\n+-----+",
        "\t1\t2\t3\t4\t5\n1\tH\tH\tH\tH\tH\n2\t1\t1\t2\t1\t1\n3\t\t\t\t\t",
        "X X X X X\n1 1 2 1 1\n. . . . .",
        ".!...\n11211\n00000",
        '"#####",\n"11211",\n"00000"',
        "[[10, 11, 10, 10, 10], [1, 1, 2, 1, 1], [0, 0, 0, 0, 0]]",
        "3 5 2\n-1 -1 -1 -1 -1\n1 1 2 1 1\n0 0 0 0 0",
        "2\n# # # # #\n1 1 2 1 1\n0 0 0 0 0",
        "5, 3\n2\n#####\n11211\n00000",
        "     0  1  2  3  4\n    -- -- -- -- --\n 0 | #  #  #  #  #\n 1 | 1  1  2  1  1\n 2 | 0  0  0  0  0",
        "1 # # # # #\n2 1 1 2 1 1\n3 0 0 0 0 0\n  1 2 3 4 5",
        "/* +-+-+-+-+-+\n * |#|#|#|#|#|\n * |1|1|2|1|1|\n * |0|0|0|0|0|\n */",
        "┌─────┐\n│#####│\n│11211│\n│00000│\n└─────┘",
        ",,,,\n1,1,2,1,1\n0,0,0,0,0",
        "Mines: 2\n\n  #####\n  11211\n  00000",
    ],
)
def test_a_position_is_read_in_common_notations(text):
    result = analyze(text, "--json")
    assert result.objects[0].items() >= PROVED_CELLS.items()
    assert "Read a 5x3 position" in result.err


def test_a_framed_line_of_dashes_is_a_row_if_other_cells_are_dashes():
    assert "Read a 5x3 position: - as covered" in analyze("|-----|\n|-121-|\n|-101-|").err


@needs_shared
@pytest.mark.parametrize("name", ["position-hashes.txt", "position-dots.txt", "position-emoji.txt"])
def test_the_sample_position_files_are_read(name):
    assert run("analyze", SHARED / "inputs" / name, "--json").objects[0].items() >= PROVED_CELLS.items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n11211\n-----", "- as a zero, or as a 5x2 position"),
        ("⬜⬜⬜\n111\n⬛⬛⬛", "⬛ as a zero, or as"),
        ("####\n11211\n00000", "line 1: a blank or a missing cell"),
        ("....\n11211\n00000", "could be covered or a zero"),
        ("#####\n11211\n##1##  <- this row here", "line 3: this may be a row"),
        ("#####\nand below that:\n11211\n#####", "line 1: this may be a row"),
        ("###\n111\n\n###\n121", "a second position"),
        ("1 1 2 1 1\n2 # # # #", "without row labels"),
        ("3 # # #\n2 1 2 1\n1 0 0 0", "without row labels"),
        ("1 2 3\n# # #\n1 2 1", "without line 1"),
        ("|---|\n|-10|\n|110|\n|---|", "without line 1 and line 4"),
        ("#,#,#\n1,1,1\n,,", "with its blank edges as cells"),
        ("#,#,#\n,,\n1,1,1\n0,0,0", "line 2: a blank"),
        ("5x3x2\nCCCCC\n1l211\n00000", "line 3: 'l'"),
        ("|#|#|#|\n|-|-|-|\n|1|2|1|\n|0|0|0|", "line 2: this could be a table's line"),
        (",,,1,.,.\n,,2,1,.,.", "a blank as covered"),
        ("1,0,0,0\n,,,\n0,0,1,0", "line 2: a blank"),
        pytest.param(
            "\n".join(f"{n} {' ' * 7000}#" for n in range(1, 250)), "line 1: too long", id="stretched"
        ),
        pytest.param("\n".join([",".join("1#" * 1500)] * 200), "line 1: too long", id="wide"),
        ("30x16\n###\n121", "line 1: it gives a size"),
    ],
)
def test_an_ambiguous_or_oversized_position_is_refused(text, message):
    result = analyze(text)
    assert result.code == 1
    assert message in result.err


@pytest.mark.parametrize("board", [["--level", "expert"], ["--width", 40, "--height", 5, "--mines", 30], []])
def test_the_output_of_plain_mode_and_analyze_can_be_read_back(board):
    printed = run(*board, "--seed", 1, stdin="3 3\n1 1 F\n").out
    Path("game.jsonl").write_text(run("export", "--game", "last", "-").out)
    (expected,) = run("analyze", "game.jsonl", "--json").objects
    for text in (printed, run("analyze", "game.jsonl").out, run("analyze", "game.jsonl", "--why", 1, 1).out):
        assert analyze(text, "--json").objects[0]["probabilities"] == expected["probabilities"]


def test_the_mines_option_gives_the_total():
    assert analyze("#1##", "--json").objects[0]["safe"] == []
    assert analyze("#1##", "--json", "--mines", 1).objects[0]["safe"] == [[1, 4]]


def test_the_cut_option_decides_which_cells_can_be_proved():
    found = analyze("###\n11#", "--json", "--cut", "top,left", "--why", 1, 3).objects[0]["why"]
    assert found["cell"] == [1, 3]
    assert found["status"] == "unknown"
    assert len(found["layouts"]) == 2
    assert "(1,3) is safe." in analyze("###\n11#", "--cut", "none", "--why", 1, 3).out


def test_a_position_with_a_total_shows_the_chance_of_winning():
    assert "win 50%" in analyze("##\n11", "--mines", 1).out


@pytest.mark.parametrize(
    ("options", "code"), [(["--cut", "up"], 2), (["--why", 9, 9], 1), (["--mines", 9], 1)]
)
def test_an_invalid_option_fails(options, code):
    assert analyze("#1", *options).code == code


def test_a_board_is_not_mistaken_for_a_position():
    Path("board.txt").write_text("#1.\n11.")
    assert files.supplied_board("board.txt").layout.rows == ["*..", "..."]
    for board in ("*..\n...", "*100\n0000", "5x3x2\n*....\n.....\n....*", "A,B,C\n1,0,0\n0,0,0"):
        assert "no open cell" in analyze(board).err


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("01*....\n012*...\n00111..", ["01F....", "012F...", "00111.."]),
        ("0 0 ? ?\n0 0 ? ?\n? ? ? ?", ["00..", "00..", "...."]),
        ("1 1 #\n1 2 3\n# # #", ["11.", "123", "..."]),
        ("# # #\n# # #\n\n1 2 1\n. . .", ["...", "...", "121", "000"]),
        ("xxx\n121\n000", ["...", "121", "000"]),
        ("##1.\n.#1.", ["..1.", "..1."]),
        ("....\n1221\n0000", ["....", "1221", "0000"]),
        ("F1.\n11.\n...", ["F1.", "11.", "..."]),
        ("3x3\n###\n121\n000", ["...", "121", "000"]),
        ("12#3\n####", ["12.3", "...."]),
        ("3x3x2\nCCC\n121\n...", ["...", "121", "000"]),
        ("3x2x1\nH1.\n.1.", [".1.", ".1."]),
    ],
)
def test_json_output_shows_the_rows_as_they_were_read(text, rows):
    assert analyze(text, "--json").objects[0]["rows"] == rows


CROP = "##12#1\n#####1\n#####1"


@pytest.mark.parametrize("heading", ["", "Mines: 3\n", "3\n", "A 6x3 part of my game\n"])
def test_cells_proved_only_if_edges_are_walls_are_listed_separately(heading):
    (found,) = analyze(heading + CROP, "--json").objects
    assert found["safe"] == [[1, 2], [2, 2]]
    assert [1, 5] in found["safe_if_walls"]
    assert found["probabilities"] is None
    printed = analyze(heading + CROP).out
    assert "ok?" in printed
    assert analyze(printed, "--json").objects[0]["safe"] == found["safe"]


@pytest.mark.parametrize(
    ("heading", "options"), [("6x3\n", []), ("3 6 4\n", []), ("", ["--cut", "none"]), ("", ["--mines", 4])]
)
def test_a_size_line_or_an_option_makes_the_edges_walls(heading, options):
    (found,) = analyze(heading + CROP, "--json", *options).objects
    assert [1, 5] in found["safe"]
    assert found["safe_if_walls"] == []
    assert found["mines_if_walls"] == []
    printed = analyze(heading + CROP, *options).out
    assert analyze(printed, "--json").objects[0]["safe"] == found["safe"]


@pytest.mark.parametrize(("total", "is_whole"), [(10, True), (3, False), (99, False)])
def test_a_total_in_the_text_makes_walls_only_on_a_standard_level(total, is_whole):
    text = f"Mines: {total}\n" + "\n".join(["1" + "#" * 8] + ["#" * 9] * 8)
    assert (analyze(text, "--json").objects[0]["probabilities"] is not None) == is_whole


@pytest.mark.parametrize("options", [[], ["--cut", "left"]])
def test_a_mine_counter_next_to_a_crop_does_not_limit_its_mines(options):
    assert analyze("Mines: 1\n#####\n#1###\n#####", "--json", *options).objects[0]["safe"] == []


def test_the_error_for_impossible_walls_suggests_cutting_all_sides():
    assert "try --cut all" in analyze("###\n31#", "--cut", "none").err


def test_a_puzzle_keeps_its_open_cells_through_its_code_a_game_and_a_retry():
    Path("puzzle.mine").write_text("5x3x2\nHMHMH\n11211\n00000")
    code = run("convert", "puzzle.mine", "-", "--to", "code").out.strip()
    record = files.supplied_board(code)
    assert code[:4] == "MW2-"
    assert Game(record).view.rows == [".....", "11211", "00000"]
    assert Game(record).clicks.total == 0
    out = run("--board", code, stdin="1 1\n1 3\n1 5\n").out
    assert "every move was" in out
    assert "3BV 3 " in out
    assert "IOE 1.00" in out
    played = export.from_line(json.dumps(last_game())).record
    assert share_code(played) == code
    assert Game(practice_copy(played)).view == Game(record).view
    assert Replay(played).view == Game(record).view
    assert share.write(Layout.from_rows(["*....", ".....", "....*"]), 2) == "MW1-AUBQAAUAAJYKMZ6J"
    assert "mistyped" in run("--board", code.replace("MW2", "MW1")).err


def test_random_positions_read_back_even_where_they_look_like_another_format():
    views = [View.from_rows(["1.100", "11100"], 1), View.from_rows([".F10", "2210", "0000"], 2)]
    views += [
        view for seed in range(8) for view, _ in list(openings(bot_game(LEVELS["beginner"], seed)))[::4]
    ]
    for view in (view for view in views if set(view.faces) & set(range(1, 9))):
        Path("typed.txt").write_text("\n".join(view.rows).replace(".", "#"))
        assert files.read("typed.txt", positions=True).require_position().faces == view.faces


@pytest.mark.parametrize("total", [[], ["--mines", 4]])
@pytest.mark.parametrize("sides", ["none", "all", "right", "left,bottom", "top,left,right"])
def test_cut_sides_in_the_output_of_analyze_are_read_back(sides, total):
    (found,) = analyze(CROP, "--json", "--cut", sides, *total).objects
    (read_back,) = analyze(analyze(CROP, "--cut", sides, *total).out, "--json").objects
    assert read_back["safe"] == found["safe"]
    assert read_back["mines"] == found["mines"]


PUZZLE = share.write(Layout.from_rows(["..*..", "..*..", "..*.."]), None, {1})


def test_generate_keeps_a_puzzles_open_cells_or_says_that_it_does_not():
    result = run("generate", "--board", PUZZLE, "--to", "code")
    assert result.out == f"{PUZZLE}\n"
    assert result.err == ""
    assert "leaves out the open cells" in run("generate", "--board", PUZZLE).err


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        (["convert", "-", "-", "--to", "mine"], "#####\n11211\n00000", "only analyze and edit read it"),
        (["convert", "-", "-"], f"{PUZZLE}\n{share.write(game_on(WALL).layout, 0)}\n", "several share codes"),
        (["convert", PUZZLE, "board.json"], "", "no game to export"),
        (["review", PUZZLE], "", "a share code with no moves"),
        (["import", PUZZLE], "", "a share code with no moves"),
    ],
)
def test_a_command_given_the_wrong_kind_of_input_explains_why_it_fails(command, stdin, message):
    result = run(*command, stdin=stdin)
    assert result.code == 1
    assert message in result.err


@pytest.mark.parametrize("zero", "_-")
def test_a_dot_is_not_taken_for_the_zero_where_that_leaves_a_number_short(zero):
    result = analyze("111_\n1.1_\n111_\n11__".replace("_", zero))
    assert f". as covered; {zero} as a zero" in result.err
    assert "paste it on the analysis board" in result.err


@pytest.mark.parametrize(("size", "has_walls"), [("5x3", True), ("Size: 5 x 3", True), ("9x9", False)])
def test_a_size_counts_above_a_line_of_words(size, has_walls):
    position = read_text(f"{size}\nMines: 2\n#####\n11211\n00000", positions=True).require_position()
    assert bool(position.maybe_walls) != has_walls


def test_a_first_row_is_not_dropped_as_the_title_of_a_hexadecimal_board():
    with pytest.raises(FormatError, match="only analyze and edit read it"):
        read_text("2 # 3 2\n1 1 1 0\n0 0 0 0")


@pytest.mark.parametrize("second_line", ["1,2", "#,2", "1" * 200_000 + ",2"], ids=["hex", "marks", "long"])
def test_a_very_long_field_is_refused(second_line):
    with pytest.raises(FormatError):
        read_text("x" * 200_000 + ",1\n" + second_line)


@pytest.mark.parametrize("text", ["#####\n#####", "??\n??", "6x3\n######\n######\n######"])
def test_a_position_with_no_open_cell_is_called_that(text):
    assert "no cell is open" in analyze(text).err
