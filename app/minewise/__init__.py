"""Minesweeper that explains itself. The public Python interface is `minewise.api`."""

__version__ = "1.0.0"
