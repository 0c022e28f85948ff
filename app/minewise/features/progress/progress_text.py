"""How a player's progress reads, on the screen and on the command line. All text is plain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

from minewise.coach.comment import Cause
from minewise.coach.words import counted
from minewise.features.progress.charts import Line, Trend
from minewise.features.progress.findings import ERRORS, MIN_GAMES, PlayedGame, Progress
from minewise.storage.statistics import Records

_CAUSES = ERRORS | {Cause.LUCK: "bad luck", Cause.UNKNOWN: "too large to judge"}
_TOPICS_SHOWN = 5
_MEASURES: dict[str, Callable[[PlayedGame], float]] = {
    "Time (s)": lambda win: win.time / 1000,
    "3BV/s": lambda win: win.bbbv * 1000 / max(1, win.time),
    "Efficiency (%)": lambda win: 100 * win.bbbv / max(1, win.clicks),
}
_WIN_RATE = "Win rate (%)"


def without_findings(progress: Progress) -> str:
    if not progress.is_enough:
        return f"Too few games to tell: {progress.finished} won or lost here, and it takes {MIN_GAMES}."
    return "Nothing stands out: no error and no pattern costs you much."


def losses(progress: Progress) -> list[Line]:
    if not progress.games:
        return [Line("No game has been finished here yet.")]
    total = progress.losses.total()
    lines = [
        Line(_CAUSES[cause], str(count), count / total) for cause, count in progress.losses.most_common()
    ]
    wins = len(progress.wins)
    games = len(progress.games)
    rate = f"You won {wins} of {counted(games, 'game')}: {wins / games:.0%}."
    if others := games - progress.finished:
        rate += f" {counted(others, 'was', 'were')} given up, or won with help."
    if (best := progress.win_rate_by_luck_alone) is not None and total > progress.losses[Cause.LUCK]:
        rate += f" Played out with only bad luck left, you would win about {best:.0%}."
    return [*lines, Line(rate)]


def time_spent(progress: Progress) -> list[Line]:
    if not progress.pace.moves:
        return [Line("Your moves will be timed here, pattern by pattern.")]
    games = len(progress.games)
    lost = [(topic, time) for topic, time in progress.time_lost.items() if time / games >= 50][:_TOPICS_SHOWN]
    lost += [(f"{clicks / games:.1f} {kind}", time) for kind, (clicks, time) in progress.waste.items()]
    lost.sort(key=lambda one: -one[1])
    most = max((time for _, time in lost), default=0) or 1
    guesses = ", ".join(f"{count / games:.1f} {grade}" for grade, count in progress.guesses.most_common())
    beyond = "Lost beyond that, in a game:" if lost else "No pattern costs more."
    return [
        Line(f"Single numbers take you {progress.pace.mean / 1000:.2f} s a move. {beyond}"),
        *(Line(label, f"{time / games / 1000:.1f} s", time / most) for label, time in lost),
        Line(f"Guesses a game: {guesses or 'none'}."),
    ]


def then_and_now(progress: Progress) -> list[Line]:
    """The recent half of the games beside the earlier one, with the weaknesses of either."""
    if not progress.is_enough:
        return [Line(without_findings(progress))]
    halves = earlier, recent = progress.halves

    def pair(label: str, figure: Callable[[Progress], str]) -> Line:
        return Line(label, "".join(f"{figure(half):>8}" for half in halves))

    def mean(measure: Callable[[PlayedGame], float]) -> Callable[[Progress], str]:
        return lambda half: f"{fmean(map(measure, half.wins)):.2f}" if half.wins else "-"

    def cost(about: str) -> Callable[[Progress], str]:
        return lambda half: (
            f"{half.cost_per_game(about):.0%}"
            if about in ERRORS
            else f"{half.cost_per_game(about) / 1000:.1f} s"
        )

    weaknesses = {one.about: one.name for one in (*progress.findings, *earlier.findings, *recent.findings)}
    return [
        Line("", f"{'earlier':>8}{'recent':>8}"),
        pair("Games", lambda half: str(len(half.games))),
        pair(_WIN_RATE, lambda half: f"{100 * len(half.wins) / len(half.games):.0f}"),
        *(pair(name, mean(measure)) for name, measure in _MEASURES.items()),
        *(pair(name, cost(about)) for about, name in weaknesses.items()),
    ]


def trends(progress: Progress) -> list[Trend]:
    """Those that have two points or more."""
    numbered = list(enumerate(progress.games, 1))
    wins = [(number, game) for number, game in numbered if game.won]
    found = [
        _trend(name, "win", [(number, measure(win)) for number, win in wins])
        for name, measure in _MEASURES.items()
    ]
    found.append(_trend(_WIN_RATE, "game", [(number, 100.0 * game.won) for number, game in numbered]))
    return [trend for trend in found if len(trend.games) > 1]


def _trend(name: str, noun: str, points: Sequence[tuple[int, float]]) -> Trend:
    size = max(1, len(points) // 4)
    windows = [points[end - size : end] for end in range(size, len(points) + 1)]
    title = f"{name}, mean of {counted(size, noun)}" if size > 1 else f"{name}, {noun} by {noun}"
    return Trend(
        title,
        [window[-1][0] for window in windows],
        [fmean(value for _, value in window) for window in windows],
    )


def records(found: Records, session: str) -> list[Line]:
    hundred = f"{found.best_hundred}" if found.games >= 100 else f"{found.best_hundred} so far"
    time = found.no_flag_time
    speed = found.no_flag_speed
    return [
        Line("Most wins in 100", hundred),
        Line("No-flag time", "-" if time is None else f"{time / 1000:.2f} s"),
        Line("No-flag 3BV/s", "-" if speed is None else f"{speed:.2f}"),
        Line("This sitting", session or "no game yet"),
    ]
