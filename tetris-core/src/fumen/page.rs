//! One page of a fumen.

use alloc::string::String;
use alloc::vec::Vec;

use super::quiz;
use crate::cells::Cells;
use crate::piece::Piece;
use crate::stack::Stack;

/// One page: a board 10 wide and up to 23 high, perhaps a piece on it, and a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub(super) stack: Stack,
    pub(super) piece: Option<(Piece, Cells)>,
    pub(super) locks: bool,
    pub(super) comment: String,
}

impl Page {
    /// A page with no piece and no comment.
    #[inline]
    pub fn new(stack: Stack) -> Self {
        Self { stack, piece: None, locks: true, comment: String::new() }
    }

    /// Shows a piece on these cells, which must have its usual shape.
    #[must_use]
    pub fn with_piece(self, piece: Piece, cells: Cells) -> Self {
        Self { piece: Some((piece, cells)), ..self }
    }

    /// Sets the comment.
    #[must_use]
    pub fn with_comment(self, comment: impl Into<String>) -> Self {
        Self { comment: comment.into(), ..self }
    }

    /// The board, without the piece. It may have full rows.
    #[inline]
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The piece and its cells.
    #[inline]
    pub fn piece(&self) -> Option<(Piece, Cells)> {
        self.piece
    }

    /// Whether the piece joins the board, as it usually does. Otherwise it is only shown.
    #[inline]
    pub fn locks(&self) -> bool {
        self.locks
    }

    /// The comment. In a quiz it is the pieces that are left, such as `#Q=[T](I)OSZ`.
    #[inline]
    pub fn comment(&self) -> &str {
        &self.comment
    }

    /// If the comment is a quiz: the piece in hold and the pieces to play, without the one that
    /// this page locks.
    ///
    /// ```
    /// use tetris_core::{Piece, Stack, fumen::Page};
    ///
    /// let page = Page::new(Stack::new(10, 20)?).with_comment("#Q=[I](T)J");
    /// assert_eq!(page.quiz(), Some((Some(Piece::I), vec![Piece::T, Piece::J])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn quiz(&self) -> Option<(Option<Piece>, Vec<Piece>)> {
        quiz::pieces_left(&self.comment, self.piece.filter(|_| self.locks).map(|(piece, _)| piece))
    }
}
