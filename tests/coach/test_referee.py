"""Fair and strict guessing: when the mines move, and what the coach says about it."""

import re
import zlib
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minewise.coach import referee
from minewise.coach.annotation import Highlight
from minewise.coach.comment import Cause, advice
from minewise.coach.grading import Grade, grade_moves, judge_opening
from minewise.coach.hint import find_hint
from minewise.coach.review import review
from minewise.coach.verdict import verdict
from minewise.dealing.deal import deal
from minewise.engine.board import LEVELS, Board
from minewise.engine.game import game_before
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, FirstClick, Guessing, Logic, Outcome, Record, Rules
from minewise.engine.view import HIT, View, is_open
from minewise.solver.budget import Budget
from minewise.solver.odds import find_odds
from tests.support import brute
from tests.support.games import EXPERT, dealt, game_on, guesser_game

FAIR = Guessing.FAIR
STRICT = Guessing.STRICT
both_modes = pytest.mark.parametrize("guessing", [FAIR, STRICT])
CORNER = ".*.. .... ..*. ...*"
"""After opening (1,1), one of three cells is a mine and nothing is safe."""
FIFTY = "*.*..* ..*... ...... ......"
"""After opening (4,1), the two cells in the corner can never be told apart, and (1,4) is safe."""


def wild_game(seed, guessing):
    """Play random clicks, flags and undos on a small board, and yield the game after each."""
    random = Random(seed)
    board = Board(random.randint(3, 6), random.randint(2, 4), random.randint(2, 4))
    game = dealt(
        board, seed, guessing=guessing, first_click=FirstClick.SAFE, rules=random.choice(list(Rules))
    )
    game.apply(Event(0, Action.OPEN, board.centre))
    for time in range(40):
        action = random.choices([Action.OPEN, Action.FLAG, Action.CHORD, Action.UNDO], [6, 6, 12, 1])[0]
        cell = None if action is Action.UNDO else random.randrange(board.cells)
        referee.play(game, Event(time, action, cell))
        yield game


@given(st.integers(0, 10**6), st.sampled_from([FAIR, STRICT]))
def test_replaying_on_the_final_layout_shows_what_the_player_saw(seed, guessing):
    shown = {}
    for game in wild_game(seed, guessing):
        shown[len(game.events)] = bytes(game.faces), measure(game).clicks.total
    for count, (faces, clicks) in shown.items():
        again = game_before(game.record, count)
        assert again.faces == faces
        assert again.clicks.total == clicks
    assert measure(again) == measure(game)
    assert again.layout.board == game.board


@both_modes
@pytest.mark.slow
def test_the_grade_of_a_move_decides_whether_it_can_lose(guessing):
    outcomes = {grade: set() for grade in Grade}
    for seed in range(400):
        *_, game = wild_game(seed, guessing)
        for move in grade_moves(game.record, roughly=seed > 40):
            assert not (move.forgiven and move.lost)
            assert move.doomed or not move.punished
            if move.guessing is guessing:
                outcomes[move.judgement.grade].add(move.lost)
    assert outcomes[Grade.FORCED] == outcomes[Grade.RISKY] == outcomes[Grade.SAFE] == {False}
    assert outcomes[Grade.NEEDLESS] == ({True} if guessing is STRICT else {True, False})
    assert outcomes[Grade.BLUNDER] == {True}


@both_modes
def test_a_player_who_guesses_only_when_nothing_is_safe_always_wins(guessing):
    games = [guesser_game(EXPERT, seed, guessing) for seed in range(12)]
    assert {game.outcome for game in games} == {Outcome.WON}
    assert sum(len(game.header.forgiven) for game in games) > 5


def test_a_seed_and_its_moves_give_the_same_game_in_every_release():
    games = [guesser_game(Board(16, 16, 80), seed, FAIR) for seed in range(3)]
    assert [(len(game.header.forgiven), zlib.crc32(game.layout.is_mine)) for game in games] == [
        (11, 3503837973),
        (2, 3872390102),
        (6, 174068805),
    ]


@both_modes
def test_a_true_fifty_fifty_may_be_taken_while_other_cells_are_safe(guessing):
    moves = "4 1", "2 1", "2 2"
    assert find_odds(game_on(FIFTY, *moves).view).safe
    assert [game_on(FIFTY, *moves, last, guessing=guessing).over for last in ("1 1", "1 2")] == [False] * 2
    assert game_on(FIFTY, *moves, "1 1").outcome is Outcome.LOST


def test_the_mine_count_is_part_of_what_is_provable():
    """The one mine is beside the 1, so the far cells are safe and a guess is needless."""
    assert game_on("*.... .....", "2 1", "1 2", guessing=STRICT).header.punished == (1,)
    assert not game_on("*.... .....", "2 1", "1 5", guessing=STRICT).faces.count(HIT)


def test_a_forgiven_chord_opens_all_its_cells():
    game = game_on(CORNER, "1 1", "2 2 F", "1 1 C", guessing=FAIR)
    assert is_open(game.faces[1]) is True
    assert is_open(game.faces[4]) is True
    assert game.header.forgiven == (2,)


