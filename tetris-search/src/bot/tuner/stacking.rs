//! Lessons for stacking, at each speed that the network is to know.
//!
//! With one preview, a position's worth follows exactly from those one move later: for each piece that could
//! be shown, take the best move.

use std::sync::Arc;

use fastrand::Rng;
use fearless_simd::{Level, Simd, dispatch};
use tetris_core::rules::{LevelUp, RuleChange};
use tetris_core::{Game, Input, Pace, Piece, Position, Rules, Setup};

use super::learning::{Example, Lesson, Table};
use crate::bot::branches::Branches;
use crate::bot::facts::Facts;
use crate::bot::goal::Goal;
use crate::bot::judge::outlook::{LEAST_LOSS, Outlook};
use crate::bot::judge::stacking::{DISCOUNT, Stacking, add_board, add_outlook};
use crate::bot::network::{Estimate, Network};
use crate::bot::node::Node;
use crate::bot::reach::Reach;
use crate::bot::standings::chances;

/// A level, the beats a second, and the least and the most that topping out costs there.
pub(super) type Speed = (u32, u32, [f32; 2]);

const ANY: [f32; 2] = [LEAST_LOSS, 200.0];
/// The two parts of a game from level 18.
const EARLY: Speed = (18, 12, [70.0, 180.0]);
const LATE: Speed = (19, 12, [LEAST_LOSS, 95.0]);

pub(super) const NES_SPEEDS: &[Speed] = &[
    EARLY,
    EARLY,
    EARLY,
    EARLY,
    EARLY,
    EARLY,
    LATE,
    LATE,
    LATE,
    LATE,
    LATE,
    LATE,
    (29, 12, [LEAST_LOSS; 2]),
    (29, 20, ANY),
    (29, 30, ANY),
    (18, 15, ANY),
    (13, 20, ANY),
    (0, 12, ANY),
];
pub(super) const ARCADE_SPEEDS: &[Speed] = &[
    (0, 15, ANY),
    (100, 15, ANY),
    (251, 15, ANY),
    (330, 15, ANY),
    (400, 15, ANY),
    (500, 15, ANY),
    (500, 15, ANY),
    (500, 8, ANY),
];

const LOST: Estimate = Estimate { gain: 0.0, risk: 1.0 };

pub(super) struct StackingTable {
    game: Game,
    reach: Reach,
    outlook: Outlook,
    losses: [f32; 2],
    random: Rng,
    /// Some boards from one move, best first, and the piece to be played on them.
    rivals: Vec<Position>,
    piece: Piece,
    branches: Branches,
}

/// A move: where it leads, and its estimate with each piece that could be shown.
struct Move {
    position: Position,
    estimates: [Estimate; 7],
}

impl StackingTable {
    pub(super) fn new(
        rules: &Rules,
        (level, hz, losses): Speed,
        random: Rng,
    ) -> anyhow::Result<Self> {
        let mut game = Setup::new(rules.clone(), 0).level(level).start()?;
        game.apply(Input::set_rule(RuleChange::level_up(LevelUp::Never)), |_| {})?;
        let pace = Pace::new(hz);
        let mut outlook = Outlook::of(&game, Goal::of(&game), pace);
        // A table never runs out of rows, unless it starts with none.
        outlook.last_line = outlook.last_line.saturating_mul(u32::MAX);
        let reach = pace.map(|pace| Reach::at_pace(pace, &game, outlook.tick_price > 0.0));
        let (reach, branches) = (reach.unwrap_or_default(), Branches::default());
        Ok(Self {
            game,
            reach,
            outlook,
            losses,
            random,
            rivals: Vec::new(),
            piece: Piece::T,
            branches,
        })
    }

    /// The moves of a piece on a board, and the chance of each piece after it.
    #[inline(always)]
    fn moves<S: Simd>(
        &mut self,
        simd: S,
        judge: &Stacking,
        mut from: Position,
        piece: Piece,
    ) -> (Vec<Move>, [f32; 7]) {
        let (rules, mut moves) = (self.game.rules(), Vec::with_capacity(40));
        from.supply(rules, piece);
        for &(placement, _) in self.branches.list(rules, &Node::new(from), &self.reach, false) {
            let (mut position, mut facts) = (from, Facts::NONE);
            let reward = self.outlook.reward(&from, &position.play(rules, placement));
            if position.check_game_over().is_none() {
                let fits = add_board(&mut facts, &position, 0);
                let mut estimates = judge.estimates(simd, &facts, fits);
                for Estimate { gain, risk } in &mut estimates {
                    (*gain, *risk) = (reward + DISCOUNT * *gain, DISCOUNT * *risk);
                }
                moves.push(Move { position, estimates });
            }
        }
        (moves, chances(rules, &from))
    }

    /// A board's example with a piece to be played on it. If it is to go on, its moves are the next rivals.
    fn example(
        &mut self,
        judge: &Stacking,
        board: Position,
        piece: Piece,
        goes_on: bool,
    ) -> Example {
        let (mut moves, chances) =
            dispatch!(Level::new(), simd => self.moves(simd, judge, board, piece));
        let (loss, mut found) = (self.outlook.loss, Estimate { gain: 0.0, risk: 0.0 });
        for (shown, chance) in chances.into_iter().enumerate() {
            let estimates = moves.iter().map(|one| one.estimates[shown]);
            let best =
                estimates.max_by(|a, b| a.worth(loss).total_cmp(&b.worth(loss))).unwrap_or(LOST);
            found.gain += chance * best.gain;
            found.risk += chance * best.risk;
        }
        if goes_on {
            let mut luck = self.random.f32();
            let shown = chances.iter().position(|chance| {
                luck -= chance;
                luck < 0.0
            });
            self.piece = Piece::ALL[shown.unwrap_or(0)];
            let worth = |one: &Move| one.estimates[self.piece.index()].worth(loss);
            moves.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            let gaps = [0, self.random.usize(..2), self.random.usize(..4), self.random.usize(..12)];
            let mut boards = moves.iter().map(|one| one.position);
            self.rivals = gaps.into_iter().map_while(|gap| boards.nth(gap)).collect();
        }
        let mut facts = Facts::NONE;
        let fits = add_board(&mut facts, &board, 0);
        add_outlook(&mut facts, &self.outlook, piece, fits[piece.index()]);
        Example { facts, found }
    }
}

impl Table for StackingTable {
    /// The rivals get their own piece, and then any piece, since a search also judges boards for those.
    fn next_lesson(&mut self, network: &Arc<Network>) -> Lesson {
        let mut rivals = std::mem::take(&mut self.rivals);
        if rivals.is_empty() || self.random.u32(..200) == 0 {
            rivals = vec![self.game.position()];
            rivals[0].forget_pieces();
        }
        if rivals.len() == 1 || self.random.u32(..50) == 0 {
            let [least, most] = self.losses;
            self.outlook.loss = least + (most - least) * self.random.f32();
        }
        let judge = Stacking::new(Arc::clone(network), self.outlook);
        // A slip now and then leads to the trouble that good play seldom sees.
        let played = if self.random.u32(..30) == 0 { self.random.usize(..rivals.len()) } else { 0 };
        let pieces = [(self.piece, Some(played)), (Piece::ALL[self.random.usize(..7)], None)];
        pieces.map(|(piece, played)| {
            let example =
                |(index, &board)| self.example(&judge, board, piece, played == Some(index));
            rivals.iter().enumerate().map(example).collect()
        })
    }
}
