"""A proof in words: one clause for each step."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from minewise.coach.annotation import MAX_REMARK_CHARS, Annotation, Highlight
from minewise.coach.patterns import CHAIN, Patterns
from minewise.coach.words import counted, join_with_and, place, sentence
from minewise.engine.view import FLAG, View, is_open
from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.proof import Proof, Reason, Step

_MAX_LISTED = 7
_MAX_NAMED = 3
"""More cells than this are left to the lights on the board."""
_MAX_GIVEN = 16
_GIVEN_CHARS = 70
"""About the most that the given cells take on screen, where a long list of them is only lit."""


class ProofExplainer:
    """Puts the steps of one proof into sentences and highlights."""

    def __init__(self, view: View, proof: Proof) -> None:
        self._view = view
        self._board = view.board
        self._proof = proof
        self.patterns = Patterns(view)
        self._mines = self.patterns.known_mines.union(*(step.mines for step in proof.steps))

    @property
    def steps_to_tell(self) -> list[Step]:
        """The proof's news. Where several only find mines from single numbers, `given` covers those."""
        *earlier, last = self._proof.news
        obvious = [
            step for step in earlier if step.reason is Reason.SINGLE and step.mines and not step.premises
        ]
        return [*(step for step in earlier if len(obvious) < 2 or step not in obvious), last]

    def given(self, steps: Sequence[Step]) -> Annotation:
        """What the steps lean on that neither they nor a flag show. Without any, the text is empty."""
        faces = self._view.faces
        cells = {cell for step in steps for cell in self._leaned_on(step)}
        cells = cells.difference(*(step.safe | step.mines for step in steps))
        mines = {cell for cell in cells & self._mines if faces[cell] != FLAG}
        safe = cells - self._mines
        source = (
            "Single numbers show" if mines <= self.patterns.known_mines and not safe else "Other numbers show"
        )
        clauses = [f"that {self._all_are(kind, kind is mines)}" for kind in (mines, safe) if kind]
        lights = dict.fromkeys(mines, Highlight.MINE) | dict.fromkeys(safe, Highlight.SAFE)
        return Annotation(f"{source} {join_with_and(clauses)}." if clauses else "", lights)

    def in_short(self, lead: str, room: int = MAX_REMARK_CHARS, most_steps: int = 1) -> Annotation:
        """A lead, what is given, and as many of the last steps as there is room for."""
        worth_telling = self.steps_to_tell if len(self.steps_to_tell) > 1 else self._proof.news
        for count in range(most_steps, 0, -1):
            steps = worth_telling[-count:]
            given = self.given(steps).text
            left = room - len(lead) - min(len(given), _GIVEN_CHARS) - len(steps) - 1
            if sum(len(self.sentence(step)) for step in steps) <= left:
                break
        told = [lead, given, *(self.sentence(step, left) for step in steps)]
        return Annotation(" ".join(filter(None, told)), self.highlights(steps), self._proof.cell)

    def sentence(self, step: Step, room: int = MAX_REMARK_CHARS) -> str:
        """As fully as the room allows."""
        tell = {Reason.SINGLE: self._single, Reason.PAIR: self._pair, Reason.GROUP: self._group}
        tellings = list(tell.get(step.reason, self._count)(step))
        if pattern := self.patterns.of_step(step):
            reduced = ", by reduction with the known mines" if pattern.reduced else ""
            tellings = [f"a {pattern.name} pattern{reduced}: {clause}" for clause in tellings] + tellings
        return sentence(next((clause for clause in tellings if len(clause) < room), tellings[-1]))

    def clue_highlights(self, steps: Iterable[Step]) -> dict[int, Highlight]:
        highlights: dict[int, Highlight] = {}
        for step in steps:
            pattern = self.patterns.of_step(step)
            highlights |= dict.fromkeys(
                pattern.places if pattern else [c.place for c in step.clues], Highlight.CLUE
            )
        return highlights

    def highlights(self, steps: Iterable[Step]) -> dict[int, Highlight]:
        """The clues, what they count on and what they prove."""
        highlights: dict[int, Highlight] = {}
        for step in steps:
            for cell in self._leaned_on(step) | step.safe | step.mines:
                highlights[cell] = Highlight.MINE if cell in self._mines else Highlight.SAFE
            highlights |= self.clue_highlights([step])
        return highlights

    def _leaned_on(self, step: Step) -> frozenset[int]:
        """A step's premises, and the mines that the name of its pattern takes off."""
        pattern = self.patterns.of_step(step)
        around = (
            cell for clue in (pattern.places if pattern else ()) for cell in self._board.neighbours(clue)
        )
        return step.premises | self.patterns.known_mines.intersection(around)

    def _all_are(self, cells: Collection[int], mines: bool) -> str:
        if len(cells) == 1:
            return self._are(frozenset(cells), mines)
        named = join_with_and(place(self._board, cell) for cell in sorted(cells))
        subject = named if len(cells) <= _MAX_GIVEN else f"{len(cells)} cells"
        return f"{subject} are {'mines' if mines else 'safe'}"

    def _number(self, clue: Clue) -> str:
        return f"the {self._view.faces[clue.place]} at {place(self._board, clue.place)}"

    def _cells(self, cells: frozenset[int]) -> str:
        if len(cells) > _MAX_NAMED:
            named = self._proof.cell if self._proof.cell in cells else min(cells)
            return f"{place(self._board, named)} and {len(cells) - 1} other cells"
        return join_with_and(place(self._board, cell) for cell in sorted(cells))

    def _are(self, cells: frozenset[int], mines: bool, one: str = "is", many: str = "are") -> str:
        if len(cells) == 1:
            return f"{self._cells(cells)} {one} {'a mine' if mines else 'safe'}"
        return f"{self._cells(cells)} {many} {'mines' if mines else 'safe'}"

    def _outcome(self, step: Step) -> str:
        return f"so {self._are(step.mines or step.safe, bool(step.mines))}"

    def _is_reduced(self, clue: Clue) -> bool:
        return clue.mines != self._view.faces[clue.place]

    # Each of the four reasons gives its tellings, the fullest first.

    def _single(self, step: Step) -> Iterator[str]:
        (clue,) = step.clues
        number = self._number(clue)
        face = self._view.faces[clue.place]
        outcome = self._outcome(step)
        if step.safe and face:
            mines = {1: "its mine", 2: "both its mines"}.get(face, f"all {face} of its mines")
            where = f" at {self._cells(step.premises)}" if face <= _MAX_NAMED else ""
            yield from (f"{number} already touches {mines}{at}, {outcome}" for at in (where, ""))
        elif step.safe:
            yield f"{number} touches no mine, {outcome}"
        elif step.premises:
            left = f"{number} has only {counted(face, 'cell')} left"
            yield f"with {self._cells(step.premises)} proved safe, {left}, {outcome}"
        else:
            yield f"{number} touches only {counted(face, 'covered cell')}, {outcome}"

    def _pair(self, step: Step) -> Iterator[str]:
        more, fewer = step.clues
        one = self._number(more)
        other = self._number(fewer)
        outcome = self._outcome(step)
        if not step.mines:
            last = "last " * self._is_reduced(more)
            mines = (
                f"its {last}mine, it also touches"
                if more.mines == 1
                else f"its {last}{more.mines} mines, they also touch"
            )
            yield f"wherever {one} has {mines} {other}, which needs no more, {outcome}"
            return
        needs = counted(more.mines, "more mine" if self._is_reduced(more) else "mine")
        squeeze = f"{one} needs {needs}, but at most {fewer.mines} can touch {other}, {outcome}"
        if step.safe:
            shared = "mine that they share satisfies" if fewer.mines == 1 else "mines that they share satisfy"
            safe = self._are(step.safe, False)
            yield f"{squeeze}. The {shared} {other}, so {safe}"
            yield f"{squeeze} and {safe}"
        else:
            yield squeeze

    def _supposing(self, step: Step, storage_event: str) -> str:
        opposite = self._are(step.safe | step.mines, bool(step.safe), "were")
        return f"if {opposite}, {storage_event}. {sentence(self._outcome(step))}"

    def _group(self, step: Step) -> Iterator[str]:
        if pattern := self.patterns.of_step(step):
            yield f"{self._named_group(step, pattern.name)}, {self._outcome(step)}"
        if storage_event := self._follow_through(step):
            yield self._supposing(step, storage_event)
        for numbers in self._the_numbers(step):
            yield self._supposing(step, f"{numbers} could not all be right")

    def _named_group(self, step: Step, name: str) -> str:
        if name == CHAIN:
            last = next(clue for clue in step.clues if not clue.cells.isdisjoint(step.safe | step.mines))
            return (
                "each group of one mine, taken off the next number, "
                f"leaves another, and they settle {self._number(last)}"
            )
        corner = min(
            step.clues,
            key=lambda one: sum(self._board.distance(one.place, other.place) for other in step.clues),
        )
        if corner.mines == 3:
            return (
                f"each outer number can give {self._number(corner)} only one mine, "
                "and it needs both and the corner"
            )
        return (
            f"each outer number must give {self._number(corner)} at least one mine, and it can take no more"
        )

    def _the_numbers(self, step: Step) -> Iterator[str]:
        places = sorted(clue.place for clue in step.clues)
        if len(places) <= 2:
            yield join_with_and(map(self._number, step.clues))
            return
        if len(places) <= _MAX_LISTED:
            yield f"the numbers at {join_with_and(place(self._board, cell) for cell in places)}"
        rows, columns = zip(*map(self._board.place, places), strict=True)
        yield f"{len(places)} numbers in {_span('row', rows)}, {_span('column', columns)}"

    def _follow_through(self, step: Step) -> str | None:
        """Where the opposite claim leads, if single numbers soon run it into a contradiction."""
        is_mine = dict.fromkeys(step.safe | step.mines, bool(step.safe))
        forced: list[str] = []
        while len(forced) <= _MAX_NAMED:
            settled = None
            for clue in step.clues:
                rest = clue.cells.difference(is_mine)
                lacking = clue.mines - sum(is_mine.get(cell, False) for cell in clue.cells)
                if not 0 <= lacking <= len(rest):
                    storage_event = (
                        f"{self._number(clue)} would get too {'many' if lacking < 0 else 'few'} mines"
                    )
                    return "; then ".join([*forced, storage_event])
                if rest and lacking in (0, len(rest)):
                    settled = settled or (rest, bool(lacking))
            if not settled:
                break
            is_mine |= dict.fromkeys(*settled)
            forced.append(self._are(*settled, "would be", "would be"))
        return None

    def _count(self, step: Step) -> Iterator[str]:
        known = step.premises & self._mines
        flags = {cell for cell, face in enumerate(self._view.faces) if face == FLAG}
        reasons = []
        if unflagged := len(known - flags):
            reasons.append(f"{counted(unflagged, 'known mine has', 'known mines have')} no flag")
        if unproven := len(flags - known):
            reasons.append(f"{counted(unproven, 'flag is', 'flags are')} not relied on")
        counter = self._board.mines - len(flags)
        aside = (
            f"the counter shows {counter}, but {join_with_and(reasons)}: " if unflagged != unproven else ""
        )
        return (aside + clause for clause in self._from_the_count(step, self._board.mines - len(known)))

    def _from_the_count(self, step: Step, left: int) -> Iterator[str]:
        remain = f"{counted(left, 'mine is', 'mines are')} left"
        outcome = self._outcome(step)
        if not left:
            yield f"all the mines are accounted for, {outcome}"
        elif not step.clues:
            yield f"{remain}, as many as there are unknown cells, {outcome}"
        elif step.safe and not any(step.safe & clue.cells for clue in step.clues):
            need = f"{'needs' if len(step.clues) == 1 else 'need'} {'it' if left == 1 else 'them all'}"
            yield from (f"{remain} and {numbers} {need}, {outcome}" for numbers in self._the_numbers(step))
        else:
            storage_event = self._miscount(step, left)
            yield from (
                f"{remain}, but {self._supposing(step, f'{numbers} {storage_event}')}"
                for numbers in self._the_numbers(step)
            )

    def _miscount(self, step: Step, left: int) -> str:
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
    return f"{name} {values[0]}" if len(set(values)) == 1 else f"{name}s {min(values)} to {max(values)}"
