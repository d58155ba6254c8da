# make run       start Traitsheet; pass options as ARGS="--host --port 8080"
# make test      test the rules, the pages and one browser journey; pass pytest's options as ARGS
# make test-all  run every test, or those named in ARGS
# make bench     measure the real server
# make lint      check style, layers and types
# make format    lay the code out as make lint wants it

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# The tests start Python over a hundred times, so it must keep what it compiles. Each file stays
# with one process, since its tests may share a server.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile

# Every file is checked, but for those that .unformatted lists.
checked = $(filter-out $(shell grep / .unformatted),$(shell find $(1) -name '$(2)'))
TEMPLATES = $(call checked,templates,*.html)
STYLES_AND_SCRIPTS = $(call checked,static,*.css) $(call checked,static,*.js)

.PHONY: run test test-all bench lint format

run: .venv/installed-$(if $(DATABASE_URL),postgres,app)
	@exec $(BIN)/traitsheet $(ARGS)

test: .venv/installed-dev
	$(PYTEST) -m quick $(ARGS)

test-all: .venv/installed-dev
	$(PYTEST) $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	@$(BIN)/djhtml --tabwidth 2 --check $(TEMPLATES)
	@$(BIN)/djlint $(TEMPLATES)
	@$(BIN)/biome check --error-on-warnings $(STYLES_AND_SCRIPTS)

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format
	@$(BIN)/djhtml --tabwidth 2 $(TEMPLATES)
	@$(BIN)/biome format --write $(STYLES_AND_SCRIPTS)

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
