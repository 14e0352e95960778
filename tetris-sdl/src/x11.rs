//! A last chance to save when the X server fails.
//!
//! When the server stops, or refuses a request because the window was destroyed, Xlib calls an error
//! handler from inside whichever SDL call noticed, and the default handlers exit. SDL has no event for
//! this, so the handlers are replaced.

use std::ffi::{c_int, c_void};
use std::io::{self, Write};
use std::sync::OnceLock;
use std::{mem, process};

use sdl2::VideoSubsystem;
use sdl2::sys::{SDL_LoadFunction, SDL_LoadObject};

type LostHandler = extern "C" fn(display: *mut c_void) -> c_int;
type RefusedHandler = extern "C" fn(display: *mut c_void, error: *mut c_void) -> c_int;
/// It returns the handler that it replaces.
type Setter<Handler> = unsafe extern "C" fn(Handler) -> *mut c_void;

static SAVE: OnceLock<fn()> = OnceLock::new();

/// Has `save` called before the program exits. On other displays this does nothing.
pub fn on_failure(video: &VideoSubsystem, save: fn()) {
    if video.current_video_driver() != "x11" || SAVE.set(save).is_err() {
        return;
    }
    // SAFETY: the names end in NUL, each pointer is checked for null, and the two functions are given
    // the types that Xlib.h declares. SDL has already loaded the library, and it is never unloaded.
    unsafe {
        let xlib = SDL_LoadObject(c"libX11.so.6".as_ptr());
        if xlib.is_null() {
            return;
        }
        let set_lost = SDL_LoadFunction(xlib, c"XSetIOErrorHandler".as_ptr());
        let set_refused = SDL_LoadFunction(xlib, c"XSetErrorHandler".as_ptr());
        if !set_lost.is_null() && !set_refused.is_null() {
            mem::transmute::<*mut c_void, Setter<LostHandler>>(set_lost)(lost);
            mem::transmute::<*mut c_void, Setter<RefusedHandler>>(set_refused)(refused);
        }
    }
}

extern "C" fn lost(_display: *mut c_void) -> c_int {
    save_and_exit("the connection to the X server was lost")
}

extern "C" fn refused(_display: *mut c_void, _error: *mut c_void) -> c_int {
    save_and_exit("the X server refused a request; the window may have been destroyed")
}

fn save_and_exit(cause: &str) -> ! {
    if let Some(save) = SAVE.get() {
        save();
    }
    _ = writeln!(io::stderr(), "error: {cause}");
    process::exit(1)
}
