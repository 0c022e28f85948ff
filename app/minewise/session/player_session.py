"""One game after another."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from minewise.dealing.deal import daily
from minewise.engine.board import Board
from minewise.engine.record import FirstClick, Guessing, Origin, Record
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import (
    Limits,
    NewGame,
    next_board,
    practice_copy,
    same_daily,
    today,
    under_rules,
    usual_board,
)
from minewise.session.policy import NeedsConfirmation, Question, Refused, check_may_reveal
from minewise.session.resuming import Resumer
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from minewise.solver.budget import OutOfTime
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.games import LazySummary, Result, Summary
from minewise.storage.settings import Settings, differences
from minewise.storage.statistics import BestComparison

NEXT_GAME_GUARD_S = 0.5
"""How long after a game's end the key that opens a cell starts no next game."""
_KEY_REPEAT_S = 0.15
_SETTLE_S = 0.2
"""How long leaving a game waits for rulings. Moves that wait longer are saved as they are."""


class PlayerSession:
    """A player's time with one running copy: the settings, the game on the board, and what replaces it."""

    def __init__(
        self,
        autosaver: Autosaver,
        limits: Limits | None = None,
        first_click: FirstClick | None = None,
        guessing: Guessing | None = None,
    ) -> None:
        """`first_click` and `guessing` each overrule a setting, until that is changed or the sitting ends."""
        self.autosaver = autosaver
        self.limits = limits or Limits()
        options = {"first_click": first_click, "guessing": guessing}
        self._overrides: dict[str, Any] = {name: value for name, value in options.items() if value}
        self.waiting_at_launch: list[Summary] = []
        """The started games that the launch did not go back to."""
        self._active_game: ActiveGame | None = None
        self._left: dict[str, Summary] = {}
        self._guarded_until = -math.inf
        self._just_ended: Record | None = None

    @property
    def settings(self) -> Settings:
        return self.autosaver.settings

    @property
    def effective_settings(self) -> Settings:
        """The settings, with those that a command-line option overrules."""
        return replace(self.settings, **self._overrides)

    @property
    def has_game(self) -> bool:
        """False in a sitting that began with a replay or with drills, until a game is chosen there."""
        return self._active_game is not None

    @property
    def active_game(self) -> ActiveGame:
        if self._active_game is None:
            raise Refused("There is no game on the board.")
        return self._active_game

    @property
    def games(self) -> list[Summary]:
        """Those that were won, lost or given up in this sitting, the oldest first, without their 3BV."""
        games = dict(self._left)
        if self._active_game and (outline := self._active_game.outline):
            games[outline.brief.id] = outline.brief
        return [game for game in games.values() if game.result not in (Result.READY, Result.UNFINISHED)]

    @property
    def current_kind(self) -> Record:
        """The header of the game on the board, or of the one that would be dealt."""
        return self._active_game.game.header if self._active_game else usual_board(self.effective_settings)

    def launch(self, asked: Record | None, now: float, *, any_daily: bool = False) -> None:
        """Go back to a started game of the kind that is asked for, or else start that game.

        If none is asked for, go back to the latest game, or else start a board like the last.
        With `any_daily`, a daily board that was started at another level will do too.
        """
        if asked and asked.origin is Origin.DEALT:
            self.autosaver.save_settings(replace(self.settings, board=asked.board))
        resumer = Resumer(self.autosaver)
        saved = resumer.of_kind(asked, any_daily=any_daily) if asked else resumer.latest()
        self._begin(saved, asked, resumer, now)

    def open_tab(self, asked: Record | None, now: float, *, any_daily: bool = False) -> None:
        """Like `launch`, for a browser tab. Every reload asks for the server's board again."""
        resumer = Resumer(self.autosaver)
        saved = resumer.from_this_tab()
        if asked is None:
            saved = saved or resumer.latest()
        elif asked.origin in (Origin.SUPPLIED, Origin.SEEDED):
            saved = saved or resumer.on_same_board(asked)
        else:
            saved = saved or resumer.of_kind(asked, any_daily=any_daily)
        self._begin(saved, asked, resumer, now)

    def _begin(self, saved: Record | None, asked: Record | None, resumer: Resumer, now: float) -> None:
        if saved:
            self.start(saved if saved.events else under_rules(saved, self.settings), now)
            self._refresh_blank_board()
            self.renew_daily(now)
        else:
            self.start(under_rules(asked or usual_board(self.effective_settings), self.settings), now)
        self.waiting_at_launch = [game for game in resumer.started if not self.holds(game.id)]

    def start(self, record: Record, now: float) -> None:
        """Put a game on the board.

        A new game abandons a started one, while going back to a stored game leaves it waiting.
        Asking for a daily board that is on screen or waiting goes back to that try.
        """
        if self.is_playing(record.id):
            return
        old = self._active_game
        if record.origin is Origin.DAILY and not record.id:
            if old and same_daily(record, old.game.header) and not old.game.over:
                return
            record = Resumer(self.autosaver).of_kind(record) or record
        if old:
            self._settle(now)
            if record.id:
                old.set_aside(now)
            else:
                old.abandon(now)
            # A review of the same board would give its mines away.
            self._just_ended = old.game.record if old.game.over and record.origin is Origin.DEALT else None
            if old.outline and old.game.started:
                self._left[old.outline.brief.id] = old.outline.brief
        self.waiting_at_launch = [game for game in self.waiting_at_launch if game.id != record.id]
        self._active_game = ActiveGame(record, self.autosaver, opens_start=True)
        self._active_game.play_queued(record.queued, now)
        self._active_game.save()

    def start_chosen(self, chosen: NewGame, now: float) -> None:
        self._keep_settings(chosen.settings)
        self.start(chosen.record, now)

    def renew_daily(self, now: float) -> None:
        """Replace a daily board that was never started, and whose day is over, with today's."""
        header = self.active_game.game.header
        if (
            header.origin is Origin.DAILY
            and not self.active_game.game.started
            and header.seed != str(today())
        ):
            self.start(under_rules(daily(header.board, today()), self.settings), now)

    def new_board(self, now: float, *, confirmed: bool) -> None:
        """Start a board of the same kind. A seeded run goes on, but only within the sitting."""
        self.confirm_leaving(Question.NEW_BOARD, confirmed)
        old = self.active_game
        self.start(next_board(old.game.header, self.effective_settings, continue_run=not old.restored), now)

    def next_game(self, now: float) -> None:
        """Go on from a finished game, unless the press was on its way as that ended, or is being held."""
        if now < max(self.active_game.ended_at + NEXT_GAME_GUARD_S, self._guarded_until):
            self._guarded_until = now + _KEY_REPEAT_S
        elif self.active_game.state is State.OVER:
            self.new_board(now, confirmed=True)

    def retry(self, now: float, *, confirmed: bool) -> None:
        if self.active_game.game.started:
            self.confirm_leaving(Question.RETRY, confirmed)
            self._settle(now)
            self.start(practice_copy(self.active_game.game.record), now)

    def confirm_leaving(self, question: Question, confirmed: bool) -> None:
        """Raise Unconfirmed if starting another game would abandon this one unasked."""
        if self._active_game and self._active_game.in_progress and not confirmed:
            raise NeedsConfirmation(question)

    def confirm_choice(self, chosen: NewGame, *, confirmed: bool) -> None:
        """Raise Unconfirmed if a game that was chosen with one press would abandon this one."""
        is_daily = chosen.record.origin is Origin.DAILY
        if self.would_abandon(chosen.record.board if is_daily else None) and not confirmed:
            raise NeedsConfirmation(Question.OTHER_GAME)

    def would_abandon(self, daily_level: Board | None = None) -> bool:
        """Return True if starting a new game, or today's daily at that level, would give up this game."""
        if not (self._active_game and self._active_game.in_progress):
            return False
        if daily_level is None:
            return True
        asked = daily(daily_level, today())
        return not (same_daily(asked, self.current_kind) or Resumer(self.autosaver).started_like(asked))

    def forget(self, game_id: str) -> None:
        self._left.pop(game_id, None)
        if self._just_ended and self._just_ended.id == game_id:
            self._just_ended = None

    def holds(self, game_id: str) -> bool:
        """Whether this game is on the board."""
        return self._active_game is not None and self._active_game.game.header.id == game_id

    def is_playing(self, game_id: str) -> bool:
        return self.holds(game_id) and not self.active_game.game.over

    def pause(self, now: float) -> None:
        if self._active_game:
            self._settle(now)
            self._active_game.pause(now)

    def change_settings(self, new: Settings, now: float) -> None:
        """Take the settings in force, with the player's changes."""
        old = self.effective_settings
        self._keep_settings(new)
        if self._active_game:
            self._refresh_blank_board()
            if new.question_marks != old.question_marks:
                self._active_game.switch_question_marks(new.question_marks, now)

    def record_to_review(self) -> Record:
        """The game on the board, or until that is started, the one that ended just before it."""
        if self.active_game.state is State.READY and self._just_ended:
            return self._just_ended
        if self.active_game.state is not State.OVER:
            raise Refused("A review comes once the game is over.")
        return self.active_game.game.record

    def record_to_share(self, what: str) -> Record:
        """The game on the board, unless `what` is made of it would give its mines away."""
        if what == "result" and self.active_game.state is not State.OVER:
            raise Refused("A result comes once the game is over.")
        if what != "position":
            check_may_reveal(self.active_game.game, what)
        return self.active_game.game.record

    def best_comparison(self, ended: ActiveGame) -> BestComparison | None:
        """How a finished game compares with the others. None if they cannot be read. This blocks."""
        with suppress(StorageError):
            summary = (ended.outline or LazySummary(ended.game)).summary
            return self.autosaver.flushed_store().best_comparison(summary, today())
        return None

    def is_newcomer(self) -> bool:
        """Whether the drills would open on the course's first lesson. This blocks."""
        with suppress(StorageError):
            return self.autosaver.store.is_unused()
        return True

    def _keep_settings(self, new: Settings) -> None:
        """Save only what the player has changed. No option overrules that any longer."""
        changed = differences(self.effective_settings, new)
        self._overrides = {name: value for name, value in self._overrides.items() if name not in changed}
        self.autosaver.set_settings(changed)

    def _settle(self, now: float) -> None:
        """Play the moves that wait for a ruling, as far as that is quick."""
        with suppress(OutOfTime):
            self.active_game.settle(lambda: now, time_limit(_SETTLE_S))

    def _refresh_blank_board(self) -> None:
        """Give the settings to an ordinary board whose mines are not laid yet."""
        game = self.active_game.game
        if game.header.origin is Origin.DEALT and game.layout is None:
            usual = usual_board(replace(self.effective_settings, logic=game.header.logic))
            game.header = replace(game.header, first_click=usual.first_click, guessing=usual.guessing)
