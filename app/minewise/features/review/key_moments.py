"""Finds the key moments of a game, and explains what would have been better at each."""

from __future__ import annotations

from dataclasses import dataclass

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.comment import advice
from minewise.coach.explainer import ProofExplainer
from minewise.coach.grading import Grade, Move
from minewise.coach.pauses import Pause
from minewise.coach.phrase import (
    cell_ref,
    phrase,
)
from minewise.coach.review import Review
from minewise.coach.waste import Waste, WastedClick
from minewise.engine.record import Record
from minewise.engine.view import View
from minewise.solver.budget import Checkpoint
from minewise.solver.odds import find_odds
from minewise.solver.proof import prove, prove_in

_LONG_PAUSE_MS = 1000
_MAX_PER_KIND = 5
"""Only this many pauses, and this many wasted clicks, are key moments: the costliest ones."""
_WASTE_TEMPLATES = {
    Waste.IDLE_CLICK: "This click {at} did nothing. It was better left out.",
    Waste.IDLE_CHORD: (
        "This chord {at} opened nothing: a chord needs all its number's flags, and a covered cell."
    ),
    Waste.WRONG_FLAG: "The flag {at} is on no mine. Flag only what is proved.",
    Waste.LIFTED_FLAG: "This click {at} takes a mark back. One that was never set would have cost nothing.",
    Waste.UNUSED_FLAG: "The flag {at} was right, but no chord ever used it. Leaving it out saves a click.",
}


@dataclass(frozen=True)
class Moment:
    """An event that is worth reviewing: a guess, a mistake, a long pause or a wasted click."""

    index: int
    """The index of the event in the record."""
    cost_ms: float
    """The time that it lost.

    A mistake also costs the game's whole time multiplied by its chance of losing.
    """
    about: Move | Pause | WastedClick


def key_moments(review: Review) -> list[Moment]:
    """Return every guess and mistake, the longest pauses and the costliest wasted clicks, in game order."""
    pauses = [pause for pause in review.pauses if pause.move.pause >= _LONG_PAUSE_MS][:_MAX_PER_KIND]
    waste = sorted(review.waste, key=lambda click: -click.cost_ms)[:_MAX_PER_KIND]
    moments = {click.index: Moment(click.index, click.cost_ms, click) for click in waste}
    moments |= {pause.move.index: Moment(pause.move.index, pause.lost_ms, pause) for pause in pauses}
    for move in review.moves:
        if move.lost or move.judgement.grade not in (Grade.FIRST, Grade.SAFE):
            waited = moments[move.index].cost_ms if move.index in moments else 0
            risked = (1 - move.judgement.survival) * max(1, review.metrics.time) if move.is_mistake else 0
            moments[move.index] = Moment(move.index, waited + risked, move)
    return sorted(moments.values(), key=lambda moment: moment.index)


def explain_moment(
    record: Record, moment: Moment, checkpoint: Checkpoint | None = None, *, view: View
) -> Annotation:
    """Return the coach's comment on a key moment. `view` is the position just before it."""
    about = moment.about
    cell = record.events[moment.index].cell
    if isinstance(about, Move):
        return advice(record, about, checkpoint, view=view)
    if isinstance(about, Pause):
        return _explain_pause(view, about, checkpoint)
    if cell is None:
        return Annotation(phrase(_WASTE_TEMPLATES[about.kind], at="beside the board"))
    highlights = {cell: Highlight.MINE} if about.kind is Waste.UNUSED_FLAG else {}
    at = phrase("at {}", cell_ref(record.board, cell))
    return Annotation(phrase(_WASTE_TEMPLATES[about.kind], at=at), highlights, cell)


def _explain_pause(view: View, pause: Pause, checkpoint: Checkpoint | None) -> Annotation:
    """Explain the deduction that the player paused over, or an easier one if there was one."""
    target = pause.move.judgement.target
    odds = find_odds(view, checkpoint)
    proof = prove_in(view, [target], target, (), checkpoint)
    lead = phrase("It took {} s to find {}", f"{pause.move.pause / 1000:.1f}", cell_ref(view.board, target))
    if odds.safe:
        easiest = prove(odds, odds.safe, target, checkpoint)
        if easiest.reason < proof.reason:
            proof = easiest
            lead = phrase("{}, while {} was easier", lead, cell_ref(view.board, easiest.cell))
    return ProofExplainer(view, proof).summary(lead.as_sentence())
