"""The text shown at the end of a game."""

from __future__ import annotations

from minewise.display.game_statistics import Statistic, statistics_of
from minewise.engine.board import LEVELS
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Origin, Outcome
from minewise.session.active_game import ActiveGame
from minewise.storage.statistics import HistoryComparison

_BEST_NAMES = {"time": "time", "speed": "3BV/s", "ioe": "IOE"}


class GameResult:
    """The result of a finished game as text. `history_comparison` is set later, if it can be read."""

    def __init__(self, active_game: ActiveGame) -> None:
        self._game = active_game.game
        self._second_try = active_game.second_try
        self.game_id = active_game.game.header.id
        self.won = active_game.game.outcome is Outcome.WON
        self.is_daily_win = self.won and active_game.game.header.origin is Origin.DAILY
        self.history_comparison: HistoryComparison | None = None
        self.race = ""
        """How the race went, if the game was one. It is set later too."""
        self._time = active_game.game.time

    @property
    def headline(self) -> str:
        """Return the "You won" or "You lost" line, as markup."""
        seconds = f"{self._time / 1000:.3f} s"
        if not self.won:
            return f"[b $error]You lost[/] after {seconds}"
        return f"[b $success]You won[/] in [b]{seconds}[/]{self._record_badge}"

    @property
    def _record_badge(self) -> str:
        """Return the markup for a new record, or "". While statistics are hidden, only a time counts."""
        if self.history_comparison is None:
            return ""
        bests = [best for best in self.history_comparison.bests if best == "time" or self.statistics]
        return f" [b $on-bright on $face]\xa0★\xa0Best\xa0{_BEST_NAMES[bests[0]]}\xa0[/]" if bests else ""

    @property
    def statistics(self) -> list[Statistic]:
        """Return the statistics to show, which is none during a newcomer's first games.

        A player who wins a board with as many mines as Intermediate is not treated as a newcomer.
        """
        if self.history_comparison is None:
            return []
        is_skilled = self.won and self._game.board.mines >= LEVELS["intermediate"].mines
        if self.history_comparison.is_early and not is_skilled:
            return []
        return statistics_of(measure(self._game))

    @property
    def comparison(self) -> str:
        """Return a sentence or two that compare the game with a rival's or with the player's wins, or ""."""
        if self._game.header.rival or not (self.won and self.history_comparison):
            return self.race
        if self.is_daily_win:
            counts = "This try is not counted. " if self._second_try or self._game.assisted else ""
            daily = (
                f"Daily of {self._game.header.seed}. {counts}Streak: {self.history_comparison.daily_streak}."
            )
            return f"{daily} {self._compare_with_others(self.history_comparison)}".strip()
        return f"{self._compare_with_others(self.history_comparison)} {self._no_record_reason}".strip()

    @property
    def _no_record_reason(self) -> str:
        if self._game.assisted:
            return "Assisted games set no record."
        if self._game.header.origin is not Origin.DEALT:
            return "Practice sets no record."
        return "Resumed games set no record." if Action.RESUME in self._game.actions_used else ""

    def _compare_with_others(self, history_comparison: HistoryComparison) -> str:
        if history_comparison.median_time is None:
            return "" if self._no_record_reason else "Your first win on this kind of board."
        median = self._compare_with("your median", history_comparison.median_time)
        if history_comparison.best_time is None:
            return f"That is {median}."
        best = self._compare_with(
            "your old best" if "time" in history_comparison.bests else "your best",
            history_comparison.best_time,
        )
        return f"That is {best}, and {median}."

    def _compare_with(self, name: str, other_ms: float) -> str:
        """Return a phrase such as "1.00 s over your best of 4.00"."""
        gap = round((self._time - other_ms) / 1000, 2)
        how = f"{abs(gap):.2f} s {'over' if gap > 0 else 'under'}" if gap else "level with"
        return f"{how} {name} of {other_ms / 1000:.2f}"
