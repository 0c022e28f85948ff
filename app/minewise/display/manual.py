"""What the app says to explain itself. A binding's id in braces stands for its key."""

from minewise.engine.record import FirstClick, Logic, Rules

GAME = """\
[b $accent]The rules[/]
Open every cell that is not a mine. A number counts the mines in the eight cells around it. Flags are your \
notes on where the mines are. When a number has all its flags, a [b]chord[/] opens its other neighbours.

[b $accent]The mouse[/]
The left button opens on release, so drag away to change your mind. The right button flags, and so does \
Ctrl-click. To chord, click a number with the left button, the middle one or both. The face starts a new \
board.

[b $accent]Help from the coach[/]
A hint, the odds or an undo mark the game as assisted: winning it sets no record. In a started game those \
keys, {new_board} and {retry} ask for a second press. {palette} lists every action."""

PROMPT = "A row and a column open a cell. Add F to flag, U to unflag or C to chord.\n{cancel} closes this."

REPLAY = """\
[b $accent]The review[/]
Each move is graded from what could be seen at the time, never from how it turned out. Click the timeline \
to jump. Its marks are [$success]━[/] safe, [$accent]=[/] a guess that was forced, [$warning]?[/] risky: a \
safer guess was there, [$warning]![/] needless: a safe cell was there, [$error]✗[/] a mine that could be \
seen, and ~ too large to judge."""

DRILL_TASK = "Open a cell that can be proved safe. Any such cell is right; a lucky guess is not."
DRILLS = f"""\
[b $accent]Drills[/]
{DRILL_TASK} The positions come from your own mistakes and slowest deductions, turned and mirrored. A missed \
one comes back soon, and a solved one later and later. Flags are only your notes."""

HISTORY = """\
[b $accent]The history[/]
Click a heading to sort by it, and a filter to change it. An unfinished game goes on as itself; an abandoned \
one as a practice copy. Starting a game from here abandons the one on the board, after a second press."""

STATISTICS = """\
[b $accent]What counts[/]
Dealt games only: retried, seeded and supplied boards are practice, and a daily board counts only in the \
daily streak. An abandoned game is played and not won. A win with a hint, the odds or an undo is assisted: \
it counts as played, and leaves wins, streaks and times alone. The streak column shows the current and the \
best one."""

EMPTY_TABLES = {
    "Boards": "Finish a dealt game, and its figures show here. Practice and daily boards are in the history.",
    "Imported": "Replays that you import from the command line show here, by player.",
    "Drills": "Try some drills ({drills} in the game), and your figures for each pattern show here.",
}

FIRST_CLICKS = {
    FirstClick.OPENING: "The first click opens an area.",
    FirstClick.SAFE: "The first click is safe, but may show just one number.",
    FirstClick.ANY: "The first click may be a mine.",
}
RULES = {
    Rules.STANDARD: "No more flags than mines; a flood clears wrong flags.",
    Rules.TOURNAMENT: "No limit on flags, and a flag stops a flood.",
}
DEALS = {
    "random": "Mines anywhere: the board may need a guess.",
    "no-guess": "Logic alone clears the board.",
    "daily": "Today's no-guess board for this level, the same for everyone.",
}
LOGIC = {
    Logic.ANY: "Any logic may be needed.",
    Logic.SIMPLE: "Single numbers are enough.",
    Logic.PAIRS: "It needs two numbers together, and nothing harder.",
    Logic.DEEP: "It needs a larger group of numbers, or the mine count.",
}
