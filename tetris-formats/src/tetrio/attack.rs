//! A clear's attack as the site works it out, with a multiplier that grows on every frame.

use tetris_core::{Game, Lock, Spin};

/// The batches of a lock that clears, in order, from the game just before it. Some are 0.
pub(super) fn batches(
    before: &Game,
    lock: &Lock,
    cleared_garbage: bool,
    multiplier: f64,
) -> [u32; 5] {
    let (rules, lines, spin) = (before.rules(), lock.lines() as usize, lock.spin());
    let (chain, combo) = (f64::from(before.chain()), f64::from(lock.combo()));
    let multiplied = |rows: f64| (rows * multiplier).min(u16::MAX.into()) as u32;

    let surge =
        if lock.surge() > 0 { multiplied(chain - f64::from(rules.surge_loss())) } else { 0 };
    let third = (surge + 1) / 3;

    let is_full_spin = spin == Spin::Full && lines < 4;
    let mut rows =
        f64::from(if is_full_spin { rules.spin_attack()[lines] } else { rules.attack()[lines] });
    if lock.back_to_back() && rules.growing_back_to_back() {
        let level = (1.0 + 0.8 * chain).ln();
        rows += (1.0 + level).floor() + if chain > 1.0 { (1.0 + level.fract()) / 3.0 } else { 0.0 };
    } else if lock.back_to_back() {
        rows += 1.0;
    }
    rows *= 1.0 + combo / 4.0;
    if combo > 1.0 {
        rows = rows.max((1.0 + 1.25 * combo).ln());
    }
    let earns_bonus = cleared_garbage && (lines == 4 || spin != Spin::None);
    let bonus = if earns_bonus { rules.garbage_clear_attack() } else { 0 };
    let perfect = if lock.perfect_clear() { rules.perfect_extra_attack() } else { 0 };
    [
        third,
        third,
        surge - 2 * third,
        multiplied(rows) + u32::from(bonus),
        multiplied(perfect.into()),
    ]
}
