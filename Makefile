PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint bench

run: .venv/run-ready
	exec $(BIN)/castlefall serve $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Castlefall needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-ready: setup.cfg constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/dev-ready: setup.cfg constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev,postgres,metrics]'
	@touch $@ .venv/run-ready
