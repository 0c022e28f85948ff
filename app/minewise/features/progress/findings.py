"""Many games added up: why they were lost, where their time went, and what to work on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from minewise.coach.comment import Cause
from minewise.coach.patterns import CHORDS, GUESSING, SINGLE
from minewise.coach.words import counted
from minewise.features.progress.game_metrics import GameMetrics

MIN_GAMES = 10
"""With fewer that were won or lost, nothing is claimed."""
_MAX_FINDINGS = 3
_MIN_SHARE = 0.03
"""A finding costs at least this share of the games, or of their time."""
_MIN_LOSSES = 3
_MIN_MOVES = 8
_MIN_Z = 3.0
"""By how many standard errors a pattern must be slower than single numbers."""
ERRORS = {
    Cause.NEEDLESS: "needless guesses",
    Cause.BLUNDER: "mines that could be seen",
    Cause.SLIP: "slips of the hand",
    Cause.RISKY: "risky guesses",
    Cause.FLAG: "chords on wrong flags",
}
"""The causes that are the player's own."""
_REMEDIES = {
    Cause.NEEDLESS: "Look for a safe cell first; most often missed: {topic}.",
    Cause.BLUNDER: "Most often missed: {topic}.",
    Cause.SLIP: "Aim before you click.",
    Cause.RISKY: "A clearly safer cell was there.",
    Cause.FLAG: "Flag only what is proved.",
}
_DRILLS = {Cause.SLIP: SINGLE, Cause.RISKY: GUESSING, Cause.FLAG: CHORDS}


class PlayedGame(NamedTuple):
    """One game. Its time is in milliseconds, and its 3BV is the solved part."""

    won: bool
    """Without help."""
    time: int
    bbbv: int
    clicks: int
    analysis: GameMetrics


class Pace(NamedTuple):
    """The pauses before the moves of one topic, in milliseconds."""

    moves: int = 0
    total: int = 0
    squares: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.moves if self.moves else 0.0

    @property
    def variance(self) -> float:
        return max(0.0, self.squares / self.moves - self.mean**2) if self.moves else 0.0


class Finding(NamedTuple):
    """Something to work on."""

    about: str
    """A cause, or a pattern."""
    name: str
    share: float
    """Of the games or of their time, whichever it costs."""
    cost: str
    text: str
    drill: str
    """The pattern that trains it."""


class Progress:
    """The sums of some games on one kind of board, which are given oldest first."""

    def __init__(self, games: Sequence[PlayedGame]) -> None:
        self.games = games
        analyses = [game.analysis for game in games]
        self.wins = [game for game in games if game.won]
        self.losses = Counter(Cause(one.cause) for one in analyses if one.cause)
        self.guesses = sum((Counter(one.guesses) for one in analyses), Counter[str]())
        self.paces = {topic: Pace(*sums) for topic, sums in _summed(one.pauses for one in analyses).items()}
        self.waste = dict(
            sorted(_summed(one.waste for one in analyses).items(), key=lambda kind: -kind[1][1])
        )
        """For each kind, the costliest first: the clicks and their time."""
        self.pace = self.paces.get(SINGLE, Pace())
        self.finished = len(self.wins) + self.losses.total()
        self.is_enough = self.finished >= MIN_GAMES

    @cached_property
    def halves(self) -> tuple[Progress, Progress]:
        """The earlier games, and the recent ones."""
        middle = len(self.games) // 2
        return Progress(self.games[:middle]), Progress(self.games[middle:])

    @cached_property
    def time_lost(self) -> dict[str, float]:
        """For each topic, the costliest first: the milliseconds beyond the pace on single numbers."""
        others = {topic: pace for topic, pace in self.paces.items() if topic != SINGLE and self.pace.moves}
        lost = {topic: max(0.0, pace.total - pace.moves * self.pace.mean) for topic, pace in others.items()}
        return dict(sorted(lost.items(), key=lambda topic: -topic[1]))

    @property
    def win_rate_by_luck_alone(self) -> float | None:
        """Kaplan and Meier's estimate: a game that ended otherwise counts for as far as it got."""
        ends = sorted((game.analysis.cleared, game.analysis.cause != Cause.LUCK) for game in self.games)
        if not self.is_enough or ends[-1][0] < 1:  # Without a win, nothing is known of the endgame.
            return None
        rate = 1.0
        for ended, (_, otherwise) in enumerate(ends):
            rate *= 1.0 if otherwise else 1 - 1 / (len(ends) - ended)
        return rate

    @cached_property
    def findings(self) -> list[Finding]:
        """The most valuable first."""
        if not self.is_enough:
            return []
        found = (
            one for one in (*self._errors(), *self._slow(), *self._wasteful()) if one.share >= _MIN_SHARE
        )
        return sorted(found, key=lambda one: -one.share)[:_MAX_FINDINGS]

    def cost_per_game(self, about: str) -> float:
        """What a finding's subject costs here: a share of the games for a cause, and else milliseconds."""
        if about in ERRORS:
            return self.losses[Cause(about)] / max(1, len(self.games))
        lost = (
            sum(time for _, time in self.waste.values()) if about == CHORDS else self.time_lost.get(about, 0)
        )
        return lost / max(1, len(self.games))

    def _errors(self) -> Iterator[Finding]:
        for cause, name in ERRORS.items():
            if (count := self.losses[cause]) >= _MIN_LOSSES:
                missed = Counter(game.analysis.missed for game in self.games if game.analysis.cause == cause)
                topic = _DRILLS.get(cause) or missed.most_common(1)[0][0]
                text = f"{count} of your last {self.losses.total()} losses were {name}."
                text += f" {_REMEDIES[cause].format(topic=topic)}"
                yield Finding(cause, name, count / self.finished, counted(count, "game"), text, topic)

    def _slow(self) -> Iterator[Finding]:
        usual = self.pace
        for topic in self.time_lost:
            pace = self.paces[topic]
            error = sqrt(max(pace.variance, usual.variance) / pace.moves + usual.variance / usual.moves)
            if min(pace.moves, usual.moves) >= _MIN_MOVES and pace.mean - usual.mean > _MIN_Z * error:
                text = (
                    f"You take {pace.mean / 1000:.2f} s a move on {topic}, "
                    f"against {usual.mean / 1000:.2f} s on single numbers."
                )
                yield self._costing_time(topic, topic, text)

    def _wasteful(self) -> Iterator[Finding]:
        if self.waste:
            clicks = sum(count for count, _ in self.waste.values())
            (kind, (most, _)) = next(iter(self.waste.items()))
            text = (
                f"You waste {clicks / len(self.games):.1f} clicks a game, "
                f"and {most / clicks:.0%} of them are {kind}."
            )
            yield self._costing_time(CHORDS, "wasted clicks", text)

    def _costing_time(self, topic: str, name: str, text: str) -> Finding:
        each = self.cost_per_game(topic)
        share = each * len(self.games) / max(1, sum(game.time for game in self.games))
        return Finding(topic, name, share, f"{each / 1000:.1f} s a game", text, topic)


def _summed(tables: Iterable[dict[str, list[int]]]) -> dict[str, list[int]]:
    rows: dict[str, list[list[int]]] = {}
    for table in tables:
        for name, row in table.items():
            rows.setdefault(name, []).append(row)
    return {name: list(map(sum, zip(*own, strict=True))) for name, own in rows.items()}
