//! Stops a run while its save and its replay are still small enough to be written and read.

use anyhow::{Result, ensure};
use tetris_app::play::Play;
use tetris_formats::text::LARGE;

/// A run stops once fewer bytes than this are left.
const MARGIN: u64 = 256 << 10;
/// No word of a script adds more bytes than this.
const LEAST_STEP: u64 = 32;

/// Measuring takes as long as saving, so it is done only as often as the room that is left demands.
#[derive(Default)]
pub struct SizeLimit {
    has_files: bool,
    /// How many pieces or words have been allowed.
    steps: u64,
    first_size: u64,
}

impl SizeLimit {
    pub fn new(has_files: bool) -> Self {
        Self { has_files, ..Self::default() }
    }

    /// How many pieces or words, at least 1, may be played before the next call. After an error, the
    /// play so far can still be written.
    pub fn steps_allowed(&mut self, play: &Play) -> Result<u64> {
        // A save holds the replay, so it is the larger file.
        if self.has_files {
            self.steps_after(play.save().to_text()?.len() as u64)
        } else {
            Ok(u64::MAX)
        }
    }

    fn steps_after(&mut self, size: u64) -> Result<u64> {
        let room = (LARGE << 20).saturating_sub(size);
        ensure!(
            room >= MARGIN,
            "the run stopped early, at the limit of {LARGE} MiB for a save or replay"
        );
        if self.steps == 0 {
            self.first_size = size;
        }
        let usual_step = size.saturating_sub(self.first_size) / self.steps.max(1);
        // The usual step is known only from those so far, so no more than as many again are trusted.
        let allowed = (room / (2 * usual_step).max(LEAST_STEP)).clamp(1, self.steps.max(64));
        self.steps += allowed;
        Ok(allowed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_stops_just_under_the_limit_after_few_measurements() {
        let most = LARGE << 20;
        for (mut size, step) in [(3000, 4), (3000, 13), (3000, 900), (most - 2 * MARGIN, 30)] {
            let (mut limit, mut count) = (SizeLimit::new(true), 0);
            while let Ok(allowed) = limit.steps_after(size) {
                (size, count) = (size + step * allowed, count + 1);
            }
            assert!((most - MARGIN..=most).contains(&size) && count < 70, "{size} after {count}");
        }
    }
}
