"""Text that refers to cells, built from typed parts.

Write a sentence as a template, and fill it with references and other phrases:

    phrase("{} touches no mine, so {} is safe.", number_ref(view, 0), cell_ref(view.board, 1))

`Phrase.plain` renders it with coordinates: "the 0 at (1,1) touches no mine, so (1,2) is safe."
`display.cell_labels` renders the same parts with letters and colours. Neither looks inside the words,
so a sentence can be reworded freely.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from string import Formatter

from minewise.coach.words import join_with_and, place
from minewise.engine.board import Board
from minewise.engine.view import View


@dataclass(frozen=True)
class CellRef:
    """A reference to one cell. Its plain text is the cell's coordinates, such as "(2,3)"."""

    cell: int
    plain: str


@dataclass(frozen=True)
class CellList:
    """A reference to several cells that are all safe or all mines: "(1,1), (1,2) and (1,3)"."""

    refs: tuple[CellRef, ...]

    @property
    def plain(self) -> str:
        return join_with_and(ref.plain for ref in self.refs)


@dataclass(frozen=True)
class NumberRef:
    """A reference to the number on an open cell: "the 1 at (2,3)"."""

    ref: CellRef
    value: int
    article: str = "the"

    @property
    def plain(self) -> str:
        return f"{self.article} {self.value} at {self.ref.plain}"


@dataclass(frozen=True)
class NumberGroup:
    """A reference to all the highlighted numbers. Its plain text says where they are."""

    plain: str


@dataclass(frozen=True)
class StepNumber:
    """The label that starts one step of a proof: "2) "."""

    number: int

    @property
    def plain(self) -> str:
        return f"{self.number}) "


@dataclass(frozen=True)
class StepBreak:
    """The gap before a numbered step: a space, or a new line where the screen has room for one."""

    plain: str = " "


Part = str | CellRef | CellList | NumberRef | NumberGroup | StepNumber | StepBreak


@dataclass(frozen=True)
class Phrase:
    """A sequence of words and references. Its length is that of its plain text."""

    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *items: Phrase | Part) -> Phrase:
        """Concatenate phrases and parts. Adjacent strings are merged, and empty ones are dropped."""
        parts: list[Part] = []
        for item in items:
            for part in item.parts if isinstance(item, Phrase) else (item,):
                if isinstance(part, str) and parts and isinstance(parts[-1], str):
                    parts[-1] += part
                elif part != "":
                    parts.append(part)
        return cls(tuple(parts))

    @property
    def plain(self) -> str:
        """The text with coordinates, as JSON, the command line and plain mode show it."""
        return "".join(part if isinstance(part, str) else part.plain for part in self.parts)

    def __len__(self) -> int:
        return len(self.plain)

    def __format__(self, format_spec: str) -> str:
        """Refuse to be put in an f-string, which would silently lose the references."""
        raise TypeError("A Phrase cannot be formatted as a string: use phrase() or its plain attribute")

    def as_sentence(self) -> Phrase:
        """Return the phrase with a capital first letter and one final full stop."""
        parts = list(self.parts)
        first = parts[0]
        if isinstance(first, str):
            parts[0] = _capitalise(first)
        elif isinstance(first, NumberRef):
            parts[0] = replace(first, article=_capitalise(first.article))
        elif isinstance(first, NumberGroup):
            parts[0] = NumberGroup(_capitalise(first.plain))
        return Phrase.of(*parts, "" if self.plain.endswith(".") else ".")

    def map_words(self, convert: Callable[[str], str]) -> Phrase:
        """Return the phrase with `convert` applied to each run of words between its references."""
        return Phrase.of(*(convert(part) if isinstance(part, str) else part for part in self.parts))


def _capitalise(words: str) -> str:
    return words[0].upper() + words[1:]


def phrase(template: str, /, *values: Phrase | Part, **named: Phrase | Part) -> Phrase:
    """Fill the `{}` and `{name}` fields of a template, as `str.format` does, but keep references intact."""
    items: list[Phrase | Part] = []
    unused = list(values)
    for words, name, _, _ in Formatter().parse(template):
        items.append(words)
        if name is not None:
            items.append(named[name] if name else unused.pop(0))
    return Phrase.of(*items)


def cell_ref(board: Board, cell: int) -> CellRef:
    return CellRef(cell, place(board, cell))


def cell_list(board: Board, cells: Iterable[int]) -> CellList:
    """Return a reference to one or more cells, listed in reading order."""
    return CellList(tuple(cell_ref(board, cell) for cell in sorted(cells)))


def number_ref(view: View, cell: int) -> NumberRef:
    return NumberRef(cell_ref(view.board, cell), view.faces[cell])


def join_phrases(separator: str, items: Iterable[Phrase | Part]) -> Phrase:
    """Concatenate the items with a separator between them, as `str.join` does."""
    joined: list[Phrase | Part] = []
    for item in items:
        joined += [separator, item]
    return Phrase.of(*joined[1:])


def join_sentences(*sentences: Phrase | str) -> Phrase:
    """Join the non-empty sentences with spaces, or with a step break before a numbered step."""
    joined: list[Phrase | Part] = []
    for sentence in map(Phrase.of, filter(None, sentences)):
        gap = StepBreak() if isinstance(sentence.parts[0], StepNumber) else " "
        joined += [gap, sentence]
    return Phrase.of(*joined[1:])
