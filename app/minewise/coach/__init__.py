"""Hints, grades, verdicts and reviews: the solver's findings, explained in a player's terms."""
