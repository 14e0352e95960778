//! What a bot wants.

use crate::{Lock, Position, Rules};

/// How a [`Bot`](super::Bot) judges a sequence of placements. It adds the reward of each lock to
/// the value of the position at the end, and picks the sequence with the greatest sum.
///
/// ```
/// use tetris_core::bot::{Bot, Evaluation};
/// use tetris_core::{Piece, Position, Rules, Setup};
///
/// struct Low;
///
/// impl Evaluation for Low {
///     fn value(&self, _rules: &Rules, position: &Position) -> i32 {
///         -position.board().stack_height()
///     }
/// }
///
/// let game = Setup::new(Rules::guideline(), 1).queue(&[Piece::I]).start()?;
/// let best = Bot::new(Low).choose(game.rules(), &game.position()).unwrap();
/// assert_eq!(best.cells().height(), 1); // it lays the I flat
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "heuristic")]
pub trait Evaluation {
    /// The worth of a position, whatever led to it.
    fn value(&self, rules: &Rules, position: &Position) -> i32;

    /// The worth of one lock, made from `before`.
    fn reward(&self, rules: &Rules, before: &Position, lock: &Lock) -> i32 {
        let _ = (rules, before, lock);
        0
    }
}

/// Lets a bot use an evaluation that is chosen at run time.
macro_rules! forward_to_contents {
    ($pointer:ty) => {
        impl Evaluation for $pointer {
            fn value(&self, rules: &Rules, position: &Position) -> i32 {
                (**self).value(rules, position)
            }

            fn reward(&self, rules: &Rules, before: &Position, lock: &Lock) -> i32 {
                (**self).reward(rules, before, lock)
            }
        }
    };
}

forward_to_contents!(&(dyn Evaluation + '_));
#[cfg(feature = "alloc")]
forward_to_contents!(alloc::boxed::Box<dyn Evaluation + '_>);
#[cfg(feature = "alloc")]
forward_to_contents!(alloc::boxed::Box<dyn Evaluation + Send + Sync + '_>);
