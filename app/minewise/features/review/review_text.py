"""The text of a review: its headlines, statistics and key moments. Headlines and moments are markup."""

from minewise.coach.grading import GUESSES, Grade, Move
from minewise.coach.patterns import SINGLE
from minewise.coach.pauses import Pause
from minewise.coach.review import Review
from minewise.coach.words import percent
from minewise.display.game_statistics import Statistic, statistics_of
from minewise.engine.record import Action
from minewise.features.review.key_moments import Moment
from minewise.features.review.replay import Replay

_GRADE_COLOURS = dict.fromkeys(Grade, "$accent") | {Grade.SAFE: "$success", Grade.BLUNDER: "$error"}
_GRADE_COLOURS |= {Grade.NEEDLESS: "$warning", Grade.RISKY: "$warning"}
_WASTED_CLICKS = {Action.OPEN: "a click that does nothing", Action.CHORD: "a chord that does nothing"}


def review_statistics(review: Review) -> list[Statistic]:
    """Return the game's usual statistics, plus the clicks by kind, ZiNi and any estimated time."""
    clicks = review.metrics.clicks
    by_kind = f"L{clicks.left} R{clicks.right} C{clicks.chord}"
    statistics = [
        statistic._replace(meaning=by_kind) if statistic.name == "Clicks" else statistic
        for statistic in statistics_of(review.metrics)
    ]
    statistics.append(Statistic("ZiNi", str(review.zini), f"human {review.human_zini}"))
    if seconds := review.estimated_time:
        statistics.append(Statistic("Est.", f"{seconds:.2f}", "s, if won"))
    return statistics


def describe_speed(replay: Replay) -> str:
    """Return the 3BV/s and the 3BV solved up to the replay's current time."""
    solved = replay.solved_bbbv
    speed = f"{solved * 1000 / replay.clock_ms:.2f}" if replay.clock_ms >= 200 else "-"
    return f"[$faint]3BV/s[/] [b]{speed}[/]  [$faint]3BV solved[/] [b]{solved}[/]"


def describe_step(replay: Replay, review: Review) -> str:
    """Return the headline for the replay's next event."""
    moment = replay.moments.get(replay.index)
    if moment and not isinstance(moment.about, Move):
        return f"{_moment_counter(replay, moment)}[b]{_moment_name(moment)}[/]"
    if replay.upcoming_move is None:
        action = replay.events[replay.index].action
        return f"[$faint]Next: {_WASTED_CLICKS.get(action, action)}"
    number, move = replay.upcoming_move
    if moment:
        counter = _moment_counter(replay, moment)
    else:
        counter = f"[$faint]Move {number} of {len(review.moves)}[/]  "
    grade = move.judgement.grade
    headline = f"{counter}[b {_GRADE_COLOURS[grade]}]{grade}[/]"
    if risk := _describe_risk(move):
        headline += f"  {risk}"
    return f"{headline}[$faint]  after\xa0{move.pause / 1000:.1f}\xa0s"


def moment_lines(replay: Replay) -> list[tuple[int, str]]:
    """Return the event index and a one-line description of each key moment."""
    return [
        (index, f"[$faint]{replay.events[index].time / 1000:6.1f} s[/]  {_moment_name(moment)}")
        for index, moment in replay.moments.items()
    ]


def _moment_counter(replay: Replay, moment: Moment) -> str:
    """Return a prefix such as "Moment 2 of 5"."""
    number = list(replay.moments).index(moment.index) + 1
    return f"[$faint]Moment {number} of {len(replay.moments)}[/]  "


def _moment_name(moment: Moment) -> str:
    """Return a short name for a key moment, which is a pause, a wasted click or a graded move."""
    about = moment.about
    if isinstance(about, Pause):
        cause = "pause" if about.waiting == SINGLE else f"on {about.waiting}"
        return f"{about.move.pause / 1000:.1f} s {cause}"
    if not isinstance(about, Move):
        return about.kind.removesuffix("s")
    grade = Grade.FORCED if about.protected else about.judgement.grade
    label = f"{grade} guess" if grade in GUESSES else f"{grade}"
    name = f"[{_GRADE_COLOURS[grade]}]{label}[/]"
    if about.lost:
        return f"{name}, lost"
    if about.forgiven:
        return f"{name}, forgiven"
    return name


def _describe_risk(move: Move) -> str:
    """Say in a few words whether a move could have lost the game. Return "" if it was safe."""
    if move.protected:
        return "forgiven" if move.forgiven else "could not lose"
    if move.doomed:
        return "sure to lose"
    return f"risk {percent(move.judgement.risk)}" if move.judgement.risk else ""
