//! What a bot wants.

use crate::{Lock, Position, Rules};

/// What a [`Bot`](super::Bot) wants. It picks the line of play with the greatest sum of its locks' rewards and
/// its last position's value.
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
