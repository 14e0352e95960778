//! What a line is worth, in rows of attack.

use std::sync::{Arc, LazyLock};

use fearless_simd::Simd;
use tetris_core::bot::{Attack, Evaluation, Survival};
use tetris_core::{Lock, Position, Rules};

use super::features::{Facts, VISIBLE_HEIGHT, WIDTH};
use super::network::{Network, Row, Sum};
use super::node::Node;
use super::weights;

/// What a reward is worth when it comes one piece later.
pub(super) const DISCOUNT: f32 = 0.975;
/// What topping out costs. Half or twice as much plays equally well.
pub(super) const LOSS: f32 = 60.0;

static GUIDELINE: LazyLock<Arc<Network>> = LazyLock::new(|| built_in(weights::guideline()));
static LEAGUE: LazyLock<Arc<Network>> = LazyLock::new(|| built_in(weights::league()));

fn built_in(file: &[u8]) -> Arc<Network> {
    Arc::new(Network::read(file).expect("the weights were tuned for these features"))
}

#[derive(Clone)]
pub(super) enum Judge {
    /// With what topping out costs.
    Learned(Arc<Network>, f32),
    /// The core's evaluations serve for rules that are far from those that the networks have played.
    Attack(Attack),
    Survival(Survival),
}

/// The core's evaluations are in these parts of a row.
const CORE_UNIT: f32 = 130.0;

impl Judge {
    pub(super) fn for_rules(rules: &Rules) -> Self {
        let is_familiar = rules.width() == WIDTH
            && (rules.visible_height() - VISIBLE_HEIGHT).abs() <= 4
            && rules.hold()
            && (rules.t_spins() || rules.all_spins())
            && rules.spin_attack()[2] > 0;
        match (is_familiar, rules.all_spins()) {
            (true, true) => Self::Learned(Arc::clone(&LEAGUE), LOSS),
            (true, false) => Self::Learned(Arc::clone(&GUIDELINE), LOSS),
            _ if rules.attack().iter().any(|&rows| rows > 0) => Self::Attack(Attack::default()),
            _ => Self::Survival(Survival::default()),
        }
    }

    /// What topping out costs.
    pub(super) fn loss(&self) -> f32 {
        if let Self::Learned(_, loss) = self { *loss } else { 100_000.0 }
    }

    /// The core's evaluations have no sense of time, so waiting costs them nothing.
    pub(super) fn discount(&self) -> f32 {
        if matches!(self, Self::Learned(..)) { DISCOUNT } else { 1.0 }
    }

    /// To a network, attack that cancels garbage earns nothing here. It shows in the position's value.
    #[inline(always)]
    pub(super) fn reward(&self, rules: &Rules, before: &Position, lock: &Lock) -> f32 {
        match self {
            Self::Learned(..) => rows_sent(before, lock) as f32,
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
        let position = &node.position;
        match self {
            Self::Learned(network, loss) => {
                let pieces = match pieces {
                    Some(sum) => sum,
                    None => {
                        let mut facts = Facts::NONE;
                        facts.add_pieces(position, |piece| piece);
                        pieces.insert(network.add(simd, &[Row::ZERO; _], &facts))
                    }
                };
                let (mut facts, lift) = (Facts::NONE, VISIBLE_HEIGHT - rules.visible_height());
                facts.add_stack(position.board(), position, node.unseen_rows, lift);
                let sum = network.add(simd, pieces, &facts);
                let estimate = network.estimate(simd, &sum, &network.hidden(simd, &sum));
                estimate.attack - loss * estimate.risk
            }
            Self::Attack(core) => core.value(rules, position) as f32 / CORE_UNIT,
            Self::Survival(core) => core.value(rules, position) as f32 / CORE_UNIT,
        }
    }
}

#[inline]
pub(super) fn rows_sent(before: &Position, lock: &Lock) -> u32 {
    lock.attack().saturating_sub(before.waiting_garbage())
}
