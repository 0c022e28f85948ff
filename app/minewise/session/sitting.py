"""One game after another."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from minewise.engine.record import FirstClick, Guessing, Origin, Record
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
from minewise.session.policy import Question, Refused, Unconfirmed, check_may_reveal
from minewise.session.session import Session
from minewise.session.state import State
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.games import Outline, Result, Summary
from minewise.storage.settings import Settings

if TYPE_CHECKING:
    from minewise.storage.statistics import Standing

NEXT_GAME_GUARD_S = 0.5
"""How long after a game's end the key that opens a cell starts no next game."""
_KEY_REPEAT_S = 0.15


class Sitting:
    """A player's time with one running copy: the settings, the game on the board, and what replaces it."""

    def __init__(
        self,
        autosaver: Autosaver,
        limits: Limits | None = None,
        first_click: FirstClick | None = None,
        guessing: Guessing | None = None,
    ) -> None:
        """`first_click` and `guessing` each overrule a setting, until that is changed or the sitting ends."""
        self.autosaver, self.limits = autosaver, limits or Limits()
        self._first_click, self._guessing = first_click, guessing
        self._session: Session | None = None
        self._left: dict[str, Summary] = {}
        self._guarded_until = -math.inf
        self._just_ended: Record | None = None

    @property
    def settings(self) -> Settings:
        return self.autosaver.settings

    @property
    def settings_in_force(self) -> Settings:
        """The settings, with the fair or strict guessing that an option has asked for."""
        asked = self._guessing not in (None, Guessing.CLASSIC)
        return replace(self.settings, guessing=self._dealing_settings.guessing) if asked else self.settings

    @property
    def has_game(self) -> bool:
        """False in a sitting that began with a replay or with drills, until a game is chosen there."""
        return self._session is not None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise Refused("There is no game on the board.")
        return self._session

    @property
    def games(self) -> list[Summary]:
        """Those that were won, lost or given up in this sitting, the oldest first, without their 3BV."""
        games = dict(self._left)
        if self._session and (outline := self._session.outline):
            games[outline.brief.id] = outline.brief
        return [game for game in games.values() if game.result not in (Result.READY, Result.UNFINISHED)]

    @property
    def kind_in_play(self) -> Record:
        """The header of the game on the board, or of the one that would be dealt."""
        return self._session.game.header if self._session else usual_board(self._dealing_settings)

    def begin(self, saved: Record | None, asked: Record | None, now: float) -> None:
        """Start with the board that was asked for, else the saved game, else a new board like the last."""
        if saved:
            if not asked and saved.origin is Origin.DEALT and self.settings.guessing is Guessing.CLASSIC:
                self._guessing = self._guessing or saved.guessing  # An option asked for it.
            self.start(saved, now)
            self._refresh_blank_board()
        if asked:
            if asked.origin is Origin.DEALT:
                self.autosaver.save_settings(replace(self.settings, board=asked.board))
            if asked.origin is Origin.SEEDED:  # A seeded run is the same for everyone.
                self._first_click, self._guessing = asked.first_click, asked.guessing
            self.start(under_rules(asked, self.settings), now)
        elif not saved:
            self.start(usual_board(self._dealing_settings), now)

    def start(self, record: Record, now: float) -> None:
        """Put a game on the board. Asking again for the one that is there does not give it up."""
        if self.is_playing(record.id):
            return
        if old := self._session:
            if same_daily(record, old.game.header) and not old.game.over and not record.id:
                return
            old.leave(now)
            # A review of the same board would give its mines away.
            self._just_ended = old.game.record if old.game.over and record.origin is Origin.DEALT else None
            if old.outline and old.game.started:
                self._left[old.outline.brief.id] = old.outline.brief
        self._session = session = Session(record, self.autosaver)
        if record.origin is Origin.DAILY:
            with suppress(StorageError):
                tries = self.autosaver.flushed_store().daily_tries(record.seed, record.board.mines)
                session.second_try = tries[:1] not in ([], [record.id])
        session.save()

    def start_chosen(self, chosen: NewGame, now: float) -> None:
        self._first_click = self._guessing = None
        self.autosaver.save_settings(chosen.settings)
        self.start(chosen.record, now)

    def new_board(self, now: float, *, confirmed: bool) -> None:
        """Start a board of the same kind. A seeded run goes on, but only within the sitting."""
        self.confirm_leaving(Question.NEW_BOARD, confirmed)
        old = self.session
        self.start(next_board(old.game.header, self._dealing_settings, continue_run=not old.restored), now)

    def next_game(self, now: float) -> None:
        """Go on from a finished game, unless the press was on its way as that ended, or is being held."""
        if now < max(self.session.ended_at + NEXT_GAME_GUARD_S, self._guarded_until):
            self._guarded_until = now + _KEY_REPEAT_S
        elif self.session.state is State.OVER:
            self.new_board(now, confirmed=True)

    def retry(self, now: float, *, confirmed: bool) -> None:
        if self.session.game.started:
            self.confirm_leaving(Question.RETRY, confirmed)
            self.session.settle(lambda: now)
            self.start(practice_copy(self.session.game.record), now)

    def confirm_leaving(self, question: Question, confirmed: bool) -> None:
        """Raise Unconfirmed if starting another game would abandon this one unasked."""
        if self._session and self._session.in_progress and not confirmed:
            raise Unconfirmed(question)

    def confirm_choice(self, chosen: NewGame, *, confirmed: bool) -> None:
        """Raise Unconfirmed if a game that was chosen with one press would abandon this one."""
        if not same_daily(chosen.record, self.kind_in_play):
            self.confirm_leaving(Question.OTHER_GAME, confirmed)

    def forget(self, game_id: str) -> None:
        self._left.pop(game_id, None)
        if self._just_ended and self._just_ended.id == game_id:
            self._just_ended = None

    def holds(self, game_id: str) -> bool:
        """Whether this game is on the board."""
        return self._session is not None and self._session.game.header.id == game_id

    def is_playing(self, game_id: str) -> bool:
        return self.holds(game_id) and not self.session.game.over

    def pause(self, now: float) -> None:
        if self._session:
            self._session.settle(lambda: now)
            self._session.pause(now)

    def change_settings(self, new: Settings, now: float) -> None:
        """Take the settings in force, with the player's changes."""
        old = self.settings_in_force
        same_guessing = new.guessing is old.guessing
        self.autosaver.save_settings(replace(new, guessing=self.settings.guessing) if same_guessing else new)
        if new.first_click is not old.first_click:
            self._first_click = None
        if not same_guessing:
            self._guessing = None
        if self._session:
            self._refresh_blank_board()
            if new.question_marks != old.question_marks:
                self._session.switch_question_marks(new.question_marks, now)

    def record_to_review(self) -> Record:
        """The game on the board, or until that is started, the one that ended just before it."""
        if self.session.state is State.READY and self._just_ended:
            return self._just_ended
        if self.session.state is not State.OVER:
            raise Refused("A review comes once the game is over.")
        return self.session.game.record

    def record_to_share(self, what: str) -> Record:
        """The game on the board, unless `what` is made of it would give its mines away."""
        if what == "result" and self.session.state is not State.OVER:
            raise Refused("A result comes once the game is over.")
        if what != "position":
            check_may_reveal(self.session.game, what)
        return self.session.game.record

    def standing(self, ended: Session) -> Standing | None:
        """How a finished game compares with the others. None if they cannot be read. This blocks."""
        with suppress(StorageError):
            summary = (ended.outline or Outline(ended.game)).summary
            return self.autosaver.flushed_store().standing(summary, today())
        return None

    def is_newcomer(self) -> bool:
        """Whether the drills would open on the course's first lesson. This blocks."""
        with suppress(StorageError):
            return self.autosaver.store.is_unused()
        return True

    @property
    def _dealing_settings(self) -> Settings:
        own = self.settings
        return replace(
            own, first_click=self._first_click or own.first_click, guessing=self._guessing or own.guessing
        )

    def _refresh_blank_board(self) -> None:
        """Give the settings to an ordinary board whose mines are not laid yet."""
        game = self.session.game
        if game.header.origin is Origin.DEALT and game.layout is None:
            usual = usual_board(replace(self._dealing_settings, logic=game.header.logic))
            game.header = replace(game.header, first_click=usual.first_click, guessing=usual.guessing)
