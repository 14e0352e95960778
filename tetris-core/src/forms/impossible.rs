//! Refusing a stored state that the engine could never reach.

use alloc::string::String;

/// Fails with "the stored `what` is not possible" unless the condition holds.
pub(crate) fn possible(condition: bool, what: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(alloc::format!("the stored {what} is not possible")) }
}
