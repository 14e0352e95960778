//! A duel's result.

use serde_json::{Value, json};
use tetris_formats::internal::wording::shortened;
use tetris_formats::text::printable;

use crate::output::align;

/// Each pair is for A and B.
#[derive(Default)]
pub(super) struct Tally {
    /// The first round's.
    pub(super) seed: u64,
    pub(super) wins: [u32; 2],
    pub(super) draws: u32,
    pub(super) pieces: [u64; 2],
    /// Before any of it cancels garbage.
    pub(super) attack: [u64; 2],
    /// The pieces that the referee played because the bot had no legal move.
    pub(super) stand_ins: [u64; 2],
}

impl Tally {
    pub(super) fn json(&self) -> Value {
        json!({
            "wins": self.wins,
            "draws": self.draws,
            "attack": self.attack_a_piece(),
            "interval": interval(self.wins[0], self.rounds()),
            "pieces": self.pieces,
            "stand_ins": self.stand_ins,
            "seed": self.seed.to_string(),
        })
    }

    pub(super) fn text(&self, names: [&str; 2]) -> String {
        let header = ["", "Bot", "Wins", "Attack a piece", "Pieces", "Stand-ins"].map(String::from);
        let row = |side: usize| {
            vec![
                ["A", "B"][side].into(),
                shortened(&printable(names[side]), 32),
                self.wins[side].to_string(),
                format!("{:.3}", self.attack_a_piece()[side]),
                self.pieces[side].to_string(),
                self.stand_ins[side].to_string(),
            ]
        };
        let (wins, rounds) = (self.wins[0], self.rounds());
        let [low, high] = interval(wins, rounds).map(|share| 100.0 * share);
        format!(
            "{}\n\nA won {wins} of {rounds}, or {:.1}%. The 95% confidence interval is {low:.1}% to {high:.1}%.\n\
             Draws: {}. First seed: {}.\n",
            align(&[header.into(), row(0), row(1)]).join("\n"),
            100.0 * f64::from(wins) / f64::from(rounds),
            self.draws,
            self.seed,
        )
    }

    fn rounds(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.draws
    }

    fn attack_a_piece(&self) -> [f64; 2] {
        [0, 1].map(|side| self.attack[side] as f64 / self.pieces[side].max(1) as f64)
    }
}

/// Wilson's 95% interval for the chance of a win. Unlike the usual one, it holds for a clean sweep too.
fn interval(wins: u32, rounds: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, rounds) = (f64::from(wins), f64::from(rounds));
    let spread = Z * (wins * (rounds - wins) / rounds + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((wins + Z * Z / 2.0 + spread) / (rounds + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        for (wins, rounds, expected) in
            [(81, 100, [722, 875]), (10, 10, [722, 1000]), (0, 20, [0, 161])]
        {
            assert_eq!(
                super::interval(wins, rounds).map(|share| (1000.0 * share).round() as i32),
                expected
            );
        }
    }
}
