"""The rules of the game: boards, moves, mouse gestures, the record and its metrics."""
