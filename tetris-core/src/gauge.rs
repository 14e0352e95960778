//! A fraction, with no floats.

/// How much of something is done, from none of it to all of it.
///
/// ```
/// # let mut game = tetris_core::Game::new(tetris_core::Rules::guideline(), 1);
/// # game.advance(500, |_event| {});
/// let gauge = game.fall_progress().unwrap();
/// let fraction = gauge.of(1000) as f32 / 1000.0;
/// assert_eq!(fraction, 0.5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    done: u64,
    whole: u64,
}

impl Gauge {
    pub(crate) fn new(done: u64, whole: u64) -> Self {
        Self { done: done.min(whole), whole }
    }

    /// That share of `length`, rounded down: of a cell's height in pixels, say, or of a bar's width.
    pub fn of(self, length: u32) -> u32 {
        (u128::from(self.done) * u128::from(length) / u128::from(self.whole)) as u32
    }
}
