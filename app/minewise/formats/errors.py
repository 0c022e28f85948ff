"""Why a file or a code is refused."""

from __future__ import annotations

from minewise.engine.errors import MinewiseError

MAX_EVENTS = 200_000
"""The most that a game in a file may have. A game on the largest board takes under half as many clicks."""


class FormatError(MinewiseError, ValueError):
    """A file or code that cannot be read or written. Whoever knows its name puts that in front."""

    @classmethod
    def at(cls, line: int, cause: object) -> FormatError:
        return cls(f"line {line}: {cause}")


def too_many_events() -> FormatError:
    return FormatError(f"this game has more events than the limit of {MAX_EVENTS:,}")
