//! A game in words and figures: beside its board, and when it is over.

use std::time::Duration;

use tetris_core::replay::{Playback, Replay};
use tetris_core::{Event, EventKind, Game, Input, Lock, Mode, Piece, Spin};

use crate::modes;
use crate::text::{capitalised, clock_time, rules_name};
use crate::view::{BoardView, row};

const CALLOUT_TIME: Duration = Duration::from_millis(2500);

/// Such as "guideline sprint".
pub(crate) fn game_name(game: &Game) -> String {
    match game.mode() {
        Mode::Endless => rules_name(game).into(),
        mode => format!("{} {}", rules_name(game), modes::title(mode)),
    }
}

/// Such as "Double" or "S-spin mini single"; `None` for a plain lock.
fn clear_name(lock: &Lock) -> Option<String> {
    let rows = ["", "single", "double", "triple", "tetris"][lock.lines() as usize];
    let spin = match lock.spin() {
        Spin::Full => format!("{}-spin", lock.piece()),
        Spin::Mini => format!("{}-spin mini", lock.piece()),
        _ => String::new(),
    };
    Some(capitalised(format!("{spin} {rows}").trim())).filter(|name| !name.is_empty())
}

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
    pub(crate) fn is_news(&self, event: Event) -> bool {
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

    fn lines(&self, game: &Game) -> Vec<String> {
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

pub(crate) fn board_view<'a>(game: &'a Game, caption: String, callout: &Callout) -> BoardView<'a> {
    let lines = match game.mode() {
        Mode::Sprint { lines, .. } | Mode::Marathon { lines, .. } => {
            format!("{}/{lines}", game.lines())
        }
        _ => game.lines().to_string(),
    };
    let level = match game.next_level_stop() {
        Some(stop) => format!("{}/{stop}", game.level()),
        None => game.level().to_string(),
    };
    let time = match game.mode() {
        Mode::Ultra { seconds, .. } => {
            Duration::from_secs(seconds.into()).saturating_sub(game.elapsed())
        }
        _ => game.elapsed(),
    };
    // Whole seconds keep the screen still; the results have the hundredths.
    let time = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
    let figures = vec![
        ("Score", game.score().to_string()),
        ("Lines", lines),
        ("Level", level),
        ("Time", time),
    ];
    BoardView { caption, figures, status: status(game), callout: callout.lines(game), ..BoardView::new(game) }
}

/// The figures that only some modes and rules have.
fn status(game: &Game) -> Vec<(&'static str, String)> {
    let has_surge = game.rules().surge_chain() > 0;
    let figures = [
        ("Grade", game.grade().map(|grade| grade.to_string())),
        ("B2B", has_surge.then(|| format!("×{}", game.chain().saturating_sub(1)))),
        ("Surge", has_surge.then(|| game.charged_surge().to_string())),
        ("To clear", game.lines_left().map(|left| left.to_string())),
    ];
    figures.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}

/// The rows of the results screen. They come from the replay, so a resumed game counts whole.
pub(crate) fn results(replay: &Replay) -> Vec<Vec<String>> {
    let mut clears: Vec<((Spin, u32), String, u64)> = Vec::new();
    // Spins by other pieces than T share a row, since a row for each would not fit the screen.
    let mut other_spins = 0u64;
    let mut playback = Playback::new(replay.clone());
    playback.advance(u64::MAX, |event| {
        if let EventKind::Locked { lock, .. } = event.kind()
            && lock.lines() > 0
        {
            if lock.spin() != Spin::None && lock.piece() != Piece::T {
                other_spins += 1;
                return;
            }
            let kind = (lock.spin(), lock.lines());
            match clears.binary_search_by_key(&kind, |counted| counted.0) {
                Ok(index) => clears[index].2 += 1,
                Err(index) => {
                    clears.insert(index, (kind, clear_name(&lock).unwrap_or_default(), 1))
                }
            }
        }
    });
    let (start, game) = (replay.start(), playback.game());
    let (pieces, time) =
        ((game.pieces() - start.pieces()) as f64, game.elapsed() - start.elapsed());
    let keys = replay
        .inputs()
        .filter(|(_, input)| matches!(input, Input::Press { .. } | Input::Act { .. }))
        .count();
    let ratio =
        |amount: f64, per: f64| if per > 0.0 { format!("{:.2}", amount / per) } else { "-".into() };
    let graded = game.grade().map(|grade| [row("Grade", grade), row("Level", game.level())]);
    let mut rows: Vec<_> = graded.into_iter().flatten().collect();
    rows.extend([
        row("Score", game.score()),
        row("Lines", game.lines()),
        row("Time", clock_time(game.elapsed())),
        row("Pieces a second (PPS)", ratio(pieces, time.as_secs_f64())),
        row("Keys per piece", ratio(keys as f64, pieces)),
    ]);
    rows.extend(clears.iter().map(|(_, name, count)| row(name, count)));
    rows.extend((other_spins > 0).then(|| row("Other spin clears", other_spins)));
    rows.push(row("Seed", game.seed()));
    rows
}
