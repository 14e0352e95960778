//! The attack of a clear.

use super::lock_result::Lock;
use crate::rules::Rules;
use crate::spin::Spin;

/// What a clear's attack depends on, besides the lock itself.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    /// The length of the back-to-back chain before this clear.
    pub(super) chain: u16,
    /// Whether the clear adds to that chain. Otherwise it ends it.
    pub(super) is_difficult: bool,
    /// Whether a destroyed row held garbage.
    pub(super) cleared_garbage: bool,
    /// What time has added to the multiplier, in thousandths.
    pub(super) boost: u16,
}

/// Attack is worked out in millionths of a row, and rounded down once.
const ROW: u64 = 1_000_000;

/// Fills in the attack of a lock whose rows, spin, combo and back-to-back are known.
#[inline]
pub(super) fn fill_in(rules: &Rules, lock: &mut Lock, now: Circumstances) {
    let lines = lock.lines();
    let mut attack = rules.clear_value(lines as usize, lock.spin).1;
    attack += if lock.back_to_back { rules.back_to_back_attack().into() } else { 0 };
    attack += u32::from(rules.versus.combo_attack.get(lock.combo as usize));
    let is_replaced = lock.perfect_clear && rules.perfect_attack() > 0;
    if is_replaced {
        attack = rules.perfect_attack().into();
    }
    let combo = if rules.multiplied_combos() && !is_replaced { lock.combo } else { 0 };
    let grows = rules.growing_back_to_back() && lock.back_to_back && now.chain > 1 && !is_replaced;
    if combo > 0 || now.boost > 0 || grows {
        let exact = u64::from(attack) * ROW + if grows { chain_bonus(now.chain) } else { 0 };
        attack = boosted(with_combo(exact, combo), now.boost).into();
    }
    if now.cleared_garbage && (lines == 4 || lock.spin != Spin::None) {
        attack += u32::from(rules.garbage_clear_attack());
    }
    lock.surge = if now.is_difficult { 0 } else { surge_of(rules, now.chain, now.boost) };
    if lock.perfect_clear {
        lock.perfect_batch = boosted(u64::from(rules.perfect_extra_attack()) * ROW, now.boost);
    }
    lock.attack = attack + u32::from(lock.surge) + u32::from(lock.perfect_batch);
}

/// The rows that ending a chain of this length releases.
#[inline]
pub(crate) fn surge_of(rules: &Rules, chain: u16, boost: u16) -> u16 {
    let is_charged = rules.surge_chain() > 0 && chain >= rules.surge_chain().into();
    let rows = chain.saturating_sub(rules.surge_loss().into());
    if is_charged { boosted(u64::from(rows) * ROW, boost) } else { 0 }
}

/// From millionths of a row to whole rows.
fn boosted(attack: u64, boost: u16) -> u16 {
    (attack.saturating_mul(1000 + u64::from(boost)) / (1000 * ROW)).try_into().unwrap_or(u16::MAX)
}

/// What a clear gains from the chain before it, in millionths of a row.
fn chain_bonus(chain: u16) -> u64 {
    const LN_OF_FIVE_QUARTERS: u64 = 223_143;
    let level = ln_of_quarter(5 + 4 * u64::from(chain)) - LN_OF_FIVE_QUARTERS;
    level / ROW * ROW + (ROW + level % ROW) / 3
}

/// From and to millionths of a row.
fn with_combo(attack: u64, combo: u32) -> u64 {
    let combo = u64::from(combo);
    let least = if combo >= 2 { ln_of_quarter(4 + 5 * combo) } else { 0 };
    (attack * (4 + combo) / 4).max(least)
}

/// ln(`number` / 4) in millionths, with no floats, for a number from 4 up.
///
/// The whole part of log₂ is the place of the highest bit. Squaring what is left doubles its logarithm,
/// so each squaring shows one more binary digit: it is 1 if the square has reached 2.
fn ln_of_quarter(number: u64) -> u64 {
    const DIGITS: u32 = 30;
    const LN_2_IN_BILLIONTHS: u128 = 693_147_181;
    let whole = number.ilog2();
    let (mut log, mut rest) =
        (u64::from(whole - 2), ((u128::from(number) << DIGITS) >> whole) as u64);
    for _ in 0..DIGITS {
        rest = (rest * rest) >> DIGITS;
        let digit = rest >> (DIGITS + 1);
        (log, rest) = (log << 1 | digit, rest >> digit);
    }
    ((u128::from(log) * LN_2_IN_BILLIONTHS) >> DIGITS) as u64 / 1000
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_right_to_a_millionth() {
        for number in (4..5000).chain([u64::from(u32::MAX) * 5]) {
            let exact = (number as f64 / 4.0).ln() * 1e6;
            assert!((super::ln_of_quarter(number) as f64 - exact).abs() < 1.1, "{number}");
        }
    }
}
