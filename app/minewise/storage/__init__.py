"""Games, settings and drills in one SQLite file."""
