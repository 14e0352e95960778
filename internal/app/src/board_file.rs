//! Reads a board from an argument or a field, which holds either the board or its file's path.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use tetris_formats::board::{self, StartingBoard, has_fumen};

use crate::text;

/// Reads `--board`, and writes any warning about it to standard error.
pub fn read(argument: &Path) -> Result<StartingBoard> {
    let (board, name) = match argument.to_str().filter(|text| !argument.exists() && has_fumen(text))
    {
        Some(fumen) => (board::parse(fumen).context("--board")?, "--board".into()),
        None => {
            (text::read_file(argument, text::SMALL, board::parse)?, argument.display().to_string())
        }
    };
    if let Some(warning) = &board.warning {
        // With no standard error, there is nowhere to say so.
        _ = writeln!(
            std::io::stderr(),
            "warning: {}",
            text::printable(&format!("{name}: {warning}"))
        );
    }
    Ok(board)
}

/// Reads what was typed or pasted into a field: a fumen, a file's path, or the rows themselves.
pub(crate) fn read_typed(typed: &str) -> Result<StartingBoard> {
    // A file that is dragged onto a terminal comes in quotes.
    let name = typed.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = in_home.unwrap_or_else(|| name.into());
    if path.is_file() {
        return text::read_file(&path, text::SMALL, board::parse);
    }
    let parsed = board::parse(typed);
    if name.contains('\n') || has_fumen(typed) {
        return Ok(parsed?);
    }
    let one_row = parsed.ok().filter(|board| board.stack.board().stack_height() > 0);
    one_row.with_context(|| {
        format!("`{}` is not a file, a fumen or a board", text::shortened(name, 40))
    })
}
