PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e
TOO_OLD := Fieldpost needs Python 3.11 or newer. Name one like this: make run PYTHON=python3.12

.PHONY: run test pytest lint translations docs

# The tests start many processes, each of which would otherwise compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

run: .venv/installed
	@$(BIN)/fieldpost

test: lint pytest

pytest: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --quiet --check
	$(BIN)/mypy
	$(BIN)/lint-imports

translations: .venv/installed
	$(BIN)/python -m bot.narration.catalogue

docs: .venv/installed
	$(BIN)/python -m bot.commands.reference > docs/commands.md

# A venv that fails halfway has a python but no pip, so pip is what shows that it is whole.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, which takes a minute. The program is then $(BIN)/fieldpost."
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv, which takes a minute. The program is then $(BIN)/fieldpost."
	@$(INSTALL) ".[dev]" --no-compile
	@touch $@ .venv/installed
