# OpenBench's entry point: make [EXE=name] [EVALFILE=network] [TUNE=yes]

EXE ?= rookling
# OpenBench passes no flags of ours, so a branch for SPSA changes this to yes.
TUNE ?= no
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

ifneq ($(filter-out no 0,$(TUNE)),)
FEATURES := --features tune
endif

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# The build script embeds EVALFILE, if it is set, in place of the shipped network.
export EVALFILE CARGO_TARGET_DIR

# The short bench loads the network, so a damaged one fails the build and not a game.
.PHONY: engine
engine:
	$(CARGO) build --release --locked $(FEATURES)
	$(CARGO) run --release --locked $(FEATURES) --quiet -- bench --depth 1
	cp "$(CARGO_TARGET_DIR)/release/rookling$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
