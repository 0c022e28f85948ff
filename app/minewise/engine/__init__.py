"""The rules of the game: boards, moves, mouse gestures, game records and their metrics."""
