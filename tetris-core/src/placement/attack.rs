//! The attack of a clear.

use super::lock_result::Lock;
use crate::rules::Rules;
use crate::spin::Spin;

/// What a clear's attack depends on, besides the lock itself.
#[derive(Clone, Copy)]
pub(super) struct Circumstances {
    /// The length of the back-to-back chain that this clear ends, or 0.
    pub(super) broken_chain: u16,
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
    if combo > 0 || now.boost > 0 {
        attack = boosted(with_combo(attack, combo), now.boost).into();
    }
    if now.cleared_garbage && (lines == 4 || lock.spin != Spin::None) {
        attack += u32::from(rules.garbage_clear_attack());
    }
    lock.surge = surge_of(rules, now.broken_chain, now.boost);
    if lock.perfect_clear {
        lock.perfect_batch = boosted(u64::from(rules.perfect_extra_attack()) * ROW, now.boost);
    }
    lock.attack = attack + u32::from(lock.surge) + u32::from(lock.perfect_batch);
}

/// The rows that ending a chain of this length releases.
#[inline]
pub(crate) fn surge_of(rules: &Rules, chain: u16, boost: u16) -> u16 {
    let is_charged = rules.surge_chain() > 0 && chain >= rules.surge_chain().into();
    if is_charged { boosted(u64::from(chain - 1) * ROW, boost) } else { 0 }
}

/// From millionths of a row to whole rows.
fn boosted(attack: u64, boost: u16) -> u16 {
    (attack.saturating_mul(1000 + u64::from(boost)) / (1000 * ROW)).try_into().unwrap_or(u16::MAX)
}

/// In millionths of a row.
fn with_combo(attack: u32, combo: u32) -> u64 {
    let combo = u64::from(combo);
    let least = if combo >= 2 { ln_of_quarter(4 + 5 * combo) } else { 0 };
    (u64::from(attack) * (4 + combo) * (ROW / 4)).max(least)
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
    ((u128::from(log) * LN_2_IN_BILLIONTHS / 1000) >> DIGITS) as u64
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
