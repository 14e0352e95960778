//! What a search plays for.

use tetris_core::{Game, Mode, Rules};

/// What a [`Search`](super::Search) plays for. Each goal has a judge of its own.
///
/// ```
/// use tetris_core::{Game, Rules};
/// use tetris_search::bot::Goal;
///
/// assert_eq!(Goal::of(&Game::new(Rules::nes(), 1)), Goal::Score);
/// assert_eq!(Goal::in_match(&Rules::nes()), Goal::Survival);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// To send garbage, and to outlast an opponent.
    Attack,
    /// The most points before the game ends, or gets too fast for the pace.
    Score,
    /// To clear the garbage with the fewest pieces.
    Dig,
    /// The best grade: points, in time for each gate.
    Grade,
    /// To clear a sprint's rows with a clean stack, and so with the fewest pieces.
    Sprint,
    /// To keep the stack low.
    Survival,
    /// One perfect clear after another.
    PerfectClears,
}

impl Goal {
    /// What the rules and the mode reward in a game that is played alone. Endless play under rules that
    /// send garbage is practice for a match, so its goal is attack.
    pub fn of(game: &Game) -> Self {
        match game.mode() {
            Mode::Dig { .. } => Self::Dig,
            Mode::Sprint { .. } => Self::Sprint,
            Mode::Endless | Mode::Zen if game.rules().has_attack() => Self::Attack,
            Mode::Endless if game.grade().is_some() => Self::Grade,
            _ => Self::Score,
        }
    }

    /// What wins a match under these rules.
    pub fn in_match(rules: &Rules) -> Self {
        if rules.has_attack() { Self::Attack } else { Self::Survival }
    }
}
