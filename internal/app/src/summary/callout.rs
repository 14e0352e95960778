//! The words that announce a clear.

use std::time::Duration;

use tetris_core::{Event, EventKind, Game, Lock, Spin};

use super::names::clear_name;

const CALLOUT_TIME: Duration = Duration::from_millis(2500);

/// Remembers the latest clear for a while, in the game's own time.
#[derive(Clone)]
pub(crate) struct Callout {
    latest: Option<(u64, Lock)>,
    /// Whether the level rises with every piece, so that only a new hundred is worth announcing.
    counts_pieces: bool,
}

impl Callout {
    pub(crate) fn new(game: &Game) -> Self {
        Self { latest: None, counts_pieces: game.next_level_stop().is_some() }
    }

    /// Whether a frontend should mark the event with a sound or an animation.
    pub(crate) fn is_notable(&self, event: Event) -> bool {
        match event.kind() {
            EventKind::LevelReached { level, .. } if self.counts_pieces => self
                .latest
                .is_some_and(|(tick, lock)| tick == event.tick() && level % 100 < lock.lines()),
            _ => true,
        }
    }

    pub(crate) fn note(&mut self, event: Event) {
        if let EventKind::Locked { lock, .. } = event.kind()
            && (lock.lines() > 0 || lock.spin() != Spin::None)
        {
            self.latest = Some((event.tick(), lock));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.latest = None;
    }

    pub(super) fn lines(&self, game: &Game) -> Vec<String> {
        let fresh = |&(tick, _): &(u64, Lock)| {
            game.rules().tick_rate().duration(game.tick().saturating_sub(tick)) < CALLOUT_TIME
        };
        let Some((_, lock)) = self.latest.filter(fresh) else { return Vec::new() };
        let lines = [
            clear_name(&lock),
            lock.perfect_clear().then(|| "Perfect clear".into()),
            lock.back_to_back().then(|| "Back-to-back".into()),
            (lock.combo() > 0).then(|| format!("Combo {}", lock.combo())),
        ];
        lines.into_iter().flatten().collect()
    }
}
