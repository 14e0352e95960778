//! Which placements a search may try.

use std::sync::Arc;

use tetris_core::{Game, Pace, Placement, Position, Rules};

#[derive(Clone, Default)]
pub(super) struct Reach {
    /// The first moves, if not all are allowed.
    pub(super) first_moves: Option<Vec<Placement>>,
    /// The pace that must reach later moves too. Of the game, only its rules and its clock are read.
    pub(super) hurry: Option<(Pace, Arc<Game>)>,
    /// Whether later moves must be straight drops, because there is no time to wait for a tuck.
    pub(super) drops_only: bool,
}

impl Reach {
    /// Gives each placement of a position that the first move is played in, or of a later one.
    #[inline]
    pub(super) fn list(
        &self,
        rules: &Rules,
        position: &Position,
        is_first: bool,
        mut add: impl FnMut(Placement),
    ) {
        let may_hold =
            rules.hold() && position.hold() != position.active().map(|active| active.piece());
        match (&self.first_moves, &self.hurry) {
            (Some(moves), _) if is_first => moves.iter().copied().for_each(add),
            (_, Some((pace, game))) => {
                for uses_hold in [false, true].into_iter().take(1 + usize::from(may_hold)) {
                    pace.forecast(game, position, uses_hold).iter().for_each(&mut add);
                }
            }
            _ => {
                position.placements(rules).iter().for_each(&mut add);
                if may_hold {
                    position.hold_placements(rules).iter().for_each(add);
                }
            }
        }
    }
}
