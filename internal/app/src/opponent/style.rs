//! How a built-in bot chooses its moves.

use tetris_core::bot::Bot;
use tetris_core::{Game, Pace, Placement};
use tetris_formats::save::Strength;
use tetris_search::bot::{Budget, Goal, Search};

/// What a built-in bot plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Keep the stack low
    Survive,
    /// Send garbage, using hold and the previews
    Attack,
    /// Search for what the rules and the mode reward
    Strong,
    /// Search for what wins a match
    Rival,
    /// Search for one perfect clear after another
    Perfect,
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

    /// The best placement that the pace can reach, if there is one. Only a search uses the budget.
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
        let search = |goal| {
            let mut search = Search::for_game(game, goal, pace);
            search.think(budget);
            search.plan().map(|plan| plan.first())
        };
        match (self, pace) {
            (_, Some(_)) if game.ticks_until_entry().is_some() && !rules.initial_turn() => None,
            (Self::Survive, None) => Bot::survivor().choose(rules, &position),
            (Self::Survive, Some(pace)) => Bot::survivor().choose_at(pace, game),
            (Self::Attack, None) => Bot::attacker().choose(rules, &position),
            (Self::Attack, Some(pace)) => Bot::attacker().choose_at(pace, game),
            (Self::Strong, _) => search(Goal::of(game)),
            (Self::Rival, _) => search(Goal::in_match(rules)),
            (Self::Perfect, _) => search(Goal::PerfectClears),
        }
    }

    /// Whether it searches for as long as its budget allows.
    pub fn takes_budget(self) -> bool {
        !matches!(self, Self::Survive | Self::Attack)
    }

    pub(crate) fn of(strength: Strength, game: &Game) -> Self {
        match strength {
            Strength::Easy => Self::Survive,
            Strength::Normal | Strength::Hard => Self::quick(game),
            Strength::Expert => Self::Rival,
        }
    }

    /// The core's bot that suits the rules. With nothing to attack with, the attacker's lookahead is wasted.
    pub(crate) fn quick(game: &Game) -> Self {
        if game.rules().has_attack() { Self::Attack } else { Self::Survive }
    }
}
