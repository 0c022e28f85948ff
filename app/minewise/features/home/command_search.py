"""Matching the words that a player types against the palette's commands."""

import re

SYNONYMS = {
    "menu": "home main start activities",
    "new_game": "custom size width height mines difficulty paste load import file link",
    "new_board": "restart again next reset give up resign",
    "retry": "again same replay",
    "train": "training practice practise learn",
    "drills": "practice practise puzzles exercises mistakes",
    "statistics": "stats statistics best times high scores streak weakness improve trends",
    "history": "past games replays log",
    "settings": "options preferences",
    "help": "how to play manual",
    "hint": "stuck coach why proof solve",
    "odds": "probability probabilities chances risk",
    "review": "replay watch analyse analyze analysis",
    "share": "copy link friend send",
    "share_code": "share board",
    "share_result": "share",
    "save_replay": "export download rawvf",
    "export": "download backup save history",
    "flag_mode": "mode toggle",
    "quit": "exit close",
    "analyse": "analyse analysis edit editor solver stuck paste puzzle make",
    "rush": "timed puzzle storm speed",
    "pattern": "practice practise train",
    "course": "lessons learn tutorial patterns teach",
    "starter": "tiny small easy level new game",
    "beginner": "easy small level new game",
    "intermediate": "medium normal level new game",
    "expert": "hard large big level new game",
    "no-guess": "noguess ng guessing free solvable logic",
    "classic": "luck mode",
    "fair": "luck mode forgiving forgive kaboom 50",
    "strict": "luck mode punish cruel kaboom",
    "daily": "challenge puzzle day streak",
    "theme": "colours colors looks mode",
    "Keys": "keyboard shortcuts bindings",
    "Marks": "symbols legend colours colors",
    "Statistics": "statistics figures median efficiency speed",
    "Touch": "phone mobile tap swipe",
}
"""Extra search words, keyed by binding id, level, kind of board or help topic."""
_WORD = re.compile(r"\w+")


def score(query: str, title: str, synonyms: str) -> float:
    """Return how well a command matches the query, from 0 (no match) to 1.

    Every word of the query must be a prefix of a word in the title or the synonyms. Matches in the title
    score higher, and its first word highest.
    """
    title_words = _WORD.findall(title.lower())
    other_words = _WORD.findall(synonyms.lower())

    def word_score(typed: str) -> float:
        if typed in title_words:
            return 1 if typed == title_words[0] else 0.9
        if any(word.startswith(typed) for word in title_words):
            return 0.8 if title_words[0].startswith(typed) else 0.7
        return 0.5 if any(word.startswith(typed) for word in other_words) else 0

    scores = [word_score(typed) for typed in _WORD.findall(query.lower())]
    return sum(scores) / len(scores) if scores and all(scores) else 0
