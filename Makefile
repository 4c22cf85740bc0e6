PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test gate

demo: .venv/.installed
	$(BIN)/slimlab run recipes/sugarcane_slim0.6.yaml

test: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# Builds a small slimmed model, and fails if one of its INT8 files has grown past the limit.
gate: .venv/.installed
	$(BIN)/slimlab run .ci/gate.yaml --workdir build/gate
	$(BIN)/slimlab gate build/gate/reports/gate --variant slim --dtype int8 --max-size 600KB

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
