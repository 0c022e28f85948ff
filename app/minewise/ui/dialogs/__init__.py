"""Dialogs that several features share. Each reports what the player chose, and saves nothing itself."""
