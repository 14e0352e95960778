//! A sprint's or a dig's time at every ten lines, against the best game's.

use tetris_core::{Game, Mode};

use super::best::{Best, Mark, marks, tenths_gap};
use crate::play::Play;
use crate::store::entry::Order;
use crate::text::tenths_time;
use crate::view::{Figure, Row, RowKind, Tone, row};

const EVERY: u32 = 10;
/// A longer race shows every second or third split in its results, and so on.
const MOST_ROWS: usize = 5;

/// The splits so far: how many lines, and the tick at which they were reached.
#[derive(Default)]
pub(crate) struct Splits(Vec<(u32, u64)>);

impl Splits {
    /// Sees the game after each change. The ticks come from the replay, so a resumed game has them all.
    pub(crate) fn follow(&mut self, play: &Play) {
        let game = play.game();
        let (Mode::Sprint { lines: goal, .. } | Mode::Dig { lines: goal, .. }) = game.mode() else {
            return;
        };
        let done = Mark::of(game, Order::Time).distance;
        let count = if done == goal { goal.div_ceil(EVERY) } else { done / EVERY };
        if goal > EVERY && play.opponent().is_none() && count as usize != self.0.len() {
            let marks = marks(play.replay_file().replay, Order::Time);
            self.0.clear();
            for lines in (1..=count).map(|split| split.saturating_mul(EVERY).min(goal)) {
                self.0.extend(Mark::reaching(&marks, lines).map(|mark| (lines, mark.tick)));
            }
        }
    }

    /// The latest split: its gap to the best, or with no best its time.
    pub(crate) fn figure(&self, game: &Game, best: Option<&Best>) -> Option<Figure> {
        let &(lines, tick) = self.0.last()?;
        let (time, gap) = words(game, best, lines, tick);
        let (text, tone) = gap.unwrap_or((time, Tone::Plain));
        Some(Figure { tone, ..Figure::text("Split", format!("{lines}: {text}")) })
    }

    pub(crate) fn rows(&self, game: &Game, best: Option<&Best>) -> Vec<Row> {
        let mut rows = Vec::new();
        for group in self.0.chunks(self.0.len().div_ceil(MOST_ROWS).max(1)) {
            let (lines, tick) = group[group.len() - 1];
            let label = format!("{lines} lines");
            rows.push(match words(game, best, lines, tick) {
                (time, Some((gap, tone))) => {
                    row(&label, format!("{time} {gap}")).of_kind(RowKind::Split(tone))
                }
                (time, None) => row(&label, time),
            });
        }
        rows
    }
}

/// A split's time, and how much later it is than the best's.
fn words(
    game: &Game,
    best: Option<&Best>,
    lines: u32,
    tick: u64,
) -> (String, Option<(String, Tone)>) {
    let time = |tick| game.rules().tick_rate().duration(tick);
    let gap = best.and_then(|best| best.reaching(lines)).map(|then| {
        let gap = tenths_gap(time(tick).as_secs_f64() - time(then.tick).as_secs_f64(), "");
        (gap.value.to_string(), gap.tone)
    });
    (tenths_time(time(tick)), gap)
}
