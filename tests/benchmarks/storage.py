"""A history of 100,000 games, and a folder of 1,000 replays."""

import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

import psutil

from minewise.engine.board import LEVELS
from minewise.features.progress.game_metrics import analyse, to_json
from minewise.formats import export, rawvf
from minewise.storage import database, games
from tests.benchmarks.interface import launch_expert, reply
from tests.benchmarks.report import Row, ms, new_home, under, within
from tests.support.games import EXPERT, SHARED, bot_game
from tests.support.students import student_game
from tests.support.terminal import MINEWISE, Terminal, click

GAMES = 100_000
RECORDS_TAB = 35, 2
LEVELS_PLAYED = ["beginner"] * 16 + ["intermediate"] * 3 + ["expert"]


def fill(home, count):
    """Sixty different games over and over, a minute apart."""
    played = [bot_game(LEVELS[level], seed) for seed, level in enumerate(LEVELS_PLAYED * 3)]
    kinds = [(games.summarise(game), game.record) for game in played]
    with closing(database.connect(home)) as db, database.transaction(db):
        for number in range(count):
            summary, record = kinds[number % len(kinds)]
            own = {"id": f"game{number}", "date": 1_700_000_000_000 + 60_000 * number}
            games.save(db, summary._replace(**own), replace(record, **own), None, "")


def run(*arguments):
    """The seconds and the megabytes that a command takes at most."""
    began = time.perf_counter()
    most = 0
    process = psutil.Popen(
        [MINEWISE, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.02)
    assert process.returncode == 0, arguments
    return time.perf_counter() - began, most / 1e6


def opening_time(key, wanted):
    with Terminal("--level", "beginner").wait_for("quit") as terminal:
        terminal.read(1)
        return reply(terminal, key, wanted, 0.1)


def export_and_import(home):
    exported = run("export", home / "all.jsonl")
    with new_home():
        return exported, run("import", home / "all.jsonl")


def write_replays(folder):
    """1,000 different games as RAWVF. Real files, where there are any, take the place of every other one."""
    texts = [rawvf.write(bot_game(EXPERT, seed, lucky=True).record)[0] for seed in range(10)]
    real = sorted(path for path in SHARED.glob("replays/*.*v*") if "clone_096" not in path.name)
    for number in range(1000):
        if real and number % 2:
            source = real[number // 2 % len(real)]
            (folder / f"{number}{source.suffix}").write_bytes(source.read_bytes())
        else:
            text = texts[number // 2 % 10].replace("Program:", f"Player: Bot {number}\nProgram:")
            (folder / f"{number}.rawvf").write_text(text)


def first_progress(folder):
    """Return the seconds of the first report on 1,000 imported Expert games, and those of importing them."""
    records = [student_game(EXPERT, seed, "flags").record for seed in range(50)]
    entries = [export.Entry(replace(records[n % 50], id=str(n), date=n + 1)) for n in range(1000)]
    (folder / "games.jsonl").write_text(export.write(entries))
    with new_home():
        imported, _ = run("import", folder / "games.jsonl")
        return run("progress", "--last", 1000)[0], imported


def rows():
    with tempfile.TemporaryDirectory() as folder:
        times = first_progress(Path(folder))
    yield within("The first `progress` over 1,000 imported Expert games", *times, "importing them", 10, 5)
    size = max(len(games.pack(bot_game(EXPERT, seed, lucky=True).record)) for seed in range(10))
    yield Row(
        "A stored Expert game, the largest of 10 wins", f"{size / 1000:.1f} kB", "", "4 kB", size < 4000
    )
    size = max(len(to_json(analyse(student_game(EXPERT, seed, "flags").record))) for seed in range(20))
    yield Row("Its analysis, the largest of 20", f"{size / 1000:.2f} kB", "", "1 kB", size < 1000)
    with new_home() as home:
        fill(home, GAMES // 10)
        few = export_and_import(home)
    with tempfile.TemporaryDirectory() as bare, new_home() as home:
        fill(home, GAMES)
        launches = [(launch_expert(), launch_expert(MINEWISE_HOME=bare)) for _ in range(11)]
        yield within("Launch with 100,000 games", *map(median, zip(*launches, strict=True)), "with none", 1.1)
        (home / "keys.toml").write_text('statistics = "s"\nhistory = "H"')
        opening_time("s", "Single numbers take")  # The first visit analyses the latest games.
        opened, tables = (
            median(opening_time(*how) for _ in range(5))
            for how in (("s", "Single numbers take"), ("s" + click(*RECORDS_TAB), "Median"))
        )
        yield within("Opening their progress", opened, tables, "their table of statistics", 1.5)
        yield Row(
            "Drawing their trends", ms(median(opening_time("s\t", "Median time (s) by") for _ in range(5)))
        )
        yield under("Opening their history", median(opening_time("H", "Notes") for _ in range(5)), 0.3)
        many = export_and_import(home)
    for name, (seconds, memory), (_, small) in zip(("Export", "Import"), many, few, strict=True):
        beside = f"10,000 games, {small:.0f} MB"
        yield Row(
            f"{name} of them", f"{memory:.0f} MB, {seconds:.0f} s", beside, "flat", memory < 1.25 * small
        )
    with new_home(), tempfile.TemporaryDirectory() as folder:
        write_replays(Path(folder))
        seconds, _ = run("import", folder)
    yield Row("Import of 1,000 replays", f"{seconds:.0f} s", "", "60 s", seconds <= 60)
