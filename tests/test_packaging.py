import platform
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution

import pytest
from packaging.requirements import Requirement

from minewise._build import WHEELS
from tests.support.games import ROOT
from tests.support.terminal import Terminal


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


@pytest.fixture
def source(tmp_path):
    """A copy, since building leaves files behind."""
    copy = tmp_path / "source"
    for name in ("app", "styles"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


def install_and_play(requirement, target):
    call(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
        requirement,
    )
    variables = {"PYTHONPATH": str(target)}
    where = "import minewise.styles as one, minewise.ui as other; print(one.__file__, other.__file__)"
    found = subprocess.check_output([sys.executable, "-c", where], env=variables, text=True)
    assert found.count(str(target)) == 2
    with Terminal(command=target / "bin/minewise", variables=variables).wait_for("Beginner") as terminal:
        terminal.send("n")
        terminal.wait_for("╭─ New game")


def test_a_wheel_holds_every_file_and_plays(source, tmp_path):
    wanted = {path.relative_to(source).as_posix() for path in source.glob("[as]*/**/*.*")}
    wanted = {name.removeprefix("app/") if name.startswith("app") else f"minewise/{name}" for name in wanted}
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    (wheel,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if "dist-info" not in name} == wanted
    install_and_play(wheel, tmp_path / "installed")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_install_from_a_git_url_plays(source, tmp_path):
    for command in ("init", "add .", "-c user.name=test -c user.email=test@localhost commit -m test"):
        call("git", *command.split(), cwd=source)
    install_and_play(f"git+{source.as_uri()}", tmp_path / "installed")


@pytest.mark.parametrize("free_threaded", [False, True])
def test_ms_toollib_is_needed_only_where_it_has_a_wheel(source, free_threaded):
    build = (
        "import sysconfig; from setuptools import build_meta; "
        f"sysconfig.get_config_vars()['Py_GIL_DISABLED'] = {int(free_threaded)}; "
        "build_meta.prepare_metadata_for_build_wheel('.')"
    )
    call(sys.executable, "-c", build, cwd=source)
    (info,) = source.glob("*.dist-info")
    markers = [Requirement(line).marker for line in PathDistribution(info).requires if "toollib" in line]

    def needed(**where):
        return any(marker.evaluate({"extra": "", **where}) for marker in markers)

    # There is no free-threaded Python before 3.13.
    here = needed() if sys.version_info >= (3, 13) or not free_threaded else False
    assert here == (not free_threaded and (sys.platform, platform.machine()) in WHEELS)
    assert not any(needed(python_version=version) for version in ("3.13", "3.14", "3.15") if free_threaded)
    assert not needed(platform_machine="armv7l")
