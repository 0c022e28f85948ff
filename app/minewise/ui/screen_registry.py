"""The table of screens that can be opened by name.

A screen's module is imported on the first visit, which saves more than a tenth of the launch. Textual's own
`App.SCREENS` does not fit, because these screens take arguments and are made afresh for each visit.
"""

import inspect
import pkgutil
from typing import NamedTuple

from textual.screen import Screen

from minewise.session.player_session import PlayerSession


class ScreenEntry(NamedTuple):
    """How to make a screen, and how the command palette lists it."""

    factory: str
    """A class or function, as `module:name` below `minewise`. It is called with the request's arguments,
    and with the `PlayerSession` if it has a parameter named `session`."""
    title: str = ""
    """Its title in the palette. Without a title or a binding, the palette does not list the screen."""
    binding: str = ""
    """The id of the key binding that opens it. The binding's description then serves as the title."""


SCREENS = {
    "home": ScreenEntry("features.home.home_screen:HomeScreen", binding="menu"),
    "new_game": ScreenEntry("features.game.new_game_dialog:NewGameDialog", binding="new_game"),
    "train": ScreenEntry("features.home.train_dialog:TrainDialog", binding="train"),
    "drills": ScreenEntry("features.training.training_screen:open_drills", binding="drills"),
    "statistics": ScreenEntry("features.progress.progress_screen:open_progress", binding="statistics"),
    "history": ScreenEntry("features.history.history_screen:open_history", binding="history"),
    "settings": ScreenEntry("ui.dialogs.settings:open_settings", binding="settings"),
    "course": ScreenEntry(
        "features.training.training_screen:open_course", "Course: the patterns, lesson by lesson"
    ),
    "rush": ScreenEntry("features.training.rush_screen:open_rush", binding="rush"),
    "analysis": ScreenEntry("features.analysis.analysis_screen:open_analysis", binding="analyse"),
    "daily_training": ScreenEntry("features.training.training_screen:open_daily_training"),
    "pattern": ScreenEntry("features.training.training_screen:open_pattern"),
    "pattern_map": ScreenEntry("features.training.training_screen:open_pattern_map"),
    "review": ScreenEntry("features.review.review_screen:open_review"),
    "palette": ScreenEntry("features.home.palette:Palette"),
    "help": ScreenEntry("ui.dialogs.help:HelpDialog"),
    "confirm": ScreenEntry("ui.dialogs.confirm:ConfirmDialog"),
    "share": ScreenEntry("ui.dialogs.share:ShareDialog"),
}


def make_screen(name: str, session: PlayerSession, **arguments: object) -> Screen[None]:
    """Import a screen's module if need be, and return a new instance of the screen."""
    factory = pkgutil.resolve_name(f"minewise.{SCREENS[name].factory}")
    if "session" in inspect.signature(factory).parameters:
        arguments["session"] = session
    screen: Screen[None] = factory(**arguments)
    return screen
