"""A proof in words: one clause for each link."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from minewise.coach.patterns import Patterns
from minewise.coach.remark import LONGEST, Light
from minewise.coach.words import counted, listing, place, sentence
from minewise.engine.view import View, is_open
from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.census import Census
from minewise.solver.clues import Clue
from minewise.solver.proof import Link, Proof, Reason

_MOST_LISTED = 7
_MOST_NAMED = 3
"""More cells than this are left to the lights on the board."""


class Teller:
    def __init__(self, view: View, proof: Proof) -> None:
        self._view, self._board, self._proof = view, view.board, proof
        self._mines = {cell for link in proof.links for cell in link.mines}
        self.patterns = Patterns(view)

    def sentence(self, link: Link, room: int = LONGEST) -> str:
        """As fully as the room allows."""
        tell = {Reason.SINGLE: self._single, Reason.PAIR: self._pair, Reason.GROUP: self._group}
        tellings = list(tell.get(link.reason, self._count)(link))
        if pattern := self.patterns.of_link(link):
            reduced = ", once the known mines are taken off" if pattern.reduced else ""
            tellings = [f"a {pattern.name} pattern{reduced}: {clause}" for clause in tellings] + tellings
        return sentence(next((clause for clause in tellings if len(clause) < room), tellings[-1]))

    def clue_lights(self, links: Iterable[Link]) -> dict[int, Light]:
        lights: dict[int, Light] = {}
        for link in links:
            pattern = self.patterns.of_link(link)
            lights |= dict.fromkeys(pattern.places if pattern else [c.place for c in link.clues], Light.CLUE)
        return lights

    def lights(self, links: Iterable[Link]) -> dict[int, Light]:
        """The clues, what they count on and what they prove."""
        lights: dict[int, Light] = {}
        for link in links:
            for cell in link.premises | link.safe | link.mines:
                lights[cell] = Light.MINE if cell in self._mines else Light.SAFE
            lights |= self.clue_lights([link])
        return lights

    def _number(self, clue: Clue) -> str:
        return f"the {self._view.faces[clue.place]} at {place(self._board, clue.place)}"

    def _cells(self, cells: frozenset[int]) -> str:
        if len(cells) > _MOST_NAMED:
            named = self._proof.cell if self._proof.cell in cells else min(cells)
            return f"{place(self._board, named)} and {len(cells) - 1} other cells"
        return listing(place(self._board, cell) for cell in sorted(cells))

    def _are(self, cells: frozenset[int], mines: bool, one: str = "is", many: str = "are") -> str:
        if len(cells) == 1:
            return f"{self._cells(cells)} {one} {'a mine' if mines else 'safe'}"
        return f"{self._cells(cells)} {many} {'mines' if mines else 'safe'}"

    def _outcome(self, link: Link) -> str:
        return f"so {self._are(link.mines or link.safe, bool(link.mines))}"

    def _is_reduced(self, clue: Clue) -> bool:
        return clue.mines != self._view.faces[clue.place]

    # Each of the four reasons gives its tellings, the fullest first.

    def _single(self, link: Link) -> Iterator[str]:
        (clue,) = link.clues
        number, face, outcome = self._number(clue), self._view.faces[clue.place], self._outcome(link)
        if link.safe and face:
            mines = {1: "its mine", 2: "both its mines"}.get(face, f"all {face} of its mines")
            where = f" at {self._cells(link.premises)}" if face <= _MOST_NAMED else ""
            yield from (f"{number} already touches {mines}{at}, {outcome}" for at in (where, ""))
        elif link.safe:
            yield f"{number} touches no mine, {outcome}"
        elif link.premises:
            left = f"{number} has only {counted(face, 'cell')} left"
            yield f"with {self._cells(link.premises)} proved safe, {left}, {outcome}"
        else:
            yield f"{number} touches only {counted(face, 'covered cell')}, {outcome}"

    def _pair(self, link: Link) -> Iterator[str]:
        more, fewer = link.clues
        one, other, outcome = self._number(more), self._number(fewer), self._outcome(link)
        if not link.mines:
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
        if link.safe:
            shared = "mine that they share satisfies" if fewer.mines == 1 else "mines that they share satisfy"
            safe = self._are(link.safe, False)
            yield f"{squeeze}. The {shared} {other}, so {safe}"
            yield f"{squeeze} and {safe}"
        else:
            yield squeeze

    def _supposing(self, link: Link, trouble: str) -> str:
        opposite = self._are(link.safe | link.mines, bool(link.safe), "were")
        return f"if {opposite}, {trouble}. {sentence(self._outcome(link))}"

    def _group(self, link: Link) -> Iterator[str]:
        if trouble := self._follow_through(link):
            yield self._supposing(link, trouble)
        for numbers in self._the_numbers(link):
            yield self._supposing(link, f"{numbers} could not all be right")

    def _the_numbers(self, link: Link) -> Iterator[str]:
        places = sorted(clue.place for clue in link.clues)
        if len(places) <= 2:
            yield listing(map(self._number, link.clues))
            return
        if len(places) <= _MOST_LISTED:
            yield f"the numbers at {listing(place(self._board, cell) for cell in places)}"
        rows, columns = zip(*map(self._board.place, places), strict=True)
        yield f"{len(places)} numbers in {_span('row', rows)}, {_span('column', columns)}"

    def _follow_through(self, link: Link) -> str | None:
        """Where the opposite claim leads, if single numbers soon run it into a contradiction."""
        is_mine = dict.fromkeys(link.safe | link.mines, bool(link.safe))
        forced: list[str] = []
        while len(forced) <= _MOST_NAMED:
            step = None
            for clue in link.clues:
                rest = clue.cells.difference(is_mine)
                lacking = clue.mines - sum(is_mine.get(cell, False) for cell in clue.cells)
                if not 0 <= lacking <= len(rest):
                    trouble = f"{self._number(clue)} would get too {'many' if lacking < 0 else 'few'} mines"
                    return "; then ".join([*forced, trouble])
                if rest and lacking in (0, len(rest)):
                    step = step or (rest, bool(lacking))
            if not step:
                break
            is_mine |= dict.fromkeys(*step)
            forced.append(self._are(*step, "would be", "would be"))
        return None

    def _count(self, link: Link) -> Iterator[str]:
        left = self._board.mines - len(link.premises & self._mines)
        remain, outcome = f"{counted(left, 'mine is', 'mines are')} left", self._outcome(link)
        if not left:
            yield f"all the mines are accounted for, {outcome}"
        elif not link.clues:
            yield f"{remain}, as many as there are unknown cells, {outcome}"
        elif link.safe and not any(link.safe & clue.cells for clue in link.clues):
            need = f"{'needs' if len(link.clues) == 1 else 'need'} {'it' if left == 1 else 'them all'}"
            yield from (f"{remain} and {numbers} {need}, {outcome}" for numbers in self._the_numbers(link))
        else:
            trouble = self._miscount(link, left)
            yield from (
                f"{remain}, but {self._supposing(link, f'{numbers} {trouble}')}"
                for numbers in self._the_numbers(link)
            )

    def _miscount(self, link: Link, left: int) -> str:
        opposite = Clue(link.safe | link.mines, int(bool(link.safe)))
        unknown = sum(not is_open(face) for face in self._view.faces) - len(link.premises)
        with suppress(OutOfSteps):
            census = Census.of([*link.clues, opposite], unknown, left, Budget())
            if sum(part.fewest for part in census.parts) > left:
                return "would call for too many mines"
            if census.inland + sum(part.fewest + len(part.layouts) - 1 for part in census.parts) < left:
                return "would leave no room for so many"
        return "could not be met with exactly that many"


def _span(name: str, values: tuple[int, ...]) -> str:
    return f"{name} {values[0]}" if len(set(values)) == 1 else f"{name}s {min(values)} to {max(values)}"
