"""The text of the progress report, without markup. The screen and the command line share it."""

from __future__ import annotations

from collections.abc import Callable
from statistics import fmean, median

from minewise.coach.comment import Cause
from minewise.coach.race import seconds
from minewise.coach.words import counted, join_with_and
from minewise.display.tables import describe_date
from minewise.features.progress.charts import Line, Trend
from minewise.features.progress.findings import ERROR_NAMES, MIN_GAMES, PlayedGame, Progress
from minewise.storage.metrics_cache import Period
from minewise.storage.statistics import BestGame, Records

_CAUSES = ERROR_NAMES | {Cause.LUCK: "bad luck", Cause.UNKNOWN: "too large to judge"}
_TOPICS_SHOWN = 5
_WEEKS_SHOWN = 8
_RECORDS_SHOWN = 9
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
        return []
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


def describe_gone(progress: Progress) -> str:
    """Return a sentence on the weaknesses that the player has overcome, or "" if there is none."""
    names = [finding.name for finding in progress.gone]
    return (
        f"Gone from your last {len(progress.halves[1].games)} games: {join_with_and(names)}." if names else ""
    )


def trends(periods: list[Period], noun: str) -> list[Trend]:
    """Return the median time and the win rate of each day or week, as `noun` says."""
    won = [period for period in periods if period.times]
    found = [
        Trend("Median time (s)", noun, [one.start for one in won], [median(one.times) / 1000 for one in won]),
        Trend(
            _WIN_RATE,
            noun,
            [one.start for one in periods],
            [100 * len(one.times) / len(one.results) for one in periods],
        ),
    ]
    return [trend for trend in found if trend.dates]


def weeks(periods: list[Period]) -> list[Line]:
    """Return a table of the latest weeks."""
    lines = [Line("Week of", f"{'games':>8}{'won':>8}{'median':>8}")]
    for week in periods[-_WEEKS_SHOWN:]:
        time = f"{median(week.times) / 1000:.2f}" if week.times else "-"
        lines.append(Line(str(week.start), f"{len(week.results):>8}{len(week.times):>8}{time:>8}"))
    return lines


def record_history(games: list[BestGame]) -> list[Line]:
    """Return a line for the first best time, and for each of the latest that followed."""
    shown = games[:1] + games[1:][-_RECORDS_SHOWN:]
    lines = [Line(describe_date(game.date), seconds(game.time), game.time / games[0].time) for game in shown]
    return lines or [Line("Win a dealt game without help to set a time.")]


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
