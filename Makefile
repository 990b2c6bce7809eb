# `make play` and `make test` need only Python 3.11+, and set up the rest in .venv.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint bench soak gallery kit test-arm test-boot clean

play: $(VENV)/.play  ## the table on emulated hardware; pass flags as ARGS="--seed 1"
	$(BIN)/obolos emulate $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest -n 4 --dist loadfile $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.test
	$(BIN)/python -m bench.table; missed=$$?; $(BIN)/python -m bench.solver && exit $$missed

soak: $(VENV)/.test
	OBOLOS_SOAK=1 $(BIN)/pytest -m soak -s --timeout 0 $(ARGS)

gallery: $(VENV)/.test  ## docs/screens, which the tests compare with
	$(BIN)/python -m tests.screens.gallery

kit: $(VENV)/.test  ## needs OpenSCAD, Graphviz, xvfb-run and pdftoppm
	$(BIN)/python -m wiring.kit
	$(BIN)/python -m hardware.kit

test-arm:
	tests/systemd/arm.sh

test-boot:
	tests/systemd/boot.sh

clean:
	rm -rf $(VENV) build

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "obolos needs Python 3.11 or later. Name one: make PYTHON=python3.13"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ $(VENV)/.play
