"""Shortcuts for tests that use the store directly."""

from minewise.session.resuming import Resumer


def resume_latest(autosaver):
    """Load the settings and claim the latest game, as a launch without options does."""
    autosaver.load_settings()
    return Resumer(autosaver).latest()
