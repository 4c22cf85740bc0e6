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

# Builds a small seeded model, and fails if its INT8 file has grown or lost accuracy.
gate: .venv/.installed
	$(BIN)/slimlab run .ci/gate.yaml --workdir build/gate
	$(BIN)/slimlab gate build/gate/reports/gate --summary build/gate/summary.md --junit build/gate/junit.xml

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
