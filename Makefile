PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/installed
export PATH := $(BIN):$(PATH)

.PHONY: book test lint lab notebooks slides pdf homework grade exam bench clean

book: $(READY)
	$(BIN)/python -m tools.build

# Each of the two workers keeps to one thread, or they would fight for the cores.
test: lint slides
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile tests --doctest-modules code/clusterbook --nbval book homework

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lab: $(READY)
	$(BIN)/jupyter lab book

notebooks: $(READY)
	$(BIN)/python -m tools.chapter refresh

slides: book
	$(BIN)/python -m tools.slides

pdf: book
	$(BIN)/python -m tools.pdf

homework: $(READY)
	$(BIN)/python -m tools.homework release --seed "$(SEED)"

grade: $(READY)
	$(BIN)/python -m tools.homework grade "$(FOLDER)" --seed "$(SEED)" $(if $(filter yes,$(TRUST)),--trust)

exam: $(READY)
	$(BIN)/python -m tools.exam --seed="$$SEED" --chapters="$$CHAPTERS" \
		$(if $(VERSIONS),--versions="$$VERSIONS") $(if $(PROBLEMS),--problems="$$PROBLEMS") \
		$(if $(TITLE),--title="$$TITLE") $(if $(PAPER),--paper="$$PAPER")

bench: book
	$(BIN)/python -m pip install --quiet -r requirements.txt -r tests/benchmarks/peers.txt
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Marks, handouts, exams and unsaved drafts cannot be made again.
clean:
	if [ -d _build ]; then find _build/ -mindepth 1 -maxdepth 1 \
		! -name grades ! -name homework ! -name exams ! -name drafts -exec rm -rf {} +; fi

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
