"""The player's session: the settings, the current game, and moving from one game to the next."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from minewise.coach.race import pace_of
from minewise.dealing.deal import daily
from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.pace import Pace
from minewise.engine.record import FirstClick, Guessing, Origin, Record
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import (
    Limits,
    NewGame,
    default_game,
    next_board,
    practice_copy,
    same_daily,
    today,
    with_player_rules,
)
from minewise.session.policy import NeedsConfirmation, Question, Refused
from minewise.session.racing import counted_try, first_try
from minewise.session.resuming import Resumer
from minewise.session.share_options import DailyStanding, Sender, Shareable, ShareOption, share_options
from minewise.session.state import State
from minewise.session.time_limit import time_limit
from minewise.solver.budget import OutOfTime
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.dates import local_time
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Kind, LazySummary, Result, Summary, now_ms
from minewise.storage.settings import Settings, differences
from minewise.storage.statistics import HistoryComparison

if TYPE_CHECKING:
    from minewise.session.post_game_message import PostGameMessage

NEXT_GAME_GUARD_S = 0.5
"""For this many seconds after a game ends, the key that opens a cell does not start the next game."""
_KEY_REPEAT_S = 0.15
"""Presses that are closer together than this many seconds are treated as a held key."""
_SETTLE_S = 0.2
"""How many seconds to wait for rulings when leaving a game. Moves that remain queued are saved unplayed."""


class PlayerSession:
    """A player's use of one running instance: the settings, the active game and the games before it."""

    def __init__(
        self,
        autosaver: Autosaver,
        limits: Limits | None = None,
        first_click: FirstClick | None = None,
        guessing: Guessing | None = None,
    ) -> None:
        """Create a session with no game yet.

        `first_click` and `guessing` come from command-line options. Each overrides a setting until the player
        changes that setting or the session ends.
        """
        self.autosaver = autosaver
        self.limits = limits or Limits()
        options = {"first_click": first_click, "guessing": guessing}
        self._overrides: dict[str, Any] = {name: value for name, value in options.items() if value}
        self.waiting_at_launch: list[Summary] = []
        """The started games that were not resumed at launch."""
        self._active_game: ActiveGame | None = None
        self._earlier_games: dict[str, Summary] = {}
        self._guarded_until = -math.inf
        self._just_ended: Record | None = None

    @property
    def settings(self) -> Settings:
        """Return the saved settings, without command-line overrides."""
        return self.autosaver.settings

    @property
    def effective_settings(self) -> Settings:
        """Return the settings with the command-line overrides applied."""
        return replace(self.settings, **self._overrides)

    @property
    def has_game(self) -> bool:
        """Return True if there is an active game.

        A session that began with a replay or with drills has none until the player chooses one.
        """
        return self._active_game is not None

    @property
    def active_game(self) -> ActiveGame:
        """Return the game on the board, or raise Refused if there is none."""
        if self._active_game is None:
            raise Refused("There is no game on the board.")
        return self._active_game

    @property
    def games(self) -> list[Summary]:
        """Return the games won, lost or abandoned in this session, oldest first, without their 3BV."""
        games = dict(self._earlier_games)
        if self._active_game and (saved := self._active_game.saved_summary):
            games[saved.brief.id] = saved.brief
        return [game for game in games.values() if game.result not in (Result.READY, Result.UNFINISHED)]

    @property
    def current_header(self) -> Record:
        """Return the header of the active game or, if there is none, of the game that would be dealt."""
        return self._active_game.game.header if self._active_game else default_game(self.effective_settings)

    def launch(self, requested: Record | None, now: float, *, any_daily: bool = False) -> None:
        """Resume a started game of the requested kind, or else start the requested game.

        If nothing is requested, resume the latest game, or else start a board like the last one. With
        `any_daily`, a daily board that was started at another level also matches.
        """
        if requested and requested.origin is Origin.DEALT:
            self.autosaver.save_settings(replace(self.settings, board=requested.board))
        resumer = Resumer(self.autosaver)
        saved = resumer.of_kind(requested, any_daily=any_daily) if requested else resumer.latest()
        self._begin(saved, requested, resumer, now)

    def open_tab(self, requested: Record | None, now: float, *, any_daily: bool = False) -> None:
        """Choose a game for a browser tab, as `launch` does, but prefer the one that the tab last showed.

        Every reload requests the server's board again, so a started game on a supplied or seeded board is
        resumed too.
        """
        resumer = Resumer(self.autosaver)
        saved = resumer.from_this_tab()
        if requested is None:
            saved = saved or resumer.latest()
        elif requested.origin in (Origin.SUPPLIED, Origin.SEEDED):
            saved = saved or resumer.on_same_board(requested)
            if self._unfinished_try(requested):
                requested = None  # If it was not resumed just now, it is open in another tab.
        else:
            saved = saved or resumer.of_kind(requested, any_daily=any_daily)
        self._begin(saved, requested, resumer, now)

    def _begin(self, saved: Record | None, requested: Record | None, resumer: Resumer, now: float) -> None:
        if saved:
            self.start(saved if saved.events else with_player_rules(saved, self.settings), now)
            self._refresh_blank_board()
            self.renew_daily(now)
        else:
            self.start(
                with_player_rules(requested or default_game(self.effective_settings), self.settings), now
            )
        self.waiting_at_launch = [game for game in resumer.started if not self.holds(game.id)]

    def waiting_games(self) -> list[Summary]:
        """Return the started games that are not on any screen, most recently played first. This blocks."""
        return [game for game in Resumer(self.autosaver).started if not self.holds(game.id)]

    def claim_game(self, game_id: str) -> Record:
        """Load a waiting game and reserve it for this instance, ready to pass to `start`. This blocks."""
        return self.autosaver.flushed_store().claim(game_id)

    def start(self, record: Record, now: float) -> None:
        """Make a record the active game.

        Starting a new game abandons the one in progress, whereas resuming a stored game leaves it waiting.
        Requesting a daily board or a challenge whose board is on screen or waiting resumes that attempt.
        Raise Refused if that attempt at a challenge is open in another window.
        """
        if self.is_playing(record.id):
            return
        old = self._active_game
        if record.origin is Origin.DAILY and not record.id:
            if old and same_daily(record, old.game.header) and not old.game.over:
                return
            record = Resumer(self.autosaver).of_kind(record) or record
        if game_id := self._unfinished_try(record):
            if old and self.holds(game_id):
                self.pause(now)
                record = replace(old.game.record, rival=record.rival)
            else:
                try:
                    record = replace(self.claim_game(game_id), rival=record.rival)
                except MinewiseError:
                    raise Refused("You are playing this board in another window. Continue there.") from None
        if old:
            self._settle(now)
            if record.id:
                old.set_aside(now)
            else:
                old.abandon(now)
            # Keep the old game for review only if the new board is fresh: it could reveal a retry's mines.
            self._just_ended = old.game.record if old.game.over and record.origin is Origin.DEALT else None
            if old.saved_summary and old.game.started:
                self._earlier_games[old.saved_summary.brief.id] = old.saved_summary.brief
        self.waiting_at_launch = [game for game in self.waiting_at_launch if game.id != record.id]
        self._active_game = ActiveGame(record, self.autosaver, opens_start=True)
        if game_id and record.rival:
            self._active_game.invitation = (
                f"You were already playing this board. It now races {record.rival.name}."
            )
        self._active_game.flag_chords = self.settings.flag_chords
        self._active_game.play_queued(record.queued, now)
        self._active_game.save()

    def _unfinished_try(self, record: Record) -> str:
        """Return the id of the player's unfinished first try at a new challenge's board, or ""."""
        first = first_try(record, self.autosaver) if record.rival and not record.id else None
        return first.id if first and not first.has_ended else ""

    def start_chosen(self, chosen: NewGame, now: float) -> None:
        """Start a game that the player has chosen, and save its settings."""
        self._keep_settings(chosen.settings)
        self.start(chosen.record, now)

    def renew_daily(self, now: float) -> None:
        """Replace an earlier day's daily board with today's, if it was never started."""
        header = self.active_game.game.header
        if (
            header.origin is Origin.DAILY
            and not self.active_game.game.started
            and header.seed != str(today())
        ):
            self.start(with_player_rules(daily(header.board, today()), self.settings), now)

    def new_board(self, now: float, *, confirmed: bool) -> None:
        """Start a new board of the same kind.

        A seeded game is followed by the next board from its seed, unless it was restored from storage.
        """
        self.confirm_leaving(Question.NEW_BOARD, confirmed)
        old = self.active_game
        self.start(next_board(old.game.header, self.effective_settings, continue_run=not old.restored), now)

    def next_game(self, now: float) -> None:
        """Start a new board after a finished game.

        A key press is ignored if it comes just after the end, when it was probably meant as a move, or if the
        key is being held down.
        """
        if now < max(self.active_game.ended_at + NEXT_GAME_GUARD_S, self._guarded_until):
            self._guarded_until = now + _KEY_REPEAT_S
        elif self.active_game.state is State.OVER:
            self.new_board(now, confirmed=True)

    def retry(self, now: float, *, confirmed: bool) -> None:
        """Start the current board again as a practice game. Do nothing before the first opening."""
        if self.active_game.game.started:
            self.confirm_leaving(Question.RETRY, confirmed)
            self._settle(now)
            self.start(practice_copy(self.active_game.game.record), now)

    def confirm_leaving(self, question: Question, confirmed: bool) -> None:
        """Raise NeedsConfirmation if a game is in progress and the player has not agreed to abandon it."""
        if self._active_game and self._active_game.in_progress and not confirmed:
            raise NeedsConfirmation(question)

    def confirm_choice(self, chosen: NewGame, *, confirmed: bool) -> None:
        """Raise NeedsConfirmation if starting `chosen` would abandon a game without the player's consent."""
        is_daily = chosen.record.origin is Origin.DAILY
        daily_level = chosen.record.board if is_daily else None
        if self.would_abandon(daily_level) and not (confirmed or self._unfinished_try(chosen.record)):
            raise NeedsConfirmation(Question.OTHER_GAME)

    def would_abandon(self, daily_level: Board | None = None) -> bool:
        """Return True if starting a new game, or today's daily at `daily_level`, would abandon this game."""
        if not (self._active_game and self._active_game.in_progress):
            return False
        if daily_level is None:
            return True
        requested = daily(daily_level, today())
        return not (
            same_daily(requested, self.current_header) or Resumer(self.autosaver).started_like(requested)
        )

    def forget(self, game_id: str) -> None:
        """Remove a deleted game from the session's list, and stop offering it for review."""
        self._earlier_games.pop(game_id, None)
        if self._just_ended and self._just_ended.id == game_id:
            self._just_ended = None

    def holds(self, game_id: str) -> bool:
        """Return True if the game with this id is the active game."""
        return self._active_game is not None and self._active_game.game.header.id == game_id

    def is_playing(self, game_id: str) -> bool:
        """Return True if the game with this id is the active game and has not ended."""
        return self.holds(game_id) and not self.active_game.game.over

    def pause(self, now: float) -> None:
        """Pause the active game, if any, after playing the queued moves that can be ruled on quickly."""
        if self._active_game:
            self._settle(now)
            self._active_game.pause(now)

    def pause_if_running(self, now: float) -> None:
        """Pause the active game, if any, because the player has left its window. Only they end the pause."""
        if self._active_game:
            self._active_game.pause(now)

    def change_settings(self, new: Settings, now: float) -> None:
        """Save and apply the player's changes. `new` is an edited copy of `effective_settings`."""
        old = self.effective_settings
        self._keep_settings(new)
        if self._active_game:
            self._active_game.flag_chords = new.flag_chords
            self._refresh_blank_board()
            if new.question_marks != old.question_marks:
                self._active_game.switch_question_marks(new.question_marks, now)

    def record_to_review(self) -> Record:
        """Return the finished game to review, or raise Refused.

        If the current game has not started, return the one that ended just before it.
        """
        if self.active_game.state is State.READY and self._just_ended:
            return self._just_ended
        if self.active_game.state is not State.OVER:
            raise Refused("You can review once the game is over.")
        return self.active_game.game.record

    def game_to_share(self) -> Shareable:
        """Return the game that Share means on the game screen. This blocks.

        An untouched board whose mines are a secret has nothing to share, so the last finished game stands in
        for it, also after a reload or a restart.
        """
        game = self.active_game.game
        is_known = game.header.origin in (Origin.SUPPLIED, Origin.RETRIED)
        if self.active_game.state is State.READY and not is_known and (last := self._last_finished()):
            return Shareable(last, "Share your last game")
        return Shareable(game, in_play=True)

    def _last_finished(self) -> Game | None:
        """Return the game played last, if it is over and no window can still undo its end. This blocks."""
        if self._just_ended:
            return Game(self._just_ended)
        with suppress(MinewiseError):
            store = self.autosaver.flushed_store()
            game = Game(store.load(store.last_id()))
            is_own = game.header.origin is not Origin.IMPORTED
            if game.over and is_own and game.header.id not in store.ids_on_screen():
                return game
        return None

    def share_options(self, subject: Shareable, page_url: str = "") -> list[ShareOption]:
        """Return the ways to share a game, each allowed or refused. This blocks."""
        game = subject.game
        sender = Sender(
            self.settings.name, counted_try(game, self.autosaver) if game.over or game.header.rival else None
        )
        return share_options(subject, self._daily_standing(game), page_url, sender)

    def _daily_standing(self, game: Game) -> DailyStanding:
        header = game.header
        if header.origin is Origin.DAILY and game.over:
            with suppress(StorageError):
                store = self.autosaver.flushed_store()
                tries = store.daily_tries(header.seed, header.board.mines)
                streak = store.daily_streak(today()) if header.seed == today().isoformat() else 0
                return DailyStanding(bool(tries) and tries[0] != header.id, streak)
        return DailyStanding()

    def history_comparison(self, ended: ActiveGame) -> HistoryComparison | None:
        """Compare a finished game with the stored ones. Return None if they cannot be read. This blocks."""
        with suppress(StorageError):
            summary = (ended.saved_summary or LazySummary(ended.game)).summary
            return self.autosaver.flushed_store().history_comparison(summary, today())
        return None

    def best_pace(self, kind: Kind) -> Pace | None:
        """Return the pace of the player's best time on a kind of board, or None. This blocks."""
        with suppress(MinewiseError):
            store = self.autosaver.flushed_store()
            for best in store.best_games(kind)[:1]:
                return pace_of(store.load(best.id), "Your best")
        return None

    def mark_as_shown(self, message: PostGameMessage) -> None:
        """Record that the player has seen a post-game message, so that its one-time tip is not repeated."""
        message.mark_as_shown(self.autosaver)

    def is_newcomer(self) -> bool:
        """Return True if the player has neither won a game nor finished a lesson. This blocks."""
        with suppress(StorageError):
            store = self.autosaver.store
            return not (store.has_won() or store.solved_lessons())
        return True

    def has_empty_history(self) -> bool:
        """Return True if the player has started no game and answered no drill. This blocks."""
        with suppress(StorageError):
            return self.autosaver.store.is_unused()
        return True

    def needs_tutorial(self) -> bool:
        """Return True if the history has no game but the active one, and the tutorial was never ended."""
        if self.settings.tutorial_ended:
            return False
        with suppress(StorageError):
            games = self.autosaver.store.page(GameFilter(), 2)
            return all(self.holds(game.id) for game in games)
        return False

    def end_tutorial(self) -> None:
        """Record that the tutorial is over, so that it is not shown again."""
        self.autosaver.set_settings({"tutorial_ended": True})

    @property
    def has_trained_today(self) -> bool:
        return self.settings.trained_on == str(local_time(now_ms()).date())

    def finish_training(self) -> None:
        """Record that today's training is done."""
        self.autosaver.set_settings({"trained_on": str(local_time(now_ms()).date())})

    def _keep_settings(self, new: Settings) -> None:
        """Save only the settings that the player has changed, and drop their command-line overrides."""
        changed = differences(self.effective_settings, new)
        self._overrides = {name: value for name, value in self._overrides.items() if name not in changed}
        self.autosaver.set_settings(changed)

    def _settle(self, now: float) -> None:
        """Play as many of the moves that are waiting for a ruling as a short time limit allows."""
        with suppress(OutOfTime):
            self.active_game.settle(lambda: now, time_limit(_SETTLE_S))

    def _refresh_blank_board(self) -> None:
        """Apply the current settings to a dealt board whose mines have not been laid yet."""
        game = self.active_game.game
        if game.header.origin is Origin.DEALT and game.layout is None:
            usual = default_game(replace(self.effective_settings, logic=game.header.logic))
            game.header = replace(game.header, first_click=usual.first_click, guessing=usual.guessing)
