"""The dialog for choosing a lesson of the course or a pattern to drill."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from minewise.features.training.course import TrainingProgress
from minewise.features.training.lessons import LESSONS
from minewise.features.training.pattern_positions import TOPICS
from minewise.features.training.training_text import describe_topic
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import ScreenRequested
from minewise.ui.widgets.key_bar import KeyBar

_FRAME_WIDTH = 3
"""The columns that the dialog's border and the list's scrollbar take."""


class PatternMap(BaseScreen, ModalScreen[None]):
    """A list of the lessons or of all patterns, with the player's results on each.

    Choosing an entry posts `ScreenRequested` with its topic.
    """

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.MAP

    def __init__(self, screen_name: str, load_progress: Callable[[], TrainingProgress]) -> None:
        """`screen_name` is the screen that a choice opens: "course" or "pattern"."""
        super().__init__()
        self._screen_name = screen_name
        self._load_progress = load_progress
        self._is_course = screen_name == "course"
        self._topics = [lesson.topic for lesson in LESSONS] if self._is_course else list(TOPICS)
        self._list = OptionList(compact=True)
        self._progress = TrainingProgress(set(), {})

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog small") as frame:
            frame.border_title = "The course" if self._is_course else "Drill a pattern"
            yield from (self._list, KeyBar(*keymap.footer(back="close")))

    def on_mount(self) -> None:
        self._show(self._progress)
        self.jobs.start("load", lambda checkpoint: self._load_progress(), self._show)

    def on_resize(self) -> None:
        self._show(self._progress)

    def _show(self, progress: TrainingProgress) -> None:
        """Fill the list. Unless the player has moved down it, highlight the first incomplete lesson."""
        self._progress = progress
        completed = progress.completed_lessons if self._is_course else set()
        incomplete = (index for index, topic in enumerate(self._topics) if topic not in completed)
        highlighted = self._list.highlighted or next(incomplete, 0)
        options = self._make_options(progress, completed, with_dates=True)
        if max(option.cell_length for option in options) > self.app.size.width - _FRAME_WIDTH:
            options = self._make_options(progress, completed, with_dates=False)
        self._list.set_options(options)
        self._list.highlighted = highlighted

    def _make_options(
        self, progress: TrainingProgress, completed: set[str], *, with_dates: bool
    ) -> list[Content]:
        return [
            Content.assemble(
                ("✓ " if topic in completed else "  ", "$success"),
                f"{number:>2} " if self._is_course else "",
                f"{topic:<17}",
                (describe_topic(progress.results.get(topic), with_date=with_dates), "dim"),
            )
            for number, topic in enumerate(self._topics, 1)
        ]

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.jobs.inputs.ignore_double_click()
        self.post_message(ScreenRequested(self._screen_name, topic=self._topics[message.option_index]))
