"""The one question about luck."""

import pytest

from minewise.engine.record import Guessing, Logic
from minewise.session.luck import Luck, LuckChoice


@pytest.mark.parametrize("logic", [None, *Logic])
@pytest.mark.parametrize("guessing", Guessing)
def test_every_combination_of_rules_has_a_choice_that_gives_it_back(logic, guessing):
    choice = LuckChoice.of(logic, guessing)
    assert choice.logic is logic
    assert choice.guessing is guessing


def test_classic_ignores_the_folded_choices():
    choice = LuckChoice(Luck.CLASSIC, strict=True, fair_too=True, kind_of_logic=Logic.DEEP)
    assert choice.guessing is Guessing.CLASSIC
    assert choice.logic is None
    assert choice.folded_choices == []
