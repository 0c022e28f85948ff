"""The controller for the game screen's coach: hints during a game, and the verdict at its end."""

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
from minewise.storage.statistics import HistoryComparison
from minewise.ui.controls import Controls
from minewise.ui.messages import Post, latest_only
from minewise.ui.runtime.jobs import Jobs


class CoachController:
    """Follows the game, runs the coach in background jobs, and posts its text as AnnotationReady."""

    def __init__(self, session: PlayerSession, jobs: Jobs, post: Post, controls: Controls) -> None:
        self._controls = controls
        self._session = session
        self._jobs = jobs
        self._post = latest_only(post)
        self._faces = b""
        self._steps = 0
        self._hint: Hint | None = None
        self._headline = Content()
        self.last_result: GameResult | None = None
        """The result of the most recently finished game."""

    def follow(self, snapshot: Snapshot) -> None:
        """Clear the coach's text if the position has changed, and show the hint step that was requested."""
        if snapshot.faces != self._faces or snapshot.hint_steps < self._steps:
            self._jobs.cancel("hint", "verdict", "comparison")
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

    def show_result(self, active_game: ActiveGame) -> None:
        """Post the result at once, then post it again as the verdict and the comparison each arrive."""
        result = GameResult(active_game)
        self.last_result = result
        record = active_game.game.record
        settings = self._session.settings
        verdict: Annotation | None = None

        def post() -> None:
            self._post_annotation(Content.from_markup(result.headline), verdict, result=result)

        def find_verdict(checkpoint: Checkpoint) -> PostGameMessage:
            return post_game_message(record, settings, checkpoint)

        def add_verdict(message: PostGameMessage) -> None:
            nonlocal verdict
            verdict = message.annotation
            self._session.mark_as_shown(message)
            post()

        def add_comparison(history_comparison: HistoryComparison | None) -> None:
            result.history_comparison = history_comparison
            post()

        post()
        self._jobs.start(
            "comparison", lambda checkpoint: self._session.history_comparison(active_game), add_comparison
        )
        if settings.verdicts or record.guessing is not Guessing.CLASSIC:
            self._jobs.start("verdict", find_verdict, add_verdict)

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
        result: GameResult | None = None,
    ) -> None:
        if headline or self._headline:
            self._headline = headline
            self._post(AnnotationReady(headline, annotation, cursor, result))
