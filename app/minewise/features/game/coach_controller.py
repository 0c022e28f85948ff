"""The coach beside a running game: hints step by step, and the verdict at its end."""

from __future__ import annotations

from textual.content import Content

from minewise.coach.annotation import Annotation
from minewise.coach.hint import Hint, find_hint
from minewise.engine.record import Guessing
from minewise.features.game.game_messages import AnnotationReady
from minewise.features.game.game_result import GameResult
from minewise.session.active_game import ActiveGame
from minewise.session.player_session import PlayerSession
from minewise.session.post_game_message import PostGameMessage, post_game_message
from minewise.session.state import Snapshot
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.storage.statistics import BestComparison
from minewise.ui.controls import Controls
from minewise.ui.messages import Post, latest_only
from minewise.ui.runtime.jobs import Jobs


class CoachController:
    """Follows the game, and posts what the coach says."""

    def __init__(self, session: PlayerSession, jobs: Jobs, post: Post, controls: Controls) -> None:
        self._controls = controls
        self._session = session
        self._jobs = jobs
        self._post = latest_only(post)
        self._faces = b""
        self._steps = 0
        self._hint: Hint | None = None
        self._headline = Content()
        self.ending: GameResult | None = None
        """That of the last game that ended."""

    def follow(self, snapshot: Snapshot) -> None:
        """Drop what was said of another position, and show as many steps of the hint as were asked for."""
        if snapshot.faces != self._faces or snapshot.hint_steps < self._steps:
            self._jobs.cancel("hint", "verdict", "standing")
            self._faces = snapshot.faces
            self._steps = 0
            self._hint = None
            self._post_annotation(Content(), None)
        if snapshot.hint_steps == self._steps:
            return

        def find(checkpoint: Checkpoint) -> Hint | None:
            return find_hint(
                find_odds(snapshot.view, checkpoint), snapshot.last_cell, checkpoint, snapshot.guessing
            )

        self._steps = snapshot.hint_steps
        if self._hint:
            self._show_step(self._hint)
        elif not self._jobs.is_running("hint"):
            self._post_annotation(Content.styled("Thinking...", "$faint"), None)
            self._jobs.start("hint", find, self._show_step, lambda error: self._show_step(None))

    def sum_up(self, active_game: ActiveGame) -> None:
        """Tell the result at once, and add the verdict and the comparison as each comes."""
        ending = self.ending = GameResult(active_game)
        record = active_game.game.record
        settings = self._session.settings
        verdicts: list[Annotation] = []

        def tell() -> None:
            self._post_annotation(
                Content.from_markup(ending.headline), next(iter(verdicts), None), ending=ending
            )

        def judge(checkpoint: Checkpoint) -> PostGameMessage:
            return post_game_message(record, settings, checkpoint)

        def judged(words: PostGameMessage) -> None:
            verdicts.append(words.annotation)
            self._session.mark_as_shown(words)
            tell()

        def compared(best_comparison: BestComparison | None) -> None:
            ending.best_comparison = best_comparison
            tell()

        tell()
        self._jobs.start("standing", lambda checkpoint: self._session.best_comparison(active_game), compared)
        if settings.verdicts or record.guessing is not Guessing.CLASSIC:
            self._jobs.start("verdict", judge, judged)

    def _show_step(self, hint: Hint | None) -> None:
        self._hint = hint
        if hint is None:
            self._post_annotation(Content(), None)
            return
        step = min(self._steps, len(hint.steps))
        headline = Content.styled(f"Hint {step} of {len(hint.steps)}", "bold $accent")
        if step < len(hint.steps):
            more = self._controls.markup("[$faint]   <<{hint}|hint>> tells more")
            self._post_annotation(headline + more, hint.steps[step - 1])
        else:
            self._post_annotation(headline, hint.steps[-1], hint.cell)

    def _post_annotation(
        self,
        headline: Content,
        annotation: Annotation | None,
        cursor: int | None = None,
        ending: GameResult | None = None,
    ) -> None:
        if headline or self._headline:
            self._headline = headline
            self._post(AnnotationReady(headline, annotation, cursor, ending))
