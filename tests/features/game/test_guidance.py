"""Guidance for newcomers, for stuck players, and for players without a mouse or colour."""

from textual import events
from textual.content import Content

from minewise.coach.patterns import COUNT
from minewise.coach.waste import Waste, wasted_clicks
from minewise.coach.why import easiest_move
from minewise.engine.board import LEVELS, Board
from minewise.engine.partial_position import PartialPosition
from minewise.engine.record import Record
from minewise.engine.view import WRONG_FLAG, View
from minewise.features.training.lessons import LESSONS, example_steps
from minewise.solver.prospects import best_guesses
from minewise.solver.solution import solve
from minewise.ui.widgets.notice_panel import Notice
from tests.support.command import run
from tests.support.games import WALL, bot_game, game_on, openings
from tests.support.player import playing


async def paste_into_analysis(player, position):
    await player.press("e")
    player.app.post_message(events.Paste(position))
    await player.sees("Read a")


async def test_a_pasted_position_shows_its_findings_with_the_note_and_warns_of_its_walls():
    async with playing() as player:
        await paste_into_analysis(player, "FF###\n11211\n00000")
        assert "1 flag is wrong" in player.text
        assert "No edge is known to be a wall" in player.text
        assert player.grid.faces[player.grid.board.cell_at(1, 1)] == WRONG_FLAG
        await player.mouse(events.MouseMove, player.at(1, 3), button=0)
        await player.sees(lambda: "Safe" in player.text and "Read a" not in player.text)


async def test_typing_stops_at_the_last_cell():
    async with playing() as player:
        await paste_into_analysis(player, "###\n111\n000")
        await player.press("end pagedown 2 3")
        editor = player.app.screen.editor
        assert editor.document.faces[0] == 9
        assert editor.document.faces[-1] == 2
        assert "last cell" in player.text
        await player.press("backspace")
        assert editor.document.faces[-2:] == bytes([0, 9])


def test_analyze_warns_of_walls_and_numbers_its_layouts():
    assert "may go on past these edges" in run("analyze", "-", stdin="###\n111\n000\n").err
    result = run("analyze", "-", "--cut", "top", "--why", 1, 1, stdin="##\n11\n")
    assert "walls" not in result.err
    assert "  1  [*] ok" in result.out
    assert "  1 [ok]  *" in result.out
    assert "\n  0 " in result.out


async def test_the_more_key_pages_through_a_long_notice_and_wraps_around():
    async with playing(size=(80, 14)) as player:
        player.app.screen.notices.show(Notice.STORAGE, text=" ".join(f"word{n}" for n in range(200)))
        await player.sees("word0 ")
        seen = set()
        for _ in range(40):
            seen |= set(player.text.split())
            await player.press("greater_than_sign")
            if "word0 " in player.text:
                break
        assert {f"word{n}" for n in range(200)} <= seen
        assert "… > more" in player.text


async def test_the_cursor_does_not_hide_the_mine_that_was_hit():
    async with playing(game_on(WALL, "1 1").record, size=(16, 10), ascii_only=True) as player:
        await player.press("right right space")
        x, y = player.at(1, 3)
        assert player.lines[y][x : x + 2] in ("*!", "*A")


async def test_a_newcomer_who_loses_is_offered_an_undo_and_the_course():
    async with playing() as player:
        await player.click(1, 1)
        await player.click(2, 3)
        assert "u undo" in player.lines[-1]
        assert "t train" in player.lines[-1]
        await player.press("t enter")
        await player.sees("Lesson 1 of")


async def test_the_game_just_lost_can_be_reviewed_until_the_next_one_starts():
    async with playing(Record(LEVELS["beginner"], seed="1")) as player:
        await player.press("space")
        await player.click(*player.game.board.place(player.game.layout.mines[0]))
        await player.press("f2 v")
        await player.sees("Moment")
        await player.press("escape space v")
        await player.sees("You can review once the game is over")


def test_only_the_lesson_on_the_mine_count_shows_what_the_count_proves():
    view = View.from_rows(["011..", "01...", "011.."], 1)
    lessons = {one.topic: one for one in LESSONS}
    far_corner = view.board.cell_at(1, 5)
    assert far_corner not in example_steps(view, LESSONS[0])[-1].highlights
    assert far_corner in example_steps(view, lessons[COUNT])[-1].highlights


def test_a_click_on_an_empty_cell_is_no_chord():
    kinds = [click.kind for click in wasted_clicks(game_on(WALL, "1 1", "1 1 C", "1 2 C").record)]
    assert kinds == [Waste.IDLE_CLICK, Waste.IDLE_CHORD]


def test_the_analysis_hints_at_the_guess_that_it_ranks_first():
    views = (view for view, _ in openings(bot_game(Board(9, 9, 20), 5, lucky=True)))
    solution = next(
        one
        for one in map(solve, map(PartialPosition.of, views))
        if not one.safe and 600 < one.odds.counts.layouts < 2000
    )
    assert easiest_move(solution).cell == best_guesses(solution.odds)[0].cell


async def test_the_more_key_also_pages_the_side_panel():
    async with playing(size=(120, 30)) as player:
        player.app.screen.board.aside.show([(Content(f"line{n}"), "") for n in range(60)])
        await player.sees("… > more")
        await player.press("greater_than_sign")
        assert "line0 " not in player.text
        assert "line17" in player.text
