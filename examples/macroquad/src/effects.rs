//! Remembers the events that are still being animated. They are timed by the game's own ticks.

use tetris_core::{Cells, Event, EventKind, Game, TileRow};

const FLASH_TICKS: u64 = 200;

#[derive(Default)]
pub struct Effects {
    /// Where a piece last landed, and on which tick.
    landing: Option<(Cells, u64)>,
    /// The rows that the last lock destroyed, from the lowest up, until the next piece enters.
    destroyed: Vec<(i32, TileRow)>,
}

impl Effects {
    pub fn note(&mut self, event: Event) {
        match event.kind() {
            EventKind::Landed { cells, .. } | EventKind::HardDropped { cells, .. } => {
                self.landing = Some((cells, event.tick()));
            }
            // The piece has left the cells that were flashing.
            EventKind::Shifted { .. } | EventKind::Turned { .. } | EventKind::Held { .. } => {
                self.landing = None;
            }
            EventKind::RowDestroyed { y, tiles, .. } => {
                self.landing = None;
                self.destroyed.push((y, tiles));
            }
            EventKind::Entered { .. } => self.destroyed.clear(),
            // Ticks stop with the game, so an animation would never finish.
            EventKind::GameOver { .. } => *self = Self::default(),
            _ => {}
        }
    }

    /// The cells that have just landed, and their brightness, which fades from 1 to 0.
    pub fn flash(&self, game: &Game) -> Option<(Cells, f32)> {
        let (cells, tick) = self.landing?;
        let ticks_left = FLASH_TICKS.checked_sub(game.tick() - tick)?;
        Some((cells, ticks_left as f32 / FLASH_TICKS as f32))
    }

    /// The rows that are being cleared, and how much of the clear delay has passed, from 0 to 1.
    pub fn clear(&self, game: &Game) -> (&[(i32, TileRow)], f32) {
        let ticks_left = game.ticks_until_entry().unwrap_or(0);
        (&self.destroyed, 1.0 - ticks_left as f32 / f32::from(game.rules().clear_delay()))
    }
}
