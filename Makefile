# Each target makes what it needs in .venv, so Python 3.11 or later and make are enough.
PYTHON ?= python3
BIN := .venv/bin
# Each worker takes a run of neighbouring tests, which share set-up, and then helps the others.
ON_EVERY_CORE := -q -n auto --dist worksteal
# Many containers set this, and then every process that a test starts would compile golfcli again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test test-lowest test-windows lint schemas bench bench-speed bench-strength bench-online train fuzz
.DELETE_ON_ERROR:

play: .venv/has-golfcli
	@$(BIN)/golfcli play $(ARGS)

test: .venv/has-dev
	$(BIN)/pytest $(ON_EVERY_CORE) $(ARGS)

# The main jobs, and whatever leans hard on a library, on the oldest versions that we allow.
LOWEST_TESTS := tests/test_manual.py tests/test_api.py tests/test_version_1.py tests/cli \
	tests/play/test_piped_play.py tests/play/test_saves.py tests/play/test_widths.py \
	tests/logs/test_reader.py tests/rulesets/test_rules_files.py tests/match/test_same_bytes.py \
	tests/online/test_encryption.py tests/online/test_games.py tests/rl/test_single_agent.py \
	tests/rl/test_openspiel.py

test-lowest: .venv/lowest/pins.txt
	.venv/lowest/bin/pytest $(ON_EVERY_CORE) $(LOWEST_TESTS) $(ARGS)

test-windows: .venv/has-dev
	.ci/test-windows $(ARGS)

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
	$(BIN)/python -m golfcli.bots.master.training $(ARGS)

fuzz: .venv/has-dev
	$(BIN)/pytest $(ON_EVERY_CORE) --hypothesis-profile=fuzz tests/fuzz $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The test tools declare no lowest version, so they take the latest that suits these pins.
.venv/lowest/pins.txt: .venv/has-dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(BIN)/uv pip compile --quiet --python $(@D) --resolution lowest-direct pyproject.toml \
		--extra cluster --extra online --extra openspiel --extra rl --output-file $@
	$(BIN)/uv pip install --quiet --python $(@D) --constraint $@ --editable '.[dev]'

.venv/has-golfcli: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable . </dev/null
	@touch $@

# The extras are large, and uv installs them many times faster than pip.
$(BIN)/uv: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv </dev/null

.venv/has-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[$*]'
	@touch $@ .venv/has-golfcli
