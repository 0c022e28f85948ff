"""The help topics, and the other explanations that the app shows.

A binding id in braces is replaced by its key. In `<<this|that>>`, the first form is shown to players with a
keyboard and mouse, and the second to players with a touch screen.
"""

from minewise.engine.board import Board
from minewise.engine.record import FirstClick, Guessing, Logic, Rules
from minewise.session.luck import Luck

# The help topics, in Textual's markup.

RULES_OF_PLAY = """\
Open every cell that is not a mine, and you win. Open a mine, and you lose. A number counts the mines in the \
eight cells around it. Flags are your notes on where the mines are. When a number has all its flags, a \
[b]chord[/] opens its other neighbours."""

GUESSING_RULES = """\
Under [b]classic[/] guessing, luck decides. Under [b]fair[/] guessing, a guess never loses if no cell can be \
proved safe, even from the mine count, or if it is a true 50/50 that no number could ever settle. The mines \
are moved to make it safe. [b]Strict[/] is the same, but any other guess always loses. Choose under Luck \
when you start a new game, or in the settings. A [b]no-guess[/] board needs no guess at all."""

MOUSE = """\
The left button opens on release, so drag away to change your mind. The right button flags, and so does \
Ctrl-click. If your terminal keeps both for its own menu, as iTerm2 does, point at the cell and press the \
flag key. To chord, click a number with the left button, the middle one or both. Click the face for a new \
board, and the clock to pause."""

MOTIONS = (
    ("$mark on $tile-hover", " ", "3 {right}: move three cells"),
    ("$number-1 on $floor", "1", "3 {open_right}: move, then open"),
    ("$flag on $tile", "⚑", "3 {flag_right}: move, then flag"),
)
"""The picture of the motions: the style and the glyph of the cell that each reaches, and its caption."""

TOUCH = """\
A [b]tap[/] opens a cell, or chords on a number. A [b]long press[/] sets or removes a flag. A [b]swipe[/] \
scrolls a large board, a menu or a text. Tap [b]open[/] above the board to make taps flag instead; a \
board's first tap still opens. Anything that would abandon a game asks first."""

COACH = """\
A hint says where to look, then what to look at, then why, then the move. The odds give each cell's chance \
of a mine. A hint, the odds or an undo marks the game as assisted, so winning it sets no record.<< Once a \
game has started, those keys, {new_board} and {retry} must be pressed twice.|>>"""

MARKS = (
    ("$mark on $tile", " ", "A covered cell"),
    ("$flag on $tile", "⚑", "Your flag"),
    ("$mark on $tile", "?", "Your question mark, if they are on"),
    ("$on-bright on $safe", "◎", "The start, which the first click opens"),
    ("$on-mine on $shown-mine", "✹", "A mine, shown after a loss"),
    ("#ffffff on $hit", "✹!", "The mine that was hit"),
    ("$bad on $floor", "✗", "A flag that was wrong"),
    ("$mark on $area", " ", "Where a hint says to look"),
    ("$on-bright on $clue", "2", "A number that a proof uses"),
    ("$on-bright on $safe", "✓", "Proved safe"),
    ("$on-bright on $danger", "✹", "Proved a mine"),
    ("$on-bright on $guess", "?", "A guess"),
    ("$on-bright on $named", "A", "The cell that the coach calls A"),
    ("$mark on $odds-2", "25", "The odds: a 25% chance of a mine"),
)
"""The legend of the board: the style, the glyph and the meaning of each mark."""
MONOCHROME_MARKS = (
    "Without colour, ■ is covered and · is a zero. [ ] is the cursor. After a cell, ' is where to \
look, ! a number that a proof uses and ^ a mine in a proof. ░▒▓ are low, medium and high odds."
)

