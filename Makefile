# Every target sets up .venv by itself. Pass more with ARGS: make demo ARGS=necromunda, make test ARGS="-k flip".

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: help demo run test lint bench self-play soak docs screenshots

help:
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

demo: .venv/has-demo ## Play in a local browser, with no token
	@$(BIN)/highball demo $(ARGS)

run: .venv/has-bot ## Connect to Discord
	@$(BIN)/highball run $(ARGS)

# More workers than a small machine has cores, since many tests wait on a process or a browser.
test: .venv/has-dev ## Run the tests
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

lint: .venv/has-dev ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev ## Measure speed against its goals
	$(BIN)/python -m tests.bench $(ARGS)

self-play: .venv/has-dev ## Measure how well the bot plays (slow)
	$(BIN)/python -m tests.bench self_play necromunda_bot

soak: .venv/has-dev ## Run the long crash test
	$(BIN)/python -m tests.soak $(ARGS)

docs: .venv/has-dev ## Write the generated pages of the manual
	$(BIN)/python -m tests.manual

screenshots: .venv/has-dev ## Take the pictures in docs/images (needs Chromium)
	$(BIN)/python -m tests.screenshots

# pip is the last thing that venv installs, so one that was left half made is made again.
$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Highball needs Python 3.11 or newer. Name one with: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Highball into .venv..."
	@$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Highball and its $* extra into .venv..."
	@$(INSTALL) '.[$*]'
	@touch $@
