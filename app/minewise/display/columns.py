"""How the columns of a table are set, and which give way."""

Row = dict[str, str]

WORD_COLUMNS = frozenset({"ID", "Board", "Player", "Pattern", "Date", "Result", "Notes"})
"""The other columns hold figures, and are set to the right."""
SPARE_COLUMNS = (
    *("IOE", "Best\nIOE", "3BV/s", "Best\n3BV/s", "Solved\n3BV", "Assisted", "Notes", "Streak\nnow/best"),
    *("Median\ntime", "Win\nrate", "Date", "Mean\ntime", "Games", "Player"),
)
"""The order in which columns give way on a narrow screen."""
