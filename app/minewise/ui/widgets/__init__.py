"""Shared widgets. They display their attributes and post messages, and contain no game rules."""
