PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test check bench bot monkey picture font

play: .venv/.play
	$(BIN)/minewise $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(PARTS)

bot: .venv/.dev
	$(BIN)/python -m tests.benchmarks.bot

monkey: .venv/.dev
	MONKEY_EVENTS=25000 $(BIN)/pytest -n auto --timeout 0 tests/ui/test_monkey.py

picture: .venv/.dev
	$(BIN)/python -m tests.support.readme_picture docs/minewise.png

font: .venv/.dev
	$(BIN)/python -m tests.support.marks_font app/minewise/web/page/marks.ttf

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Minewise needs Python 3.11 or newer: set PYTHON to one" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/.play
