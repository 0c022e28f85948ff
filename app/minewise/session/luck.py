"""The new-game dialog's one question about luck, and the rules that each answer stands for."""

from enum import StrEnum
from typing import NamedTuple, Self

from minewise.engine.record import Guessing, Logic


class Luck(StrEnum):
    """How much luck a player wants in a game."""

    CLASSIC = "classic"
    FAIR = "fair guesses"
    NO_GUESS = "no-guess"


class LuckChoice(NamedTuple):
    """An answer about luck, and the finer choices that are folded away. Each applies to some answers only."""

    luck: Luck
    strict: bool
    fair_too: bool
    """True to play a no-guess board under fair guessing."""
    kind_of_logic: Logic

    @classmethod
    def of(cls, logic: Logic | None, guessing: Guessing) -> Self:
        """Return the choice that stands for these rules."""
        luck = Luck.CLASSIC if guessing is Guessing.CLASSIC else Luck.FAIR
        return cls(
            Luck.NO_GUESS if logic else luck,
            guessing is Guessing.STRICT,
            guessing is Guessing.FAIR,
            logic or Logic.ANY,
        )

    @property
    def logic(self) -> Logic | None:
        """Return the logic that must clear the board, or None for a random board."""
        return self.kind_of_logic if self.luck is Luck.NO_GUESS else None

    @property
    def guessing(self) -> Guessing:
        """Return the rule that decides a guess."""
        if self.luck is Luck.CLASSIC:
            return Guessing.CLASSIC
        if self.strict:
            return Guessing.STRICT
        return Guessing.FAIR if self.luck is Luck.FAIR or self.fair_too else Guessing.CLASSIC

    @property
    def folded_choices(self) -> list[str]:
        """Return the names of the finer choices that are in effect, which the answer alone does not show."""
        names = []
        if self.guessing is Guessing.STRICT or (self.logic and self.guessing is Guessing.FAIR):
            names.append(str(self.guessing))
        if self.logic not in (None, Logic.ANY):
            names.append(str(self.logic))
        return names
