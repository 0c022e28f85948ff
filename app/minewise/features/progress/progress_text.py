"""The text of the progress report, without markup. The screen and the command line share it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

from minewise.coach.comment import Cause
from minewise.coach.words import counted
from minewise.features.progress.charts import Line, Trend
from minewise.features.progress.findings import ERROR_NAMES, MIN_GAMES, PlayedGame, Progress
from minewise.storage.statistics import Records

_CAUSES = ERROR_NAMES | {Cause.LUCK: "bad luck", Cause.UNKNOWN: "too large to judge"}
_TOPICS_SHOWN = 5
_MIN_SHOWN_MS = 50
"""A topic that costs less time than this per game is not listed."""
_MEASURES: dict[str, Callable[[PlayedGame], float]] = {
    "Time (s)": lambda win: win.time / 1000,
    "3BV/s": lambda win: win.bbbv * 1000 / max(1, win.time),
    "IOE": lambda win: win.bbbv / max(1, win.clicks),
}
_WIN_RATE = "Win rate (%)"


def without_findings(progress: Progress) -> str:
    """Return the sentence that explains why there are no findings."""
    if not progress.is_enough:
        return f"Too few games to tell: {progress.finished} won or lost here, and it takes {MIN_GAMES}."
    return "Nothing stands out: no error and no pattern costs you much."


def losses(progress: Progress) -> list[Line]:
    """Return a line for each cause of a loss, followed by the win rate."""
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
        rate += f" If you lost only to bad luck, you would win about {best:.0%}."
    return [*lines, Line(rate)]


def time_spent(progress: Progress) -> list[Line]:
    """Return lines on the player's pace, the time lost on patterns and wasted clicks, and their guesses."""
    if not progress.pace.moves:
        return [Line("Your moves will be timed here, pattern by pattern.")]
    games = len(progress.games)
    lost = [(topic, time) for topic, time in progress.time_lost.items() if time / games >= _MIN_SHOWN_MS]
    lost = lost[:_TOPICS_SHOWN]
    lost += [(f"{clicks / games:.1f} {kind}", time) for kind, (clicks, time) in progress.waste.items()]
    if progress.travel:
        lost.append(("cursor travel", progress.travel))
    lost.sort(key=lambda item: -item[1])
    most = max((time for _, time in lost), default=0) or 1
    guesses = ", ".join(f"{count / games:.1f} {grade}" for grade, count in progress.guesses.most_common())
    beyond = "Extra time per game:" if lost else "No pattern costs more."
    return [
        Line(f"Single numbers take you {progress.pace.mean / 1000:.2f} s a move. {beyond}"),
        *(Line(label, f"{time / games / 1000:.1f} s", time / most) for label, time in lost),
        Line(f"Guesses per game: {guesses or 'none'}."),
    ]


def compare_earlier_and_recent(progress: Progress) -> list[Line]:
    """Return a table that compares the earlier and the recent half of the games, with their weaknesses."""
    if not progress.is_enough:
        return [Line(without_findings(progress))]
    earlier, recent = progress.halves

    def compare_halves(label: str, format_value: Callable[[Progress], str]) -> Line:
        return Line(label, "".join(f"{format_value(half):>8}" for half in (earlier, recent)))

    def mean(measure: Callable[[PlayedGame], float]) -> Callable[[Progress], str]:
        return lambda half: f"{fmean(map(measure, half.wins)):.2f}" if half.wins else "-"

    def cost(about: str) -> Callable[[Progress], str]:
        return lambda half: (
            f"{half.cost_per_game(about):.0%}"
            if about in ERROR_NAMES
            else f"{half.cost_per_game(about) / 1000:.1f} s"
        )

    findings = [*progress.findings, *earlier.findings, *recent.findings]
    weaknesses = {finding.about: finding.name for finding in findings}
    return [
        Line("", f"{'earlier':>8}{'recent':>8}"),
        compare_halves("Games", lambda half: str(len(half.games))),
        compare_halves(_WIN_RATE, lambda half: f"{100 * len(half.wins) / len(half.games):.0f}"),
        *(compare_halves(name, mean(measure)) for name, measure in _MEASURES.items()),
        *(compare_halves(name, cost(about)) for about, name in weaknesses.items()),
    ]


def trends(progress: Progress) -> list[Trend]:
    """Return the trends of time, speed, IOE and win rate, if they have at least two points."""
    numbered = list(enumerate(progress.games, 1))
    wins = [(number, game) for number, game in numbered if game.won]
    found = [
        _trend(name, "win", [(number, measure(win)) for number, win in wins])
        for name, measure in _MEASURES.items()
    ]
    found.append(_trend(_WIN_RATE, "game", [(number, 100.0 * game.won) for number, game in numbered]))
    return [trend for trend in found if len(trend.games) > 1]


def _trend(name: str, noun: str, points: Sequence[tuple[int, float]]) -> Trend:
    """Return the moving average of (game number, value) points, with a window of a quarter of them."""
    size = max(1, len(points) // 4)
    windows = [points[end - size : end] for end in range(size, len(points) + 1)]
    averaging = f"mean of {counted(size, noun)}" if size > 1 else f"{noun} by {noun}"
    return Trend(
        name,
        averaging,
        [window[-1][0] for window in windows],
        [fmean(value for _, value in window) for window in windows],
    )


def records(found: Records, session_wins: str) -> list[Line]:
    """Return lines with the player's records, and with the wins of this session."""
    hundred = str(found.best_hundred) if found.games >= 100 else f"{found.best_hundred} so far"
    time = found.no_flag_time
    speed = found.no_flag_speed
    return [
        Line("Most wins in 100", hundred),
        Line("No-flag time", "-" if time is None else f"{time / 1000:.2f} s"),
        Line("No-flag 3BV/s", "-" if speed is None else f"{speed:.2f}"),
        Line("This session", session_wins or "no game yet"),
    ]
