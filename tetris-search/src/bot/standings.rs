//! The best that is known of each first move.

use tetris_core::rules::Randomizer;
use tetris_core::{Piece, Position, Rules};

use super::line::Line;

/// The depth of a line that reaches the game's end. It beats any that does not.
pub(super) const WON: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Standings {
    openings: Vec<Standing>,
    /// The chance that each piece is the first after the known ones.
    pub(super) chances: [f32; 7],
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    /// How many pieces the best line lives through. One that lives longer beats any score.
    depth: u8,
    line: Line,
    /// For each piece that could follow the known ones, the best score of any line that has gone on with it.
    /// That piece is seen after the first move, so each may have a line of its own.
    guesses: Option<[f32; 7]>,
}

impl Standings {
    pub(super) fn new(rules: &Rules, position: &Position) -> Self {
        Self { openings: Vec::new(), chances: chances(rules, position) }
    }

    /// Notes a line that lives through `depth` pieces. One of a single move adds a first move.
    #[inline]
    pub(super) fn note(&mut self, line: &mut Line, depth: u8) {
        if line.length == 1 {
            line.opening = self.openings.len() as u16;
            return self.openings.push(Standing { depth, line: *line, guesses: None });
        }
        let best = &mut self.openings[usize::from(line.opening)];
        if (depth, line.score) > (best.depth, best.line.score) {
            (best.depth, best.line) = (depth, *line);
        }
    }

    pub(super) fn note_guesses(&mut self, line: &Line, scores: [f32; 7]) {
        let best = self.openings[usize::from(line.opening)].guesses.get_or_insert(scores);
        *best = std::array::from_fn(|piece| best[piece].max(scores[piece]));
    }

    /// The best line of each first move with its value, best first.
    pub(super) fn ranked(&self) -> Vec<(Line, f32)> {
        let mut ranked: Vec<_> =
            self.openings.iter().map(|best| (self.merit(best), best)).collect();
        ranked.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        ranked.into_iter().map(|((_, value), best)| (best.line, value)).collect()
    }

    #[cfg(feature = "tuner")]
    pub(super) fn winning_line(&self) -> Option<Line> {
        self.openings.iter().filter(|best| best.depth == WON).map(|best| best.line).max()
    }

    fn merit(&self, best: &Standing) -> (u8, f32) {
        let mean = |scores: [f32; 7]| scores.iter().zip(self.chances).map(|(a, b)| a * b).sum();
        match best.guesses {
            Some(scores) if best.depth < WON => (best.depth + 1, mean(scores)),
            _ => (best.depth, best.line.score),
        }
    }
}

/// The chance that each piece is the first after the known ones, as far as those tell.
pub(super) fn chances(rules: &Rules, position: &Position) -> [f32; 7] {
    let known =
        || position.active().map(|active| active.piece()).into_iter().chain(position.next_pieces());
    let odds = Piece::ALL.map(|piece| match rules.randomizer() {
        // Two draws in 56 repeat a piece, and nine give each other one.
        Randomizer::Reroll if known().last() == Some(piece) => 2.0 / 9.0,
        Randomizer::History if known().any(|recent| recent == piece) => 0.15,
        _ => position.left_in_bag(piece).unwrap_or(1) as f32,
    });
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
