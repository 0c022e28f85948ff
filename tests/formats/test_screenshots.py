import io
import json
import random
import struct
import zlib
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from minewise.engine.partial_position import Side
from minewise.engine.view import View
from minewise.formats.errors import FormatError
from minewise.formats.screenshot.reader import read
from minewise.solver.solution import solve
from tests.support.games import ROOT
from tests.support.screenshots import mangled, window
from tests.support.skins import Skin, draw_pointer

SHARED = ROOT.parent / "shared/screenshots"


def rows_of(position):
    return View(position.grid, position.faces).rows


def png(picture):
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def check_claims(drawn):
    """Check every claim about a picture against the game's mines. Return how many cells were called safe."""
    try:
        screenshot = read(drawn.file(compress_level=0))
    except FormatError:
        return 0
    solution = solve(screenshot.position)
    x, y = screenshot.grid
    for cells, are_mines in ((solution.safe, False), (solution.mines, True)):
        for row, column in map(solution.view.board.place, cells):
            cell = drawn.cell_at(x.start + (column - 0.5) * x.pitch, y.start + (row - 0.5) * y.pitch)
            assert (cell is not None and bool(drawn.game.layout.is_mine[cell])) == are_mines
    return len(solution.safe)


@pytest.mark.parametrize("first", range(0, 80, 20))
def test_no_mine_is_called_safe_in_any_skin_however_it_is_cropped_scaled_and_compressed(first):
    safe_cells = [check_claims(mangled(seed)) for seed in range(first, first + 20)]
    assert sum(map(bool, safe_cells)) >= 12


@pytest.mark.parametrize("seed", [156, 340])
def test_pictures_that_once_misled_the_reader(seed):
    assert check_claims(mangled(seed)) > 0


def test_a_sliver_of_the_next_row_is_not_a_wall():
    assert "bottom" in read(mangled(520).file(compress_level=0)).position.cut


def test_nearly_every_clean_picture_is_read_exactly():
    drawn = [window(seed, "intermediate") for seed in range(20)]
    positions = [read(one.file()).position for one in drawn]
    exact = [
        rows_of(read) == one.game.view.rows and not read.unsure
        for one, read in zip(drawn, positions, strict=True)
    ]
    assert sum(exact) >= 18


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_compressed_picture_is_read(kind):
    drawn = window(1, pitch=32)
    assert rows_of(read(drawn.file(kind)).position) == drawn.game.view.rows


def test_a_turned_photo_is_read_upright():
    drawn = window(1, pitch=32)
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = drawn._replace(picture=drawn.picture.transpose(Image.Transpose.ROTATE_90))
    assert rows_of(read(turned.file("JPEG", exif=exif, quality=90)).position) == drawn.game.view.rows


@pytest.mark.parametrize("cells", [6, 6.5])
def test_a_side_is_a_wall_only_where_the_picture_shows_one(cells):
    drawn = window(1)
    assert read(drawn.file()).position.cut == set()
    crop = drawn.picture.crop((0, 0, drawn.left + cells * drawn.pitch, drawn.picture.height))
    position = read(png(crop)).position
    assert position.width == 6
    assert position.cut == {Side.RIGHT}


def test_a_number_under_the_pointer_is_unsure_and_gets_no_verdict():
    drawn = window(1)
    cell = drawn.game.faces.index(2)
    row, column = divmod(cell, 9)
    draw_pointer(drawn.picture, drawn.left + 24 * column + 7, drawn.top + 24 * row + 2, 22, random.Random(0))
    position = read(drawn.file()).position
    assert cell in position.unsure
    assert cell not in solve(position).safe


def test_a_contradiction_is_marked_and_never_relabelled():
    rows = window(1, "intermediate").game.view.rows
    row = next(n for n, text in enumerate(rows) if "01" in text and 0 < n < 15)
    column = rows[row].index("01") + 1
    rows[row] = f"{rows[row][:column]}8{rows[row][column + 1 :]}"
    position = read(png(Skin(random.Random(1)).board(rows, 24))).position
    assert 16 * row + column in position.unsure
    for cell, (got, drawn) in enumerate(zip("".join(rows_of(position)), "".join(rows), strict=True)):
        assert got == drawn or cell in position.unsure


def test_a_well_known_size_suggests_a_total_but_does_not_assume_it():
    position = read(window(1).file()).position
    assert position.mines is None
    assert position.usual_total == 10
    assert replace(position, width=24, height=20).usual_total == 99


def test_a_picture_without_a_board_says_what_to_try():
    page = Image.new("RGB", (640, 480), "white")
    for line in range(25):
        ImageDraw.Draw(page).text(
            (8, 18 * line), f"{7**line} is seven to the power of {line}. " * 2, "black", font_size=14
        )
    noise = Image.frombytes("RGB", (300, 200), random.Random(0).randbytes(180_000))
    table = Image.new("RGB", (400, 400), "white")
    for at in range(20, 400, 30):
        ImageDraw.Draw(table).line((at, 20, at, 380, 20, 380, 20, at, 380, at, at, at), "gray")
    for picture in (
        page,
        noise,
        table,
        Image.new("P", (500, 500)),
        Image.new("1", (1, 1)),
        Image.new("LA", (3, 900)),
    ):
        with pytest.raises(FormatError, match="type the position"):
            read(png(picture))


@pytest.mark.parametrize("side", [5000, 100_000])
def test_a_huge_picture_is_refused_by_its_header(side):
    data = png(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(FormatError, match="limit of 16 million pixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_file_that_is_cut_short_is_refused(kind):
    data = window(1).file(kind)
    with pytest.raises(FormatError, match="damaged"):
        read(data[: len(data) // 2])


@pytest.mark.skipif(not SHARED.exists(), reason="the real screenshots in ../shared are missing")
def test_real_screenshots_are_read_and_every_wrong_cell_is_unsure():
    exact = []
    for expected in map(json.loads, (SHARED / "expected.jsonl").read_text("utf-8").splitlines()):
        try:
            position = read((SHARED / expected["file"]).read_bytes()).position
        except FormatError:
            assert expected["kind"] == "odd", expected["file"]
            continue
        pairs = enumerate(zip("".join(rows_of(position)), "".join(expected["rows"]), strict=True))
        wrong = {cell for cell, (got, wanted) in pairs if wanted not in (got, "?")}
        assert wrong <= position.unsure, expected["file"]
        assert expected["whole"] or position.cut
        if expected["kind"] == "ordinary":
            exact.append(not wrong)
    assert sum(exact) >= 0.9 * len(exact)
