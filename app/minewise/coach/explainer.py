"""Explains a proof in words, with one sentence for each step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from minewise.coach.annotation import MAX_ANNOTATION_CHARS, Annotation, Highlight
from minewise.coach.patterns import CHAIN, Patterns
from minewise.coach.phrase import (
    NumberGroup,
    NumberRef,
    Phrase,
    cell_list,
    cell_ref,
    join_phrases,
    join_sentences,
    number_ref,
    phrase,
)
from minewise.coach.words import counted, join_with_and
from minewise.engine.view import FLAG, View, is_open
from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.proof import Proof, Reason, Step

_MAX_LISTED_NUMBERS = 7
"""A larger group of numbers is described by the rows and columns that it spans."""
_MAX_NAMED = 3
"""The most cells that a clause names. Any more are only counted, and highlighted on the board."""
_MAX_GIVEN = 16
"""The most cells that `given` lists. Any more are only counted."""
_GIVEN_CHARS = 70
"""About the most room that `given` takes on screen, where a long list of cells is shown by its colour."""


class ProofExplainer:
    """Turns the steps of one proof into sentences and highlights."""

    def __init__(self, view: View, proof: Proof) -> None:
        self._view = view
        self._board = view.board
        self._proof = proof
        self.patterns = Patterns(view)
        self._mines = self.patterns.known_mines.union(*(step.mines for step in proof.steps))

    @property
    def steps_to_explain(self) -> list[Step]:
        """The steps that deserve a sentence of their own.

        These are the proof's `news`, except that when several earlier steps only find mines from single
        numbers, they are left for `given` to sum up.
        """
        *earlier, last = self._proof.news
        obvious = [
            step for step in earlier if step.reason is Reason.SINGLE and step.mines and not step.premises
        ]
        return [*(step for step in earlier if len(obvious) < 2 or step not in obvious), last]

    def given(self, steps: Sequence[Step]) -> Annotation:
        """Return a sentence on the cells that the steps take as known.

        It leaves out flagged mines, and cells that the steps prove themselves. If no cell remains, the text
        is empty.
        """
        faces = self._view.faces
        cells = {cell for step in steps for cell in self._premises(step)}
        cells = cells.difference(*(step.safe | step.mines for step in steps))
        mines = {cell for cell in cells & self._mines if faces[cell] != FLAG}
        safe = cells - self._mines
        from_singles = mines <= self.patterns.known_mines and not safe
        source = "Single numbers show" if from_singles else "Other numbers show"
        clauses = []
        if mines:
            clauses.append(phrase("that {}", self._all_are(mines, mines=True)))
        if safe:
            clauses.append(phrase("that {}", self._all_are(safe, mines=False)))
        highlights = dict.fromkeys(mines, Highlight.MINE) | dict.fromkeys(safe, Highlight.SAFE)
        content = phrase("{} {}.", source, join_phrases(" and ", clauses)) if clauses else ""
        return Annotation(content, highlights)

    def summary(self, lead: Phrase, room: int = MAX_ANNOTATION_CHARS, max_steps: int = 1) -> Annotation:
        """Return the lead, the given cells, and as many of the last steps as fit in `room` characters."""
        candidates = self.steps_to_explain if len(self.steps_to_explain) > 1 else self._proof.news
        for count in range(max_steps, 0, -1):
            steps = candidates[-count:]
            given = self.given(steps).phrase
            left = room - len(lead) - min(len(given), _GIVEN_CHARS) - len(steps) - 1
            if sum(len(self.sentence(step)) for step in steps) <= left:
                break
        content = join_sentences(lead, given, *(self.sentence(step, left) for step in steps))
        return Annotation(content, self.highlights(steps), self._proof.cell)

    def sentence(self, step: Step, room: int = MAX_ANNOTATION_CHARS) -> Phrase:
        """Return the fullest wording of a step that fits in `room` characters, or else the shortest."""
        by_reason = {Reason.SINGLE: self._single, Reason.PAIR: self._pair, Reason.GROUP: self._group}
        wordings = list(by_reason.get(step.reason, self._count)(step))
        if pattern := self.patterns.of_step(step):
            reduced = ", by reduction with the known mines" if pattern.reduced else ""
            prefix = f"a {pattern.name} pattern{reduced}: "
            wordings = [Phrase.of(prefix, clause) for clause in wordings] + wordings
        return next((clause for clause in wordings if len(clause) < room), wordings[-1]).as_sentence()

    def clue_highlights(self, steps: Iterable[Step]) -> dict[int, Highlight]:
        """Return highlights for the numbers that the steps use, or for the whole of a named pattern."""
        highlights: dict[int, Highlight] = {}
        for step in steps:
            pattern = self.patterns.of_step(step)
            highlights |= dict.fromkeys(
                pattern.places if pattern else [c.place for c in step.clues], Highlight.CLUE
            )
        return highlights

    def highlights(self, steps: Iterable[Step]) -> dict[int, Highlight]:
        """Return highlights for the steps' numbers, the cells that they rely on and those that they prove."""
        highlights: dict[int, Highlight] = {}
        for step in steps:
            for cell in self._premises(step) | step.safe | step.mines:
                highlights[cell] = Highlight.MINE if cell in self._mines else Highlight.SAFE
            highlights |= self.clue_highlights([step])
        return highlights

    def _premises(self, step: Step) -> frozenset[int]:
        """Return a step's premises, plus the known mines that are subtracted to reveal its pattern."""
        pattern = self.patterns.of_step(step)
        around = (
            cell for clue in (pattern.places if pattern else ()) for cell in self._board.neighbours(clue)
        )
        return step.premises | self.patterns.known_mines.intersection(around)

    def _all_are(self, cells: set[int], mines: bool) -> Phrase:
        """Say that the cells are mines or are safe, like `_are`, but name up to `_MAX_GIVEN` of them."""
        if len(cells) == 1:
            return self._are(frozenset(cells), mines)
        subject = cell_list(self._board, cells) if len(cells) <= _MAX_GIVEN else f"{len(cells)} cells"
        return phrase("{} are {}", subject, "mines" if mines else "safe")

    def _number(self, clue: Clue) -> NumberRef:
        return number_ref(self._view, clue.place)

    def _cells(self, cells: frozenset[int]) -> Phrase:
        """Name a few cells. Of many, name one and count the others."""
        if len(cells) > _MAX_NAMED:
            named = self._proof.cell if self._proof.cell in cells else min(cells)
            return phrase("{} and {} other cells", cell_ref(self._board, named), str(len(cells) - 1))
        return Phrase.of(cell_list(self._board, cells))

    def _are(self, cells: frozenset[int], mines: bool, singular: str = "is", plural: str = "are") -> Phrase:
        """Say that the cells are mines or are safe, with the verb that agrees with their number."""
        if len(cells) == 1:
            return phrase("{} {} {}", self._cells(cells), singular, "a mine" if mines else "safe")
        return phrase("{} {} {}", self._cells(cells), plural, "mines" if mines else "safe")

    def _conclusion(self, step: Step) -> Phrase:
        return phrase("so {}", self._are(step.mines or step.safe, bool(step.mines)))

    def _is_reduced(self, clue: Clue) -> bool:
        """Return True if known mines have been subtracted from the clue's number."""
        return clue.mines != self._view.faces[clue.place]

    # _single, _pair, _group and _count each yield the wordings of one kind of step, the fullest first.

    def _single(self, step: Step) -> Iterator[Phrase]:
        (clue,) = step.clues
        number = self._number(clue)
        face = self._view.faces[clue.place]
        conclusion = self._conclusion(step)
        if step.safe and face:
            mines = {1: "its mine", 2: "both its mines"}.get(face, f"all {face} of its mines")
            if face <= _MAX_NAMED:
                where = self._cells(step.premises)
                yield phrase("{} already touches {} at {}, {}", number, mines, where, conclusion)
            yield phrase("{} already touches {}, {}", number, mines, conclusion)
        elif step.safe:
            yield phrase("{} touches no mine, {}", number, conclusion)
        elif step.premises:
            safe = self._cells(step.premises)
            left = counted(face, "cell")
            yield phrase("with {} proved safe, {} has only {} left, {}", safe, number, left, conclusion)
        else:
            yield phrase("{} touches only {}, {}", number, counted(face, "covered cell"), conclusion)

    def _pair(self, step: Step) -> Iterator[Phrase]:
        more, fewer = step.clues
        one = self._number(more)
        other = self._number(fewer)
        conclusion = self._conclusion(step)
        if not step.mines:
            last = "last " if self._is_reduced(more) else ""
            mines = (
                f"its {last}mine, it also touches"
                if more.mines == 1
                else f"its {last}{more.mines} mines, they also touch"
            )
            yield phrase("wherever {} has {} {}, which needs no more, {}", one, mines, other, conclusion)
            return
        finds_mines = phrase(
            "{one} needs {needed}, but at most {limit} can touch {other}, {conclusion}",
            one=one,
            needed=counted(more.mines, "more mine" if self._is_reduced(more) else "mine"),
            limit=str(fewer.mines),
            other=other,
            conclusion=conclusion,
        )
        if step.safe:
            shared = "mine that they share satisfies" if fewer.mines == 1 else "mines that they share satisfy"
            safe = self._are(step.safe, False)
            yield phrase("{}. The {} {}, so {}", finds_mines, shared, other, safe)
            yield phrase("{} and {}", finds_mines, safe)
        else:
            yield finds_mines

    def _by_contradiction(self, step: Step, contradiction: Phrase) -> Phrase:
        """Say that the opposite of the step's conclusion would lead to a contradiction."""
        opposite = self._are(step.safe | step.mines, bool(step.safe), "were")
        return phrase("if {}, {}. {}", opposite, contradiction, self._conclusion(step).as_sentence())

    def _group(self, step: Step) -> Iterator[Phrase]:
        if pattern := self.patterns.of_step(step):
            yield phrase("{}, {}", self._named_group(step, pattern.name), self._conclusion(step))
        if contradiction := self._trace_contradiction(step):
            yield self._by_contradiction(step, contradiction)
        for numbers in self._the_numbers(step):
            yield self._by_contradiction(step, phrase("{} could not all be right", numbers))

    def _named_group(self, step: Step, name: str) -> Phrase:
        """Explain a dependency chain or a corner pattern."""
        if name == CHAIN:
            last = next(clue for clue in step.clues if not clue.cells.isdisjoint(step.safe | step.mines))
            return phrase(
                "each group of one mine, taken off the next number, leaves another, and they settle {}",
                self._number(last),
            )
        corner = min(
            step.clues,
            key=lambda one: sum(self._board.distance(one.place, other.place) for other in step.clues),
        )
        if corner.mines == 3:
            template = "each outer number can give {} only one mine, and it needs both and the corner"
        else:
            template = "each outer number must give {} at least one mine, and it can take no more"
        return phrase(template, self._number(corner))

    def _the_numbers(self, step: Step) -> Iterator[Phrase]:
        """Yield the ways of referring to all the step's numbers, the fullest first."""
        cells = [clue.place for clue in step.clues]
        if len(cells) <= 2:
            yield join_phrases(" and ", map(self._number, step.clues))
            return
        if len(cells) <= _MAX_LISTED_NUMBERS:
            yield Phrase.of(NumberGroup(f"the numbers at {cell_list(self._board, cells).plain}"))
        rows, columns = zip(*map(self._board.place, cells), strict=True)
        area = f"{_span('row', rows)}, {_span('column', columns)}"
        yield Phrase.of(NumberGroup(f"{len(cells)} numbers in {area}"))

    def _trace_contradiction(self, step: Step) -> Phrase | None:
        """Assume the opposite of the step's conclusion, and describe what follows from each clue alone.

        Return None unless that reaches a contradiction within a few deductions.
        """
        is_mine = dict.fromkeys(step.safe | step.mines, bool(step.safe))
        forced: list[Phrase] = []
        while len(forced) <= _MAX_NAMED:
            settled = None
            for clue in step.clues:
                rest = clue.cells.difference(is_mine)
                lacking = clue.mines - sum(is_mine.get(cell, False) for cell in clue.cells)
                if not 0 <= lacking <= len(rest):
                    amount = "many" if lacking < 0 else "few"
                    contradiction = phrase("{} would get too {} mines", self._number(clue), amount)
                    return join_phrases("; then ", [*forced, contradiction])
                if settled is None and rest and lacking in (0, len(rest)):
                    settled = rest, bool(lacking)
            if settled is None:
                break
            is_mine |= dict.fromkeys(*settled)
            forced.append(self._are(*settled, "would be", "would be"))
        return None

    def _count(self, step: Step) -> Iterator[Phrase]:
        """Explain a step that uses the mine count, and say why if the counter shows a different count."""
        known = step.premises & self._mines
        flags = {cell for cell, face in enumerate(self._view.faces) if face == FLAG}
        reasons = []
        if unflagged := len(known - flags):
            reasons.append(f"{counted(unflagged, 'known mine has', 'known mines have')} no flag")
        if unproven := len(flags - known):
            reasons.append(f"{counted(unproven, 'flag is', 'flags are')} not relied on")
        prefix = ""
        if unflagged != unproven:
            prefix = f"the counter shows {self._board.mines - len(flags)}, but {join_with_and(reasons)}: "
        for clause in self._from_the_count(step, self._board.mines - len(known)):
            yield Phrase.of(prefix, clause)

    def _from_the_count(self, step: Step, left: int) -> Iterator[Phrase]:
        """Yield the wordings of what follows from there being `left` mines still to find."""
        remain = f"{counted(left, 'mine is', 'mines are')} left"
        conclusion = self._conclusion(step)
        if not left:
            yield phrase("all the mines are accounted for, {}", conclusion)
        elif not step.clues:
            yield phrase("{}, as many as there are unknown cells, {}", remain, conclusion)
        elif step.safe and not any(step.safe & clue.cells for clue in step.clues):
            need = f"{'needs' if len(step.clues) == 1 else 'need'} {'it' if left == 1 else 'them all'}"
            for numbers in self._the_numbers(step):
                yield phrase("{} and {} {}, {}", remain, numbers, need, conclusion)
        else:
            problem = self._miscount(step, left)
            for numbers in self._the_numbers(step):
                contradiction = phrase("{} {}", numbers, problem)
                yield phrase("{}, but {}", remain, self._by_contradiction(step, contradiction))

    def _miscount(self, step: Step, left: int) -> str:
        """Say how the opposite of the step's conclusion would conflict with the `left` mines that remain."""
        opposite = Clue(step.safe | step.mines, int(bool(step.safe)))
        unknown = sum(not is_open(face) for face in self._view.faces) - len(step.premises)
        with suppress(OutOfSteps):
            counts = LayoutCounts.of([*step.clues, opposite], unknown, left, Budget())
            if sum(part.fewest for part in counts.parts) > left:
                return "would call for too many mines"
            if counts.interior + sum(part.fewest + len(part.layouts) - 1 for part in counts.parts) < left:
                return "would leave no room for so many"
        return "could not be met with exactly that many"


def _span(name: str, values: tuple[int, ...]) -> str:
    """Describe a range of rows or columns, such as "row 2" or "rows 2 to 5"."""
    return f"{name} {values[0]}" if len(set(values)) == 1 else f"{name}s {min(values)} to {max(values)}"
