"""Errors whose message is fit to show to a player."""


class MinewiseError(Exception):
    """The base of every error that Minewise raises on purpose."""


class BoardError(MinewiseError, ValueError):
    """A size, mine count or layout that cannot be."""


class MoveError(MinewiseError, ValueError):
    """A move that is malformed or off the board."""
