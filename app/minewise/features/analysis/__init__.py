"""The analysis board: enter a position and see what can be proved, or make a board by placing its mines."""
