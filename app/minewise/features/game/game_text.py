"""The text of the game screen's notices. Headlines are markup, and keys are written as in `help_text`."""

from __future__ import annotations

from minewise.coach.words import counted
from minewise.session.new_game import Role
from minewise.session.state import Snapshot, State
from minewise.storage.games import Summary

QUIET_WAIT_S = 0.25
"""How many seconds to wait before saying that the solver is busy.

Most deals and rulings finish much sooner, and a notice for them would only flicker.
"""

_FIRST_TIP = (
    "<<Open a cell with a click or {open}. To flag a mine, right-click, or point and press {flag}."
    "|Tap a cell to open it. Long-press to flag a mine.>>"
)
_START_TIP = "Your first <<click|tap>>, wherever it lands, opens the cell marked ◎."
WAITING = "The clock is paused until your next move."
SECOND_TRY = "You have tried this daily board before, so this try does not count."
_ROLE_NOTES = {
    Role.GUEST: "You are a guest. This browser remembers your games; export them from the menu.",
    Role.ANYONE: "Under textual serve, all visitors share a separate history. minewise import can read it.",
}
"""The note for each kind of player who is not using the owner's history."""
ROLE_LABELS = {Role.GUEST: "guest", Role.ANYONE: "shared"}


def describe_state(snapshot: Snapshot) -> tuple[str, str]:
    """Return the headline and the text of the notice for the game's state. Either may be empty."""
    match snapshot.state:
        case State.PAUSED:
            return "[b $accent]Paused[/][$faint]   <<{pause} or a click|a tap>> continues", ""
        case State.DEALING if snapshot.busy_s > QUIET_WAIT_S:
            return (
                f"[$accent]Dealing a no-guess board... {snapshot.busy_s:.1f} s<<   {{cancel}} cancels|>>",
                "",
            )
        case State.DECIDING if snapshot.busy_s > QUIET_WAIT_S:
            return "[$accent]Judging this move...[/][$faint]   the clock is paused", ""
        case State.DEAL_FAILED:
            how = "<<Press {accept_ordinary}|Tap ordinary>>"
            offer = f"{how} to play an ordinary board instead, which may need a guess."
            return f"[b $warning]{offer}", f"Minewise {snapshot.deal_error}."
    return "", ""


def tip(snapshot: Snapshot, *, newcomer: bool) -> str:
    """Return the tip for a new board, a second try or an undo that changed the rules, or ""."""
    if snapshot.fell_back and snapshot.state is not State.OVER:
        return "An opening was undone, so the mines stay where they are: luck decides a guess."
    if snapshot.state is not State.READY:
        return SECOND_TRY if snapshot.second_try and snapshot.state is not State.OVER else ""
    if snapshot.second_try:
        return f"{SECOND_TRY}\n{_START_TIP}"
    if snapshot.start is not None:
        return _START_TIP
    if newcomer:
        return f"{_FIRST_TIP}\nNew to the game? <<Press {{train}}|Tap train>> for a short course."
    return ""


def launch_notes(role: Role, waiting: list[Summary]) -> list[str]:
    """Return the notes to show before the first move: whose history this is, and what games are waiting."""
    notes = [_ROLE_NOTES[role]] if role in _ROLE_NOTES else []
    if len(waiting) == 1:
        notes.append(f"Your started {waiting[0].board.name} game is waiting in the menu<< ({{menu}})|>>.")
    elif waiting:
        notes.append(f"{counted(len(waiting), 'started game')} are waiting in the menu<< ({{menu}})|>>.")
    return notes
