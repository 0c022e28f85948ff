"""Reading screenshots with the installed command."""

import subprocess
import time
from contextlib import suppress
from statistics import median

import psutil

from tests.benchmarks.interface import launch_expert
from tests.benchmarks.report import QUICK, Row, new_home, timed, within
from tests.support.screenshots import window
from tests.support.terminal import MINEWISE

RUNS = 3 if QUICK else 11


def analyze(path):
    assert (
        b"In the picture"
        in subprocess.run([MINEWISE, "analyze", path], capture_output=True, check=True).stdout
    )


def peak_megabytes(path):
    peak = 0
    with psutil.Popen(
        [MINEWISE, "analyze", path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.001)
    assert process.returncode == 0
    return peak / 1e6


def rows():
    with new_home() as folder:
        path = folder / "shot.png"
        path.write_bytes(window(1, "expert", 32, (1920, 1080)).file())
        ours, launches = zip(*((timed(analyze, path), launch_expert()) for _ in range(RUNS)), strict=True)
        yield within("`analyze` of a 1920x1080 screenshot", median(ours), median(launches), "a launch", 3)
        path.write_bytes(window(1, "expert", 64, (3840, 2160)).file())
        peak = peak_megabytes(path)
        yield Row("Peak memory for a 3840x2160 one", f"{peak:.0f} MB", "", "300 MB", peak < 300)
