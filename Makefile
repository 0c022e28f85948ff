# .venv belongs to the Python that made it. Any other one that PYTHON names gets an environment beside it.
IDENTIFY := -c 'import os, sys, zlib; print("%d.%d-%x" % (*sys.version_info[:2], zlib.crc32(os.fsencode(os.path.realpath(sys.base_prefix) + sys.version))))'
VENV := .venv
ifdef PYTHON
  WANTED := $(shell $(PYTHON) $(IDENTIFY))
  ifeq ($(WANTED),)
    $(error PYTHON=$(PYTHON) is no Python 3 that can be run)
  endif
  ifneq ($(wildcard .venv),)
    ifneq ($(WANTED),$(shell .venv/bin/python $(IDENTIFY)))
      VENV := .venv-$(WANTED)
    endif
  endif
else
  PYTHON := python3
endif
BIN := $(VENV)/bin

.PHONY: play test check bench bot monkey recording font glyphs

play: $(VENV)/.play
	$(BIN)/minewise $(ARGS)

# Compiled first, since many tests start the command, and PYTHONDONTWRITEBYTECODE may be set.
test: $(VENV)/.dev
	$(BIN)/python -m compileall -q app
	$(BIN)/pytest -n auto --dist worksteal

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks $(if $(QUICK),--quick) $(PARTS)

bot: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.bot $(ARGS)

monkey: $(VENV)/.dev
	MONKEY_EVENTS=25000 $(BIN)/pytest -n auto --timeout 0 tests/ui/test_monkey.py

recording: $(VENV)/.dev
	PYTHONPATH=. $(BIN)/python .tools/make_recording.py docs/minewise.gif

font: $(VENV)/.dev
	$(BIN)/python .tools/make_font.py app/minewise/web/page/marks.ttf

glyphs: $(VENV)/.dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[train]'
	PYTHONPATH=. $(BIN)/python .tools/train_glyphs.py app/minewise/formats/screenshot/glyphs.npz

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Minewise needs Python 3.11 or newer: set PYTHON to one" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.play
