"""The history: list, replay, delete and export past games."""
