//! The personal best, and a game's pace against it.

use std::cmp::Ordering;

use tetris_core::replay::{Playback, Replay};
use tetris_core::{Game, Mode};

use crate::store::Store;
use crate::store::entry::{Entry, Order};
use crate::view::{Figure, Tone, Value};

/// How a game stood after a lock.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) tick: u64,
    score: u64,
    /// How far it had come: by levels where they make the grade, and otherwise by rows.
    pub(super) distance: u32,
}

impl Mark {
    pub(super) fn of(game: &Game, order: Order) -> Self {
        let to_goal = game.mode().lines().zip(game.lines_left());
        let distance = match order {
            Order::Grade => game.level(),
            Order::Time | Order::Score => to_goal.map_or(game.lines(), |(goal, left)| goal - left),
        };
        Self { tick: game.tick(), score: game.score(), distance }
    }

    /// The first that has come this far.
    pub(super) fn reaching(marks: &[Self], distance: u32) -> Option<&Self> {
        marks.get(marks.partition_point(|mark| mark.distance < distance))
    }
}

/// A game at its start and after each lock.
pub(super) fn marks(replay: Replay, order: Order) -> Vec<Mark> {
    let mut playback = Playback::new(replay);
    let mut marks = vec![Mark::of(playback.game(), order)];
    while playback.next_piece(|_| {}) {
        marks.push(Mark::of(playback.game(), order));
    }
    marks
}

pub(crate) struct Best {
    entry: Entry,
    /// There are none if its replay cannot be read.
    marks: Vec<Mark>,
    /// This game when it last came further, or when it was first seen.
    latest: Mark,
    has_come_further: bool,
}

impl Best {
    /// `entry` is the top of the game's list.
    pub(crate) fn new(store: &Store, entry: Entry, game: &Game) -> Self {
        let recording = store.read_replay(&store.replay_of(&entry));
        let marks = recording.map_or(Vec::new(), |it| marks(it.replay, entry.order()));
        Self { latest: Mark::of(game, entry.order()), entry, marks, has_come_further: false }
    }

    /// Sees the game after each change.
    pub(crate) fn follow(&mut self, game: &Game) {
        let now = Mark::of(game, self.entry.order());
        if now.distance > self.latest.distance {
            (self.latest, self.has_come_further) = (now, true);
        }
    }

    pub(crate) fn figures(&self, game: &Game) -> impl Iterator<Item = Figure> {
        let (best, pace) = match self.entry.order() {
            Order::Score => (Value::Count(self.entry.score), self.pace_in_points(game)),
            _ => (
                Value::Text(self.entry.result()),
                self.seconds_behind(game).map(|gap| tenths_gap(gap, " s")),
            ),
        };
        let pace = if self.marks.is_empty() { Some(Figure::text("Pace", "unknown")) } else { pace };
        [Figure { tone: Tone::Best, ..Figure::new("Best", best) }].into_iter().chain(pace)
    }

    /// Against the best's score at the same time in an ultra, and else at the same count of lines.
    fn pace_in_points(&self, game: &Game) -> Option<Figure> {
        let (then, score) = match game.mode() {
            Mode::Ultra { .. } => {
                (self.marks.iter().rfind(|mark| mark.tick <= game.tick()), game.score())
            }
            _ => (self.reaching(self.latest.distance).or(self.marks.last()), self.latest.score),
        };
        let best = then?.score;
        Some(pace(score < best, score.abs_diff(best).to_string(), score.cmp(&best)))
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

    pub(super) fn reaching(&self, distance: u32) -> Option<&Mark> {
        Mark::reaching(&self.marks, distance)
    }
}

pub(super) fn tenths_gap(seconds_behind: f64, unit: &str) -> Figure {
    let tenths = (seconds_behind * 10.0).round() as i64;
    pace(tenths < 0, format!("{:.1}{unit}", tenths.abs() as f64 / 10.0), 0.cmp(&tenths))
}

fn pace(is_negative: bool, amount: String, lead: Ordering) -> Figure {
    let tone = match lead {
        Ordering::Greater => Tone::Ahead,
        Ordering::Equal => Tone::Plain,
        Ordering::Less => Tone::Behind,
    };
    Figure { tone, ..Figure::new("Pace", Value::Signed { is_negative, amount }) }
}
