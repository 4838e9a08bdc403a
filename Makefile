PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
PYTEST := $(BIN)/pytest --durations 15
BUILT := server/postil/web/built/.stamp
CLIENT_SOURCES := $(shell find extension -type f -not -path 'extension/dist/*')
BENCHMARKS := $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))
# A million papers take too long to be measured unasked.
ONLY ?= $(filter-out million,$(BENCHMARKS))

# The tests start hundreds of processes, each of which would compile Postil again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup tools apt-tools bench package pins
.PHONY: test test-sqlite test-postgres test-client check check-python check-client

run: setup
	$(BIN)/postil serve $(ARGS)

setup: .venv/.stamp $(BUILT)

apt-tools:
	$(PYTHON) -m tests.support.provision --apt

tools: apt-tools .venv/.stamp
	$(BIN)/python -m tests.support.provision

test: test-sqlite test-postgres test-client

test-sqlite: tools setup
	$(PYTEST) -n 2 --dist loadfile --no-loadscope-reorder

test-postgres: tools setup
	$(PYTEST) --database postgres tests/server tests/simulation tests/release

test-client: node_modules/.package-lock.json
	npm test

check: check-python check-client

check-python: .venv/.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-client: node_modules/.package-lock.json
	npm run check

bench: setup
	@missed=; for name in $(ONLY); do \
		$(BIN)/python -m tests.benchmarks.bench_$$name --data $(DATA) || missed="$$missed $$name"; \
	done; [ -z "$$missed" ] || { echo "Failed or missed a target:$$missed"; exit 1; }

package: node_modules/.package-lock.json
	node extension/build/extension.mjs
	node extension/build/stores.mjs
	NO_UPDATE_NOTIFIER=1 npx web-ext lint --source-dir extension/dist/firefox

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
