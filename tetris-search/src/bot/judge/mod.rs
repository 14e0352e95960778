//! What a line is worth. Each goal has a judge, with its own rewards and its own view of a position.

pub(super) mod digging;
pub(super) mod outlook;
mod sprinting;
pub(super) mod stacking;
pub(super) mod versus;

use std::sync::Arc;

use fearless_simd::Simd;
use tetris_core::bot::{Attack, Evaluation, Survival};
use tetris_core::{Game, Lock, Pace, Position, Rules};

use self::outlook::Outlook;
use self::stacking::Stacking;
use super::facts::{Facts, VISIBLE_HEIGHT, WIDTH};
use super::goal::Goal;
use super::network::{NO_FACTS, Network, Sum};
use super::node::Node;
use super::weights::Weights;

/// In versus, what a reward is worth when it comes one piece later.
pub(super) const DISCOUNT: f32 = 0.975;
/// In versus, what topping out costs. Half or twice as much plays equally well.
pub(super) const LOSS: f32 = 60.0;
/// The core's evaluations are in these parts of a row.
const CORE_UNIT: f32 = 130.0;

#[derive(Clone)]
pub(super) enum Judge {
    /// It counts rows of attack, and has what topping out costs.
    Versus(Arc<Network>, f32),
    /// It counts rows that score as those of a four-row clear do.
    Stacking(Stacking),
    /// These two count pieces.
    Digging(Arc<Network>),
    Sprinting,
    /// The core's evaluations serve for rules that are far from those that the networks have played.
    Attack(Attack),
    Survival(Survival),
}

impl Judge {
    pub(super) fn for_match(rules: &Rules) -> Self {
        let is_familiar = has_familiar_board(rules)
            && rules.hold()
            && (rules.t_spins() || rules.all_spins())
            && rules.spin_attack()[2] > 0;
        match (is_familiar, rules.all_spins()) {
            (true, true) => Self::Versus(Weights::League.network(), LOSS),
            (true, false) => Self::Versus(Weights::Guideline.network(), LOSS),
            _ if rules.has_attack() => Self::Attack(Attack::default()),
            _ => Self::Survival(Survival::default()),
        }
    }

    pub(super) fn for_game(game: &Game, goal: Goal, pace: Option<Pace>) -> Self {
        let rules = game.rules();
        let is_familiar = has_familiar_board(rules) && !rules.keep_full_rows();
        match goal {
            Goal::Attack => Self::for_match(rules),
            // Spins and back-to-back are what score under these rules, as they are what attacks.
            Goal::Score | Goal::Grade if rules.has_attack() => Self::for_match(rules),
            Goal::Score | Goal::Grade if is_familiar => {
                let outlook = Outlook::of(game, goal, pace);
                Self::Stacking(Stacking::new(stacking::weights_for(rules).network(), outlook))
            }
            // With no lock delay, fast gravity leaves no room for a well.
            Goal::Sprint
                if rules.has_attack() || !pace.is_some_and(|pace| pace.is_hurried(game)) =>
            {
                Self::Sprinting
            }
            Goal::Dig if is_familiar => Self::Digging(Weights::Dig.network()),
            _ => Self::Survival(Survival::default()),
        }
    }

    /// What topping out costs.
    pub(super) fn loss(&self) -> f32 {
        match self {
            Self::Versus(_, loss) => *loss,
            Self::Stacking(stacking) => stacking.outlook.loss,
            Self::Digging(_) => digging::LOSS,
            Self::Sprinting => sprinting::LOSS,
            Self::Attack(_) | Self::Survival(_) => 100_000.0,
        }
    }

    /// The core's evaluations have no sense of time, so waiting costs them nothing.
    pub(super) fn discount(&self) -> f32 {
        match self {
            Self::Versus(..) => DISCOUNT,
            Self::Stacking(_) => stacking::DISCOUNT,
            Self::Digging(_) => digging::DISCOUNT,
            Self::Sprinting | Self::Attack(_) | Self::Survival(_) => 1.0,
        }
    }

