"""The text of the side panel, which lists the games of this session."""

from minewise.display.tables import describe_wins
from minewise.features.game.game_result import GameResult
from minewise.storage.games import Result, Summary

_RESULT_MARKS: dict[str, str] = {
    Result.WON: "[$success]✓[/]",
    Result.ASSISTED: "[$faint]✓[/]",
    Result.LOST: "[$error]✗[/]",
    Result.ABANDONED: "[$faint]·[/]",
}
_GAMES_SHOWN = 29
_BARS = "▁▂▃▄▅▆▇█"
_BARS_SHOWN = 16


def session_lines(games: list[Summary], last_result: GameResult | None) -> list[str]:
    """Return the side panel's lines as markup: the wins, the trend of their times and the latest games."""
    if not games:
        return []
    earlier = last_result.history_comparison if last_result and last_result.game_id == games[-1].id else None
    last = games[-1]
    times = [game.time for game in games if game.result == Result.WON and game.kind == last.kind]
    lines = [f"[b]{describe_wins(games)}[/]  [$accent]{_sparkline(times[-_BARS_SHOWN:])}"]
    if earlier and earlier.best_time is not None and earlier.median_time is not None:
        lines.append(
            f"[$faint]Before: best {earlier.best_time / 1000:.1f}, median {earlier.median_time / 1000:.1f}"
        )
    for game in reversed(games[-_GAMES_SHOWN:]):
        lines.append(f"{_RESULT_MARKS[game.result]} {game.board.name:<16}{game.time / 1000:8.2f} s")
    return lines


def _sparkline(times: list[int]) -> str:
    """Return a bar for each time, scaled between the lowest and the highest, or "" for fewer than two."""
    if len(times) < 2:
        return ""
    low = min(times)
    span = max(times) - min(times) or 1
    return "".join(_BARS[(time - low) * (len(_BARS) - 1) // span] for time in times)
