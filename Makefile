PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# uv finds or fetches the Python that .python-version names. Where it is missing, it is installed into .cache.
OWN_UV := .cache/uv/bin/uv
UV ?= $(or $(shell command -v uv),$(OWN_UV))
NEEDS_UV := $(filter $(OWN_UV),$(UV))
INSTALL := $(UV) pip install --quiet --python $(VENV) --constraints constraints.txt
PIN := $(UV) pip compile --quiet --upgrade --custom-compile-command "make constraints" --no-annotate --universal

# Without cached bytecode, every run would spend ten seconds compiling its imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-public test-package test-airflow test-engines lint bench constraints clean

demo: $(VENV)/.ebb
	$(BIN)/ebb demo

test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --ignore tests/engines --ignore tests/packaging -m 'not public'

# Whole runs on the public data sets, and the dashboard in a browser.
test-public: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --ignore tests/engines -m public

# Needs PostgreSQL's server programs and Java.
test-engines: $(VENV)/.dev $(VENV)/.postgres $(VENV)/.spark
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/engines

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.graph
	$(BIN)/python -m benchmarks.commands
	$(BIN)/python -m benchmarks.importers

test-package: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 integration_tests/test_variants.py
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/packaging -m 'not public'

test-airflow: $(VENV)/.dev $(VENV)/airflow/.installed
	AIRFLOW="$(abspath $(VENV))/airflow/bin/airflow" $(BIN)/pytest integration_tests/test_airflow.py

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	mkdir -p .cache/lint
	sed 's/demo.duckdb/":memory:"/' profiles.yml.example > .cache/lint/profiles.yml
	$(BIN)/sqlfluff lint models analyses tests/dbt/*.sql

# Moves every pin to the latest release.
constraints: | $(NEEDS_UV)
	$(PIN) --all-extras pyproject.toml --output-file constraints.txt
	echo apache-airflow | $(PIN) - --output-file examples/airflow/constraints.txt

clean:
	rm -rf $(VENV) .cache ebb-demo logs target

$(OWN_UV):
	$(PYTHON) -m venv .cache/uv
	.cache/uv/bin/python -m pip install --quiet --disable-pip-version-check uv

# --clear also replaces a virtualenv that an earlier release made with another Python.
$(VENV)/.ebb: pyproject.toml constraints.txt .python-version | $(NEEDS_UV)
	$(UV) venv --quiet --clear $(VENV)
	$(INSTALL) --editable .
	touch $@

# Airflow pins libraries that dbt also uses, so the two never share a virtualenv.
$(VENV)/airflow/.installed: examples/airflow/constraints.txt $(VENV)/.ebb
	$(UV) venv --quiet --clear $(@D)
	$(UV) pip install --quiet --compile-bytecode --python $(@D) --constraints $< apache-airflow
	touch $@

$(VENV)/.%: $(VENV)/.ebb
	$(INSTALL) --compile-bytecode --editable '.[$*]'
	touch $@
