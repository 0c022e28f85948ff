"""Errors whose messages can be shown to a player."""


class MinewiseError(Exception):
    """The base class of every error that Minewise raises deliberately."""


class BoardError(MinewiseError, ValueError):
    """An invalid board size, mine count or layout."""


class MoveError(MinewiseError, ValueError):
    """A move that is malformed or off the board."""
