"""The review: replay a game, with a grade for each move."""
