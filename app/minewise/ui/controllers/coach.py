"""The coach beside a running game: hints step by step, and the verdict at its end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.content import Content

from minewise.display.results import Ending
from minewise.engine.record import Guessing
from minewise.session.session import Session
from minewise.session.sitting import Sitting
from minewise.session.state import Snapshot
from minewise.solver.budget import Checkpoint
from minewise.ui.controls import Controls
from minewise.ui.messages import Post, RemarkReady, latest_only
from minewise.ui.runtime.jobs import Jobs

if TYPE_CHECKING:
    from minewise.coach.hint import Hint
    from minewise.coach.remark import Remark
    from minewise.session.last_words import LastWords
    from minewise.storage.statistics import Standing


class CoachController:
    """Follows the game, and posts what the coach says. It imports the solver in its jobs, not at launch."""

    def __init__(self, sitting: Sitting, jobs: Jobs, post: Post, controls: Controls) -> None:
        self._controls = controls
        self._sitting, self._jobs, self._post = sitting, jobs, latest_only(post)
        self._faces, self._steps = b"", 0
        self._hint: Hint | None = None
        self._headline = Content()
        self.ending: Ending | None = None
        """That of the last game that ended."""

    def follow(self, snapshot: Snapshot) -> None:
        """Drop what was said of another position, and show as many steps of the hint as were asked for."""
        if snapshot.faces != self._faces or snapshot.hint_steps < self._steps:
            self._jobs.cancel("hint", "verdict", "standing")
            self._faces, self._steps, self._hint = snapshot.faces, 0, None
            self._say(Content(), None)
        if snapshot.hint_steps == self._steps:
            return

        def find(checkpoint: Checkpoint) -> Hint | None:
            from minewise.coach.hint import find_hint
            from minewise.solver.odds import find_odds

            return find_hint(
                find_odds(snapshot.view, checkpoint), snapshot.last_cell, checkpoint, snapshot.guessing
            )

        self._steps = snapshot.hint_steps
        if self._hint:
            self._show_step(self._hint)
        elif not self._jobs.is_running("hint"):
            self._say(Content.styled("Thinking...", "$faint"), None)
            self._jobs.start("hint", find, self._show_step, lambda error: self._show_step(None))

    def sum_up(self, session: Session) -> None:
        """Tell the result at once, and add the verdict and the comparison as each comes."""
        ending = self.ending = Ending(session)
        record, settings = session.game.record, self._sitting.settings
        verdicts: list[Remark] = []

        def tell() -> None:
            self._say(Content.from_markup(ending.headline), next(iter(verdicts), None), ending=ending)

        def judge(checkpoint: Checkpoint) -> LastWords:
            from minewise.session.last_words import last_words

            return last_words(record, settings, checkpoint)

        def judged(words: LastWords) -> None:
            verdicts.append(words.remark)
            words.note_as_said(self._sitting.autosaver)
            tell()

        def compared(standing: Standing | None) -> None:
            ending.standing = standing
            tell()

        def analyse(checkpoint: Checkpoint) -> None:
            from minewise.session.progress import analyse_finished

            analyse_finished(self._sitting.autosaver, record, checkpoint)

        tell()
        self._jobs.start("standing", lambda checkpoint: self._sitting.standing(session), compared)
        if settings.verdicts or record.guessing is not Guessing.CLASSIC:
            self._jobs.start("verdict", judge, judged)
        self._jobs.start("analysis", analyse, lambda _: None)

    def _show_step(self, hint: Hint | None) -> None:
        self._hint = hint
        if hint is None:
            self._say(Content(), None)
            return
        step = min(self._steps, len(hint.steps))
        headline = Content.styled(f"Hint {step} of {len(hint.steps)}", "bold $accent")
        if step < len(hint.steps):
            more = self._controls.markup("[$faint]   <<{hint}|hint>> tells more")
            self._say(headline + more, hint.steps[step - 1])
        else:
            self._say(headline, hint.steps[-1], hint.cell)

    def _say(
        self,
        headline: Content,
        remark: Remark | None,
        cursor: int | None = None,
        ending: Ending | None = None,
    ) -> None:
        if headline or self._headline:
            self._headline = headline
            self._post(RemarkReady(headline, remark, cursor, ending))