STATISTICS = """\
[b]3BV[/] is the fewest left clicks that clear a board: how much work it is. After a loss, 12/40 means that \
12 of the 40 were solved.
[b]3BV/s[/] is solved 3BV per second: your speed.
[b]IOE[/] is solved 3BV per click. At 1, no click was wasted. Chords can take it higher.
[b]ZiNi[/] estimates the fewest clicks with flags and chords, for someone who knows the mines. Human ZiNi \
clicks the openings first, and chords only cells that are already open.
[b]Median[/] is the middle value of your winning times."""

REPLAY = """\
Each move is graded from what could be seen at the time, never from how it turned out. <<Click|Tap>> the \
timeline to jump<<, or press {next_mistake} for the next key moment|>>. Its marks are [$success]━[/] \
safe, [$accent]=[/] a forced guess, [$warning]?[/] risky: there was a safer guess, \
[$warning]![/] needless: there was a safe cell, [$error]✗[/] a mine that could be seen, and ~ too large \
to judge."""

ZINI = "ZiNi knows where the mines are, and always takes the chord that saves the most clicks."

DRILLS = """\
Open a cell that can be proved safe, or chord. A lucky guess counts as wrong. If nothing is safe, make a \
good guess. [b]Drills[/] come from your own mistakes and slowest deductions. They show only the part of the \
board that mattered, which continues beyond a line of ? marks. A missed drill comes back soon, and a solved \
one at longer and longer intervals. The [b]course[/] shows a worked example of each pattern before it tests \
you. A [b]rush[/] is three minutes against the clock."""

ANALYSIS = """\
<<Type a position row by row: 0 to 8, {skip} or . for a covered cell, and {mark} for a flag. Or paste one, \
drop a screenshot here or copy it and press {paste_picture}, or pick a brush and drag; the right button \
covers a cell.|Pick a brush and tap cells; a long press covers \
one.>> [b]Fill[/] puts zeros inside a ring of numbers. Flags are not trusted.

With the [b]ask[/] brush, <<point at|tap>> a covered cell to see its proof, or layouts with and without a \
mine there. A line of ? beyond an edge means that the board may continue there. ✓? and ✹? hold only if it \
does not: choose [b]walls[/] to assume that. [b]Size[/] sets the mine total and each side. [b]Mines[/] lets \
you place mines by hand. A board with open cells is a puzzle that you can play or share. [b]Recent[/] \
reopens your earlier positions."""

HISTORY = """\
<<Click|Tap>> a heading to sort by it, or a filter to change it. You can continue an unfinished game, or \
play a practice copy of an abandoned one. Starting a practice game abandons the current game, so you are \
asked first. A win marked as paused can set a record. One marked as resumed, by an older version, cannot."""

PROGRESS = """\
The overview covers your latest dealt, seeded and daily games on one kind of board, and the plots all of \
them. <<Press a \
finding's key|Tap a finding>> to drill it. Time lost is measured against your own pace on single numbers. \
Under Imports, choose your player name to include your own imported replays.

Only dealt games count for records. Retried, seeded and supplied boards are practice, and a daily board \
counts only for the daily streak. An abandoned game counts as played and not won. A win with a hint, the \
odds or an undo is assisted: it counts as played, and does not affect wins, streaks or times."""

# Single lines, in plain text.

WITHOUT_A_KEY = "Without a key: find these with {palette}"
CHANGING_KEYS = (
    '{palette} finds any command by name. To change keys, write lines such as flag = "x" in keys.toml, \
in the data folder.'
)
PROMPT = (
    "A row and a column open a cell. Add F to flag, U to unflag or C to chord.<<\n{cancel} closes this.|>>"
)

EMPTY_TABLES = {
    "Boards": ("No statistics yet", "Finish a dealt game to see your wins, times and streaks here."),
    "Rivals": (
        "No rivals yet",
        "After a win, Share makes a challenge. The scores of your races appear here.",
    ),
    "Imported": ("No imported games", "Replays added with minewise import appear here, by player."),
    "Drills": ("No drills answered", "Try the course or some drills to see your results for each pattern."),
}
"""The headline and the text to show in place of each statistics table when it is empty."""
NO_PROGRESS = "No statistics yet", "Finish some games on this kind of board to see what to work on."
NO_BEST = "No best time yet", "Win a dealt game on this kind of board without help."
NO_GAMES = "No game here yet", "Every game that you start is kept here, to review, retry or share."
NO_MATCH = "No game matches", "Set a filter back to all."

