//! The editor's changes to the stack.

use anyhow::{Result, ensure};
use tetris_core::{Input, Tile};

use crate::session::Session;
use crate::view::Pen;

/// It is part of the step under way. A full row would vanish, so its last cell is refused.
pub(super) fn paint(session: &mut Session, Pen { cursor: (x, y), tile }: Pen) -> Result<()> {
    let game = session.play.game();
    let has_gap = (0..game.rules().width()).any(|at| at != x && !game.board().is_filled(at, y));
    ensure!(tile.is_none() || has_gap || game.rules().keep_full_rows(), "a row needs a gap");
    Ok(session.edit(change(session, x, y, tile).as_slice())?)
}

/// The cursor's cell is the row's gap.
pub(super) fn fill_row(session: &mut Session, Pen { cursor: (gap, y), tile }: Pen) -> Result<()> {
    // The gap comes first, so that the row is never full.
    let mut edits = Vec::from_iter(change(session, gap, y, None));
    for x in (0..session.play.game().rules().width()).filter(|&x| x != gap) {
        edits.extend(change(session, x, y, tile));
    }
    session.begin_step();
    Ok(session.edit(&edits)?)
}

pub(super) fn clear(session: &mut Session) -> Result<()> {
    let (board, mut edits) = (*session.play.game().board(), Vec::new());
    for y in 0..board.stack_height() {
        (0..board.width()).for_each(|x| edits.extend(change(session, x, y, None)));
    }
    session.begin_step();
    Ok(session.edit(&edits)?)
}

/// There is none if the cell is so already, since it would be a step with nothing to undo.
fn change(session: &Session, x: i32, y: i32, tile: Option<Tile>) -> Option<Input> {
    (session.play.game().stack().tile(x, y) != tile).then_some(Input::set_tile(x, y, tile))
}
