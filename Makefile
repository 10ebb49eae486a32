PYTHON ?= python3
BIN := .venv/bin
JS := npm --prefix clients/js
TESTS ?= tests/rules tests/compatibility $(addprefix tests/server/,purchases approvals disputes audit)
# Twice the cores, since a test spends much of its time waiting for other processes.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() * 2, 8))')
NODE_MODULES := $(if $(shell command -v npm),clients/js/node_modules/.package-lock.json)

# The tests start hundreds of processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test pytest quick long lint js-check clients generate conformance model planted-bugs chaos bench verdicts picture lock

run: .venv/.run  ## Set everything up and serve.
	$(BIN)/arettic serve

demo: .venv/.run  ## A tour, with simulated vendors.
	$(BIN)/arettic demo

test: .venv/.dev $(NODE_MODULES)  ## Every check that CI runs, side by side.
	$(MAKE) --no-print-directory -k -j 3 lint js-check pytest

pytest: .venv/.dev
	$(BIN)/pytest -q -n $(WORKERS) $(ARGS)

quick: .venv/.dev  ## For everyday work: the money path, or TESTS=..., on SQLite and without slow tests.
	$(MAKE) --no-print-directory -k -j 2 lint pytest WORKERS=3 \
		ARGS='-m "not slow and not long" -k "not postgresql" $(TESTS)'

long: .venv/.dev  ## The tests that `make test` runs at a smaller size.
	$(BIN)/pytest -m long --timeout 0

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

ifdef NODE_MODULES
js-check: $(NODE_MODULES)
	$(JS) run check
else
js-check:
	@echo "!!!!!!!! NOT TESTED: the TypeScript packages, because Node is not installed !!!!!!!!"
	@test "$$CI" != true
endif

clients: .venv/.dev clients/js/node_modules/.package-lock.json  ## Pack the clients into dist/.
	$(JS) run pack
	$(BIN)/python -m build --wheel --no-isolation --outdir dist clients/python

generate: .venv/.dev clients/js/node_modules/.package-lock.json  ## The SDKs' types, and the record of the API.
	$(BIN)/python clients/python/generate_types.py
	$(JS) run generate
	$(BIN)/python -m tests.compatibility.surface

conformance: .venv/.dev  ## The MCP conformance suite. Needs Node 22.
	$(BIN)/python -m tests.server.http.mcp.conformance

model: .venv/.dev  ## The model of the ledger, run long. ARGS=--help lists the options.
	$(BIN)/python -m tests.model $(ARGS)

planted-bugs: .venv/.dev  ## Plant money bugs in a copy of the source, and see each caught.
	$(BIN)/python -m tests.model.planted_bugs

chaos: .venv/.dev  ## Kill and stall real processes under load. ARGS=--help lists the options.
	$(BIN)/python -m tests.chaos $(ARGS)

bench: .venv/.dev  ## Speed, as ratios within one run. ARGS=--help lists the options.
	$(BIN)/python -m benchmarks $(ARGS)

verdicts: .venv/.dev  ## How often the pass rules are wrong, on labelled cases. ARGS=--help lists the options.
	$(BIN)/python -m benchmarks.verdicts $(ARGS)

picture: .venv/.dev  ## The README's picture of the dashboard. Needs Chromium.
	$(BIN)/python -m tests.dashboard_picture

lock:  ## Pin the dependencies again, after a change to pyproject.toml. Needs uv.
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/python scripts/install.py requirements.txt
	@touch $@

.venv/.dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python scripts/install.py requirements-dev.txt
	@touch $@ .venv/.run

clients/js/node_modules/.package-lock.json: clients/js/package-lock.json
	$(JS) ci --no-audit --no-fund