_LEVELS = {
    "starter": "to learn on",
    "beginner": "a minute or less",
    "intermediate": "a few minutes",
    "expert": "the classic test",
}


def describe_size(board: Board) -> str:
    """Return a line that describes a standard level, or the mine density of a custom board."""
    if board.level:
        return f"{board.width}x{board.height} with {board.mines} mines: {_LEVELS[board.level]}."
    return f"{board.mines / board.cells:.1%} of the cells are mines."


FIRST_CLICKS = {
    FirstClick.OPENING: "The first click opens an area.",
    FirstClick.SAFE: "The first click is safe, but may show just one number.",
    FirstClick.ANY: "The first click may be a mine.",
}
RULES = {
    Rules.STANDARD: "No more flags than mines; a flood clears wrong flags.",
    Rules.TOURNAMENT: "No limit on flags, and a flag stops a flood.",
}
LUCK = {
    Luck.CLASSIC: "You may have to guess, and a guess may lose.",
    Luck.FAIR: "When you have to guess, the guess never loses.",
    Luck.NO_GUESS: "You never have to guess: logic is enough.",
}
BOARDS = {"new": "A board dealt for you.", "daily": "Today's no-guess board, the same for all."}
STRICT = {False: "Luck decides a needless guess.", True: "A needless guess always loses."}
FAIR_TOO = {
    False: "Luck decides if you guess anyway.",
    True: "Fair guessing applies too, and the game counts as fair.",
}
GUESSING = {
    Guessing.CLASSIC: "Luck decides a guess.",
    Guessing.FAIR: "When nothing is provably safe, a guess never loses.",
    Guessing.STRICT: "A needed guess is safe; a needless one always loses.",
}
LOGIC = {
    Logic.ANY: "Any logic may be needed.",
    Logic.SIMPLE: "Single numbers are enough.",
    Logic.PAIRS: "It needs two numbers together, and nothing harder.",
    Logic.DEEP: "It needs a larger group of numbers, or the mine count.",
}
QUESTION_MARKS = {False: "Flagging a flag removes it.", True: "Flagging a flag makes it a question mark."}
CHORDS = {True: "A <<left click|tap>> on a number chords.", False: "Only the middle or both buttons chord."}
VERDICTS = {
    True: "The coach says why a game was won or lost.",
    False: "Only statistics are shown after a game.",
}
THEMES = {
    "dark": "Light text on a dark background.",
    "light": "Dark text on a light background.",
    "classic": "Grey, as on the old desktops.",
    "colour-blind": "Blue against orange, never red against green.",
}
CELL_SIZES = {
    "large": "Cells grow to fill the window.",
    "medium": "Cells are at most two lines tall.",
    "small": "Cells are one line tall.",
    "compact": "Cells are two characters wide.",
}
FADE_NUMBERS = {
    False: "Every number keeps its colour.",
    True: "A number fades when nothing is left to do there.",
}
ANIMATIONS = {True: "A wave crosses the board when you win.", False: "Nothing moves by itself."}
KEY_SETS = {
    "standard": "Arrows or hjkl move. Shift and an arrow opens.",
    "vim": "HJKL move and open; 0 $ gg G w b jump.",
    "wasd": "wasd move. With Shift they also open.",
}
COUNT_RULERS = {False: "No numbers beside the board.", True: "Rulers show the distance from the cursor."}
FLAG_CHORDS = {
    False: "A flag on a number does nothing.",
    True: "Flagging a number flags its mines. Counts as assisted.",
}
AUTO_PAUSE = {
    True: "The game pauses when you switch windows.",
    False: "The clock runs when you switch windows.",
}
RACE_BEST = {False: "Only a challenge shows a pace to beat.", True: "A bar shows the pace of your best time."}
