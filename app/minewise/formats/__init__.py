"""Boards, positions and replays as files and codes: one module a format."""
