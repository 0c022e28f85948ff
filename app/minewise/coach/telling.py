"""A proof in words: one clause for each link."""

from __future__ import annotations

from collections.abc import Iterable

from minewise.coach.patterns import Patterns
from minewise.coach.remark import LONGEST, Light
from minewise.coach.words import counted, listing, place, sentence
from minewise.engine.view import View
from minewise.solver.clues import Clue
from minewise.solver.proof import Link, Proof, Reason

_MOST_NAMED = 3
"""More cells or numbers than this are left to the lights on the board."""


class Teller:
    def __init__(self, view: View, proof: Proof) -> None:
        self._view, self._board, self._proof = view, view.board, proof
        self._mines = {cell for link in proof.links for cell in link.mines}
        self.patterns = Patterns(view)

    def sentence(self, link: Link) -> str:
        pattern = self.patterns.of_link(link)
        if not pattern:
            return sentence(self.clause(link))
        reduced = ", once the known mines are taken off" if pattern.reduced else ""
        return f"A {pattern.name} pattern{reduced}: {self.clause(link)}."

    def clause(self, link: Link, *, brief: bool = False) -> str:
        if brief and link.reason is Reason.GROUP:
            return self._group(link, brief=True)
        tell = {Reason.SINGLE: self._single, Reason.PAIR: self._pair, Reason.GROUP: self._group}
        return tell.get(link.reason, self._count)(link)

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
            return f"{len(cells)} other cells"
        return listing(place(self._board, cell) for cell in sorted(cells))

    def _are(self, cells: frozenset[int], mines: bool, one: str = "is", many: str = "are") -> str:
        if len(cells) == 1:
            return f"{self._cells(cells)} {one} {'a mine' if mines else 'safe'}"
        return f"{self._cells(cells)} {many} {'mines' if mines else 'safe'}"

    def _outcome(self, link: Link) -> str:
        parts = ((link.mines, True), (link.safe, False))
        return "so " + " and ".join(self._are(cells, mines) for cells, mines in parts if cells)

    def _needs(self, clue: Clue) -> str:
        if clue.mines == self._view.faces[clue.place]:
            return f"needs {counted(clue.mines, 'mine')}"
        return f"needs {counted(clue.mines, 'more mine')}"

    def _single(self, link: Link) -> str:
        (clue,) = link.clues
        number, face = self._number(clue), self._view.faces[clue.place]
        if link.safe:
            mines = {1: "its mine", 2: "both its mines"}.get(face, f"all {face} of its mines")
            touches = f"already touches {mines}" if face else "touches no mine"
            return f"{number} {touches}, {self._outcome(link)}"
        cells = (
            counted(face, "cell") + " not known to be safe"
            if link.premises
            else counted(face, "covered cell")
        )
        verdict = {1: "that is a mine", 2: "both are mines"}.get(face, "all are mines")
        return f"{number} touches only {cells}, so {verdict}"

    def _pair(self, link: Link) -> str:
        more, fewer = link.clues
        if link.mines:
            shared = f"can share only {fewer.mines} with {self._number(fewer)}"
            return f"{self._number(more)} {self._needs(more)} and {shared}, {self._outcome(link)}"
        them = "it" if more.mines == 1 else "them"
        satisfied = f"any place for {them} also satisfies {self._number(fewer)}"
        return f"{self._number(more)} {self._needs(more)} and {satisfied}, {self._outcome(link)}"

    def _supposing(self, link: Link) -> str:
        return f"if {self._are(link.safe | link.mines, bool(link.safe), 'were')}"

    def _group(self, link: Link, *, brief: bool = False) -> str:
        trouble = None if brief else self._follow_through(link)
        if not trouble or len(trouble) > LONGEST - 50:
            named = len(link.clues) <= _MOST_NAMED
            numbers = listing(map(self._number, link.clues)) if named else self._the_numbers(link)
            trouble = f"{numbers} could not all be right"
        return f"{self._supposing(link)}, {trouble}, so it is {'safe' if link.safe else 'a mine'}"

    def _the_numbers(self, link: Link) -> str:
        places = [clue.place for clue in link.clues]
        first, last = place(self._board, min(places)), place(self._board, max(places))
        return f"{len(places)} numbers between {first} and {last}"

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
                    return ", ".join([*forced, f"and {trouble}" if forced else trouble])
                if rest and lacking in (0, len(rest)):
                    step = step or (rest, bool(lacking))
            if not step:
                break
            is_mine |= dict.fromkeys(*step)
            forced.append(self._are(*step, "would be", "would be"))
        return None

    def _count(self, link: Link) -> str:
        left = self._board.mines - len(link.premises & self._mines)
        if not left:
            return f"all the mines are accounted for, {self._outcome(link)}"
        remain = f"{counted(left, 'mine is', 'mines are')} left"
        if not link.clues:
            return f"{remain}, as many as there are unknown cells, {self._outcome(link)}"
        alone = len(link.clues) == 1
        numbers = listing(map(self._number, link.clues)) if len(link.clues) <= 2 else self._the_numbers(link)
        if link.safe and not any(link.safe & clue.cells for clue in link.clues):
            need = f"{'needs' if alone else 'need'} {'it' if left == 1 else 'them all'}"
            return f"{remain} and {numbers} {need}, {self._outcome(link)}"
        trouble = f"{numbers} could not be met with exactly that many"
        return (
            f"{remain}, and {self._supposing(link)}, {trouble}, so it is {'safe' if link.safe else 'a mine'}"
        )
