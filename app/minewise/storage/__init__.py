"""Stores games, settings and training progress in one SQLite file. All SQL is in this package."""
