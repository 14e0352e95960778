//! Keeps the running game where it can be saved even from inside a call that never returns.

use std::cell::RefCell;

use anyhow::Result;
use tetris_sdl::Shell;

thread_local! {
    static SHELL: RefCell<Option<Shell>> = const { RefCell::new(None) };
}

pub fn start(shell: Shell) {
    SHELL.set(Some(shell));
}

/// `work` must not draw or use the window: if the display failed then, the game could not be saved.
pub fn with_shell<T>(work: impl FnOnce(&mut Shell) -> T) -> T {
    SHELL.with_borrow_mut(|shell| work(shell.as_mut().expect("the game is running")))
}

/// A second call does nothing.
pub fn shut_down() -> Result<()> {
    let shell = SHELL.try_with(|shell| shell.try_borrow_mut().ok()?.take());
    let Ok(Some(mut shell)) = shell else { return Ok(()) };
    tetris_desktop::exit::shut_down(&mut shell.app)
}
