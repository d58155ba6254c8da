# make run    start Traitsheet; pass options as ARGS="--host --port 8080"
# make test   run the tests; pass pytest's options as ARGS
# make bench  measure the real server
# make lint   check style and types

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run test bench lint

run: .venv/installed-$(if $(DATABASE_URL),postgres,app)
	@exec $(BIN)/traitsheet $(ARGS)

test: .venv/installed-dev
	$(BIN)/python -m pytest $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

.venv/installed-postgres: EXTRAS := [postgres]
.venv/installed-dev: EXTRAS := [dev,postgres]
.venv/installed-app .venv/installed-postgres .venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This can take a minute."
	@$(INSTALL) ".$(EXTRAS)"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Traitsheet needs Python 3.11 or newer, and $(PYTHON) is older or missing." \
			"Name another like this: make run PYTHON=python3.12" >&2; \
		exit 1; }
	@$(PYTHON) -m venv .venv
