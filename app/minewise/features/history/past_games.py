"""Looking through past games, and what may be done with each."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from minewise.engine.game import Game
from minewise.engine.record import Origin, Record
from minewise.session.new_game import Role, practice_copy, today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Question, Refused
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Result, Summary
from minewise.storage.store import Store

PAGE_SIZE = 50
_OVER = "This game is over. Watch it to try again from any position."


class PastGame(NamedTuple):
    """A row of the history."""

    summary: Summary
    in_play: bool
    """It can still be played as itself. So can a lost game, after an undo."""
    decides_streak: bool
    """Deleting it would let another try at its daily board count."""


class Page(NamedTuple):
    """Some rows of the history."""

    number: int
    games: list[PastGame]
    has_more: bool


class History:
    """The commands of the history. Each checks at once, and returns its slow part for any thread to run."""

    def __init__(self, session: PlayerSession) -> None:
        self._session = session

    def page(self, wanted: GameFilter, number: int) -> Page:
        """The page with this number, from 0, or the last one before it. This blocks."""
        store = self._store()
        found = store.page(wanted, PAGE_SIZE + 1, number * PAGE_SIZE)
        if number and not found:
            return self.page(wanted, number - 1)
        on_screen = store.ids_on_screen()
        games = [
            PastGame(one, one.result == Result.UNFINISHED or one.id in on_screen, _decides_streak(store, one))
            for one in found[:PAGE_SIZE]
        ]
        return Page(number, games, len(found) > PAGE_SIZE)

    def reveal(self, game: PastGame) -> Callable[[], Record]:
        """Fetch a game to watch or share."""
        if game.in_play:
            raise Refused("This game is not finished, and that would give its mines away.")
        return lambda: self._store().load(game.summary.id)

    def last_faces(self, game: PastGame) -> bytes | None:
        """The board as it ended. None for one in play, which could be studied off the clock. This blocks."""
        return None if game.in_play else bytes(Game(self._store().load(game.summary.id)).faces)

    def retry(self, game: PastGame, *, confirmed: bool) -> Callable[[], Record]:
        fetch = self.reveal(game)
        self._session.confirm_leaving(Question.OTHER_GAME, confirmed)
        return lambda: practice_copy(fetch())

    def play_on(self, game: PastGame, *, confirmed: bool) -> Callable[[], Record]:
        """Fetch a game in play as itself, and an abandoned one as a practice copy."""
        game_id = game.summary.id
        if game.summary.result in (Result.WON, Result.ASSISTED):
            raise Refused(_OVER)
        if not game.in_play:
            self._session.confirm_leaving(Question.OTHER_GAME, confirmed)

        def fetch() -> Record:
            if game.in_play:
                return self._store().claim(game_id)
            record = self._store().load(game_id)
            if Game(record).over:
                raise Refused(_OVER)
            return practice_copy(record, len(record.events))

        return fetch

    def delete(self, game: PastGame, now: float, *, confirmed: bool) -> Callable[[], None]:
        session = self._session
        game_id = game.summary.id
        if session.limits.role is Role.ANYONE:
            raise Refused("Nothing can be deleted here, since textual serve cannot tell its visitors apart.")
        if session.is_playing(game_id):
            raise Refused("This is the game on the board. Start another one first.")
        if game.decides_streak:
            raise Refused("A daily's first try stays until its day is over and any later tries are deleted.")
        if not confirmed:
            raise NeedsConfirmation(Question.DELETE)
        if session.holds(game_id):
            session.new_board(now, confirmed=True)  # Left on the board, an undo would store it again.
        session.forget(game_id)
        return lambda: self._store().delete(game_id)

    def _store(self) -> Store:
        return self._session.autosaver.flushed_store()


def _decides_streak(store: Store, game: Summary) -> bool:
    if game.origin != Origin.DAILY:
        return False
    tries = store.daily_tries(game.label, game.mines)
    return tries[:1] == [game.id] and (len(tries) > 1 or game.label >= today().isoformat())
