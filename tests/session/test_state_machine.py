"""Random sequences of session commands, checked against a model of the clock, pauses and help."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.gestures import Click
from minewise.engine.record import Action, FirstClick, Guessing, Logic, Origin, Outcome, Record
from minewise.engine.view import COVERED, HIT
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Refused
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from tests.support import invariants
from tests.support.games import game_on

BOARDS = st.sampled_from(
    [
        game_on("..*.. ..*.. ..*..").record,
        Record(Board(6, 5, 7), seed="1"),
        Record(Board(7, 7, 10), logic=Logic.ANY, seed="2"),
        Record(Board(3, 3, 4), logic=Logic.ANY, seed="3"),
        Record(Board(5, 5, 6), origin=Origin.SEEDED, seed="4/0"),
        Record(Board(6, 5, 10), seed="5", guessing=Guessing.FAIR),
        Record(Board(6, 5, 9), seed="6", guessing=Guessing.STRICT),
        daily(LEVELS["starter"], date(2027, 1, 1)),
    ]
)
MOSTLY_TRUE = st.sampled_from([True, True, False])
BUSY = (State.DEALING, State.DECIDING)
NUMBERS = st.integers(0, 63)


class SessionModel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.now = 0.0
        self.session = None
        self.in_dialog = False
        self.helped = set()
        """The ids of the games in which the player was given help."""
        self.help_is_queued = False

    def teardown(self):
        if self.session:
            self.session.autosaver.close()
        shutil.rmtree(self.home)

    @property
    def active_game(self):
        return self.session.active_game

    @initialize(asked=BOARDS, openings=st.sampled_from([1, 2, 0]))
    def begin(self, asked, openings):
        self.launch(asked)
        self.play_well(openings)

    def launch(self, asked):
        autosaver = Autosaver(self.home)
        autosaver.load_settings()
        self.session = PlayerSession(autosaver)
        self.in_dialog = False
        self.session.launch(asked, self.now)

    @rule()
    def quit_and_resume(self):
        self.finish_deciding()
        self.session.pause(self.now)
        before = self.active_game.game
        clock = self.active_game.clock_ms(self.now)
        self.session.autosaver.close()
        self.now += 60
        self.launch(None)
        if not before.over:
            assert self.active_game.game.faces == before.faces
            assert self.active_game.clock_ms(self.now) == clock

    @rule(eighths=st.integers(1, 40))
    def wait(self, eighths):
        self.now += eighths / 8

    @precondition(lambda self: not self.in_dialog)
    @rule(
        action=st.sampled_from([Action.OPEN, Action.FLAG, Action.CHORD]),
        number=NUMBERS,
        avoid_mines=st.booleans(),
    )
    def move(self, action, number, avoid_mines):
        game = self.active_game.game
        was_paused = self.active_game.state is State.PAUSED
        cells = range(game.board.cells)
        faces = bytes(game.faces)
        if avoid_mines and game.layout and not game.over:
            cells = [one for one in cells if faces[one] == COVERED and not game.layout.is_mine[one]] or cells
        with suppress(Refused):
            self.active_game.play(Click(action, cells[number % len(cells)]), self.now)
        if was_paused:
            assert game.faces == faces
            assert self.active_game.state is not State.PAUSED

    @precondition(lambda self: not self.in_dialog)
    @rule(moves=st.sampled_from([1, 2, 3, 40]))
    def play_well(self, moves):
        for _ in range(moves):
            self.finish_deciding()
            self.move(Action.OPEN, 0, avoid_mines=True)

    @precondition(lambda self: not self.in_dialog)
    @rule(command=st.sampled_from(["ask_hint", "toggle_odds", "undo"]), confirmed=MOSTLY_TRUE)
    def ask_for_help(self, command, confirmed):
        active_game = self.active_game
        game = self.active_game.game
        before = game.record
        dealing = active_game.state in BUSY
        gives_help = game.started and (game.can_undo if command == "undo" else not game.over)
        must_ask = (dealing or (gives_help and not game.over)) and not game.assisted and not confirmed
        try:
            getattr(active_game, command)(self.now, confirmed=confirmed)
        except NeedsConfirmation:
            assert must_ask is True
            assert game.record == before
        except Refused:
            assert not game.started
        else:
            assert not must_ask
            self.help_is_queued = self.help_is_queued or dealing
            if gives_help and not dealing:
                self.helped.add(game.header.id)

    @precondition(lambda self: not self.in_dialog)
    @rule()
    def toggle_pause(self):
        before = self.active_game.state
        self.active_game.toggle_pause(self.now)
        assert (self.active_game.state is State.PAUSED) == (before in (State.RUNNING, State.WAITING))

    @rule()
    def open_or_close_a_dialog(self):
        if not self.in_dialog:
            starts_when_shown = self.active_game.restored and self.active_game.state is State.WAITING
            self.before_dialog = State.RUNNING if starts_when_shown else self.active_game.state
        self.in_dialog = not self.in_dialog
        (self.active_game.auto_pause if self.in_dialog else self.active_game.auto_resume)(self.now)
        if not self.in_dialog and self.before_dialog not in BUSY:
            assert self.active_game.state is self.before_dialog

    @precondition(lambda self: self.active_game.state is State.DECIDING)
    @rule()
    def finish_deciding(self):
        game = self.active_game.game
        if self.active_game.state is State.DECIDING:
            self.active_game.settle(lambda: self.now)
            if self.help_is_queued and (not game.over or game.assisted):
                self.helped.add(game.header.id)
            self.help_is_queued = False

    @precondition(lambda self: self.active_game.state is State.DEALING)
    @rule(accept=st.booleans())
    def finish_dealing(self, accept):
        active_game = self.active_game
        game = self.active_game.game
        try:
            active_game.finish_dealing(active_game.dealer()(None), self.now)
        except MinewiseError as error:
            active_game.fail_dealing(error)
            if accept and not self.in_dialog:
                active_game.accept_ordinary(self.now)
        else:
            assert game.started
            # Queued help is given, unless a queued move has ended the game before its turn.
            if self.help_is_queued and (not game.over or game.assisted):
                self.helped.add(game.header.id)
        self.help_is_queued = False

    @precondition(lambda self: not self.in_dialog)
    @rule(command=st.sampled_from(["new_board", "retry"]), confirmed=st.booleans())
    def abandon(self, command, confirmed):
        old = self.active_game
        in_progress = old.game.started and not old.game.over
        with suppress(NeedsConfirmation):
            getattr(self.session, command)(self.now, confirmed=confirmed)
        assert self.active_game is old or confirmed or not in_progress

    @precondition(lambda self: self.in_dialog)
    @rule(record=BOARDS)
    def choose_a_game(self, record):
        self.session.start(record, self.now)
        self.active_game.auto_resume(self.now)
        self.in_dialog = False

    @precondition(lambda self: self.in_dialog)
    @rule(marks=st.booleans(), first_click=st.sampled_from(FirstClick))
    def change_settings(self, marks, first_click):
        new = replace(self.session.settings, question_marks=marks, first_click=first_click)
        self.session.change_settings(new, self.now)

    @invariant()
    def the_clock_is_stopped_unless_the_game_runs(self):
        invariants.check_clock(self.active_game, self.now)
        assert not (self.in_dialog and self.active_game.state in (State.RUNNING, State.WAITING))

    @invariant()
    def help_marks_the_game_and_nothing_else_does(self):
        self.help_is_queued = self.help_is_queued and self.active_game.state in BUSY
        game = self.active_game.game
        snapshot = self.active_game.snapshot(self.now)
        assert game.assisted == (game.header.id in self.helped) == (snapshot.label == "assisted")
        assert game.assisted or not (snapshot.hint_steps or snapshot.odds_shown)

    @invariant()
    def no_mine_is_shown_before_the_end(self):
        invariants.check_nothing_given_away(self.active_game, self.active_game.snapshot(self.now).faces)

    @invariant()
    def the_stored_record_replays_to_the_same_game(self):
        invariants.check_stored(self.session, self.now)
        game = self.active_game.game
        if game.layout:
            covered = [cell for cell, face in enumerate(game.faces) if face >= COVERED]
            assert (game.outcome is Outcome.WON) == (
                covered == sorted(game.layout.mines) and not game.faces.count(HIT)
            )


pytestmark = pytest.mark.slow
TestSession = SessionModel.TestCase
TestSession.settings = settings(max_examples=200, stateful_step_count=60)
