PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder
BUILT := server/postil/web/built/.stamp
CLIENT_SOURCES := $(shell find extension -type f -not -path 'extension/dist/*')
BENCHMARKS := $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))
ONLY ?= $(BENCHMARKS)

# The tests start hundreds of processes, each of which would compile Postil again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check bench setup tools pins

run: setup
	$(BIN)/postil serve $(ARGS)

setup: .venv/.stamp $(BUILT)

tools: .venv/.stamp
	$(BIN)/python -m tests.support.provision

test: setup tools
	npm test
	$(PYTEST)
	$(PYTEST) --database postgres tests/server tests/simulation tests/release

check: .venv/.stamp node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run check

bench: setup
	@missed=; for name in $(ONLY); do \
		$(BIN)/python -m tests.benchmarks.bench_$$name --data $(DATA) || missed="$$missed $$name"; \
	done; [ -z "$$missed" ] || { echo "Failed or missed a target:$$missed"; exit 1; }

# Needs uv. Its own lock file would record registry addresses.
pins:
	uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate -o constraints.txt

.venv/.stamp: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Postil needs Python 3.11 or later.")'
	@echo "Installing Python packages..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install -q --no-compile --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null \
		|| { echo "Postil needs Node.js 20 or later, with npm."; exit 1; }
	@echo "Installing JavaScript packages..."
	@npm ci --loglevel=error

$(BUILT): node_modules/.package-lock.json $(CLIENT_SOURCES)
	@npm run --silent build
	@touch $@
