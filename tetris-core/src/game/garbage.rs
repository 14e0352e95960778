//! Receiving garbage, cancelling it, and letting it rise.

use super::event::{Event, EventKind};
use super::input_error::InputError;
use super::parts::garbage::Batch;
use super::state::Game;

impl Game {
    /// Garbage arrives, with its hole in column `hole`. It waits until the player's attack cancels
    /// it, or until a piece locks without a clear and it rises. Up to 48 batches wait; further rows
    /// join the newest.
    ///
    /// This skips any [travel time](crate::Rules::garbage_travel). For an opponent's attack, use
    /// [`Input::attack`](crate::Input::attack), which does not.
    ///
    /// ```
    /// use tetris_core::{Action, Game, Rules};
    ///
    /// let mut game = Game::new(Rules::guideline(), 1);
    /// game.receive_garbage(2, 0, |_event| {})?;
    /// assert_eq!(game.waiting_garbage(), 2);
    /// game.input(Action::HardDrop, |_event| {}); // no clear, so it rises
    /// assert!(game.stack().to_string().ends_with(".GGGGGGGGG\n.GGGGGGGGG\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn receive_garbage(
        &mut self,
        rows: u8,
        hole: u8,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), InputError> {
        self.receive(Batch { rows, hole, travel: 0 }, &mut on_event)
    }

    /// How many rows of garbage wait, those on their way included.
    pub fn waiting_garbage(&self) -> u32 {
        self.garbage.rows()
    }

    /// How many of the waiting rows are still [on their way](crate::Rules::garbage_travel), and so cannot
    /// rise yet.
    pub fn travelling_garbage(&self) -> u32 {
        self.garbage.travelling_rows(self.tick())
    }

    pub(super) fn receive_attack(
        &mut self,
        rows: u32,
        hole: u8,
        on: &mut impl FnMut(Event),
    ) -> Result<(), InputError> {
        let (rows, travel) = (rows.try_into().unwrap_or(u8::MAX), self.rules.garbage_travel());
        self.receive(Batch { rows, hole, travel }, on)
    }

    fn receive(&mut self, batch: Batch, on: &mut impl FnMut(Event)) -> Result<(), InputError> {
        let Batch { rows, hole, travel } = batch;
        self.check_not_over()?;
        if hole >= self.rules.board.width {
            return Err(InputError::Hole { hole, last: self.rules.board.width - 1 });
        }
        if rows > 0 {
            self.garbage.push(batch, self.tick());
            self.emit(
                on,
                match travel {
                    0 => EventKind::GarbageReceived { rows, hole },
                    _ => EventKind::GarbageIncoming { rows, hole },
                },
            );
        }
        Ok(())
    }

    /// Each batch in turn cancels what waits, and what is left of it is sent.
    #[inline(never)]
    pub(super) fn send_attack(&mut self, batches: [u32; 5], on: &mut impl FnMut(Event)) {
        for batch in batches.into_iter().filter(|&rows| rows > 0) {
            let (cancelled, sent) = self.progress.tally.spend_attack(batch, self.garbage.rows());
            if cancelled > 0 {
                self.garbage.cancel(cancelled);
                self.emit(on, EventKind::GarbageCancelled { rows: cancelled });
            }
            if sent > 0 {
                self.emit(on, EventKind::AttackSent { rows: sent });
            }
        }
    }

    /// Raises what has arrived, up to any cap. Returns whether every cell stayed on the board.
    #[inline(never)]
    pub(super) fn raise_garbage(&mut self, on: &mut impl FnMut(Event)) -> bool {
        let (mut room, mut stayed) = (u32::from(self.rules.most_rising_rows()), true);
        while let Some(Batch { rows, hole, .. }) = self.garbage.take_arrived(room, self.tick()) {
            room -= u32::from(rows);
            stayed &= self.stack.raise(rows, 1 << hole);
            self.emit(on, EventKind::GarbageRose { rows, hole });
        }
        stayed
    }
}
