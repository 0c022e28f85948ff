"""Generating a layout from a game's settings, its seed and the first cell opened."""
