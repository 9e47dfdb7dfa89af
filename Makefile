# Each target installs what it needs, pinned, under .tools.
PYTHON ?= python3.11
SOURCE ?= duckdb
EXAMPLE ?= users

UV := .tools/uv/bin/uv
BIN := .tools/dev/bin
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup
VERSION := $(shell sed -n 's/^version: //p' dbt_project.yml)

export DO_NOT_TRACK := 1
export PYTHONPATH := integration_tests
# Trust the machine's certificates, as pip does.
export UV_SYSTEM_CERTS := 1

.PHONY: demo lint test test-all bench dist pins

demo: .tools/dev/.synced $(if $(filter mysql,$(SOURCE)),.tools/mysql/.synced)
	@$(BIN)/python -m $(if $(filter users,$(EXAMPLE)),rigs.demo --source $(SOURCE),rigs.$(EXAMPLE)_demo)

lint: .tools/dev/.synced
	$(BIN)/sqlfluff lint models
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test: lint .tools/mysql/.synced .tools/spark/.synced
	$(PYTEST) $(ARGS)

test-all: test .tools/v2/.synced
	SCD_ENGINES=v2,mysql-8.0,mysql-9.6,mariadb $(PYTEST) -m portable $(ARGS)

bench: .tools/dev/.synced .tools/mysql/.synced .tools/spark/.synced .tools/sqlmesh/.synced
	$(BIN)/python -m benchmarks $(ARGS)

dist:
	mkdir -p dist
	git archive --prefix=scd-$(VERSION)/ --output=dist/scd-$(VERSION).tar.gz HEAD \
		dbt_project.yml macros tests README.md CHANGELOG.md LICENSE

# Works the exact pins out anew from requirements/*.in.
pins: $(UV)
	for file in requirements/*.in; do \
		$(UV) pip compile --quiet --no-header --no-annotate --python $(PYTHON) $$file -o $${file%.in}.txt; \
	done

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv==0.14.0

.tools/%/.synced: requirements/%.txt | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(@D)
	$(UV) pip sync --quiet --compile-bytecode --python $(@D) $<
	touch $@
