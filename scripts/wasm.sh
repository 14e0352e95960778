# shellcheck shell=bash
# Sourced from the repository's root, after scripts/setup.sh, by the scripts that build for a browser.

# Every crate must ask for exactly this wasm-bindgen, as `=VERSION`, and so does internal/bindgen.
wasm_bindgen_version=0.2.131
wasm_target=wasm32-unknown-unknown

# shellcheck source=.ci/toolchains.sh
. .ci/toolchains.sh

need_node() {
    { have node && have npm; } || install_package "Node.js and npm" "nodejs npm" node || return
    node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
        { say "please install Node.js 20 or later, from https://nodejs.org"; return 1; }
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $wasm_target)" ]; }

# Finds or installs a Rust that builds WebAssembly, for `wasm_cargo`, and wasm-bindgen, for `build_wasm`.
need_wasm() {
    need_rust || return
    if has_wasm_target || { have rustup && rustup target add $wasm_target >/dev/null 2>&1; }; then
        wasm_rust=
    elif have micromamba; then
        use_cross_rust
        wasm_rust=$rust
    else
        say "please install Rust's WebAssembly target (rustup target add $wasm_target), and run this again"
        return 1
    fi
    local tools=${XDG_CACHE_HOME:-$HOME/.cache}/tetris-toolchains/wasm-bindgen-$wasm_bindgen_version
    local sources
    wasm_tools=$tools/bin
    sources=$(cat internal/bindgen/{Cargo.*,src/main.rs,src/bin/*} | cksum)
    if [ "$(cat "$tools/sources" 2>/dev/null)" != "$sources" ]; then
        say "building wasm-bindgen $wasm_bindgen_version, in $tools"
        # Two scripts that get here at once share one build.
        PATH=$tools/bin:$PATH cargo install --quiet --locked --debug --force --path internal/bindgen \
            --root "$tools" --target-dir "$tools/build" || return
        echo "$sources" >"$tools/sources"
    fi
}

# Usage: wasm_cargo COMMAND MANIFEST [ARGUMENT...]. Runs cargo for WebAssembly, in target/web/build.
wasm_cargo() {
    PATH=${wasm_rust:+$wasm_rust/bin:}$PATH CARGO_TARGET_DIR=$PWD/target/web/build \
        cargo "$1" --locked --manifest-path "$2" --target $wasm_target "${@:3}"
}

# Usage: build_wasm MANIFEST OUT_DIR NAME [CARGO_ARGUMENT...]. Builds the crate's cdylib for release, and
# leaves NAME.js, NAME.d.ts and NAME_bg.wasm in OUT_DIR. Set KEEP_WASM_NAMES for a profiler's sake.
build_wasm() {
    local messages module
    messages=$(wasm_cargo build "$1" --release --message-format json-render-diagnostics "${@:4}") || return
    module=$(grep -o '"[^"]*\.wasm"' <<<"$messages" | tail -1 | tr -d '"')
    [ -n "$module" ] || { say "$1 has no cdylib"; return 1; }
    "$wasm_tools/bindgen" "$module" "$2" "$3"
}

# Usage: split_wasm MODULE LIST FIRST SECOND. See internal/bindgen/src/bin/split.rs.
split_wasm() { "$wasm_tools/split" "$@"; }
