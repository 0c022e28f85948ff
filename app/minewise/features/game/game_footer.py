"""The game screen's footer: the few commands that matter in each state of the game."""

from minewise.engine.record import Outcome
from minewise.session.state import Snapshot, State
from minewise.ui.keymap import KeyHint, footer

_ALWAYS = footer(palette="commands", help="help", quit="quit")
_READY = footer(menu="menu", new_game="new", train="train", hint="hint")
_TUTORIAL = footer(cancel="end tutorial", menu="menu", new_game="new", hint="hint")
_SHARE = footer(share="share")
_RUNNING = footer(menu="menu", new_game="new", hint="hint", odds="odds", pause="pause")
_WON = footer(menu="menu", new_game="new", open="next", share="share", review="review", train="train")
_LOST = footer(menu="menu", open="next", undo="undo", review="review", retry="retry", train="train")
_RACED = footer(menu="menu", share="reply", open="next", review="review", retry="retry")
_DEAL_FAILED = footer(accept_ordinary="ordinary", new_game="new", cancel="cancel")


def game_footer(snapshot: Snapshot, *, newcomer: bool, teaching: bool) -> tuple[KeyHint, ...]:
    """Return the footer's entries for the game as it is now. An untouched board shares the last game."""
    match snapshot.state:
        case State.READY | State.RUNNING | State.WAITING if teaching:
            return _TUTORIAL + _ALWAYS
        case State.DEAL_FAILED:
            return _DEAL_FAILED
        case State.READY if snapshot.has_reply:
            return _READY + footer(share="reply") + _ALWAYS
        case State.READY:
            return _READY + (() if newcomer else _SHARE) + _ALWAYS
        case State.OVER if snapshot.is_race:
            return _RACED + _ALWAYS
        case State.OVER:
            return (_WON if snapshot.outcome is Outcome.WON else _LOST) + _ALWAYS
    return _RUNNING + _ALWAYS
