"""What lies between Textual and the game: input, jobs, signals, and every workaround for Textual."""
