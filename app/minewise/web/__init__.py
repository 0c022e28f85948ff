"""Serving the game to a browser."""
