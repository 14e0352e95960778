//! The clipboard's text.

use std::ffi::CStr;

use sdl2::{VideoSubsystem, sys};

/// The `sdl2` crate's own function panics if another program has put there what is not UTF-8.
pub fn text(_started: &VideoSubsystem) -> String {
    // SAFETY: video is started. SDL gives null or a C string, which is ours to free.
    unsafe {
        let bytes = sys::SDL_GetClipboardText();
        if bytes.is_null() {
            return String::new();
        }
        let text = CStr::from_ptr(bytes).to_string_lossy().into_owned();
        sys::SDL_free(bytes.cast());
        text
    }
}
