//! The figures beside a board.

use std::time::Duration;

use tetris_core::{Game, Mode};

use super::callout::Callout;
use super::stats::Stats;
use crate::text::tenths_time;
use crate::view::BoardView;

pub(crate) fn board_view<'a>(
    game: &'a Game,
    caption: String,
    callout: &Callout,
    stats: &Stats,
) -> BoardView<'a> {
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
    let figures = vec![
        ("Score", game.score().to_string()),
        ("Lines", lines),
        ("Level", level),
        ("Time", tenths_time(time)),
    ];
    BoardView {
        caption,
        figures,
        status: status(game),
        live: stats.figures(game),
        piece_counts: stats.piece_counts(game),
        callout: callout.lines(game),
        ..BoardView::new(game)
    }
}

/// The figures that only some modes and rules have.
fn status(game: &Game) -> Vec<(&'static str, String)> {
    let is_dig = matches!(game.mode(), Mode::Dig { .. });
    let has_surge = game.rules().surge_chain() > 0;
    let figures = [
        ("Grade", game.grade().map(|grade| grade.to_string())),
        ("B2B", has_surge.then(|| format!("×{}", game.chain().saturating_sub(1)))),
        ("Surge", has_surge.then(|| game.charged_surge().to_string())),
        ("To clear", game.lines_left().filter(|_| is_dig).map(|left| left.to_string())),
    ];
    figures.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
}
