"""How a review reads: its headline at each step, its figures and its key moments. All text is markup."""

from minewise.coach.grading import GUESSES, Grade, Move
from minewise.coach.patterns import SINGLE
from minewise.coach.pauses import Pause
from minewise.coach.review import Review
from minewise.coach.words import percent
from minewise.display.figures import Statistic, figures_of
from minewise.engine.record import Action
from minewise.features.review.key_moments import Moment
from minewise.features.review.replay import Replay

_GRADE_COLOURS = dict.fromkeys(Grade, "$accent") | {Grade.SAFE: "$success", Grade.BLUNDER: "$error"}
_GRADE_COLOURS |= {Grade.NEEDLESS: "$warning", Grade.RISKY: "$warning"}
_CLICKS = {Action.OPEN: "a click that does nothing", Action.CHORD: "a chord that does nothing"}


def review_figures(review: Review) -> list[Statistic]:
    clicks = review.metrics.clicks
    figures = figures_of(review.metrics)
    kinds = f"L{clicks.left} R{clicks.right} C{clicks.chord}"
    figures = [one._replace(meaning=kinds) if one.name == "Clicks" else one for one in figures]
    figures.append(Statistic("ZiNi", str(review.zini), f"human {review.human_zini}"))
    if seconds := review.estimated_time:
        figures.append(Statistic("Est.", f"{seconds:.2f}", "s, if won"))
    return figures


def describe_speed(replay: Replay) -> str:
    """The running 3BV/s."""
    solved = replay.solved_bbbv
    speed = f"{solved * 1000 / replay.clock_ms:.2f}" if replay.clock_ms >= 200 else "-"
    return f"[$faint]3BV/s[/] [b]{speed}[/]  [$faint]3BV solved[/] [b]{solved}[/]"


def describe_step(replay: Replay, review: Review) -> str:
    """The headline for the event that comes next."""
    if (moment := replay.moments.get(replay.index)) and not isinstance(moment.about, Move):
        return f"{_which(replay, moment)}[b]{_name(moment)}[/]"
    if replay.upcoming_move is None:
        action = replay.events[replay.index].action
        return f"[$faint]Next: {_CLICKS.get(action, action)}"
    number, move = replay.upcoming_move
    grade = move.judgement.grade
    stake = _at_stake(move)
    which = _which(replay, moment) if moment else f"[$faint]Move {number} of {len(review.moves)}[/]  "
    return (
        f"{which}[b {_GRADE_COLOURS[grade]}]{grade}[/]{stake and f'  {stake}'}[$faint] "
        f" after\xa0{move.pause / 1000:.1f}\xa0s"
    )


def moment_lines(replay: Replay) -> list[tuple[int, str]]:
    """For each key moment, its event's index and a line."""
    return [
        (index, f"[$faint]{replay.events[index].time / 1000:6.1f} s[/]  {_name(moment)}")
        for index, moment in replay.moments.items()
    ]


def _which(replay: Replay, moment: Moment) -> str:
    return f"[$faint]Moment {list(replay.moments).index(moment.index) + 1} of {len(replay.moments)}[/]  "


def _name(moment: Moment) -> str:
    about = moment.about
    if isinstance(about, Pause):
        return (
            f"{about.move.pause / 1000:.1f} s {'pause' if about.waiting == SINGLE else f'on {about.waiting}'}"
        )
    if not isinstance(about, Move):
        return about.kind.removesuffix("s")
    grade = Grade.FORCED if about.protected else about.judgement.grade
    end = ", lost" if about.lost else ", forgiven" if about.forgiven else ""
    return f"[{_GRADE_COLOURS[grade]}]{grade}{' guess' if grade in GUESSES else ''}[/]{end}"


def _at_stake(move: Move) -> str:
    """A few words on whether a move could have lost."""
    if move.protected:
        return "forgiven" if move.forgiven else "could not lose"
    if move.doomed:
        return "sure to lose"
    return f"risk {percent(move.judgement.risk)}" if move.judgement.risk else ""
