"""The game screen: the commands around a game being played."""

from __future__ import annotations

from textual import events

from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.session import retried
from minewise.ui.screens import game_keys
from minewise.ui.screens.play_page import PlayPage

_ASSISTED = "The game will count as assisted."


class GameScreen(PlayPage):
    BINDINGS = game_keys.BINDINGS
    ABOUT = game_keys.ABOUT

    _deliberate = False
    """A command chosen from the palette is no slip."""

    def on_key(self, event: events.Key) -> None:
        if self._question and event.key != self._question[0]:
            self._question = None
            self.update()

    async def run_command(self, action: str) -> None:
        self._deliberate = True
        await super().run_command(action)
        self._deliberate = False

    def _confirmed(self, key: str, purpose: str, *, harmless: bool = False) -> bool:
        """One slipped key must not ruin a run."""
        asked, self._question = self._question, None
        if harmless or self._deliberate or not self.session.in_progress or (asked and asked[0] == key):
            return True
        self._question = key, f"Press {key} again {purpose}"
        self.update()
        return False

    def _may_help(self, key: str, purpose: str) -> bool:
        if not self._confirmed(key, f"{purpose}. {_ASSISTED}", harmless=self.session.game.assisted):
            return False
        self._go_on()
        return True

    def action_flag_mode(self) -> None:
        self.status.flag_mode = not self.status.flag_mode

    def action_restart(self) -> None:
        self.start(self.session.next_board(self.minewise.keeper.settings))

    def action_new_board(self) -> None:
        if self._confirmed("r", "to give up this game for a new board."):
            self.action_restart()

    def action_retry(self) -> None:
        if self.session.game.started and self._confirmed("R", "to give up this game and retry its board."):
            self.start(retried(self.session.game.record))

    def action_new_game(self) -> None:
        from minewise.ui.screens.new_game import NewGameDialog

        self.app.push_screen(NewGameDialog(self.minewise, self.session.game.header), self.start)

    def action_hint(self) -> None:
        game = self.session.game
        if not game.started:
            from minewise.coach.hint import opening_advice

            self._say(opening_advice(game.header))
        elif not game.over and self._may_help("i", "for a hint"):
            self.session.note(Action.HINT, self._stamp)
            self._assistant.next_hint_step(game, self.session.last_cell)
            self._say("")

    def action_odds(self) -> None:
        game = self.session.game
        if not game.started:
            self._say("The odds are the same everywhere until a cell is open.")
        elif not game.over and (self._odds.on or self._may_help("o", "to see the odds")):
            self.session.note(Action.ODDS, self._stamp)
            self._assistant.dismiss()
            self._odds.switch(not self._odds.on)
            self._say("")

    def action_undo(self) -> None:
        if self.session.game.can_undo and not self._dealer.busy and self._may_help("u", "to undo"):
            self._show(self.session.note(Action.UNDO, self._stamp), Click(Action.UNDO, None))

    def action_cancel(self) -> None:
        self._dealer.cancel()
        if not self.session.game.over:
            self._assistant.dismiss()
        self._say("")

    def action_accept_ordinary(self) -> None:
        if self._dealer.failure:
            self._dealer.settle_for_ordinary(self.session)

    def action_review(self) -> None:
        if self.session.game.over:
            self.minewise.watch_replay(self.session.game.record)
        else:
            self._say("A review comes once the game is over.")

    def action_visit(self, page: str) -> None:
        self.minewise.visit(page)

    def action_share(self, what: str) -> None:
        from minewise.ui import sharing

        game = self.session.game
        if self.session.in_progress and what != "position":
            self._say(f"The {what} would give the mines away, so it waits until the game is over.")
        else:
            self._say(sharing.share(self.app, what, game.record, game.view))
