"""The ways in for a screenshot, and correcting its reading."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from textual import events

from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import COVERED
from minewise.features.analysis import documents, loading
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.ui.messages import ScreenRequested
from tests.support.command import run
from tests.support.player import playing
from tests.support.screenshots import window
from tests.support.skins import draw_pointer

UNSURE = PartialPosition(3, 2, bytes([COVERED] * 4 + [1, 1]), unsure=frozenset({0, 1, 3}))


@pytest.fixture
def shot():
    drawn = window(1)
    Path("shot.png").write_bytes(drawn.file())
    return drawn


def test_analyze_reads_a_picture_and_says_where_to_click(shot):
    (report,) = run("analyze", "shot.png", "--json", "--mines", 10).objects
    assert report["rows"] == shot.game.view.rows
    assert report["unsure"] == []
    assert report["probabilities"]
    result = run("analyze", "shot.png")
    assert "In the picture, (" in result.out
    assert "add --mines 10" in result.err


def test_analyze_lists_unsure_cells(shot):
    row, column = divmod(shot.game.faces.index(2), 9)
    draw_pointer(shot.picture, shot.left + 24 * column + 7, shot.top + 24 * row + 2, 22, random.Random(0))
    shot.picture.save("shot.png")
    (report,) = run("analyze", "shot.png", "--json", "--mines", 10).objects
    assert [row + 1, column + 1] in report["unsure"]
    assert report["probabilities"][row][column] is None
    assert report["guesses"] == []


def test_the_marked_picture_differs_on_exactly_the_proved_cells(shot):
    (report,) = run("analyze", "shot.png", "--json", "--mark", "out.png").objects
    with Image.open("out.png") as marked:
        difference = ImageChops.difference(marked, shot.picture)
    changed = [
        [row + 1, column + 1]
        for row in range(9)
        for column in range(9)
        if any(difference.getpixel((shot.left + 24 * column + 12, shot.top + 24 * row + 5)))
    ]
    assert changed == sorted(report["safe"] + report["mines"])
    assert "already exists" in run("analyze", "shot.png", "--mark", "shot.png").err


def test_other_commands_say_that_a_picture_is_no_board(shot):
    assert "only analyze and the analysis board" in run("convert", "shot.png", "-").err


def test_the_game_and_the_analysis_board_load_no_picture_library():
    code = "import sys, minewise.app, minewise.cli.edit, minewise.cli.analyze\n"
    code += "print({'numpy', 'PIL'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


async def test_a_dropped_picture_opens_and_its_total_is_confirmed_with_one_key(shot):
    async with playing() as player:
        await player.press("e")
        player.app.post_message(events.Paste(f"'{Path('shot.png').resolve()}'"))
        await player.sees("Is this a whole 9x9 board with 10 mines? Press y")
        await player.press("y")
        await player.sees("9x9, 10 mines, walls")


async def test_the_clipboard_is_read_on_request(shot, monkeypatch):
    async with playing() as player:
        await player.press("e")
        for copied, words in ((None, "no picture on the clipboard"), (shot.picture, "with 10 mines?")):
            monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda copied=copied: copied)
            await player.press("ctrl+v")
            await player.sees(words)


def test_a_served_game_never_reads_the_clipboard(monkeypatch):
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", pytest.fail)
    with pytest.raises(Refused):
        loading.open_clipboard_picture(Limits(files=False))


async def test_tab_goes_through_the_unsure_cells_and_typing_settles_them():
    async with playing() as player:
        player.app.post_message(ScreenRequested("analysis", document=UNSURE))
        await player.sees("3 cells could not be read")
        assert player.glyph(2, 1) == "?"
        await player.press("tab tab tab 1 tab space tab 1")
        await player.sees("is certain")
        document = player.app.screen.editor.document
    assert not document.unsure
    assert document.faces == bytes([1, COVERED, COVERED, 1, 1, 1])


def test_unsure_cells_survive_storing_and_resizing():
    document = documents.as_document(UNSURE.with_total(1))
    assert documents.from_text(document.to_text()) == document
    assert document.resized(1, 2).unsure == {0, 1}
