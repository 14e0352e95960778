//! What a search has found.

use tetris_core::Placement;

/// The best line that a [`Search`](super::Search) has found after one first move.
///
/// ```
/// use tetris_core::{Piece, Rules, Setup};
/// use tetris_search::bot::{Budget, Search};
///
/// let setup = Setup::new(Rules::guideline(), 1).stack("GGGGGG....\nGGGGGG....".parse()?);
/// let game = setup.first_pieces(&[Piece::O, Piece::O]).start()?;
/// let mut search = Search::new(game.rules(), &game.position());
/// search.think(Budget::nodes(5_000));
///
/// let (plan, mut position) = (search.plan().unwrap(), game.position());
/// let locks: Vec<_> = plan.moves().iter().map(|&next| position.play(game.rules(), next)).collect();
/// assert!(locks[1].perfect_clear());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(super) moves: Vec<Placement>,
    pub(super) value: f32,
}

impl Plan {
    /// The move to play now.
    pub fn first(&self) -> Placement {
        self.moves[0]
    }

    /// That move, and those that the bot means to play after it. It plans again for each piece, so they
    /// are a forecast. Waiting garbage is taken to rise, which lifts the later moves by its rows.
    pub fn moves(&self) -> &[Placement] {
        &self.moves
    }

    /// What the plan is worth; more is better. Compare it only between plans of the same length, under the
    /// same goal, rules and release. It looks some forty pieces ahead, and has a price for the risk of
    /// topping out.
    ///
    /// | Goal | It counts |
    /// |---|---|
    /// | Attack | Rows that are sent |
    /// | Score, grade | Rows that score as those of a four-row clear do; rows sent, under rules with attack |
    /// | Dig, sprint | Pieces that are saved |
    /// | Perfect clears | The best plan's chance of one, with less for one that has no piece to spare |
    pub fn value(&self) -> f32 {
        self.value
    }
}
