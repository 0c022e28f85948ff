"""The controller for the game screen's coach: the tutorial and hints during a game, and then the verdict."""

from __future__ import annotations

from dataclasses import replace

from textual.content import Content

from minewise.coach.annotation import Annotation
from minewise.coach.hint import Hint, find_hint
from minewise.engine.game import Game
from minewise.engine.record import Guessing, Origin, Outcome
from minewise.features.game import tutorial
from minewise.features.game.game_messages import AnnotationReady
from minewise.features.game.game_result import GameResult
from minewise.session.active_game import ActiveGame
from minewise.session.player_session import PlayerSession
from minewise.session.post_game_message import PostGameMessage, post_game_message
from minewise.session.racing import describe_result
from minewise.session.state import Snapshot, State
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.storage.statistics import HistoryComparison
from minewise.ui.controls import Controls
from minewise.ui.messages import Post, latest_only
from minewise.ui.runtime.jobs import Jobs

_TEACHING_STATES = (State.READY, State.RUNNING, State.WAITING)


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
        self._tutorial_step: tutorial.Step | None = None
        self._needs_tutorial = session.needs_tutorial()
        self.last_result: GameResult | None = None
        """The result of the most recently finished game."""

    @property
    def is_teaching(self) -> bool:
        """Return True if a step of the tutorial is on screen, with more to come."""
        return self._needs_tutorial and self._tutorial_step is not None

    @property
    def is_hinting(self) -> bool:
        """Return True if a hint is on screen."""
        return self._hint is not None

    def follow(self, snapshot: Snapshot) -> None:
        """Clear the coach's text if the position has changed, and show the hint step that was requested."""
        if snapshot.faces != self._faces or snapshot.hint_steps < self._steps:
            self._jobs.cancel("hint", "verdict", "comparison", "race")
            self._faces = snapshot.faces
            self._steps = 0
            self._hint = None
            self._tutorial_step = None
            self._post_annotation(Content(), None)
        if self._needs_tutorial:
            self._teach(snapshot)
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

    def end_tutorial(self) -> None:
        """Remove the tutorial from the screen, for good."""
        if self._needs_tutorial:
            self._needs_tutorial = False
            self._session.end_tutorial()
        self._show_tutorial_step(None)

    def _teach(self, snapshot: Snapshot) -> None:
        """Show the tutorial's step for this position. A chord or a win ends it, and a loss does not."""
        game = self._session.active_game.game
        is_free = snapshot.state in _TEACHING_STATES and not (snapshot.hint_steps or snapshot.odds_shown)
        if snapshot.outcome is Outcome.WON:
            self.end_tutorial()
        elif not (is_free and tutorial.suits(game)):
            self._show_tutorial_step(None)
        elif tutorial.has_chorded(game.record):
            self.end_tutorial()
            self._show_tutorial_step(tutorial.CLOSING_STEP)
        elif self._tutorial_step is None:
            self._show_tutorial_step(tutorial.current_step(snapshot.view, snapshot.last_cell or 0))

    def _show_tutorial_step(self, step: tutorial.Step | None) -> None:
        if step:
            content = step.annotation.phrase.map_words(self._controls.plain)
            headline = self._controls.markup(step.headline)
            self._post_annotation(headline, replace(step.annotation, content=content))
        elif self._tutorial_step:
            self._post_annotation(Content(), None)
        self._tutorial_step = step

    def reword(self) -> None:
        """Show the tutorial's step again, after a change from a mouse to a touch screen."""
        self._show_tutorial_step(self._tutorial_step)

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
            # Without a focus, so that a large board does not scroll away from the mine that was hit.
            verdict = message.annotation and replace(message.annotation, focus=None)
            self._session.mark_as_shown(message)
            post()

        def add_comparison(history_comparison: HistoryComparison | None) -> None:
            result.history_comparison = history_comparison
            post()

        def add_race(text: str) -> None:
            offer = (
                " <<Press {share}|Tap reply>> to send your reply."
                if record.origin is not Origin.RETRIED
                else ""
            )
            result.race = text + self._controls.plain(offer)
            post()

        post()
        if record.rival:
            self._jobs.start(
                "race", lambda _: describe_result(Game(record), self._session.autosaver), add_race
            )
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
