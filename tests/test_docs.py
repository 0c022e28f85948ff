import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest

from minewise.formats.recognise import read_text
from tests.support.games import ROOT
from tests.support.system import unix_only
from tests.support.terminal import MINEWISE

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_api_examples():
    failed, tried = doctest.testfile(str(DOCS / "api.md"), module_relative=False)
    assert failed == 0
    assert tried > 8


@unix_only("a Unix shell")
def test_the_tour_of_commands():
    (tour,) = blocks("commands.md", "sh")
    path = f"{Path(MINEWISE).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["sh", "-ec", tour], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_every_example_of_a_format_is_the_same_board():
    in_the_table = re.findall(r"\| `([^`]+)` \|$", (DOCS / "formats.md").read_text("utf-8"), re.MULTILINE)
    examples = in_the_table + blocks("formats.md", "text")
    assert [read_text(example).layout.rows for example in examples] == [["*....", ".....", "....*"]] * 11


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(".", "").replace(" ", "-") for heading in headings]
