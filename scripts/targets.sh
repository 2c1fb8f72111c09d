# shellcheck shell=bash disable=SC2034
# Builds for other systems. Sourced by the scripts that build, in the project's root.

LINUX_X86=x86_64-unknown-linux-gnu
LINUX_ARM=aarch64-unknown-linux-gnu
WINDOWS=x86_64-pc-windows-gnu
MACOS_ARM=aarch64-apple-darwin
MACOS_X86=x86_64-apple-darwin
TARGET_DIR=${CARGO_TARGET_DIR:-target}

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
    local target=$1
    shift
    if ! has_standard_library "$target" && command -v rustup >/dev/null; then
        rustup target add "$target" || true
    fi
    if has_standard_library "$target"; then
        cargo "$@" --locked --target "$target"
    elif [[ -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; then
        RUSTC_BOOTSTRAP=1 cargo "$@" --locked --target "$target" -Zbuild-std
    else
        fail "no standard library for $target: use rustup, or a Rust that has rust-src"
    fi
}

# binary TARGET PROFILE
binary() {
    local folder=$2 suffix=
    [[ $2 == dev ]] && folder=debug
    [[ $1 == *-windows-* ]] && suffix=.exe
    echo "$TARGET_DIR/$1/$folder/rookling$suffix"
}
