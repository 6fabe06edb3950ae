PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
export DO_NOT_TRACK := 1
SPARK ?= $(shell command -v java)
PEERS ?= ../shared/bench
OLIST ?= ../shared/data/olist

.PHONY: build test bench static lint-python docs seeds power-bi install

build: install
	$(BIN)/vouch build --demo

# `make test SPARK=` leaves Spark out, even where there is Java.
test: lint-python static $(if $(SPARK),.venv/.spark)
	$(BIN)/pytest --numprocesses auto --dist loadfile $(if $(SPARK),,--no-spark)

bench: install
	$(BIN)/python -m bench --peers $(PEERS) --olist $(OLIST) $(PARTS)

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
