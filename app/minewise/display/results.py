"""What the end of a game says."""

from __future__ import annotations

from typing import TYPE_CHECKING

from minewise.coach.words import guessing_name
from minewise.display.figures import Figure, figures_of
from minewise.engine.board import LEVELS
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Origin, Outcome
from minewise.session.session import Session

if TYPE_CHECKING:
    from minewise.storage.statistics import Standing

_BEST_NAMES = {"time": "time", "speed": "3BV/s", "ioe": "IOE"}


class Ending:
    """The words for a finished game. Its `standing` comes later, or never if the store cannot be read."""

    def __init__(self, session: Session) -> None:
        self._game, self._second_try = session.game, session.second_try
        self.game_id = session.game.header.id
        self.won = session.game.outcome is Outcome.WON
        self.is_daily_win = self.won and session.game.header.origin is Origin.DAILY
        self.standing: Standing | None = None
        self._time = session.game.time

    @property
    def headline(self) -> str:
        """In markup."""
        seconds = f"{self._time / 1000:.3f} s"
        if not self.won:
            return f"[b $error]You lost[/] after {seconds}"
        bests = (
            [best for best in self.standing.bests if best == "time" or self.figures] if self.standing else []
        )
        badge = f" [b $on-bright on $face]\xa0★\xa0Best\xa0{_BEST_NAMES[bests[0]]}\xa0[/]" if bests else ""
        return f"[b $success]You won[/] in [b]{seconds}[/]{badge}"

    @property
    def figures(self) -> list[Figure]:
        """None in a newcomer's first games. Whoever wins Intermediate is no newcomer."""
        able = self.won and self._game.board.mines >= LEVELS["intermediate"].mines
        return (
            figures_of(measure(self._game)) if self.standing and (able or not self.standing.is_early) else []
        )

    @property
    def comparison(self) -> str:
        """How a win stands beside the others."""
        if not (self.won and self.standing):
            return ""
        if self.is_daily_win:
            counts = "This try is not counted. " if self._second_try or self._game.assisted else ""
            daily = f"Daily of {self._game.header.seed}. {counts}Streak: {self.standing.daily_streak}."
            return f"{daily} {self._beside_others(self.standing)}".strip()
        return f"{self._beside_others(self.standing)} {self._why_no_record}".strip()

    @property
    def to_paste(self) -> str:
        """A line for a chat, which says nothing of where the mines are."""
        game, daily = self._game, self._game.header.origin is Origin.DAILY
        name = f"daily {game.header.seed}, {game.board.name}" if daily else game.board.name
        facts = [f"{'won in' if self.won else 'lost after'} {self._time / 1000:.2f} s"]
        facts += [f"{mode} guessing"] if (mode := guessing_name(game.header.guessing)) else []
        facts += ["with help"] * game.assisted + ["on a later try"] * self._second_try
        facts += ["as practice"] * (game.header.origin not in (Origin.DEALT, Origin.DAILY))
        if self.is_daily_win and self.standing and self.standing.daily_streak:
            facts.append(f"streak {self.standing.daily_streak}")
        return f"Minewise {name}: {', '.join(facts)}"

    @property
    def _why_no_record(self) -> str:
        if self._game.assisted:
            return "With help, it sets no record."
        if self._game.header.origin is not Origin.DEALT:
            return "Practice sets no record."
        return "Resumed, it sets no record." if Action.RESUME in self._game.actions_used else ""

    def _beside_others(self, standing: Standing) -> str:
        if standing.median_time is None:
            return "" if self._why_no_record else "Your first win on this kind of board."
        median = self._beside("your median", standing.median_time)
        if standing.best_time is None:
            return f"That is {median}."
        best = self._beside("your old best" if "time" in standing.bests else "your best", standing.best_time)
        return f"That is {best}, and {median}."

    def _beside(self, name: str, other_ms: float) -> str:
        gap = round((self._time - other_ms) / 1000, 2)
        how = f"{abs(gap):.2f} s {'over' if gap > 0 else 'under'}" if gap else "level with"
        return f"{how} {name} of {other_ms / 1000:.2f}"
