"""Hints, reviews and drills: what the solver finds, as a player would put it."""
