//! Guesses at what a pace will reach with later pieces, for a bot that looks ahead.

use super::beats::{Beats, Pace};
use super::list::PacedPlacements;
use super::opening::{HoldTime, Opening, Start};
use crate::action::Turn;
use crate::game::{Game, Gravity, Timers};
use crate::placement::{ActivePiece, Position};
use crate::rules::randomizer::Dealt;

impl Pace {
    /// How far gravity now pulls a piece from one beat to the next, in hundredths of a row.
    ///
    /// ```
    /// use tetris_core::{Pace, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::nes(), 1).level(19).start()?;
    /// assert_eq!(Pace::new(12).unwrap().fall_per_beat(&game), 250);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fall_per_beat(self, game: &Game) -> u64 {
        let gap = Beats::from_a_beat(self, game.rules()).gap();
        (100 * gap * game.gravity.pull).checked_div(game.gravity.speed.per_row).unwrap_or(u64::MAX)
    }

    /// Whether gravity is fast enough to matter to a plan: a row in every four beats, or more.
    pub fn is_hurried(self, game: &Game) -> bool {
        self.fall_per_beat(game) >= 25
    }

    /// A quick guess at the placements of a position that comes later in `game`, for a bot that looks ahead.
    /// Its piece is taken to enter a whole beat before its first press, which is the worst case. A few may
    /// be missed.
    ///
    /// ```
    /// use tetris_core::{Pace, Piece, Rules, Setup};
    ///
    /// let game = Setup::new(Rules::nes(), 1).level(29).queue(&[Piece::O; 2]).start()?;
    /// let mut later = game.position();
    /// later.forget_pieces();
    /// later.supply(game.rules(), Piece::O);
    /// assert_eq!(Pace::new(30).unwrap().forecast(&game, &later, false).len(), 9);
    /// assert!(Pace::new(6).unwrap().forecast(&game, &later, false).len() < 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forecast<'a>(
        self,
        game: &'a Game,
        position: &Position,
        uses_hold: bool,
    ) -> PacedPlacements<'a> {
        let start = self.later_start(game, position, uses_hold);
        PacedPlacements::by(game, game.rules(), start.as_ref(), uses_hold, |_, search| {
            search.glance();
            false
        })
    }

    fn later_start(self, game: &Game, position: &Position, uses_hold: bool) -> Option<Start> {
        let (rules, board, combo) = (game.rules(), position.board(), position.combo());
        let piece =
            if uses_hold { position.after_hold(rules)?.active()? } else { position.active()? };
        let gravity = Gravity::new(rules, position.level(), game.tick(), game.gravity.is_off());
        let opening = |initial_turn, piece: ActivePiece| {
            let timers = Timers::starting_at(piece.cells().y());
            Opening { initial_turn, piece, position: *position, timers, gravity, waits_until: 0 }
        };

        let beats = Beats::from_a_beat(self, rules);
        let mut openings = [Some(opening(None, piece)), None, None, None];
        let has_time = u64::from(rules.delay_after_lock(0, || 0, false)) > beats.gap() + 2;
        for turn in Turn::ALL {
            if rules.initial_turn() && rules.allows_turn(turn) && has_time && !uses_hold {
                let dealt = Dealt::new(piece.piece(), 0);
                let turned = ActivePiece::enter(rules, board, dealt, Some(turn), combo);
                openings[1 + turn as usize] = turned.map(|piece| opening(Some(turn), piece));
            }
        }
        Some(Start {
            origin: game.tick(),
            beats,
            early_tick: None,
            hold: HoldTime::Never,
            openings,
        })
    }
}
