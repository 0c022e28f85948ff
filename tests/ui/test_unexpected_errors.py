"""Faults are put into the installed command through `sitecustomize`."""

from pathlib import Path

import pytest

from tests.support.command import last_events, take_error_log
from tests.support.terminal import WALL_OPTIONS, click, on_the_wall


def broken(target, when="True"):
    """The game, with a function that raises where `when` holds of its `arguments`."""
    module, _, name = target.partition(":")
    Path("sitecustomize.py").write_text(
        f"import {module} as module\nreal = module.{name}\n"
        f"def fail(*arguments, **options):\n    if {when}:\n        raise KeyError('on purpose')\n"
        f"    return real(*arguments, **options)\nmodule.{name} = fail\n"
    )
    return on_the_wall(*WALL_OPTIONS, variables={"PYTHONPATH": str(Path.cwd())}, size=(160, 24))


@pytest.mark.parametrize(("keys", "waiting"), [("ii", "Thinking"), ("oo", "Working out")])
def test_a_failing_job_costs_that_job_alone(home, keys, waiting):
    with broken("minewise.solver.odds:find_odds") as terminal:
        terminal.send(click(*terminal.at(0)) + keys)
        terminal.wait_for("errors.log").wait_for(lambda: waiting not in terminal.text)
        terminal.send(click(*terminal.at(4)))
        terminal.wait_for("You won").send("q")
        assert terminal.exit_code() == 0
    assert "on purpose" in take_error_log(home)


@pytest.mark.parametrize(
    ("target", "when"),
    [
        ("minewise.ui.runtime.input_parser:InputParser.feed", "b'\\t' in arguments[1]"),
        ("minewise.display.motions:FrontierWalk.step", "True"),
    ],
    ids=["the input thread", "a handler"],
)
def test_any_other_error_saves_restores_and_says_where_the_details_are(home, target, when):
    with broken(target, when) as terminal:
        terminal.send(click(*terminal.at(0)))
        terminal.wait_for(lambda: terminal.glyph(6) == "3").send("\t")
        assert terminal.exit_code() == 1
        assert terminal.process.getecho()
        said = terminal.output.rpartition(b"\x1b[?1006l")[2].decode()
    assert said.splitlines() == [
        "minewise: stopped on an unexpected error. Your game is saved.",
        f"minewise: the details are in {home / 'errors.log'}",
    ]
    assert "on purpose" in take_error_log(home)
    assert last_events() == [["open", 1, 1], ["pause"]]
