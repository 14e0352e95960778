//! What `--board` takes: rows or a fumen. Only `files` opens a file; the rest read text.

mod comments;
mod drawing;
mod files;
mod line;
mod page;
mod signs;

use anyhow::{Result, ensure};
use tetris_core::{Piece, Stack};

pub use comments::fumen_text;
pub use files::read;
pub(crate) use files::read_typed;
pub use page::page_numbers;

/// A board, and what its text says about how to play it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StartingBoard {
    pub stack: Stack,
    /// A quiz's piece in hold.
    pub hold: Option<Piece>,
    /// A quiz's first pieces.
    pub pieces: Vec<Piece>,
    /// The rows to clear, for the solver.
    pub height: Option<i32>,
    /// The queues, for the solver.
    pub pattern: Option<String>,
    /// Whether the solver is not to use hold.
    pub avoids_hold: bool,
    pub warning: Option<String>,
}

impl StartingBoard {
    /// A board that says nothing more.
    pub fn new(stack: Stack) -> Self {
        Self {
            stack,
            hold: None,
            pieces: Vec::new(),
            height: None,
            pattern: None,
            avoids_hold: false,
            warning: None,
        }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let fumen = comments::without_comments_beside_fumen(&text);
        if page::has_fumen(&fumen) {
            let board = page::board(&fumen)?;
            let mut above = fumen.lines().take_while(|line| !page::has_fumen(line));
            return Ok(Self { height: above.find_map(line::height).or(board.height), ..board });
        }
        let (height, rows) = drawing::read(&text)?;
        ensure!(
            height.is_some() || !rows.is_empty() || !page::has_fumen(&text),
            "there is no board, since the fumen is in a comment"
        );
        let warning = drawing::full_row_warning(&rows);
        Ok(Self { height, warning, ..Self::new(drawing::stack(&rows)?) })
    }
}

/// A board's cells alone.
pub fn parse(text: &str) -> Result<Stack> {
    StartingBoard::parse(text).map(|board| board.stack)
}
