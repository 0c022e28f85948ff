"""The home screen and the command palette, which lead to every other feature."""
