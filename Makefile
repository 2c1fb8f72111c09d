# OpenBench's entry point: make [EXE=name] [EVALFILE=network]

EXE ?= rookling
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# The build script embeds EVALFILE, if it is set, in place of the shipped network.
export EVALFILE CARGO_TARGET_DIR

.PHONY: engine
engine:
	$(CARGO) build --release --locked
	cp "$(CARGO_TARGET_DIR)/release/rookling$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
