"""The error raised for a file or code that cannot be read or written, and the limit on a game's length."""

from __future__ import annotations

from minewise.engine.errors import MinewiseError

MAX_EVENTS = 200_000
"""The most events that a game in a file may have. The largest board needs under half as many clicks."""


class FormatError(MinewiseError, ValueError):
    """A file or code cannot be read or written. Callers add the file name with `files.prefix_errors`."""

    @classmethod
    def at(cls, line: int, cause: object) -> FormatError:
        """Return an error whose message starts with a line number."""
        return cls(f"line {line}: {cause}")


def too_many_events() -> FormatError:
    """Return the error for a game with more than MAX_EVENTS events."""
    return FormatError(f"this game has more events than the limit of {MAX_EVENTS:,}")
