//! The words that a game's checksum covers. Replays store checksums, so this order is for good:
//! new state may add words only when it is in use.

use super::{Game, Mode, Phase};
use crate::checksum::Checksum;
use crate::piece::Piece;

impl Game {
    /// A hash of the game's whole state, the same on every platform and in every release.
    ///
    /// It leaves out the rules, which never change in play. It finds desyncs and damage, not forgery.
    pub fn checksum(&self) -> u64 {
        let piece = |piece: Option<Piece>| piece.map_or(0, |piece| piece.index() as u64 + 1);
        let (tally, falling, buttons, dealer) =
            (&self.tally, &self.falling, &self.buttons, &self.queue.dealer);
        let mut sum = Checksum::new();

        sum.add(match self.mode {
            Mode::Endless => [0, 0],
            Mode::Sprint { lines } => [1, lines.into()],
            Mode::Ultra { seconds } => [2, seconds.into()],
        });
        sum.add([self.handling.repeat_delay().into(), self.handling.repeat_interval().into()]);
        sum.add([self.handling.soft_drop_factor().map_or(u64::MAX, u64::from)]);
        sum.add([match self.phase {
            Phase::Falling => 0,
            Phase::Frozen => 1,
            Phase::Waiting => 2,
            Phase::Over(reason) => 3 + reason as u64,
        }]);
        sum.add([
            self.tick,
            self.gravity,
            self.entry_wait.into(),
            self.pieces,
            self.idle_locks.into(),
        ]);
        sum.add([tally.score, tally.lines.into(), tally.start_level.into()]);
        sum.add([
            tally.streak.into(),
            tally.difficult.into(),
            piece(self.hold),
            self.hold_used.into(),
        ]);

        let board = self.board();
        sum.add([board.width.into(), board.height.into(), board.top.into()]);
        sum.add(self.stack.tiles.0[..board.top.into()].iter().copied());

        let active = falling.piece;
        sum.add([
            piece(Some(active.piece())),
            active.facing().into(),
            active.cells().x() as u64,
            active.cells().y() as u64,
        ]);
        sum.add([
            falling.last_move as u64,
            falling.has_been_grounded.into(),
            falling.lowest as u64,
        ]);
        sum.add([falling.resets.into(), falling.lock_timer.into(), falling.stalled]);

        sum.add([dealer.random.seed, dealer.random.position, piece(dealer.last)]);
        sum.add([self.queue.supplied.into(), self.queue.iter().len() as u64]);
        sum.add(
            self.queue
                .iter()
                .map(|dealt| piece(Some(dealt.piece())) | u64::from(dealt.state()) << 8),
        );
        sum.add([self.garbage.batches().count() as u64]);
        sum.add(
            self.garbage.batches().map(|batch| u64::from(batch.rows) | u64::from(batch.hole) << 8),
        );

        sum.add([buttons.held.0.into(), buttons.direction as u64, buttons.repeat_wait.into()]);
        sum.add([buttons.dropping.into(), buttons.drop_timer, buttons.in_start_wait.into()]);
        sum.add([buttons.tapped.0, buttons.last_frame.0, buttons.repeat_counter].map(u64::from));
        sum.add([buttons.push_counter, buttons.pushes].map(u64::from));
        sum.finish()
    }
}
