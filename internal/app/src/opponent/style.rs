//! How a built-in bot chooses its moves.

use tetris_core::bot::Bot;
use tetris_core::{Game, Pace, Placement};
use tetris_formats::save::Strength;
use tetris_search::bot::{Budget, Search};

/// What a built-in bot plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Keep the stack low
    Survive,
    /// Send garbage, using hold and the previews
    Attack,
    /// Win matches, by searching for as long as it is allowed
    Strong,
}

impl Style {
    /// What the strong bot may think for a move, unless it is told.
    pub const BUDGET: Budget = Budget::nodes(20_000);

    pub fn choose(self, game: &Game) -> Option<Placement> {
        self.choose_within(Self::BUDGET, None, game)
    }

    pub fn choose_at(self, pace: Pace, game: &Game) -> Option<Placement> {
        self.choose_within(Self::BUDGET, Some(pace), game)
    }

    /// The best placement that the pace can reach, if there is one. Only the strong bot uses the budget.
    ///
    /// Between pieces there is none, unless an initial turn makes it worth choosing before the next preview
    /// is seen.
    pub fn choose_within(
        self,
        budget: Budget,
        pace: Option<Pace>,
        game: &Game,
    ) -> Option<Placement> {
        let (rules, position) = (game.rules(), game.position());
        match (self, pace) {
            (_, Some(_)) if game.ticks_until_entry().is_some() && !rules.initial_turn() => None,
            (Self::Survive, None) => Bot::survivor().choose(rules, &position),
            (Self::Survive, Some(pace)) => Bot::survivor().choose_at(pace, game),
            (Self::Attack, None) => Bot::attacker().choose(rules, &position),
            (Self::Attack, Some(pace)) => Bot::attacker().choose_at(pace, game),
            (Self::Strong, None) => best_of(Search::new(rules, &position), budget),
            (Self::Strong, Some(pace)) => match paced_search(pace, game) {
                Some(search) => best_of(search, budget),
                None => Self::quick(game).choose_at(pace, game),
            },
        }
    }

    pub(crate) fn of(strength: Strength, game: &Game) -> Self {
        match strength {
            Strength::Easy => Self::Survive,
            Strength::Normal | Strength::Hard => Self::quick(game),
            Strength::Expert => Self::Strong,
        }
    }

    /// The core's bot that suits the rules. The attacker builds high, and for nothing if clears send no garbage.
    pub(crate) fn quick(game: &Game) -> Self {
        if has_attack(game) { Self::Attack } else { Self::Survive }
    }
}

/// The strong bot's search among the moves that a pace can reach.
///
/// There is none between pieces, or under rules with no attack. Those are a race against gravity, where the
/// core's bot does better, because it plans its later moves at the pace too.
pub(crate) fn paced_search(pace: Pace, game: &Game) -> Option<Search> {
    (has_attack(game) && game.position().active().is_some()).then(|| {
        let (plain, held) = (pace.placements(game), pace.hold_placements(game));
        Search::new(game.rules(), &game.position())
            .with_first_moves(plain.iter().chain(held.iter()))
    })
}

fn best_of(mut search: Search, budget: Budget) -> Option<Placement> {
    search.think(budget);
    search.plan().map(|plan| plan.first())
}

pub(crate) fn has_attack(game: &Game) -> bool {
    game.rules().attack().iter().any(|&rows| rows > 0)
}
