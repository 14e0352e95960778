//! The moves that take a new piece to each state and column. They are found once, on an empty board, and
//! hold for any stack that is lower than every cell that they pass through.

use tetris_core::{Action, ActivePiece, Board, Piece, Placement, Position, Rules, Setup};

pub struct Routes {
    /// Where they start.
    pub entry: ActivePiece,
    /// They hold while the stack is lower than this.
    pub floor: i32,
    /// By [`slot`]: the moves before the drop.
    pub moves: Vec<Vec<Action>>,
    /// A bit for each slot that has a route.
    pub slots: u64,
}

/// A placement's number among those of its piece.
#[inline]
pub fn slot(rules: &Rules, placement: Placement) -> usize {
    placement.state() * rules.width() as usize + placement.cells().left() as usize
}

impl Routes {
    /// There are none if the piece cannot even enter.
    pub fn of(rules: &Rules, piece: Piece) -> Option<Self> {
        let mut position = Position::new(rules, &Board::new(rules.width(), rules.height()).ok()?)?;
        position.supply(rules, piece);
        let entry = position.active()?;
        // The piece is watched in a real game, which has no delay or gravity to move it.
        let calm = rules.to_builder().no_gravity(true).first_entry_delay(0).build().ok()?;
        let start = Setup::new(calm, 0)
            .queue(&[piece])
            .start()
            .ok()
            .filter(|game| game.active() == Some(entry))?;

        let moves = vec![Vec::new(); 4 * rules.width() as usize];
        let mut routes = Self { entry, floor: entry.cells().bottom(), moves, slots: 0 };
        for placement in &position.placements(rules) {
            let mut moves = position.path(rules, placement).ok()?.to_vec();
            while moves.pop_if(|last| matches!(last, Action::HardDrop | Action::SoftDrop)).is_some()
            {
            }
            let mut game = start.clone();
            for &action in &moves {
                game.input(action, |_| {});
                routes.floor = routes.floor.min(game.active()?.cells().bottom());
            }
            routes.slots |= 1 << slot(rules, placement);
            routes.moves[slot(rules, placement)] = moves;
        }
        Some(routes)
    }
}
