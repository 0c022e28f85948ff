"""What the end of a game says."""

from __future__ import annotations

from minewise.coach.words import guessing_name
from minewise.display.figures import Statistic, figures_of
from minewise.engine.board import LEVELS
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Origin, Outcome
from minewise.session.active_game import ActiveGame
from minewise.storage.statistics import BestComparison

_BEST_NAMES = {"time": "time", "speed": "3BV/s", "ioe": "IOE"}


class GameResult:
    """The text for a finished game. `best_comparison` is set later, if the database can be read."""

    def __init__(self, active_game: ActiveGame) -> None:
        self._game = active_game.game
        self._second_try = active_game.second_try
        self.game_id = active_game.game.header.id
        self.won = active_game.game.outcome is Outcome.WON
        self.is_daily_win = self.won and active_game.game.header.origin is Origin.DAILY
        self.best_comparison: BestComparison | None = None
        self._time = active_game.game.time

    @property
    def headline(self) -> str:
        """In markup."""
        seconds = f"{self._time / 1000:.3f} s"
        if not self.won:
            return f"[b $error]You lost[/] after {seconds}"
        bests = (
            [best for best in self.best_comparison.bests if best == "time" or self.figures]
            if self.best_comparison
            else []
        )
        badge = f" [b $on-bright on $face]\xa0★\xa0Best\xa0{_BEST_NAMES[bests[0]]}\xa0[/]" if bests else ""
        return f"[b $success]You won[/] in [b]{seconds}[/]{badge}"

    @property
    def figures(self) -> list[Statistic]:
        """None in a newcomer's first games. Whoever wins Intermediate is no newcomer."""
        able = self.won and self._game.board.mines >= LEVELS["intermediate"].mines
        return (
            figures_of(measure(self._game))
            if self.best_comparison and (able or not self.best_comparison.is_early)
            else []
        )

    @property
    def comparison(self) -> str:
        """How a win stands beside the others."""
        if not (self.won and self.best_comparison):
            return ""
        if self.is_daily_win:
            counts = "This try is not counted. " if self._second_try or self._game.assisted else ""
            daily = f"Daily of {self._game.header.seed}. {counts}Streak: {self.best_comparison.daily_streak}."
            return f"{daily} {self._beside_others(self.best_comparison)}".strip()
        return f"{self._beside_others(self.best_comparison)} {self._why_no_record}".strip()

    @property
    def to_paste(self) -> str:
        """A line for a chat, which says nothing of where the mines are."""
        game = self._game
        daily = self._game.header.origin is Origin.DAILY
        name = f"daily {game.header.seed}, {game.board.name}" if daily else game.board.name
        facts = [f"{'won in' if self.won else 'lost after'} {self._time / 1000:.2f} s"]
        facts += [f"{mode} guessing"] if (mode := guessing_name(game.header.guessing)) else []
        facts += ["with help"] * game.assisted + ["on a later try"] * self._second_try
        facts += ["as practice"] * (game.header.origin not in (Origin.DEALT, Origin.DAILY))
        if self.is_daily_win and self.best_comparison and self.best_comparison.daily_streak:
            facts.append(f"streak {self.best_comparison.daily_streak}")
        return f"Minewise {name}: {', '.join(facts)}"

    @property
    def _why_no_record(self) -> str:
        if self._game.assisted:
            return "With help, it sets no record."
        if self._game.header.origin is not Origin.DEALT:
            return "Practice sets no record."
        return "Resumed, it sets no record." if Action.RESUME in self._game.actions_used else ""

    def _beside_others(self, best_comparison: BestComparison) -> str:
        if best_comparison.median_time is None:
            return "" if self._why_no_record else "Your first win on this kind of board."
        median = self._beside("your median", best_comparison.median_time)
        if best_comparison.best_time is None:
            return f"That is {median}."
        best = self._beside(
            "your old best" if "time" in best_comparison.bests else "your best", best_comparison.best_time
        )
        return f"That is {best}, and {median}."

    def _beside(self, name: str, other_ms: float) -> str:
        gap = round((self._time - other_ms) / 1000, 2)
        how = f"{abs(gap):.2f} s {'over' if gap > 0 else 'under'}" if gap else "level with"
        return f"{how} {name} of {other_ms / 1000:.2f}"
