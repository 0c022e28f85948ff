"""The coach beside a running game: hints step by step, and the verdict at its end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from textual.content import Content

from minewise.coach.remark import Remark
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.metrics import measure
from minewise.engine.record import Outcome
from minewise.storage.games import summarise

if TYPE_CHECKING:
    from minewise.coach.hint import Hint
    from minewise.solver.budget import Checkpoint
    from minewise.ui.screens.board_page import BoardPage


class Assistant:
    """The coach's modules are imported in the jobs, where they delay neither the launch nor a click."""

    def __init__(self, page: BoardPage[Any]) -> None:
        self._page = page
        self._hint: Hint | None = None
        self._presses = 0
        self.headline = Content()
        self.remark: Remark | None = None

    def dismiss(self) -> None:
        self._page.jobs.cancel("hint", "verdict", "bests")
        self._hint, self._presses, self.headline, self.remark = None, 0, Content(), None

    def next_hint_step(self, game: Game, near: int | None) -> None:
        """Presses that come while the hint is being worked out all count."""
        self._presses += 1
        if self._hint:
            self._show_step(self._hint)
        elif self._presses == 1:
            view = game.view

            def find(checkpoint: Checkpoint) -> Hint | None:
                from minewise.coach.hint import find_hint
                from minewise.solver.odds import find_odds

                return find_hint(find_odds(view, checkpoint), near, checkpoint)

            self.headline = Content.styled("Thinking...", "$faint")
            self._page.jobs.start("hint", find, self._show_step, self._give_up)

    def _give_up(self, error: MinewiseError) -> None:
        self.dismiss()
        self._page.update()

    def _show_step(self, hint: Hint | None) -> None:
        if hint is None:
            return
        self._hint, step = hint, min(self._presses, len(hint.steps))
        self.remark = remark = hint.steps[step - 1]
        last = step == len(hint.steps)
        self.headline = Content.assemble(
            (f"Hint {step} of {len(hint.steps)}", "bold $accent"),
            ("" if last else "   i tells more", "$faint"),
        )
        if last:
            self._page.move_cursor(hint.cell)
        elif remark.focus is not None:
            self._page.grid.follow(remark.focus)
        self._page.update()

    def sum_up(self, game: Game) -> None:
        won, record, keeper = game.outcome is Outcome.WON, game.record, self._page.minewise.keeper
        figures = Content("").join(
            Content.assemble((f"  {name} ", "$faint"), (value, "bold"))
            for name, value in measure(game).figures
        )
        self.headline = (
            Content.styled(*(("You won!", "bold $success") if won else ("You lost.", "bold $error")))
            + figures
        )

        def judge(checkpoint: Checkpoint) -> Remark:
            from minewise.coach.verdict import verdict

            return verdict(record, checkpoint)

        def look_up(checkpoint: Checkpoint) -> list[str]:
            from minewise.storage.statistics import new_bests

            summary = summarise(game)  # A won game never changes again, so a thread may read it.
            return keeper.use(lambda db: new_bests(db, summary))

        if keeper.settings.verdicts:
            self._page.jobs.start("verdict", judge, self._show_verdict)
        if won:
            self._page.jobs.start(
                "bests", look_up, lambda bests: self._celebrate(bests, figures), lambda error: None
            )

    def _show_verdict(self, remark: Remark) -> None:
        self.remark = remark
        self._page.update()

    def _celebrate(self, bests: list[str], figures: Content) -> None:
        if bests:
            self.headline = Content.styled(f" ★ Best {bests[0]}! ★ ", "bold $on-bright on $face") + figures
            self._page.update()
