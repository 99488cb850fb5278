PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.DEFAULT_GOAL := help
.PHONY: help install demo test lint format lock default-model science-kb install-check

help: ## List these tasks
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

install: $(READY) ## Create .venv with the locked dependencies

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable ".[dev,documents,stanza]"
	@touch $@

demo: $(READY) ## Install, fetch the models and explain a few examples
	@$(BIN)/python pipelines/demo.py

test: $(READY) ## Run the tests; those on public data need NSQA_DATA
	$(BIN)/pytest

lint: $(READY) ## Check style, types and import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY) ## Reformat the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

lock: ## Write requirements.lock anew, from a fresh install
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install --quiet ".[dev,documents,stanza]"
	build/lock/bin/pip freeze --all --exclude nsqa --exclude pip | sed 's/+cpu$$//' > requirements.lock

default-model: $(READY) ## Train the shipped model again, from NSQA_DATA
	$(BIN)/nsqa train pipelines/default.toml -o runs/default
	mv runs/default/* nsqa/assets/models/default/
	rmdir runs/default

science-kb: $(READY) ## Build the benchmark base from NSQA_DATA: make science-kb KB=DIR
	$(if $(KB),,$(error Name the folder to build: make science-kb KB=DIR))
	$(BIN)/python pipelines/science_kb.py "$(KB)"

install-check: $(READY) ## Install a wheel and a git URL into clean environments, and run each on an empty cache
	$(BIN)/python pipelines/install_check.py
