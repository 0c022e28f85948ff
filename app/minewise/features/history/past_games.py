"""The model of the history screen: pages of past games, and the commands that act on a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from minewise.display.tables import describe_races
from minewise.engine.game import Game
from minewise.engine.record import Origin, Record
from minewise.session.new_game import Role, practice_copy, today
from minewise.session.player_session import PlayerSession
from minewise.session.policy import NeedsConfirmation, Question, Refused
from minewise.storage.game_list import GameFilter
from minewise.storage.games import Result, Summary
from minewise.storage.store import Store

PAGE_SIZE = 50
_GAME_IS_OVER = "This game is over. Review it to retry from any position."


class PastGame(NamedTuple):
    """One row of the history."""

    summary: Summary
    in_play: bool
    """True if the game can be resumed. That includes a lost game still on screen, which an undo revives."""
    decides_streak: bool
    """True if this is the first try at a daily board, and deleting it would let another try count."""
    races: str = ""
    """How the game did against the rivals who played its board."""


class Page(NamedTuple):
    """One page of the history. Pages are numbered from 0."""

    number: int
    games: list[PastGame]
    has_more: bool


class CurrentGame(Protocol):
    """The methods of `PlayerSession` that the history uses to check on and replace the game on the board."""

    def holds(self, game_id: str) -> bool: ...

    def is_playing(self, game_id: str) -> bool: ...

    def confirm_leaving(self, question: Question, confirmed: bool) -> None: ...

    def new_board(self, now: float, *, confirmed: bool) -> None: ...

    def forget(self, game_id: str) -> None: ...


class History:
    """Lists the stored games, and carries out the commands on them.

    Each command checks at once whether it is allowed, and raises Refused or NeedsConfirmation if it is not.
    It then returns a function that does the slow part, which may be called from any thread.
    """

    def __init__(
        self, get_store: Callable[[], Store], current_game: CurrentGame, *, may_delete: bool
    ) -> None:
        """`get_store` returns the store with all pending changes written to it, and may block."""
        self._get_store = get_store
        self._current_game = current_game
        self._may_delete = may_delete

    @classmethod
    def of(cls, session: PlayerSession) -> History:
        """Return the history of a session's player."""
        may_delete = session.limits.role is not Role.ANYONE
        return cls(session.autosaver.flushed_store, session, may_delete=may_delete)

    def page(self, game_filter: GameFilter, number: int) -> Page:
        """Return the page with this number, or the last page if there are not that many. This blocks."""
        store = self._get_store()
        summaries = store.page(game_filter, PAGE_SIZE + 1, number * PAGE_SIZE)
        if number > 0 and not summaries:
            return self.page(game_filter, number - 1)
        on_screen = store.ids_on_screen()
        races = describe_races(store.race_results())
        games = []
        for summary in summaries[:PAGE_SIZE]:
            in_play = summary.result == Result.UNFINISHED or summary.id in on_screen
            games.append(
                PastGame(summary, in_play, _decides_streak(store, summary), races.get(summary.id, ""))
            )
        return Page(number, games, has_more=len(summaries) > PAGE_SIZE)

    def record_loader(self, game: PastGame) -> Callable[[], Record]:
        """Return a function that loads a game to review or share. Refuse if the game is still in play."""
        if game.in_play:
            raise Refused("This game is not finished, and that would give its mines away.")
        return lambda: self._get_store().load(game.summary.id)

    def final_faces(self, game: PastGame) -> bytes | None:
        """Return the faces of the cells at the end of a game. This blocks.

        Return None for a game in play, which could otherwise be studied while its clock is paused.
        """
        if game.in_play:
            return None
        record = self._get_store().load(game.summary.id)
        return bytes(Game(record).faces)

    def retry(self, game: PastGame, *, confirmed: bool) -> Callable[[], Record]:
        """Return a function that makes a new practice game on the same board."""
        load = self.record_loader(game)
        self._current_game.confirm_leaving(Question.OTHER_GAME, confirmed)
        return lambda: practice_copy(load())

    def play_on(self, game: PastGame, *, confirmed: bool) -> Callable[[], Record]:
        """Return a function that loads a game to continue.

        A game in play is resumed. An abandoned game is continued as a practice copy.
        """
        game_id = game.summary.id
        if game.summary.result in (Result.WON, Result.ASSISTED):
            raise Refused(_GAME_IS_OVER)
        if not game.in_play:
            self._current_game.confirm_leaving(Question.OTHER_GAME, confirmed)

        def load() -> Record:
            if game.in_play:
                return self._get_store().claim(game_id)
            record = self._get_store().load(game_id)
            if Game(record).over:
                raise Refused(_GAME_IS_OVER)
            return practice_copy(record, len(record.events))

        return load

    def delete(self, game: PastGame, now: float, *, confirmed: bool) -> Callable[[], None]:
        """Remove a game from the session, and return a function that deletes it from the store."""
        current_game = self._current_game
        game_id = game.summary.id
        if not self._may_delete:
            raise Refused("Nothing can be deleted here, since textual serve cannot tell its visitors apart.")
        if current_game.is_playing(game_id):
            raise Refused("This is the game on the board. Start another one first.")
        if game.decides_streak:
            raise Refused("A daily's first try stays until its day is over and any later tries are deleted.")
        if not confirmed:
            raise NeedsConfirmation(Question.DELETE)
        if current_game.holds(game_id):
            # If the game stayed on the board, an undo would save it again.
            current_game.new_board(now, confirmed=True)
        current_game.forget(game_id)
        return lambda: self._get_store().delete(game_id)


def _decides_streak(store: Store, game: Summary) -> bool:
    """Return True for the first try at a daily board, if a later try exists or could still be played."""
    if game.origin != Origin.DAILY:
        return False
    tries = store.daily_tries(game.label, game.mines)
    is_first_try = tries[:1] == [game.id]
    day_is_over = game.label < today().isoformat()
    return is_first_try and (len(tries) > 1 or not day_is_over)
