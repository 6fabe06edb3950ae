PYTHON ?= python3
BIN := .venv/bin
export DO_NOT_TRACK := 1

.PHONY: build test lint seeds

build: .venv/.installed
	$(BIN)/vouch build --demo

test: lint
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint .

seeds: .venv/.installed
	$(BIN)/python -m demo_seeds seeds/demo

.venv/.installed: pyproject.toml uv.lock
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv==0.14.0; }
	$(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
	touch $@
