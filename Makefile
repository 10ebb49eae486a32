PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test quick lint lock

run: .venv/.run  ## Set everything up and serve.
	$(BIN)/arettic serve

demo: .venv/.run  ## A tour, with simulated vendors.
	$(BIN)/arettic demo

test: lint  ## Every check that CI runs.
	$(BIN)/pytest -n 2

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:  ## Pin the dependencies again, after a change to pyproject.toml. Needs uv.
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt -e .
	@touch $@

.venv/.dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements-dev.txt -e .
	@touch $@ .venv/.run