def test_a_chord_whose_cells_cannot_all_be_safe_is_a_blunder():
    odds = find_odds(View.from_rows([".1.", "..."], 1))
    assert judge_opening(odds, [0, 2, 3, 4]).grade is Grade.FORCED
    assert judge_opening(odds, [0, 2, 3, 4, 5]).grade is Grade.BLUNDER


@both_modes
def test_the_first_click_never_loses(guessing):
    record = Record(Board(3, 3, 8), first_click=FirstClick.ANY, guessing=guessing)
    assert not any(deal(replace(record, seed=str(seed)), 4).is_mine[4] for seed in range(20))


def test_on_a_no_guess_board_strict_makes_every_guess_lose():
    for seed in range(20):
        game = dealt(LEVELS["intermediate"], seed, logic=Logic.ANY, guessing=STRICT)
        game.apply(Event(0, Action.OPEN, game.board.centre))
        guesses = [cell for cell, chance in enumerate(find_odds(game.view).chances) if chance]
        referee.play(game, Event(1, Action.OPEN, Random(seed).choice(guesses)))
        assert game.outcome is Outcome.LOST


def test_undoing_an_opening_ends_fair_guessing_but_undoing_a_flag_does_not():
    flag_undone = game_on(CORNER, "1 1", "4 4 F", Action.UNDO, "1 2", guessing=FAIR)
    assert flag_undone.over is False
    assert flag_undone.guessing == FAIR
    undone = game_on(CORNER, "1 1", "2 1", Action.UNDO, "1 2", guessing=FAIR)
    assert undone.guessing == Guessing.CLASSIC
    assert verdict(undone.record).cause == Cause.RISKY


def test_a_lucky_guess_takes_the_same_work_as_a_forgiven_one(monkeypatch):
    drawn = []
    redraw = referee.redraw
    monkeypatch.setattr(referee, "redraw", lambda *arguments: drawn.append(1) or redraw(*arguments))
    assert game_on(CORNER, "1 1", "2 1", guessing=FAIR).header.forgiven == ()
    assert drawn == [1]


def test_past_the_solvers_limit_luck_decides_and_the_verdict_says_so(monkeypatch):
    monkeypatch.setattr("minewise.solver.odds.Budget", lambda checkpoint: Budget(0))
    found = verdict(game_on(CORNER, "1 1", "1 2", guessing=FAIR).record)
    assert found.cause == Cause.UNKNOWN
    assert "luck decided" in found.text


def test_the_verdict_counts_what_was_forgiven():
    game = game_on(".* ..", "1 1", "1 2", guessing=FAIR)
    referee.play(game, Event(9000, Action.OPEN, game.layout.mines[0]))
    assert game.outcome == Outcome.WON
    assert game.header.forgiven == (1, 2)
    assert verdict(game.record).text.startswith(
        "Of your 2 needed guesses, 2 were forgiven. The chance that classic play survives them all is 33%."
    )


def test_a_strict_loss_shows_a_fitting_layout_and_the_safe_cell():
    game = dealt(Board(6, 4, 4), 1, guessing=STRICT)
    game.apply(Event(0, Action.OPEN, game.board.centre))
    view = game.view
    odds = find_odds(game.view)
    cell = next(cell for cell, chance in enumerate(odds.chances) if chance and not game.layout.is_mine[cell])
    referee.play(game, Event(1, Action.OPEN, cell))
    assert game.faces[cell] == HIT
    assert game.header.punished == (1,)
    assert set(game.layout.mines) in brute.layouts(view)
    found = verdict(game.record)
    assert "always loses" in found.text
    assert found.cause == Cause.NEEDLESS
    assert Highlight.SAFE in [found.highlights.get(safe) for safe in odds.safe]


def test_the_review_does_not_count_a_protected_guess_as_a_mistake():
    game = game_on(CORNER, "1 1", "1 2", guessing=FAIR)
    found = review(game.record)
    assert found.moves[1].judgement.grade == Grade.RISKY
    assert found.moves[1].forgiven is True
    assert found.mistakes == []
    assert "could not lose. A mine was in the way" in advice(game.record, found.moves[1]).text


@pytest.mark.parametrize(
    ("rows", "guessing", "answer"),
    [(CORNER, FAIR, "You may guess"), (".*..", FAIR, "Do not guess yet"), (".*..", Guessing.CLASSIC, "Look")],
)
def test_a_hint_first_says_whether_to_guess(rows, guessing, answer):
    hint = find_hint(find_odds(game_on(rows, "1 1").view), guessing=guessing)
    assert hint.steps[0].text.startswith(answer)


@pytest.mark.slow
def test_a_strict_loss_by_a_chord_names_the_cell_that_was_hit():
    chords = 0
    for seed in range(600):
        *_, game = wild_game(seed, STRICT)
        if game.faces.count(HIT) and game.events[-1].action is Action.CHORD and game.guessing is STRICT:
            named = re.search(r"\((\d),(\d)\) was a guess while", verdict(game.record).text)
            chords += bool(named)
            assert not named or game.faces[game.board.cell_at(*map(int, named.groups()))] == HIT
    assert chords > 3
