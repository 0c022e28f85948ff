"""Sums up many games: why they were lost, where the time went, and what the player should work on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from minewise.coach.comment import Cause
from minewise.coach.patterns import CHORDS, GUESSING, KEYBOARD, SINGLE
from minewise.coach.pauses import avoidable_travel
from minewise.coach.waste import Waste
from minewise.coach.words import counted
from minewise.features.progress.game_metrics import GameMetrics

MIN_GAMES = 10
"""The number of won or lost games that is needed before any conclusion is drawn."""
_MAX_FINDINGS = 3
_MIN_SHARE = 0.03
"""The smallest share of the games, or of the playing time, that a weakness must cost to be reported."""
_MIN_LOSSES = 3
_MIN_MOVES = 8
_GONE = 0.2
"""A weakness has gone away when it costs less than this share of what it did."""
_MIN_LOSSES_GONE = 4
_MIN_Z = 3.0
"""The number of standard errors by which a pattern must be slower than single numbers to be reported."""
ERROR_NAMES = {
    Cause.NEEDLESS: "needless guesses",
    Cause.BLUNDER: "mines that could be seen",
    Cause.SLIP: "slips of the hand",
    Cause.RISKY: "risky guesses",
    Cause.FLAG: "chords on wrong flags",
}
"""The causes of a loss that are the player's own fault, with the name shown for each."""
_ADVICE = {
    Cause.NEEDLESS: "Look for a safe cell first; most often missed: {topic}.",
    Cause.BLUNDER: "Most often missed: {topic}.",
    Cause.SLIP: "Aim before you click.",
    Cause.RISKY: "A clearly safer cell was there.",
    Cause.FLAG: "Flag only what is proved.",
}
_DRILL_TOPICS = {Cause.SLIP: None, Cause.RISKY: GUESSING, Cause.FLAG: CHORDS}
"""The topic to drill for a cause; none trains aim. For other causes, it is the topic missed most often."""


class PlayedGame(NamedTuple):
    """The result and metrics of one game. `time` is in milliseconds, and `bbbv` is the solved 3BV."""

    won: bool
    """True if the game was won without help."""
    time: int
    bbbv: int
    clicks: int
    metrics: GameMetrics


class Pace(NamedTuple):
    """The thinking time before the moves of one topic, as sums over the moves, in milliseconds."""

    moves: int = 0
    total: int = 0
    squares: int = 0
    """The sum of the squared times, from which the variance is computed."""

    @property
    def mean(self) -> float:
        return self.total / self.moves if self.moves else 0.0

    @property
    def variance(self) -> float:
        return max(0.0, self.squares / self.moves - self.mean**2) if self.moves else 0.0


class Finding(NamedTuple):
    """A weakness that the player should work on."""

    about: str
    """The cause of a loss, or the name of a pattern."""
    name: str
    share: float
    """The share of the games that it loses or, for a slow pattern or wasted clicks, of the playing time."""
    cost: str
    """The cost in words, such as "3 games"."""
    text: str
    drill: str | None
    """The pattern whose drills practise this very thing, or None if there is none."""


