"""The map of the course, and the list of patterns to drill."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList

from minewise.features.training.course import unsolved_lessons
from minewise.features.training.lessons import LESSONS
from minewise.features.training.pattern_positions import TOPICS
from minewise.features.training.training_text import describe_topic
from minewise.storage.autosaver import Autosaver
from minewise.storage.statistics import TopicStatistics
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import ScreenRequested
from minewise.ui.widgets.key_bar import KeyBar


class PatternMap(BaseScreen, ModalScreen[None]):
    """A list of the lessons or of all patterns, each with its answers so far. It posts ScreenRequested."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.MAP

    def __init__(self, autosaver: Autosaver, wanted: str) -> None:
        super().__init__()
        self._autosaver = autosaver
        self._wanted = wanted
        self._is_course = wanted == "course"
        self._topics = [lesson.topic for lesson in LESSONS] if self._is_course else list(TOPICS)
        self._list = OptionList(compact=True)

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog small") as frame:
            frame.border_title = "The course" if self._is_course else "Drill a pattern"
            yield from (self._list, KeyBar(*keymap.footer(back="close")))

    def on_mount(self) -> None:
        self._show(([], []))
        self.jobs.start("load", lambda checkpoint: self._load(), self._show)

    def _load(self) -> tuple[list[str], list[TopicStatistics]]:
        waiting = unsolved_lessons(self._autosaver)
        done = [lesson.topic for lesson in LESSONS if lesson not in waiting]
        return done, self._autosaver.flushed_store().drilled_topics()

    def _show(self, found: tuple[list[str], list[TopicStatistics]]) -> None:
        done = found[0] if self._is_course else []
        drilled = {one.topic: one for one in found[1]}
        at = self._list.highlighted or next((n for n, one in enumerate(self._topics) if one not in done), 0)
        self._list.set_options(
            Content.assemble(
                ("✓ " if topic in done else "  ", "$success"),
                f"{number:>2} " if self._is_course else "",
                f"{topic:<17}",
                (describe_topic(drilled.get(topic)), "dim"),
            )
            for number, topic in enumerate(self._topics, 1)
        )
        self._list.highlighted = at

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.jobs.inputs.ignore_double_click()
        self.post_message(ScreenRequested(self._wanted, topic=self._topics[message.option_index]))
