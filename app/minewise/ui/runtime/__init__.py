"""Input handling, background jobs, signals, and every workaround for Textual."""
