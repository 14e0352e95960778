//! What a program says on standard error, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use tetris_app::App;
use tetris_app::text::describe;

pub fn warn(text: impl Display) {
    // If standard error fails, there is nowhere left to say so.
    _ = writeln!(io::stderr(), "warning: {text}");
}

/// Saves the game, and prints the errors that it showed. It fails if the game was lost.
pub fn shut_down(app: &mut App) -> Result<()> {
    app.shut_down().iter().for_each(warn);
    app.check_saved()
}

/// Prints any error.
pub fn status(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    // If standard error is closed, the status alone must tell.
    _ = writeln!(io::stderr(), "error: {}", describe(&error));
    ExitCode::FAILURE
}
