//! Fails if source files import each other, directly or through other files. Each argument is the
//! root file of a crate.
//!
//! A name counts against the file that defines it, so a `mod.rs` that only declares modules and
//! re-exports is never part of a circle. A method call is not an import.

mod graph;
mod modules;
mod names;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let roots: Vec<String> = std::env::args().skip(1).collect();
    if roots.is_empty() {
        return Err("name the root file of each crate".into());
    }
    let mut status = ExitCode::SUCCESS;
    for root in roots {
        let modules = modules::read(Path::new(&root), &|file| fs::read_to_string(file).ok())?;
        for circle in graph::circles(&names::imports(&modules)) {
            eprintln!("These files import each other:\n  {}", circle.join("\n  "));
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
