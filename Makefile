PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin

.PHONY: run test lint browser postgresql data benchmark

run: .venv/installed
	$(BIN)/hiraku

test: .venv/installed-dev browser postgresql
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The Chromium on PATH, else Debian's where we may install it, else Playwright's.
browser: .venv/installed-dev
	@command -v chromium || command -v chromium-browser \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium fonts-noto-cjk; } \
		|| $(BIN)/playwright install chromium

# The tests start a server of their own, from these programs.
postgresql:
	@command -v initdb || ls /usr/lib/postgresql/*/bin/initdb \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq postgresql; } \
		|| echo "PostgreSQL is not installed; its tests will be skipped"

data: .venv/installed-training
	$(BIN)/python -m scripts.build_words $(DATA)
	$(BIN)/python -m scripts.build_neighbours
	$(BIN)/python -m scripts.build_readings
	$(BIN)/python -m scripts.fit_ranker $(DATA) ja
	$(BIN)/python -m scripts.fit_grader $(DATA)
	$(BIN)/python -m scripts.build_english_words $(DATA)
	$(BIN)/python -m scripts.fit_ranker $(DATA) en
	$(BIN)/python -m scripts.fit_english_grader $(DATA)

benchmark: .venv/installed-training browser
	$(BIN)/python -m scripts.benchmark_candidates $(DATA)
	$(BIN)/python -m scripts.benchmark_coverage $(DATA)
	$(BIN)/python -m scripts.benchmark_levels $(DATA)
	$(BIN)/python -m scripts.benchmark_readings $(DATA)
	$(BIN)/python -m scripts.benchmark_advice $(DATA)
	$(BIN)/python -m scripts.benchmark_learning $(DATA)
	$(BIN)/python -m scripts.reproduce_takada $(DATA) --every 2
	$(BIN)/python -m scripts.benchmark_english $(DATA)
	$(BIN)/python -m scripts.fit_english_grader $(DATA) --measure
	$(BIN)/python -m scripts.reproduce_oka
	$(BIN)/python -m scripts.benchmark_examples $(DATA)
	$(BIN)/python -m scripts.benchmark_speed $(DATA)

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet -r requirements.txt -e '.[dev]'
	touch $@

.venv/installed-training: .venv/installed-dev
	$(BIN)/python -m pip install --quiet -r requirements.txt -e '.[training]'
	touch $@
