PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
ALLENNLP ?= build/allennlp
SAMPLE ?= working

.DEFAULT_GOAL := help
.PHONY: help install demo test lint format lock bench scoreboard default-model fast-model accurate-model default-scorer default-reading paper-models paper-experiments shipped-encoders encoder-results allennlp-check science-kb install-check

help: ## List these tasks
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-18s %s\n", $$1, $$2 }' Makefile

install: $(READY) ## Create .venv with the locked dependencies

$(READY): pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable ".[cluster,dev,serve,stanza,torch]"
	@touch $@

demo: $(READY) ## Install, fetch the models and explain a few examples
	@$(BIN)/python -m pipelines.demo

# Idle threads of one process would spin on the core that the other needs.
test: $(READY) ## Run the tests in two processes; those on public data need NSQA_DATA
	OMP_WAIT_POLICY=PASSIVE OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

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
	build/lock/bin/pip install --quiet ".[cluster,dev,serve,stanza,torch]"
	build/lock/bin/pip freeze --all --exclude nsqa --exclude pip | sed 's/+cpu$$//' > requirements.lock

# Without its dependencies, for one of them is its telemetry.
build/openvino: | $(READY)
	$(BIN)/pip install --quiet --no-deps --target $@ "openvino>=2026.5,<2027"

bench: $(READY) | build/openvino ## Measure speed and memory beside the peers, from NSQA_DATA; takes about 90 minutes
	@PYTHONPATH=build/openvino $(BIN)/python -m pipelines.benchmarks.speed.processes runs/bench --allennlp $(ALLENNLP)
	@$(BIN)/python -m pipelines.benchmarks.speed.stages
	@$(BIN)/python -m pipelines.benchmarks.speed.facts runs/bench
	@$(BIN)/python -m pipelines.benchmarks.speed.notes
	@$(BIN)/python -m pipelines.benchmarks.speed.documents runs/bench
	@$(BIN)/python -m pipelines.benchmarks.speed.service

# Only the exams need the science base.
scoreboard: $(READY) | $(if $(KB),,$(if $(filter arc-%,$(or $(SETS),arc-easy)),runs/science-kb)) ## Score nsqa and a plain peer on real text, from NSQA_DATA; takes SETS="a b", SAMPLE=aside, KB=DIR
	@$(BIN)/python -m pipelines.benchmarks.scoreboard.run $(SETS) --sample $(SAMPLE) --science-kb "$(or $(KB),runs/science-kb)"

default-model: $(READY) ## Train the shipped model again, from NSQA_DATA
	$(BIN)/nsqa train pipelines/configs/default.toml -o runs/default
	mv runs/default/* nsqa/assets/models/default/
	rmdir runs/default

fast-model: $(READY) ## Distil the shipped fast model again, from NSQA_DATA; also after default-model
	$(BIN)/nsqa train pipelines/configs/fast.toml -o runs/fast
	mv runs/fast/* nsqa/assets/models/fast/
	rmdir runs/fast

accurate-model: $(READY) | runs/science-kb ## Train the shipped adviser again, from NSQA_DATA and default-reading's runs/reading
	$(BIN)/nsqa train pipelines/configs/accurate.toml -o runs/accurate
	mv runs/accurate/adviser.safetensors runs/accurate/README.md nsqa/assets/models/accurate/
	rm -r runs/accurate

default-scorer: $(READY) | runs/science-kb ## Train the shipped scorer again, from NSQA_DATA; also after default-model
	$(BIN)/nsqa train pipelines/configs/scorer.toml -o runs/scorer
	mv runs/scorer/* nsqa/assets/models/default/
	rmdir runs/scorer

default-reading: $(READY) ## Train the shipped reader and verifier again, and fit their confidence, from NSQA_DATA
	$(BIN)/python -m pipelines.reading.spans runs/reading
	$(BIN)/python -m pipelines.reading.pairs runs/reading
	$(BIN)/python -m pipelines.reading.claims runs/reading
	$(BIN)/python -m pipelines.reading.mixed runs/reading
	set -e; for name in reader verifier; do \
		$(BIN)/nsqa train pipelines/configs/$$name.toml -o runs/$$name; \
		mv runs/$$name/* nsqa/assets/models/default/; \
		rmdir runs/$$name; \
	done
	$(BIN)/python -m pipelines.reading.calibrate
	$(BIN)/python -m pipelines.reading.calibrate_claims

paper-models: $(READY) | runs/science-kb ## Train paper-nsnet and paper-ensemble again, from NSQA_DATA
	set -e; for name in paper-nsnet paper-ensemble; do \
		$(BIN)/nsqa train pipelines/configs/$$name.toml -o runs/$$name; \
		mv runs/$$name/* nsqa/assets/models/$$name/; \
		rmdir runs/$$name; \
	done

runs/science-kb:
	$(MAKE) science-kb KB=$@

paper-experiments: $(READY) ## Run the appendix's experiments against the science base: make paper-experiments KB=DIR
	$(if $(KB),,$(error Name the base that `make science-kb` built: make paper-experiments KB=DIR))
	@$(BIN)/python -m pipelines.benchmarks.paper.experiments pipelines/configs/paper-experiments.toml "$(KB)" docs/plots

shipped-encoders: $(READY) ## Train use-dan and use-transformer again, from NSQA_DATA
	set -e; for name in use-dan use-transformer; do \
		$(BIN)/nsqa encoders train pipelines/configs/encoders/$$name.toml -o runs/$$name; \
		mv runs/$$name/* nsqa/assets/encoders/$$name/; \
		rmdir runs/$$name; \
	done

encoder-results: $(READY) | runs/science-kb ## Train and measure every sentence encoder, from NSQA_DATA
	@$(BIN)/python -m pipelines.benchmarks.encoders.results runs/science-kb runs/encoders

allennlp-check: $(READY) $(ALLENNLP)/.installed ## Compare nsqa with the real allennlp-models; PAIRS=FILE adds pairs
	$(BIN)/python -m pipelines.allennlp.check $(ALLENNLP) runs/allennlp $(PAIRS)

$(ALLENNLP)/.installed: pipelines/allennlp/environment.toml | $(READY)
	$(BIN)/python -m pipelines.allennlp.environment $(ALLENNLP)
	@touch $@

science-kb: $(READY) ## Build the benchmark base from NSQA_DATA: make science-kb KB=DIR
	$(if $(KB),,$(error Name the folder to build: make science-kb KB=DIR))
	$(BIN)/python -m pipelines.science_kb "$(KB)"

install-check: $(READY) ## Install a wheel and a git URL into clean environments, and measure a first question
	$(BIN)/python -m pipelines.install_check
