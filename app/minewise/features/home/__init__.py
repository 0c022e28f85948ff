"""The menu and the command palette, which lead to every other feature."""
