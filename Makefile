# Each target makes what it needs in .venv, so Python 3.11 or later and make are enough.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint schemas bench bench-speed bench-strength bench-online train fuzz

play: .venv/has-golfcli
	@$(BIN)/golfcli play $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

schemas: .venv/has-golfcli
	$(BIN)/golfcli schema --write schemas

bench: bench-speed bench-strength bench-online

bench-speed: .venv/has-bench
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-strength: .venv/has-golfcli
	$(BIN)/python -m benchmarks.strength $(ARGS)

bench-online: .venv/has-dev
	$(BIN)/python -m benchmarks.online

train: .venv/has-golfcli
	$(BIN)/python -m golfcli.bots.expert.training $(ARGS)

fuzz: .venv/has-dev
	$(BIN)/pytest -q -n auto --hypothesis-profile=fuzz tests/fuzz $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-golfcli: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable . </dev/null
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]' </dev/null
	@touch $@ .venv/has-golfcli
