"""The moments of a game that are worth a look."""

from minewise.coach.grading import Grade, Move
from minewise.coach.review import Review
from minewise.coach.words import percent

GRADE_COLOURS = dict.fromkeys(Grade, "$accent") | {Grade.SAFE: "$success", Grade.BLUNDER: "$error"}
GRADE_COLOURS |= {Grade.NEEDLESS: "$warning", Grade.RISKY: "$warning"}
_NAMES = {Grade.FORCED: "forced guess", Grade.RISKY: "risky guess", Grade.NEEDLESS: "needless guess"}
_NAMES |= {Grade.BLUNDER: "blunder"}
_LONG_PAUSE_MS = 1000


def at_stake(move: Move) -> str:
    """A few words on whether a move could have lost."""
    if move.protected:
        return "forgiven" if move.forgiven else "could not lose"
    if move.doomed:
        return "sure to lose"
    return f"risk {percent(move.judgement.risk)}" if move.judgement.risk else ""


def key_moments(review: Review) -> list[tuple[int, str]]:
    """Each guess, mistake and long pause in turn: its event's index, and a line in markup."""
    words = {
        move.index: f"{move.pause / 1000:.1f} s on {waiting}"
        for move, waiting in review.pauses
        if move.pause >= _LONG_PAUSE_MS
    }
    for move in review.moves:
        if (grade := move.judgement.grade) in _NAMES or move.lost:
            grade = Grade.FORCED if move.protected else grade
            words[move.index] = f"[{GRADE_COLOURS[grade]}]{_NAMES.get(grade, grade)}[/]{', lost' * move.lost}"
            words[move.index] += ", forgiven" * move.forgiven
    return [
        (move.index, f"[$faint]{move.time / 1000:6.1f} s[/]  {words[move.index]}")
        for move in review.moves
        if move.index in words
    ]
