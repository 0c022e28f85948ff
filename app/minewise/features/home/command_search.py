"""Finding a command by the words that a player would type."""

import re

SYNONYMS = {
    "menu": "main start activities",
    "new_game": "custom size width height mines difficulty paste load import file link",
    "new_board": "restart again next reset give up resign",
    "retry": "again same replay",
    "drills": "practice practise train training puzzles exercises mistakes",
    "statistics": "stats statistics best times high scores streak weakness improve trends",
    "history": "past games replays log",
    "settings": "options preferences",
    "help": "how to play manual",
    "hint": "stuck coach why proof solve",
    "odds": "probability probabilities chances risk",
    "review": "replay watch analyse analyze analysis",
    "share_code": "copy link friend",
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
    "Figures": "3bv ioe median efficiency speed",
    "Touch": "phone mobile tap swipe",
}
"""By a binding's id, or by a level, a kind of board or a topic of the help."""
_WORD = re.compile(r"\w+")


def score(query: str, title: str, synonyms: str) -> float:
    """From 0 for no match to 1. Each word of the query must begin a word, at best one of the title."""
    own = _WORD.findall(title.lower())
    others = _WORD.findall(synonyms.lower())

    def worth(typed: str) -> float:
        if typed in own:
            return 1 if typed == own[0] else 0.9
        if any(word.startswith(typed) for word in own):
            return 0.8 if own[0].startswith(typed) else 0.7
        return 0.5 if any(word.startswith(typed) for word in others) else 0

    worths = [worth(typed) for typed in _WORD.findall(query.lower())]
    return sum(worths) / len(worths) if worths and all(worths) else 0
