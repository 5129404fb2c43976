PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
BIOME := cd app/static && npx --yes @biomejs/biome@2.6.11

.PHONY: run test lint format translations bench

run: .venv/run-ready
	exec $(BIN)/castlefall serve $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint --lint --check app/templates
	$(BIOME) ci --error-on-warnings
	! LC_ALL=C.UTF-8 grep -rnE '.{121}' app/templates app/static/*.css app/static/room app/static/*.js

format: .venv/dev-ready
	$(BIN)/ruff format .
	-$(BIN)/djlint --reformat --quiet app/templates
	$(BIOME) format --write

translations: .venv/dev-ready
	$(BIN)/python -m tests.languages.catalogues $(ARGS)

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
