"""The status line under each entry of the menu."""

from minewise.coach.words import counted, guessing_name
from minewise.display.tables import describe_wins
from minewise.engine.record import Origin
from minewise.features.home.overview import Overview
from minewise.features.training.daily_training import LENGTH
from minewise.features.training.lessons import LESSONS, Lesson
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Role
from minewise.session.state import State
from minewise.storage.games import Result, Summary

_DAILY_RESULTS: dict[str, str] = {
    Result.UNFINISHED: "started",
    Result.LOST: "lost today",
    Result.ABANDONED: "abandoned today",
    Result.ASSISTED: "won with help",
}
EXPORT_NOTES = {
    Role.GUEST: "download your games and progress",
    Role.ANYONE: "download it, for minewise import",
}


def describe_game(active_game: ActiveGame) -> tuple[str, str]:
    """Return the title and the status line of the entry that leads back to the board."""
    game = active_game.game
    minutes, seconds = divmod(game.time // 1000, 60)
    if active_game.state is State.OVER:
        return "Board", f"{game.board.name}, {game.outcome} at {minutes}:{seconds:02}"
    if active_game.in_progress:
        return "Continue", f"{game.board.name}, {minutes}:{seconds:02}"
    return "Play", f"{game.board.name}, ready"


def describe_waiting(game: Summary) -> tuple[str, str]:
    """Return the title and the status line of the entry that resumes a started game."""
    minutes, seconds = divmod(game.time // 1000, 60)
    if game.origin == Origin.DAILY:
        notes = [f"daily of {game.label}"]
    else:
        notes = [
            "no-guess" if game.no_guess else "",
            guessing_name(game.kind.guessing),
            "" if game.origin == Origin.DEALT else "practice",
        ]
    return f"Resume {game.board.name}", ", ".join([*filter(None, notes), f"{minutes}:{seconds:02}"])


def describe_daily(overview: Overview) -> str:
    """Return the result of today's daily board, and the streak."""
    daily = overview.daily
    if daily:
        state = _DAILY_RESULTS.get(daily.result, f"won in {daily.time / 1000:.1f} s")
    else:
        state = "not played yet"
    return f"{state}, streak {overview.daily_streak}"


def describe_course(lesson: Lesson | None) -> str:
    """Return the next lesson of the course, or say that all are done."""
    if lesson:
        return f"lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.topic}"
    return f"all {len(LESSONS)} lessons done"


def describe_rush(best: int) -> str:
    """Return the best score in a rush or, before the first one, what a rush is."""
    return f"best {best}" if best else "three minutes of patterns"


def describe_training(lesson: Lesson | None, *, trained_today: bool) -> str:
    """Return the status of Train: the course while it is unfinished, and otherwise today's training."""
    if lesson:
        return f"course, {describe_course(lesson)}"
    return f"today: {describe_daily_training(trained_today=trained_today)}"


def describe_daily_training(*, trained_today: bool) -> str:
    return "done; more tomorrow" if trained_today else f"{LENGTH} positions, five minutes"


def describe_progress(overview: Overview) -> str:
    """Return the top finding to work on, or else the number of recent wins."""
    if overview.finding:
        return f"work on {overview.finding.name}: {overview.finding.cost}"
    if not overview.recent:
        return "dealt games will show here" if overview.games else "wins and times will show here"
    won = sum(game.result == Result.WON for game in overview.recent)
    return f"{won} won of your last {counted(len(overview.recent), 'game')}"


def describe_history(overview: Overview, session_games: list[Summary]) -> str:
    """Return the number of stored games, and this session's wins."""
    if not overview.games:
        return "no games yet"
    total = counted(overview.games, "game")
    return f"{total}; this session {describe_wins(session_games)}" if session_games else total
