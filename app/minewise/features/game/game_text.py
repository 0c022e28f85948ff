"""What the notices say of a game. Headlines are markup, with keys as in `manual`."""

from __future__ import annotations

from minewise.coach.words import counted
from minewise.session.new_game import Role
from minewise.session.state import Snapshot, State
from minewise.storage.games import Summary

QUIET_WAIT_S = 0.25
"""Most boards and rulings are there long before this, and a notice for them would only flicker."""

_FIRST_TIP = (
    "<<Open a cell with a click or {open}. Flag a mine with a right click or {flag}."
    "|Tap a cell to open it. Press it long to flag a mine.>>"
)
_START_TIP = "Your first <<click|tap>>, wherever it lands, opens the cell marked ◎."
SECOND_TRY = "You have tried this daily board before, so this try does not count."
ROLES = {
    Role.GUEST: "You are a guest. This browser finds your games again; the menu can export them.",
    Role.ANYONE: "Under textual serve, all visitors share a separate history. minewise import can read it.",
}
"""What a player who is not using the owner's history is told."""
ROLE_LABELS = {Role.GUEST: "guest", Role.ANYONE: "shared"}


def describe_state(game: Snapshot) -> tuple[str, str]:
    """The headline and the text for what a game's state asks of the player."""
    match game.state:
        case State.PAUSED:
            return "[b $accent]Paused[/][$faint]   <<{pause} or a click|a tap>> goes on", ""
        case State.WAITING:
            return "", "The clock stands until your next move."
        case State.DEALING if game.busy_s > QUIET_WAIT_S:
            return (
                f"[$accent]Dealing a no-guess board... {game.busy_s:.1f} s<<   {{cancel}} cancels|>>",
                "",
            )
        case State.DECIDING if game.busy_s > QUIET_WAIT_S:
            return "[$accent]Judging this move...[/][$faint]   the clock stands", ""
        case State.DEAL_FAILED:
            how = "<<Press {accept_ordinary}|Tap ordinary>>"
            offer = f"{how} to play an ordinary board instead, which may need a guess."
            return f"[b $warning]{offer}", f"Minewise {game.deal_error}."
    return "", ""


def tip(game: Snapshot, *, first_game: bool, newcomer: bool) -> str:
    """What to know before the first opening, and after an undo that changed the rules."""
    if game.fell_back and game.state is not State.OVER:
        return "An opening was undone, so the mines stay where they are: luck decides a guess."
    if game.state is not State.READY:
        return SECOND_TRY if game.second_try and game.state is not State.OVER else ""
    if game.second_try:
        return f"{SECOND_TRY}\n{_START_TIP}"
    if game.start is not None:
        return _START_TIP
    if newcomer:
        return f"{_FIRST_TIP}\nNew to the game? <<Press {{drills}} for|The menu has>> a short course."
    return (
        f"{_FIRST_TIP}\nThe menu<< ({{menu}})|>> has today's daily board, and drills." if first_game else ""
    )


def launch_notes(role: Role, waiting: list[Summary]) -> list[str]:
    """Return what to say before the first move: whose history this is, and which games are waiting."""
    notes = [ROLES[role]] if role in ROLES else []
    if len(waiting) == 1:
        notes.append(f"Your started {waiting[0].board.name} game is waiting in the menu<< ({{menu}})|>>.")
    elif waiting:
        notes.append(f"{counted(len(waiting), 'started game')} are waiting in the menu<< ({{menu}})|>>.")
    return notes


def idle_coach(game: Snapshot) -> str:
    if game.state is State.READY:
        return "The clock starts when you open a cell."
    return "Stuck? <<Press {hint} for a hint, or {odds} for the odds|Tap hint or odds>>."
