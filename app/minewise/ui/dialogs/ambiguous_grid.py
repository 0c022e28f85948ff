"""Asking which of several readings of a typed grid was meant."""

from collections.abc import Callable

from minewise.coach.words import sentence
from minewise.formats.contents import Contents
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.ui.dialogs.choice import ChoiceDialog


def reading_dialog(doubt: AmbiguousGrid, on_chosen: Callable[[Contents], object]) -> ChoiceDialog:
    return ChoiceDialog(
        "Which did you mean?",
        "That text can be read in more than one way.",
        [sentence(choice.description) for choice in doubt.choices],
        lambda index: on_chosen(doubt.choices[index].contents),
    )
