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
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

# Builds a small seeded model, and fails if its INT8 file has grown or lost accuracy.
gate: .venv/.installed
	$(BIN)/slimlab run .ci/gate.yaml --workdir build/gate
	$(BIN)/slimlab gate build/gate/reports/gate --summary build/gate/summary.md --junit build/gate/junit.xml

# OpenCV 4 is the tests' independent reader of Darknet files. OpenCV 5 has none.
.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	$(BIN)/pip install --quiet --no-deps --upgrade --target .venv/opencv4 "opencv-python-headless<5"
	touch $@