    /// What reaching the game's end with a line's next move is worth. Sooner is better.
    #[inline(always)]
    pub(super) fn win(&self, length: u8) -> f32 {
        match self {
            // It has paid for each piece already.
            Self::Digging(_) => 0.0,
            Self::Sprinting => -f32::from(length),
            _ => self.loss() / f32::from(length + 1),
        }
    }

    /// How much worse than the best a move must be for a review to call it a mistake. It is somewhat less
    /// than a needless hole costs.
    pub(super) fn mistake(&self) -> f32 {
        match self {
            Self::Versus(..) | Self::Attack(_) | Self::Digging(_) => 1.5,
            Self::Stacking(_) => 1.0,
            Self::Sprinting => 0.75,
            Self::Survival(_) => 40.0,
        }
    }

    /// How many nodes a placement counts as, so that a budget takes about the same time under every judge.
    pub(super) fn effort(&self) -> u64 {
        if let Self::Stacking(_) = self { 4 } else { 1 }
    }

    /// What each tick of a move costs, where the goal has a clock.
    pub(super) fn tick_price(&self) -> f32 {
        if let Self::Stacking(stacking) = self { stacking.outlook.tick_price } else { 0.0 }
    }

    /// In versus, attack that cancels garbage earns nothing here. It shows in the position's value.
    #[inline(always)]
    pub(super) fn reward(&self, rules: &Rules, from: &Node, lock: &Lock) -> f32 {
        let before = &from.position;
        match self {
            Self::Versus(..) => rows_sent(before, lock) as f32,
            Self::Stacking(stacking) => stacking.outlook.reward(before, lock),
            Self::Digging(_) => digging::reward(from, lock),
            Self::Sprinting => sprinting::reward(before, lock),
            Self::Attack(core) => core.reward(rules, before, lock) as f32 / CORE_UNIT,
            Self::Survival(core) => core.reward(rules, before, lock) as f32 / CORE_UNIT,
        }
    }

    /// `pieces` saves work between positions that have the same pieces to come. It starts as `None`.
    #[inline(always)]
    pub(super) fn value<S: Simd>(
        &self,
        simd: S,
        rules: &Rules,
        node: &Node,
        pieces: &mut Option<Sum>,
    ) -> f32 {
        let (position, lift) = (&node.position, VISIBLE_HEIGHT - rules.visible_height());
        let mut facts = Facts::NONE;
        match self {
            Self::Versus(network, loss) => {
                let pieces = match pieces {
                    Some(sum) => sum,
                    None => {
                        let mut facts = Facts::NONE;
                        facts.add_pieces(position, |piece| piece);
                        pieces.insert(network.add(simd, &NO_FACTS, &facts))
                    }
                };
                facts.add_stack(position.board(), position, node.unseen_rows, lift);
                network.estimate(simd, pieces, &facts).worth(*loss)
            }
            Self::Stacking(stacking) => stacking.value(simd, position, lift),
            Self::Digging(network) => {
                digging::add_pieces(&mut facts, position, |piece| piece);
                digging::add_board(&mut facts, position.board(), node);
                network.estimate(simd, &NO_FACTS, &facts).gain - digging::danger(position, lift)
            }
            Self::Sprinting => sprinting::value(node, rules.visible_height()),
            Self::Attack(core) => core.value(rules, position) as f32 / CORE_UNIT,
            Self::Survival(core) => core.value(rules, position) as f32 / CORE_UNIT,
        }
    }
}

fn has_familiar_board(rules: &Rules) -> bool {
    rules.width() == WIDTH && (rules.visible_height() - VISIBLE_HEIGHT).abs() <= 4
}

#[inline]
pub(super) fn rows_sent(before: &Position, lock: &Lock) -> u32 {
    lock.attack().saturating_sub(before.waiting_garbage())
}
