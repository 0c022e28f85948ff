"""The dialog that asks how to interpret a typed grid that can be read in several ways."""

from collections.abc import Callable

from minewise.coach.words import sentence
from minewise.formats.contents import Contents
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.ui.dialogs.choice import ChoiceDialog


def ambiguous_grid_dialog(error: AmbiguousGrid, on_chosen: Callable[[Contents], object]) -> ChoiceDialog:
    """Create a dialog that lists the possible readings, and passes the chosen one to `on_chosen`."""
    return ChoiceDialog(
        "Which did you mean?",
        "That text can be read in more than one way.",
        [sentence(choice.description) for choice in error.choices],
        lambda index: on_chosen(error.choices[index].contents),
    )
