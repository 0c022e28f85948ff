"""The analysis board: enter a position and see what is proved, or lay mines by hand."""
