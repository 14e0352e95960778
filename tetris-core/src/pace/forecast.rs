//! Guesses at what a pace will reach with later pieces, for a bot that looks ahead.

use super::beats::{Beats, Pace};
use super::list::PacedPlacements;
use super::opening::{Hold, Opening, Start};
use crate::action::Turn;
use crate::game::{Game, Readings};
use crate::placement::{ActivePiece, Position};
use crate::rules::randomizer::Dealt;

impl Pace {
    /// Whether gravity is fast enough to matter to a plan: a row in every four beats, or more.
    pub(crate) fn is_hurried(self, game: &Game) -> bool {
        let gap = Beats::from_a_beat(self, game.rules()).gap();
        game.readings().speed.is_some_and(|speed| 4 * gap * speed.per_tick >= speed.per_row)
    }

    /// The placements of a position that comes later in `game`. Its piece is taken to enter a whole beat
    /// before its first press, which is the worst case.
    pub(crate) fn forecast<'a>(
        self,
        game: &'a Game,
        position: &Position,
        uses_hold: bool,
    ) -> PacedPlacements<'a> {
        let start = self.later_start(game, position, uses_hold);
        PacedPlacements::by(game.rules(), start.as_ref(), uses_hold, |_, search| {
            search.glance();
            false
        })
    }

    fn later_start(self, game: &Game, position: &Position, uses_hold: bool) -> Option<Start> {
        let (rules, board, combo) = (game.rules(), position.board(), position.combo());
        let mut piece = position.active()?;
        if uses_hold {
            let held =
                position.hold().or(position.next_pieces().next()).filter(|_| rules.hold())?;
            piece = ActivePiece::enter(rules, board, Dealt::new(held, 0), combo)?;
        }
        let speed = rules.grown_speed(rules.speed_at(position.level()), game.tick());
        let speed = game.readings().speed.map(|_| speed);
        let opening = |initial_turn, piece: ActivePiece| {
            let readings = Readings {
                speed,
                progress: 0,
                rested: 0,
                resets: 0,
                has_been_grounded: false,
                lowest: piece.cells().y(),
                stalled: 0,
                stall_limit: speed.map_or(u64::MAX, |speed| rules.stall_limit(speed)),
                waits_until: 0,
            };
            Opening { initial_turn, piece, position: *position, readings }
        };

        let beats = Beats::from_a_beat(self, rules);
        let mut openings = [Some(opening(None, piece)), None, None, None];
        let has_time = u64::from(rules.delay_after_lock(0, || 0, false)) > beats.gap() + 2;
        for turn in Turn::ALL {
            if rules.initial_turn() && rules.allows_turn(turn) && has_time && !uses_hold {
                let dealt = Dealt::new(piece.piece(), 0);
                let turned = ActivePiece::enter_turned(rules, board, dealt, combo, turn);
                openings[1 + turn as usize] = turned.map(|piece| opening(Some(turn), piece));
            }
        }
        Some(Start { origin: game.tick(), beats, early_tick: None, hold: Hold::Never, openings })
    }
}