class Progress:
    """Totals and findings for a series of games on one kind of board, given oldest first."""

    def __init__(self, games: Sequence[PlayedGame]) -> None:
        self.games = games
        all_metrics = [game.metrics for game in games]
        self.wins = [game for game in games if game.won]
        self.losses = Counter(Cause(metrics.cause) for metrics in all_metrics if metrics.cause)
        self.guesses = sum((Counter(metrics.guesses) for metrics in all_metrics), Counter[str]())
        pauses = _sum_by_name(metrics.pauses for metrics in all_metrics)
        self.paces = {topic: Pace(*sums) for topic, sums in pauses.items()}
        waste = _sum_by_name(metrics.waste for metrics in all_metrics)
        self.waste = dict(sorted(waste.items(), key=lambda item: -item[1][1]))
        """The number of wasted clicks and their time for each kind of waste, the costliest first."""
        self.presses, self.travel, self.keyed_moves = (
            sum(metrics.keyboard[index] for metrics in all_metrics) for index in range(3)
        )
        self.pace = self.paces.get(SINGLE, Pace())
        """The pace on single numbers, which the other patterns are compared with."""
        self.finished = len(self.wins) + self.losses.total()
        """The number of games that were lost, or won without help."""
        self.is_enough = self.finished >= MIN_GAMES

    @cached_property
    def halves(self) -> tuple[Progress, Progress]:
        """The progress over the earlier half of the games, and over the more recent half."""
        middle = len(self.games) // 2
        return Progress(self.games[:middle]), Progress(self.games[middle:])

    @cached_property
    def time_lost(self) -> dict[str, float]:
        """The milliseconds lost on each topic, relative to the pace on single numbers, costliest first."""
        others = {topic: pace for topic, pace in self.paces.items() if topic != SINGLE and self.pace.moves}
        lost = {topic: max(0.0, pace.total - pace.moves * self.pace.mean) for topic, pace in others.items()}
        return dict(sorted(lost.items(), key=lambda item: -item[1]))

    @property
    def win_rate_by_luck_alone(self) -> float | None:
        """The estimated win rate if only bad luck lost games, or None if there is too little data.

        This is the Kaplan-Meier estimator. A game that ended for another reason is censored: it counts as
        having survived for as much of the board as it cleared.
        """
        ends = sorted((game.metrics.cleared, game.metrics.cause != Cause.LUCK) for game in self.games)
        if not self.is_enough or ends[-1][0] < 1:  # Without a win, there is no data on the endgame.
            return None
        rate = 1.0
        for already_ended, (_, is_censored) in enumerate(ends):
            if not is_censored:
                rate *= 1 - 1 / (len(ends) - already_ended)
        return rate

    @cached_property
    def _weaknesses(self) -> list[Finding]:
        """Everything that has cost the player much over these games, the costliest first."""
        if not self.is_enough:
            return []
        candidates = [*self._error_findings(), *self._slow_pattern_findings(), *self._wasted_click_findings()]
        candidates += self._travel_findings()
        return sorted((one for one in candidates if one.share >= _MIN_SHARE), key=lambda one: -one.share)

    @cached_property
    def gone(self) -> list[Finding]:
        """The weaknesses of the earlier half of the games that the recent half no longer shows."""
        earlier, recent = self.halves

        def is_gone(about: str) -> bool:
            if about in ERROR_NAMES and earlier.losses[Cause(about)] < _MIN_LOSSES_GONE:
                return False
            return recent.cost_per_game(about) < _GONE * earlier.cost_per_game(about)

        return [one for one in earlier._weaknesses if recent.is_enough and is_gone(one.about)]

    @cached_property
    def _present_weaknesses(self) -> list[Finding]:
        gone = {finding.about for finding in self.gone}
        return [finding for finding in self._weaknesses if finding.about not in gone]

    @property
    def findings(self) -> list[Finding]:
        """The player's main weaknesses, the costliest first. The list is empty if there are too few games."""
        return self._present_weaknesses[:_MAX_FINDINGS]

    @property
    def costliest_in_time(self) -> Finding | None:
        """The weakness that adds most to the time of a win, if any does."""
        return next((one for one in self._present_weaknesses if one.about not in ERROR_NAMES), None)

    def cost_per_game(self, about: str) -> float:
        """Return what the subject of a finding costs in these games.

        For the cause of a loss, this is the share of the games lost to it. Otherwise it is milliseconds per
        game.
        """
        total: float
        if about in ERROR_NAMES:
            total = self.losses[Cause(about)]
        elif about == KEYBOARD:
            total = avoidable_travel(self.presses, self.travel, self.keyed_moves)
        elif about == CHORDS:
            total = sum(time for _, time in self.waste.values())
        else:
            total = self.time_lost.get(about, 0)
        return total / max(1, len(self.games))

    def _error_findings(self) -> Iterator[Finding]:
        """Yield a finding for each kind of error that has lost several games."""
        for cause, name in ERROR_NAMES.items():
            if (count := self.losses[cause]) >= _MIN_LOSSES:
                missed = Counter(game.metrics.missed for game in self.games if game.metrics.cause == cause)
                topic = _DRILL_TOPICS.get(cause, missed.most_common(1)[0][0])
                text = f"{count} of your last {self.losses.total()} losses were {name}."
                text += f" {_ADVICE[cause].format(topic=topic)}"
                yield Finding(cause, name, count / self.finished, counted(count, "game"), text, topic or None)

    def _slow_pattern_findings(self) -> Iterator[Finding]:
        """Yield a finding for each pattern that takes significantly longer than single numbers."""
        usual = self.pace
        for topic in self.time_lost:
            pace = self.paces[topic]
            error = sqrt(max(pace.variance, usual.variance) / pace.moves + usual.variance / usual.moves)
            if min(pace.moves, usual.moves) >= _MIN_MOVES and pace.mean - usual.mean > _MIN_Z * error:
                text = (
                    f"You take {pace.mean / 1000:.2f} s a move on {topic}, "
                    f"against {usual.mean / 1000:.2f} s on single numbers."
                )
                yield self._time_finding(topic, topic, text)

    def _wasted_click_findings(self) -> Iterator[Finding]:
        if self.waste:
            clicks = sum(count for count, _ in self.waste.values())
            kind, (most, _) = next(iter(self.waste.items()))
            text = (
                f"You waste {clicks / len(self.games):.1f} clicks a game, "
                f"and {most / clicks:.0%} of them are {kind}."
            )
            finding = self._time_finding(CHORDS, "wasted clicks", text)
            yield finding._replace(drill=None) if kind in (Waste.IDLE_CLICK, Waste.LIFTED_FLAG) else finding

    def _travel_findings(self) -> Iterator[Finding]:
        if self.keyed_moves:
            text = (
                f"You press {self.presses / self.keyed_moves:.1f} keys a move. "
                "With counts, and Shift to move and open, two are enough."
            )
            yield self._time_finding(KEYBOARD, "cursor travel", text)

    def _time_finding(self, topic: str, name: str, text: str) -> Finding:
        cost_ms = self.cost_per_game(topic)
        share = cost_ms * len(self.games) / max(1, sum(game.time for game in self.games))
        return Finding(topic, name, share, f"{cost_ms / 1000:.1f} s a game", text, topic)


def _sum_by_name(tables: Iterable[dict[str, list[int]]]) -> dict[str, list[int]]:
    """Add up the rows that have the same name, column by column."""
    rows: dict[str, list[list[int]]] = {}
    for table in tables:
        for name, row in table.items():
            rows.setdefault(name, []).append(row)
    return {name: list(map(sum, zip(*group, strict=True))) for name, group in rows.items()}
