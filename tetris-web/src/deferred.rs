//! The way to the code that deferred.txt leaves for a second module.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../../page/deferred.ts")]
extern "C" {
    #[wasm_bindgen(js_name = waitForDeferred)]
    fn wait_for_deferred();
}

/// Each stub that internal/bindgen's `split` leaves in the first module calls this.
#[wasm_bindgen(js_name = needDeferred)]
pub fn need_deferred() {
    wait_for_deferred();
}
