PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --extra postgres --compile-bytecode --python $(BIN)/python
export DO_NOT_TRACK := 1
SPARK ?= $(shell command -v java)
PEERS ?= ../shared/bench
OLIST ?= ../shared/data/olist

.PHONY: build quick test test-dbt-1.12 bench static lint-python docs seeds power-bi install

build: install
	$(BIN)/vouch build --demo

# Lint, types and the tests that start neither dbt nor a browser.
quick: lint-python
	$(BIN)/pytest --quiet --numprocesses auto tests/core tests/loading tests/quality/test_waivers_file.py

# `make test SPARK=` leaves Spark out, even where there is Java.
test: lint-python static test-dbt-1.12 .venv/.dbt-2.0 $(if $(SPARK),.venv/.spark)
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/pytest --numprocesses auto --dist loadfile $(if $(SPARK),,--no-spark)

test-dbt-1.12: .venv/.dbt-1.12
	.venv/dbt-1.12/bin/pytest tests/dbt_bridge -m each_dbt

bench: install
	$(BIN)/python -m bench --peers $(PEERS) --olist $(OLIST) $(if $(SYNTHEA),--synthea $(SYNTHEA)) $(PARTS)

# The merge gate's first stage. It opens no database.
static: install
	$(BIN)/sqlfluff lint .
	$(BIN)/dbt parse --no-partial-parse --warn-error-options '{error: all}'

lint-python: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

docs: install
	$(BIN)/dbt build
	$(BIN)/dbt docs generate --static

seeds: install
	$(BIN)/python -m demo_seeds seeds/demo

power-bi: install
	$(BIN)/python -m power_bi bi/power_bi

install: .venv/.installed

.venv/.installed: pyproject.toml uv.lock
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv==0.14.0; }
	$(SYNC)
	touch $@

.venv/.spark: .venv/.installed
	$(SYNC) --extra spark
	touch $@

# Its parser's source package downloads a binary, which fails behind a registry mirror.
.venv/.dbt-1.12: .venv/.installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/dbt-1.12
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv/dbt-1.12 \
		--editable '.[postgres]' 'pytest~=9.2'
	$(BIN)/uv pip install --quiet --compile-bytecode --python .venv/dbt-1.12 \
		--only-binary dbt-core-experimental-parser dbt-core==1.12.0
	touch $@

.venv/.dbt-2.0: .venv/.installed
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/dbt-2.0
	$(BIN)/uv pip install --quiet --python .venv/dbt-2.0 dbt-core==2.0.0a4
	touch $@
