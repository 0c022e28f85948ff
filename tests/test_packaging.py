import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from tests.support.games import ROOT
from tests.support.system import unix_only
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


@unix_only("a Unix terminal")
def test_a_wheel_holds_every_file_and_plays(source, tmp_path):
    wanted = {path.relative_to(source).as_posix() for path in source.glob("[as]*/**/*.*")}
    wanted = {name.removeprefix("app/") if name.startswith("app") else f"minewise/{name}" for name in wanted}
    call(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    (wheel,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if "dist-info" not in name} == wanted
    install_and_play(wheel, tmp_path / "installed")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@unix_only("a Unix terminal")
def test_an_install_from_a_git_url_plays(source, tmp_path):
    for command in ("init", "add .", "-c user.name=test -c user.email=test@localhost commit -m test"):
        call("git", *command.split(), cwd=source)
    install_and_play(f"git+{source.as_uri()}", tmp_path / "installed")


@pytest.mark.parametrize("python", ["3.11", "3.13", "3.15"])
@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_ms_toollib_is_required_where_it_has_a_wheel(python, system, machine, has_wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (toollib,) = [Requirement(line) for line in project["dependencies"] if "toollib" in line]
    environment = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert toollib.marker.evaluate(environment) == has_wheel
