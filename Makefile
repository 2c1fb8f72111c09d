# OpenBench's entry point: make [EXE=name] [EVALFILE=network]

EXE ?= rookling
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# The build script embeds EVALFILE, if it is set, in place of the shipped network.
export EVALFILE CARGO_TARGET_DIR

# The short bench loads the network, so a damaged one fails the build and not a game.
.PHONY: engine
engine:
	$(CARGO) build --release --locked
	$(CARGO) run --release --locked --quiet -- bench --depth 1
	cp "$(CARGO_TARGET_DIR)/release/rookling$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
