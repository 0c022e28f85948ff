"""Settings and training progress: moving them by export, and sharing them between two instances."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from minewise.engine.board import LEVELS
from minewise.features.analysis.editor import DocumentStore, Editor
from minewise.formats.export import Entry
from minewise.session.new_game import Limits
from minewise.storage.autosaver import Autosaver
from minewise.storage.documents import DocumentChange
from minewise.storage.drills import Drill
from minewise.web.owner import OwnerSecret
from tests.support.command import run
from tests.support.games import WALL, game_on
from tests.support.terminal import WALL_OPTIONS

DRILL = Drill(game_on(WALL, "1 1").view, "1-1")


def train(folder, *, rush, answers, **settings):
    """Store a profile with settings, a rush score, a document, and a drill with some right answers."""
    with closing(Autosaver(folder)) as autosaver:
        autosaver.set_settings(settings)
        autosaver.save_rush_score(rush)
        autosaver.save_document(DocumentChange(None, f"document {rush}"))
        autosaver.store.add([Entry(game_on(WALL, "1 1", "2 3", id="game").record)])
        autosaver.flushed_store().add_drills("game", [DRILL])
        for number in range(answers):
            autosaver.store.add_answer(DRILL, solved=True, time_ms=rush, lesson=number == 2)


def header():
    """Return the first line of an export, which holds the profile."""
    return run("export", "-").objects[0]


@pytest.mark.parametrize("source", ["history.jsonl", "home/minewise.db"])
def test_importing_a_whole_history_brings_its_profile(home, monkeypatch, source):
    run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    train(home, rush=32, answers=3, theme="light")
    secret = OwnerSecret.load(home).token
    run("export", "history.jsonl")
    text = Path("history.jsonl").read_text("utf-8")
    assert secret not in text
    assert ["events" in json.loads(line) for line in text.splitlines()] == [False, True, True]
    monkeypatch.setenv("MINEWISE_HOME", "other")
    for _ in range(2):
        assert run("import", source).code == 0
        assert run("export", "-").out == text
    with closing(Autosaver(Path("other"))) as autosaver:
        autosaver.load_settings()
        assert autosaver.settings.theme == "light"
        assert autosaver.store.best_rush() == 32
        assert autosaver.store.solved_lessons() == {"1-1"}
        assert [drill.streak for drill in autosaver.store.due_drills(2**62)] == [3]


def test_the_export_of_a_single_game_has_no_profile(home):
    run(*WALL_OPTIONS, stdin="1 1\n1 5\n")
    train(home, rush=32, answers=1, theme="light")
    assert run("export", "--game", "last", "-").objects[0] == {"format": "minewise", "version": 3}


def test_an_import_merges_progress_and_keeps_the_local_settings(home, monkeypatch):
    train(Path("other"), rush=2, answers=3, theme="light", verdicts=False)
    train(home, rush=32, answers=1, theme="dark")
    run("import", "other")
    merged = header()
    assert merged["settings"] == {"theme": "dark", "verdicts": False}
    assert merged["best_rush"] == 32
    assert len(merged["answers"]) == 4
    assert [streak for _, _, streak, *_ in merged["drills"]] == [1]  # It was answered here last.
    assert merged["documents"] == ["document 32", "document 2"]


@pytest.mark.parametrize(
    "keys",
    [{"best_rush": "many"}, {"best_rush": 2**70}, {"answers": [["1-1", 1]]}, {"documents": ["\ud800"]}],
)
def test_an_invalid_header_is_reported_and_nothing_is_imported(keys):
    line = json.dumps({"format": "minewise", "version": 3, "settings": {"theme": "light"}, **keys})
    result = run("import", "-", stdin=line)
    assert f"line 1: the header's {next(iter(keys))} cannot hold" in result.err
    assert "settings" not in header()


def test_a_rescue_keeps_the_profile(home):
    train(home, rush=32, answers=3, theme="light")
    before = header()
    path = home / "minewise.db"
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert header() == before


def test_a_lower_rush_score_from_another_instance_does_not_replace_the_best(home):
    with closing(Autosaver(home)) as first, closing(Autosaver(home)) as second:
        for autosaver, score in ((first, 32), (second, 2)):
            autosaver.save_rush_score(score)
            autosaver.flush()
        assert second.store.best_rush() == 32


def test_two_editors_keep_every_document(home):
    with closing(Autosaver(home)) as first, closing(Autosaver(home)) as second:
        Editor(DocumentStore(first), Limits(), LEVELS["beginner"]).paint(0, 1)
        first.flush()
        editors = [Editor(DocumentStore(saver), Limits(), LEVELS["beginner"]) for saver in (first, second)]
        for cell in (1, 2):
            for number, editor in enumerate(editors, 2):
                editor.paint(cell, number)
                first.flush()
                second.flush()
        marks = [json.loads(text)["marks"][:6] for text in first.store.recent_documents()]
    assert marks == ["010303", "010202", "010909"]


def test_an_answer_builds_on_the_stored_streak_and_not_on_a_stale_one(home):
    train(home, rush=1, answers=3)
    with closing(Autosaver(home)) as autosaver:
        autosaver.store.add_answer(DRILL, solved=True, time_ms=1, lesson=False)
        assert [drill.streak for drill in autosaver.store.due_drills(2**62)] == [4]


def test_an_export_whose_keys_were_sorted_is_read(home, monkeypatch):
    train(home, rush=32, answers=20)
    text = "".join(f"{json.dumps(line, sort_keys=True)}\n" for line in run("export", "-").objects)
    monkeypatch.setenv("MINEWISE_HOME", "other")
    assert run("import", "-", stdin=text).code == 0
    assert header()["best_rush"] == 32
