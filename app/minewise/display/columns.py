"""How table columns are aligned, and which are dropped on a narrow screen."""

Row = dict[str, str]
"""The text of a table row, keyed by column heading."""

TEXT_COLUMNS = frozenset({"ID", "Board", "Player", "Rival", "Played", "Pattern", "Date", "Result", "Notes"})
"""The columns that are aligned left. The others contain numbers and are aligned right."""
DROPPABLE_COLUMNS = (
    *("IOE", "Best\nIOE", "3BV/s", "Best\n3BV/s", "Solved\n3BV", "Assisted", "Notes", "Streak\nnow/best"),
    *("Median\ntime", "Win\nrate", "Date", "Mean\ntime", "Games", "Player"),
)
"""The columns that can be dropped on a narrow screen, in the order in which they are dropped."""
