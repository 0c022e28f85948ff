"""Widgets show attributes and post messages. None of them holds a rule."""
