"""The game being played: its state, and a method for each command that the player can give."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from minewise.coach.hint import opening_advice
from minewise.coach.referee import Decision, Ruling, decision
from minewise.dealing.deal import deal
from minewise.engine.chord import flag_chord_targets, open_or_chord
from minewise.engine.errors import MoveError
from minewise.engine.game import Game
from minewise.engine.gestures import Click
from minewise.engine.layout import Layout
from minewise.engine.record import CLICKS, Action, Event, Move, Origin, QueuedMove, Record, Rules
from minewise.engine.typed_moves import clicks_for, parse_move
from minewise.engine.view import COVERED, View
from minewise.session import policy
from minewise.session.backlog import Backlog, Command
from minewise.session.clock import Clock
from minewise.session.new_game import today
from minewise.session.policy import NeedsConfirmation, Question, Refused
from minewise.session.racing import accept_challenge
from minewise.session.state import Snapshot, State
from minewise.session.travel import TravelMeter
from minewise.solver.budget import Checkpoint
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.games import LazySummary, Result, now_ms

_SAVE_CLOCK_MS = 2000
"""How often a running clock is saved while no move is made."""
_TYPED_MOVES = {"": Move.TYPED_OPEN, "F": Move.TYPED_FLAG, "U": Move.TYPED_UNFLAG, "C": Move.TYPED_CHORD}
_TYPED_LETTERS = {move: letter for letter, move in _TYPED_MOVES.items()}


class ActiveGame:
    """A game together with its clock, its hints and odds, and its autosave.

    A command that is not allowed raises Refused, and one that the player must confirm raises
    NeedsConfirmation. Every `now` argument is the time at which the input was read, in seconds on any
    monotonic clock.
    """

    def __init__(
        self, record: Record, autosaver: Autosaver | None = None, *, opens_start: bool = False
    ) -> None:
        """Restore a stored game if the record has an id, or else create a new game.

        With `opens_start`, the first click opens the board's marked start cell, wherever the player
        clicked. It always does in a challenge.
        """
        self._opens_start = opens_start or record.rival is not None
        self.invitation = ""
        """What to tell the player before they start a challenge."""
        self.restored = bool(record.id)
        """Whether the game was loaded from storage."""
        if autosaver and record.rival and not record.events:
            record, self.invitation = accept_challenge(record, autosaver)
        if not record.id:
            seed = record.seed or os.urandom(16).hex()
            record = replace(record, id=os.urandom(8).hex(), date=now_ms(), seed=seed)
        game = Game(replace(record, queued=()))
        self.game = game
        if game.over:
            self.state = State.OVER
        elif game.started:
            self.state = State.WAITING
        else:
            self.state = State.READY
        self.second_try = False
        """Whether this is a daily board that the player has tried before."""
        latest_cells = (event.cell for event in reversed(record.events) if event.cell is not None)
        self.last_cell = next(latest_cells, None)
        """The cell of the most recent move, or None before the first move."""
        self._autosaver = autosaver
        self._clock = Clock(game.time)
        self._hint_steps = 0
        self._odds_shown = False
        self._before_pause = self.state
        self._auto_paused = False
        self._backlog = Backlog()
        self._deal_error: Exception | None = None
        self.decision: Decision | None = None
        """The computation that the DECIDING state is waiting for, or None in any other state."""
        self.saved_summary: LazySummary | None = None
        """The summary that was last saved.

        After a loss it is reused, because it never changes and is too slow to recompute after each undo.
        """
        self.ended_at = -math.inf
        self.travel = TravelMeter()
        self.flag_chords = False
        """Whether a flag on a number flags its covered neighbours, when they must all be mines."""
        self.has_moved = False
        """Whether the player has made a move or taken help since the game was created or restored."""
        self._clock_saved_ms = game.time
        if self.restored and self.state is State.WAITING and game.events[-1].action is not Action.PAUSE:
            game.apply(Event(game.time, Action.PAUSE))
        self._check_for_earlier_try()

    @property
    def in_progress(self) -> bool:
        """Return True if the game has started and not ended. A first click that is being dealt counts."""
        return self.state not in (State.READY, State.DEAL_FAILED, State.OVER)

    @property
    def _is_race(self) -> bool:
        return self.game.header.rival is not None and self.game.header.origin is not Origin.RETRIED

    def clock_ms(self, now: float) -> int:
        """Return the playing time so far, in milliseconds."""
        return max(self._clock.read(now), self.game.time)

    def snapshot(self, now: float) -> Snapshot:
        """Return everything that may be shown of the game. A pause hides the board, the hint and the odds."""
        game = self.game
        shown = self.state is not State.PAUSED
        faces = bytes(game.faces) if shown else bytes([COVERED]) * game.board.cells
        return Snapshot(
            state=self.state,
            outcome=game.outcome,
            faces=faces,
            view=View.of(game.board, faces),
            label=policy.label(game, second_try=self.second_try, today=today()),
            guessing=game.guessing,
            fell_back=game.guessing is not game.header.guessing,
            flags_left=game.flags_left,
            clock_ms=self.clock_ms(now),
            hint_steps=self._hint_steps if shown else 0,
            odds_shown=self._odds_shown and shown,
            last_cell=self.last_cell,
            start=None if game.started else game.header.start,
            second_try=self.second_try,
            assisted=game.assisted,
            is_race=self._is_race,
            has_reply=game.header.rival is not None and game.header.origin is Origin.RETRIED,
            busy_s=now - self._backlog.since,
            deal_error=self._deal_error,
        )

    # Moves

    def play(self, click: Click, now: float, *, may_chord: bool = False) -> None:
        """Make a move. If the game is paused, only resume it.

        With `may_chord`, opening a cell that is already open chords it instead.
        """
        game = self.game
        move = Move.OPEN_OR_CHORD if may_chord and click.action is Action.OPEN else Move(click.action)
        if self._defer_move(QueuedMove(move, click.cell)) or self.resume(now):
            return
        if self._opens_start and not game.started and game.header.start is not None and game.targets(*click):
            click = Click(Action.OPEN, game.header.start)
            self._remove_mark(game.header.start, now)
        if move is Move.OPEN_OR_CHORD:
            click = Click(open_or_chord(game.faces, click.cell), click.cell)
        if self.flag_chords and click.action is Action.FLAG and self._flag_around(click.cell, now):
            return
        if game.layout is None and click.cell is not None and game.targets(*click):
            if game.header.logic:
                self.state = State.DEALING
                self._backlog.hold(click, now)
                return
            game.lay(deal(game.header, click.cell))
        if targets := game.targets_needing_ruling(*click):
            self._begin_deciding(click, targets, now)
            return
        flagging = click.action is Action.FLAG and click.cell is not None and not game.over
        no_flag_left = flagging and game.out_of_flags and game.faces[click.cell or 0] == COVERED
        self._apply(click, now)
        if no_flag_left:
            raise Refused("The flags are used up: remove one first.")

    def _flag_around(self, cell: int | None, now: float) -> bool:
        """Flag the mines that a number alone proves, and log that as a hint. Return False for none."""
        game = self.game
        targets = [] if cell is None or game.over else flag_chord_targets(game.board, game.faces, cell)
        if game.header.rules is Rules.STANDARD and len(targets) > game.flags_left:
            raise Refused("There are too few flags left: remove one first.")
        if targets:
            self._use_help(Action.HINT, now)
        for target in targets:
            for click in clicks_for(game, target, "F"):
                self._apply(click, now)
        return bool(targets)

    def note_key(self, now: float) -> None:
        """Count a key press towards the next move."""
        if self.state is State.RUNNING:
            self.travel.press(self.clock_ms(now))

    def play_typed(self, text: str, now: float) -> tuple[int, str]:
        """Make a typed move such as `2 3 F`, and return its cell and its command letter."""
        self.resume(now)
        cell, letter = parse_move(text, self.game)
        move = QueuedMove(_TYPED_MOVES[letter], cell)
        if not self._defer_move(move):
            self._play_move(move, now)
        return cell, letter

    def play_queued(self, moves: Iterable[QueuedMove], now: float) -> None:
        """Play the moves that were still queued when the game was saved."""
        for move in moves:
            self._backlog.add(partial(self._play_move, move), move)
        self._run_backlog(now)

    def _play_move(self, queued: QueuedMove, now: float) -> None:
        move, cell = queued
        if move is Move.UNDO:
            self.undo(now, confirmed=True)
        elif move is Move.OPEN_OR_CHORD:
            self.play(Click(Action.OPEN, cell), now, may_chord=True)
        elif move not in _TYPED_LETTERS:
            self.play(Click(Action(move), cell), now)
        elif cell is not None:
            self.resume(now)
            for click in clicks_for(self.game, cell, _TYPED_LETTERS[move]):
                self.play(click, now)

    def switch_question_marks(self, on: bool, now: float) -> None:
        """Turn question marks on or off. This is not a move, so it does not start a stopped clock."""
        if self.state is State.DECIDING:
            self._defer(partial(self.switch_question_marks, on))
        elif on != self.game.question_marks and self.state is not State.OVER:
            self.game.apply(Event(self.clock_ms(now), Action.MARKS))
            self.save()

    # Help

    def ask_hint(self, now: float, *, confirmed: bool) -> None:
        """Request the next step of the hint, which marks the game as assisted."""
        if self.state in (State.READY, State.DEAL_FAILED):
            raise Refused(opening_advice(self.game.header))
        self._confirm_help(Question.HINT, confirmed)
        if self._defer(partial(self.ask_hint, confirmed=True)):
            return
        if self._use_help(Action.HINT, now):
            self._hint_steps += 1

    def dismiss_hint(self) -> None:
        self._hint_steps = 0

    def toggle_odds(self, now: float, *, confirmed: bool) -> None:
        """Show or hide the odds. Showing them marks the game as assisted."""
        if self.state in (State.READY, State.DEAL_FAILED):
            raise Refused("The odds are the same everywhere until a cell is open.")
        self._confirm_help(Question.ODDS, confirmed)
        if self._odds_shown:
            self.resume(now)
            self.hide_odds()
        elif not self._defer(partial(self.toggle_odds, confirmed=True)) and self._use_help(Action.ODDS, now):
            self._odds_shown = True
            self._hint_steps = 0

    def view_to_analyse(self, now: float, *, confirmed: bool) -> View | None:
        """Return the position for the analysis screen, or None before the first opening.

        Analysing a game in progress marks it as assisted.
        """
        if self._is_busy:
            raise Refused("Your last move is still being processed.")
        if self.in_progress:
            self._confirm_help(Question.ANALYSIS, confirmed)
            self._use_help(Action.ODDS, now)
        return self.game.view if self.game.started else None

    def hide_odds(self) -> None:
        self._odds_shown = False

    def undo(self, now: float, *, confirmed: bool) -> None:
        """Undo the last move. Before the first opening this removes a flag, and does not count as help."""
        if self.state in (State.READY, State.DEAL_FAILED):
            self._remove_last_mark(now)
        elif self.state is State.DEALING or self.game.can_undo:
            self._confirm_help(Question.UNDO, confirmed)
            if not self._defer_move(QueuedMove(Move.UNDO, None)):
                self._use_help(Action.UNDO, now)

    # Pausing

    def pause(self, now: float) -> None:
        """Stop the clock and hide the board, if the game is in progress."""
        if self._defer(self.pause) or self.state not in (State.RUNNING, State.WAITING):
            return
        self._before_pause = self.state
        self.state = State.PAUSED
        if self._before_pause is State.RUNNING:
            self._clock.stop_at(self.clock_ms(now))
            self.game.apply(Event(self.clock_ms(now), Action.PAUSE))
            self.save()

    def resume(self, now: float) -> bool:
        """End a pause. Return True if the game was paused."""
        if self.state is not State.PAUSED:
            return False
        self.state = self._before_pause
        self._auto_paused = False
        if self.state is State.RUNNING:
            self._clock.start(now)
        return True

    def toggle_pause(self, now: float) -> None:
        if self._defer(self.toggle_pause):
            return
        if not self.resume(now):
            self.pause(now)

    def auto_pause(self, now: float) -> None:
        """Pause the game while another screen is in front of it."""
        if not self._defer(self.auto_pause) and self.state in (State.RUNNING, State.WAITING):
            self.pause(now)
            self._auto_paused = True

    def auto_resume(self, now: float) -> None:
        """Run the clock, now that the board is on screen. A pause that the player asked for continues.

        That includes the clock of a restored game, so that quitting gives no time to study the board.
        """
        self._backlog.withdraw(self.auto_pause)
        if self._auto_paused:
            self.resume(now)
        if self.restored and self.state is State.WAITING:
            self.state = State.RUNNING
            self._clock.start(now)

    # Dealing a no-guess board, which can be slow

    def dealer(self) -> Callable[[Checkpoint | None], Layout]:
        """Return a function that deals the board that DEALING is waiting for. It may run on any thread."""
        first_cell = self._backlog.click.cell
        assert first_cell is not None
        return partial(deal, self.game.header, first_cell)

    def finish_dealing(self, layout: Layout, now: float) -> None:
        """Lay the dealt mines and play the queued input, unless the deal has been cancelled."""
        if self.state is State.DEALING:
            self.game.lay(layout)
            self._play_first_click(now)

    def fail_dealing(self, error: Exception) -> None:
        """Record that no board was found, and drop the queued input.

        The first click is kept, in case the player accepts an ordinary board.
        """
        if self.state is State.DEALING:
            self.state = State.DEAL_FAILED
            self._deal_error = error
            self._backlog.clear()

    def accept_ordinary(self, now: float) -> None:
        """Play the first click on an ordinary board, after no no-guess board was found."""
        if self.state is State.DEAL_FAILED:
            self.game.header = replace(self.game.header, logic=None)
            self._play_first_click(now)

    def cancel_dealing(self) -> None:
        """Return to the blank board, and drop the first click and the input queued after it."""
        if self.state in (State.DEALING, State.DEAL_FAILED):
            self.state = State.READY
            self._backlog.clear()

    def _play_first_click(self, now: float) -> None:
        self.state = State.READY
        self.play(self._backlog.click, now)
        self._run_backlog(now)

    # Deciding what opening a cell does under fair or strict guessing. The clock is stopped meanwhile.

    def _begin_deciding(self, click: Click, targets: list[int], now: float) -> None:
        self._clock.stop_at(self.clock_ms(now))
        self.state = State.DECIDING
        self.decision = decision(self.game, targets)
        self._backlog.hold(click, now)
        self.save()

    def finish_deciding(self, decision: Decision, ruling: Ruling | None, now: float) -> None:
        """Apply the ruling and play the click that was waiting for it. Ignore an outdated decision."""
        if decision is self.decision:
            self.decision = None
            if ruling:
                self.game.move_mines(ruling.layout, forgiving=ruling.forgiving)
            self._apply(self._backlog.click, now)
            self._run_backlog(now)

    def settle(self, clock: Callable[[], float], checkpoint: Checkpoint | None = None) -> None:
        """Compute the rulings for all queued moves, and play them.

        This can be slow. The checkpoint can interrupt it by raising an exception.
        """
        while decision := self.decision:
            if checkpoint:
                checkpoint()
            ruling = decision(checkpoint)
            self.finish_deciding(decision, ruling, clock())

    # Saving

    def save(self, *, moved: bool = False) -> None:
        """Queue the game for saving, with any moves that are waiting for a ruling.

        Pass `moved` after a move, so that this becomes the most recently played game.
        """
        if self._autosaver:
            if self.saved_summary is None or self.saved_summary.brief.result != Result.LOST:
                self.saved_summary = LazySummary(self.game)
            record = replace(self.game.record, queued=self._backlog.moves if self.decision else ())
            self._autosaver.save(self.saved_summary, record, on_screen=not self.game.over, moved=moved)

    def save_clock(self, now: float) -> None:
        """Every so often, save a running game as if it had been paused now.

        Otherwise, killing the process would take the time since the last move off the clock.
        """
        time = self.clock_ms(now)
        is_due = time >= max(self._clock_saved_ms, self.game.time) + _SAVE_CLOCK_MS
        if self._autosaver and self.saved_summary and self.state is State.RUNNING and is_due:
            self._clock_saved_ms = time
            record = replace(self.game.header, events=(*self.game.events, Event(time, Action.PAUSE)))
            self._autosaver.save(self.saved_summary, record, on_screen=True)

    def set_aside(self, now: float) -> None:
        """Pause the game so that it can be resumed later.

        Other instances can claim it once the next game has been saved.
        """
        self.cancel_dealing()
        self.pause(now)
        self.decision = None  # A ruling that is still being computed must not save this game again.

    def abandon(self, now: float) -> None:
        """Abandon the game if it was started and not finished. Moves that are still queued are dropped."""
        self.set_aside(now)
        if self._autosaver and not self.game.over:
            self.saved_summary = LazySummary(self.game, abandoned=True)
            self._autosaver.save(self.saved_summary, self.game.record, on_screen=False)

    def _check_for_earlier_try(self) -> None:
        """Set `second_try` if this daily board was started before, in any window. This blocks."""
        header = self.game.header
        if self._autosaver and header.origin is Origin.DAILY:
            with suppress(StorageError):
                tries = self._autosaver.flushed_store().daily_tries(header.seed, header.board.mines)
                self.second_try = bool(tries) and tries[0] != header.id

    def _apply(self, click: Click, now: float) -> bool:
        """Pass a click to the engine, update the state and save. Return False if the engine ignored it."""
        game = self.game
        was_started = game.started
        events_before = len(game.events)
        event = Event(self.clock_ms(now), click.action, click.cell)
        if click.action in CLICKS:
            event = event._replace(presses=self.travel.presses, travel=self.travel.time_ms)
            self.travel.clear()
        changes = game.apply(event)
        if len(game.events) == events_before:
            return False
        self.has_moved = self.has_moved or game.started
        if game.started and not was_started:
            game.header = replace(game.header, date=now_ms())
        if changes:
            self._hint_steps = 0
            if click.cell is not None:
                self.last_cell = click.cell
        if game.over:
            self.state = State.OVER
            self._odds_shown = False
            self.ended_at = now
            self._clock.stop_at(game.time)
        elif game.started:
            self.state = State.RUNNING
            self._clock.start(now)
        self.save(moved=True)
        if game.started and not was_started:
            self._check_for_earlier_try()
        return True

    def _confirm_help(self, question: Question, confirmed: bool) -> None:
        if self.in_progress and not self.game.assisted and not confirmed:
            raise NeedsConfirmation(Question.HELP_IN_A_RACE if self._is_race else question)

    def _use_help(self, action: Action, now: float) -> bool:
        """End any pause and log a hint, the odds or an undo. Return False if the engine ignored it."""
        self.resume(now)
        return self._apply(Click(action, None), now)

    def _remove_last_mark(self, now: float) -> None:
        game = self.game
        cells = (event.cell for event in reversed(game.events) if event.action is Action.FLAG)
        marked = next((cell for cell in cells if cell is not None and game.faces[cell] != COVERED), None)
        if marked is not None:
            self._remove_mark(marked, now)

    def _remove_mark(self, cell: int, now: float) -> None:
        while self.game.faces[cell] != COVERED:
            self._apply(Click(Action.FLAG, cell), now)

    # Commands that wait for the solver

    @property
    def _is_busy(self) -> bool:
        return self.state in (State.DEALING, State.DECIDING)

    def _defer(self, command: Command) -> bool:
        """Queue a command if the solver is busy. Return True if it was queued."""
        if self._is_busy:
            self._backlog.add(command)
        return self._is_busy

    def _defer_move(self, move: QueuedMove) -> bool:
        """Queue and save a move if the solver is busy. Return True if it was queued."""
        if self._is_busy:
            self._backlog.add(partial(self._play_move, move), move)
            self.save()
        return self._is_busy

    def _run_backlog(self, now: float) -> None:
        """Run the queued commands until the solver is busy again. Drop any that are no longer allowed."""
        while not self._is_busy and (command := self._backlog.take_next()):
            with suppress(Refused, MoveError):
                command(now)
