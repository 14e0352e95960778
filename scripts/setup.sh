# shellcheck shell=bash
# Sourced by the other scripts. Each function installs one thing if it is missing and says so;
# where it cannot, it says what to install and fails.

say() { echo "${0##*/}: $*" >&2; }
have() { command -v "$1" >/dev/null; }

# Usage: install_package WHAT APT_PACKAGES BREW_PACKAGES
install_package() {
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    # shellcheck disable=SC2086 # The package lists are split on purpose.
    if have apt-get; then
        say "installing $1 with apt ($2)"
        { ${sudo[@]+"${sudo[@]}"} apt-get update -qq || true; } >&2
        ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2 >&2 && return
    elif have brew; then
        say "installing $1 with Homebrew ($3)"
        brew install $3 >&2 && return
    fi
    say "please install $1 (apt: $2; Homebrew: $3), and run this again"
    return 1
}

need_rust() {
    have cargo || PATH=$HOME/.cargo/bin:$PATH
    have cargo || { say "please install Rust 1.89 or later, from https://rustup.rs"; return 1; }
    have cc || install_package "a linker" build-essential gcc
}

need_node() { have node || install_package Node.js nodejs node; }

has_sdl() { have sdl2-config || { have pkg-config && pkg-config --exists sdl2; }; }

need_sdl() {
    has_sdl || install_package "SDL2's headers" libsdl2-dev sdl2 || return
    # Homebrew's libraries are not on the linker's path.
    if have brew; then
        LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$(brew --prefix)/lib
        export LIBRARY_PATH
    fi
}

# Makes a Python environment in the target folder, with the tools that test tetris-py, and enters it.
need_python() {
    local environment=${CARGO_TARGET_DIR:-$PWD/target}/python tools=tetris-py/requirements-dev.txt
    python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
        install_package "Python 3.11 or later" python3-venv python || return
    # The copy is made last, so an install that was cut short is done again.
    if ! cmp -s "$tools" "$environment/installed.txt" || ! "$environment/bin/python" -c ''; then
        say "making a Python environment in $environment"
        python3 -m venv --clear "$environment" &&
            "$environment/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$tools" &&
            cp "$tools" "$environment/installed.txt" || return
    fi
    # shellcheck source=/dev/null
    . "$environment/bin/activate"
}
