"""The Train dialog: one entry to the course, today's training, drills, a chosen pattern and Rush."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.screen import ModalScreen

from minewise.features.home import home_text
from minewise.features.home.overview import TrainingStatus, topics_to_practise, training_status
from minewise.session.player_session import PlayerSession
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.messages import ScreenRequested
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.menu_entry import MenuEntry


class TrainDialog(BaseScreen, ModalScreen[None]):
    """The ways to train, each with its status. The course comes first until it is finished."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.TRAIN
    AUTO_FOCUS = "MenuEntry"

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        # Read at once, so that the entries never change places under a key or a finger.
        self._status: TrainingStatus = training_status(session)

    def compose(self) -> ComposeResult:
        lesson = self._status.next_lesson
        course = MenuEntry("Course", "open('course')", state=home_text.describe_course(lesson))
        status = home_text.describe_daily_training(trained_today=self._session.has_trained_today)
        today = MenuEntry("Today's training", "open('daily_training')", state=status)
        drills = MenuEntry("Drills", "open('drills')", state="all that are due, from your games")
        pattern = MenuEntry("Pattern", "open('pattern_map')", state="choose one to drill")
        rush = MenuEntry("Rush", "open('rush')", state=home_text.describe_rush(self._status.best_rush))
        practice = [today, drills, pattern, rush]
        with VerticalGroup(classes="dialog small") as frame:
            frame.border_title = "Train"
            yield VerticalScroll(*([course, *practice] if lesson else [*practice, course]), can_focus=False)
            yield KeyBar(*keymap.footer(use_option="choose", back="close"))

    def action_move(self, direction: int) -> None:
        if direction > 0:
            self.focus_next()
        else:
            self.focus_previous()

    async def action_use(self) -> None:
        if isinstance(self.focused, MenuEntry):
            await self.run_action(self.focused.action)

    def action_open(self, name: str) -> None:
        """Open a screen in this dialog's place, so that leaving it goes back to where the player was."""
        if self.is_active:
            self.jobs.inputs.ignore_double_click()
            arguments = (
                {"find_topics": partial(topics_to_practise, self._session)}
                if name == "daily_training"
                else {}
            )
            self.app.post_message(ScreenRequested(name, **arguments))
            self.app.pop_screen()
