# `make play` and `make test` need only Python 3.11+, and set up the rest in .venv.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
IN_ORDER := --exitfirst --verbose --capture no --timeout 0

.PHONY: play laptop test lint bench soak gallery words kit rules-cards test-webkit test-windows test-arm test-boot test-boot-quick test-card sd-card lock clean

play: $(VENV)/.play  ## the table on emulated hardware; pass flags as ARGS="--seed 1"
	$(BIN)/obolos emulate $(ARGS)

laptop: $(VENV)/.play  ## real coins, on two USB readers
	$(BIN)/obolos laptop $(ARGS)

test: $(VENV)/.test  ## compiled first, or PYTHONDONTWRITEBYTECODE would slow each child's start
	$(BIN)/python -m compileall -q firmware_host
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 --follow-imports silent \
		--exclude 'devices/edges|upkeep/root\.py' firmware_host/obolos firmware_host/installer/laptop
	$(BIN)/lint-imports

bench: $(VENV)/.test
	missed=0; for part in table laptop harness store scoreboard everything solver; do $(BIN)/python -m bench.$$part || missed=1; done; \
		exit $$missed

soak: $(VENV)/.test
	OBOLOS_SOAK=1 $(BIN)/pytest -m soak -s --timeout 0 $(ARGS)

gallery: $(VENV)/.test  ## docs/screens, which the tests compare with, and the README's film
	$(BIN)/python -m tests.screens.gallery
	$(BIN)/obolos replay docs/pictures/rounds.csv --gif docs/pictures/rounds.gif

words: $(VENV)/.test  ## checks and compiles the translations; ARGS=de does only that one
	$(BIN)/python -m tests.words.catalogues $(ARGS)

kit: $(VENV)/.test  ## needs OpenSCAD, Graphviz, xvfb-run and pdftoppm
	$(BIN)/python -m wiring.kit
	$(BIN)/python -m hardware.kit

rules-cards: $(VENV)/.test  ## after a change to a catalogue; needs Debian's fonts-ipaexfont-mincho
	$(BIN)/python -m hardware.kit rules

test-webkit: $(VENV)/.test  ## a game in the engine of iPhones; needs webkit2gtk-driver and xvfb
	$(BIN)/python -m tests.browser.webkit $(ARGS)

test-windows: $(VENV)/.test  ## under Wine; needs a Debian host and micromamba: see tests/vm/README.md
	$(BIN)/python -m tests.vm.windows $(ARGS)

test-arm: $(VENV)/.test  ## this and the next three need a Debian host: see tests/vm/README.md
	$(BIN)/python -m tests.vm.arm $(ARGS)

test-boot: $(VENV)/.test
	$(BIN)/pytest tests/vm/boot.py $(IN_ORDER) $(ARGS)

test-boot-quick:  ## on the disk that test-boot last installed
	$(MAKE) test-boot ARGS='-k "not installer and not sleeper" $(ARGS)'

test-card: $(VENV)/.test
	$(BIN)/pytest tests/vm/card_life.py tests/vm/card_arm.py $(IN_ORDER) $(ARGS)

sd-card:  ## makes a flashed card install or update the table; ARGS="--report" only reads it
	$(PYTHON) systemd/sd-card $(ARGS)

lock: | $(BIN)/pip  ## the Pi's libraries, after a change to pyproject.toml; ARGS=--upgrade renews all
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip compile pyproject.toml --quiet --generate-hashes --python-version 3.11 \
		--python-platform aarch64-manylinux_2_36 --custom-compile-command 'make lock' \
		--output-file systemd/libraries.lock $(ARGS)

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
