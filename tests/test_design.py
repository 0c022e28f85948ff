"""Rules of the design that import-linter cannot see."""

import ast
import re

from textual.binding import Binding

from minewise.ui import keymap
from tests.support.games import ROOT

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in ROOT.glob("app/minewise/**/*.py")
}


def test_every_public_class_says_what_it_is():
    classes = [
        (name, node)
        for name, source in SOURCES.items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    ]
    assert len(classes) > 100
    assert [(name, node.name) for name, node in classes if not ast.get_docstring(node)] == []


def test_every_binding_is_in_the_keymap():
    assert [name for name, source in SOURCES.items() if re.search(r"\bBinding\(", source)] == [
        "app/minewise/ui/keymap.py"
    ]


def test_no_id_names_two_bindings_and_no_key_two_commands():
    for name, table in vars(keymap).items():
        if isinstance(table, list) and isinstance(table[0], Binding):
            keys = [key for binding in table for key in binding.key.split(",")]
            assert len(keys) == len(set(keys)), name
            assert all(keymap.BY_ID[binding.id] is binding for binding in table), name
