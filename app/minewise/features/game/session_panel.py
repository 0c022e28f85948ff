"""The text of the side panel, which lists the games of this session."""

from minewise.display.tables import describe_wins
from minewise.features.game.game_result import GameResult
from minewise.storage.games import Result, Summary

_RESULT_MARKS: dict[str, str] = {Result.WON: "[$success]✓[/]", Result.ASSISTED: "[$faint]✓[/]"}
_RESULT_MARKS |= {Result.LOST: "[$error]✗[/]", Result.ABANDONED: "[$faint]·[/]"}
_BARS = "▁▂▃▄▅▆▇█"
_BARS_SHOWN = 16


def session_lines(games: list[Summary], ending: GameResult | None) -> list[str]:
    """The side panel's account of a sitting, in markup. `ending` is the latest that there was."""
    if not games:
        return ["[$faint]Your games show here as you finish them."]
    before = ending.best_comparison if ending and ending.game_id == games[-1].id else None
    last = games[-1]
    times = [game.time for game in games if game.result == Result.WON and game.kind == last.kind]
    lines = [f"[b]{describe_wins(games)}[/]  [$accent]{_sparkline(times[-_BARS_SHOWN:])}"]
    if before and before.best_time is not None and before.median_time is not None:
        lines.append(
            f"[$faint]Before: best {before.best_time / 1000:.1f}, median {before.median_time / 1000:.1f}"
        )
    for game in games[:-30:-1]:
        lines.append(f"{_RESULT_MARKS[game.result]} {game.board.name:<16}{game.time / 1000:8.2f} s")
    return lines


def _sparkline(times: list[int]) -> str:
    if len(times) < 2:
        return ""
    low = min(times)
    span = max(times) - min(times) or 1
    return "".join(_BARS[(time - low) * (len(_BARS) - 1) // span] for time in times)
