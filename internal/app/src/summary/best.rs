//! The personal best, and a game's pace against it.

use tetris_core::replay::Playback;
use tetris_core::{Game, Mode};

use crate::store::Store;
use crate::store::replays::Recording;
use crate::store::scores::{Entry, Order};

/// How a game stood after a lock.
#[derive(Clone, Copy)]
struct Mark {
    tick: u64,
    score: u64,
    /// How far it had come: by levels where they make the grade, and otherwise by rows.
    distance: u32,
}

impl Mark {
    fn of(game: &Game, order: Order) -> Self {
        let to_goal = game.mode().lines().zip(game.lines_left());
        let distance = match order {
            Order::Grade => game.level(),
            Order::Time | Order::Score => to_goal.map_or(game.lines(), |(goal, left)| goal - left),
        };
        Self { tick: game.tick(), score: game.score(), distance }
    }
}

pub(crate) struct Best {
    entry: Entry,
    /// The best game at its start and after each lock. There are none if its replay cannot be read.
    marks: Vec<Mark>,
    /// This game when it last came further, or when it was first seen.
    latest: Mark,
    has_come_further: bool,
}

impl Best {
    /// `entry` is the top of the game's list.
    pub(crate) fn new(store: &Store, entry: Entry, game: &Game) -> Self {
        let mut marks = Vec::new();
        if let Ok(recording) = Recording::read(&store.replay_of(&entry)) {
            let mut playback = Playback::new(recording.replay);
            marks.push(Mark::of(playback.game(), entry.order()));
            while playback.next_piece(|_| {}) {
                marks.push(Mark::of(playback.game(), entry.order()));
            }
        }
        Self { latest: Mark::of(game, entry.order()), entry, marks, has_come_further: false }
    }

    /// Sees the game after each change.
    pub(crate) fn follow(&mut self, game: &Game) {
        let now = Mark::of(game, self.entry.order());
        if now.distance > self.latest.distance {
            (self.latest, self.has_come_further) = (now, true);
        }
    }

    pub(crate) fn figures(&self, game: &Game) -> impl Iterator<Item = (&'static str, String)> {
        let pace = match self.entry.order() {
            _ if self.marks.is_empty() => Some("unknown".into()),
            Order::Score => self.points_ahead(game).map(|points| format!("{points:+}")),
            Order::Time | Order::Grade => {
                self.seconds_behind(game).map(|time| format!("{time:+.1} s"))
            }
        };
        [("Best", self.entry.result())].into_iter().chain(pace.map(|pace| ("Pace", pace)))
    }

    /// Against the best's score at the same time in an ultra, and else at the same count of lines.
    fn points_ahead(&self, game: &Game) -> Option<i128> {
        let (then, score) = match game.mode() {
            Mode::Ultra { .. } => {
                (self.marks.iter().rfind(|mark| mark.tick <= game.tick()), game.score())
            }
            _ => (self.reaching(self.latest.distance).or(self.marks.last()), self.latest.score),
        };
        Some(i128::from(score) - i128::from(then?.score))
    }

    /// How much later than the best this game came as far as it has. It grows once the best had gone
    /// further by now. Beyond the best's last level there is nothing to compare.
    fn seconds_behind(&self, game: &Game) -> Option<f64> {
        let seconds = |tick| game.rules().tick_rate().duration(tick).as_secs_f64();
        let then = self.reaching(self.latest.distance)?;
        let at_last = if self.has_come_further {
            seconds(self.latest.tick) - seconds(then.tick)
        } else {
            0.0
        };
        let next = self.reaching(self.latest.distance.saturating_add(1));
        Some(next.map_or(at_last, |next| at_last.max(seconds(game.tick()) - seconds(next.tick))))
    }

    fn reaching(&self, distance: u32) -> Option<&Mark> {
        self.marks.get(self.marks.partition_point(|mark| mark.distance < distance))
    }
}
