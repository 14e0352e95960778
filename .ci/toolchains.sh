# shellcheck shell=bash
# Sourced, after scripts/setup.sh, by the checks that need another Rust than the one on the path.
# The toolchains come from conda-forge if micromamba is installed, and otherwise from rustup.

# Usage: toolchain VERSION [TARGET...]. Installs it if it is missing, and prints its folder.
toolchain() {
    local version=$1 target packages=("rust=$1") options=(--profile minimal)
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/tetris-toolchains/$version
    for target in "${@:2}"; do
        packages+=("rust-std-$target")
        options+=(--target "$target")
    done
    if have micromamba; then
        # The list is written last, so an install that was cut short is made again.
        if [ "$(cat "$folder/packages" 2>/dev/null)" != "${packages[*]}" ]; then
            say "installing Rust $version from conda-forge, in $folder"
            rm -rf "$folder"
            micromamba create -y -q -p "$folder" -c conda-forge "${packages[@]}" >&2 || return
            echo "${packages[*]}" >"$folder/packages"
        fi
        echo "$folder"
    elif have rustup; then
        rustup toolchain install "$version" --no-self-update "${options[@]}" >&2 || return
        rustup run "$version" rustc --print sysroot
    else
        return 1
    fi
}

# Usage: use_rust VERSION [TARGET...]. Makes `run_cargo` use that version, and build in $builds.
use_rust() {
    rust=$(toolchain "$@") ||
        { say "cannot install Rust $*; this check needs micromamba or rustup, and a network"; exit 1; }
    builds=target/platforms/$1
}

# One toolchain serves every other target, so that it is installed once and its macros are built
# once. conda-forge has all of these standard libraries for this version.
use_cross_rust() {
    use_rust 1.94 x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-unknown-linux-gnu \
        wasm32-unknown-unknown
}

# Nobody edits or debugs these builds, so they leave out what would help with that.
run_cargo() {
    RUSTC=$rust/bin/rustc CARGO_TARGET_DIR=$builds CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false \
        "$rust/bin/cargo" "$@"
}
