# shellcheck shell=bash disable=SC2034
# Builds for other systems. Sourced by the scripts that build, in the project's root.

LINUX_X86=x86_64-unknown-linux-gnu
LINUX_ARM=aarch64-unknown-linux-gnu
WINDOWS=x86_64-pc-windows-gnu
MACOS_ARM=aarch64-apple-darwin
MACOS_X86=x86_64-apple-darwin
WASM=wasm32-unknown-unknown
TARGET_DIR=${CARGO_TARGET_DIR:-target}
WASM_DIR=$TARGET_DIR/wasm
CACHE_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/rookling

fail() {
    echo "error: $*" >&2
    exit 1
}

usage() {
    echo "usage: $0 $1" >&2
    exit 2
}

# need PROGRAM DEBIAN_PACKAGES
need() {
    command -v "$1" >/dev/null || fail "$1 is not on PATH (on Debian: apt install $2)"
}

host_target() {
    rustc --print host-tuple
}

has_standard_library() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Says what to install now, rather than after minutes of compiling.
prepare_linker() {
    case $1 in
        "$(host_target)") ;;
        "$WINDOWS") need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64 ;;
        "$LINUX_ARM")
            : "${CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER:=aarch64-linux-gnu-gcc}"
            export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER
            need "$CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER" \
                "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
            ;;
    esac
}

# cargo_for TARGET COMMAND [ARGUMENT...]
# The target's standard library comes from rustup, or else is built from its source.
cargo_for() {
    local target=$1 command=$2
    shift 2
    if ! has_standard_library "$target" && command -v rustup >/dev/null; then
        rustup target add "$target" || true
    fi
    if has_standard_library "$target"; then
        cargo "$command" --locked --target "$target" "$@"
    elif [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; then
        RUSTC_BOOTSTRAP=1 cargo "$command" --locked --target "$target" -Zbuild-std "$@"
    else
        fail "no standard library for $target: use rustup, or a Rust that has rust-src"
    fi
}

# cargo_for_wasm COMMAND [ARGUMENT...]
# WASM_TOOLCHAIN may name the folder of a second Rust, for where the usual one lacks the target.
cargo_for_wasm() {
    PATH=${WASM_TOOLCHAIN:+$WASM_TOOLCHAIN/bin:}$PATH \
        cargo_for "$WASM" "$1" --no-default-features --target-dir "$WASM_DIR" "${@:2}"
}

# The program that writes the bindings must be of the same version as their library.
wasm_bindgen_version() {
    cargo pkgid wasm-bindgen | sed 's/.*@//'
}

has_wasm_bindgen() {
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $(wasm_bindgen_version)" ]]
}

# Puts it on PATH. It goes into the cache, so as not to replace a version that another project needs.
install_wasm_bindgen() {
    has_wasm_bindgen && return
    PATH=$CACHE_DIR/bin:$PATH
    # An unoptimised build without TLS is quick to make, and quick enough for one module.
    has_wasm_bindgen || cargo install wasm-bindgen-cli --version "$(wasm_bindgen_version)" \
        --root "$CACHE_DIR" --bin wasm-bindgen --no-default-features \
        --debug --config profile.dev.debug=false
}

# The page's libraries and tools.
install_packages() {
    [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
        npm ci --prefix web --prefer-offline --no-audit --no-fund
}

has_wasm_tools() {
    [[ -n ${WASM_TOOLCHAIN:-} ]] || has_standard_library "$WASM" || return
    command -v npm >/dev/null
}

has_chromium() {
    [[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser google-chrome >/dev/null
}

# binary TARGET PROFILE
binary() {
    local folder=$2 suffix=
    [[ $2 == dev ]] && folder=debug
    [[ $1 == *-windows-* ]] && suffix=.exe
    echo "$TARGET_DIR/$1/$folder/rookling$suffix"
}
