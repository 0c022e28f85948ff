"""The line under each entry of the home screen."""

from minewise.coach.words import counted, guessing_name
from minewise.display.tables import describe_wins
from minewise.engine.record import Origin
from minewise.features.home.overview import DrillsDue, Overview
from minewise.features.training.lessons import LESSONS
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Role
from minewise.session.state import State
from minewise.storage.games import Result, Summary

_DAILY_RESULTS: dict[str, str] = {Result.UNFINISHED: "begun", Result.LOST: "lost today"}
_DAILY_RESULTS |= {Result.ABANDONED: "given up today", Result.ASSISTED: "won with help"}
EXPORT_NOTES = {
    Role.GUEST: "download your games and progress",
    Role.ANYONE: "download it, for minewise import",
}


def describe_game(active_game: ActiveGame) -> tuple[str, str]:
    """The name and the line of the entry that leads back to the board."""
    game = active_game.game
    minutes, seconds = divmod(game.time // 1000, 60)
    if active_game.state is State.OVER:
        return "Board", f"{game.board.name}, {game.outcome} at {minutes}:{seconds:02}"
    if active_game.in_progress:
        return "Go on", f"{game.board.name}, {minutes}:{seconds:02}"
    return "Play", f"{game.board.name}, ready"


def describe_waiting(game: Summary) -> tuple[str, str]:
    """Return the name and the line of the entry that goes back to a started game."""
    minutes, seconds = divmod(game.time // 1000, 60)
    if game.origin == Origin.DAILY:
        notes = [f"daily of {game.label}"]
    else:
        notes = ["no-guess" * game.no_guess, guessing_name(game.kind.guessing)]
        notes.append("practice" * (game.origin != Origin.DEALT))
    return f"Resume {game.board.name}", ", ".join([*filter(None, notes), f"{minutes}:{seconds:02}"])


def describe_daily(found: Overview) -> str:
    daily = found.daily
    state = (
        _DAILY_RESULTS.get(daily.result, f"won in {daily.time / 1000:.1f} s") if daily else "not played yet"
    )
    return f"{state}, streak {found.daily_streak}"


def describe_course(found: Overview) -> str:
    if lesson := found.next_lesson:
        return f"lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}: {lesson.topic}"
    return f"all {len(LESSONS)} lessons done"


def describe_drills(due: DrillsDue) -> str:
    if due.number:
        return f"{due.number}{' or more' * due.perhaps_more} due, from your games"
    return "none due from your last games" if due.perhaps_more else "none due; mistakes make them"


def describe_progress(found: Overview) -> str:
    if found.finding:
        return f"work on {found.finding.name}: {found.finding.cost}"
    if not found.recent:
        return "dealt games will show here" if found.games else "wins and times will show here"
    won = sum(game.result == Result.WON for game in found.recent)
    return f"{won} won of your last {counted(len(found.recent), 'game')}"


def describe_history(found: Overview, session: list[Summary]) -> str:
    if not found.games:
        return "no games yet"
    return counted(found.games, "game") + (f"; this sitting {describe_wins(session)}" if session else "")
