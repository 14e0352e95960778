//! The move generator's tests, with a way for WebAssembly to report on them.

#[path = "../../tetris-core/tests/common/mod.rs"]
#[allow(dead_code)]
mod common;
#[path = "../../tetris-core/tests/placements.rs"]
mod placements;

/// What run-wasm.mjs provides, since bare WebAssembly has no output.
#[cfg(target_arch = "wasm32")]
mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn print(text: *const u8, length: usize);
        pub safe fn finish();
    }
}

// WebAssembly runs its tests in the order of their names, and stops at the first panic. So these
// two come before and after all of `placements`.
#[cfg(target_arch = "wasm32")]
#[test]
fn a_first_test_sends_panics_to_the_host() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        host::print(text.as_ptr(), text.len());
    }));
}

#[cfg(target_arch = "wasm32")]
#[test]
fn the_last_test_tells_the_host_that_all_have_run() {
    host::finish();
}
