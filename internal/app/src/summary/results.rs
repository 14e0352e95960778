//! One player's results: what was won, and the figures.

use tetris_core::replay::{Playback, Replay};
use tetris_core::{EventKind, Game, GameOver, Mode, Piece, Player, Spin};
use tetris_formats::save::Opponent;

use super::names::clear_name;
use super::stats::Stats;
use crate::play::Play;
use crate::text::{capitalised, clock_time};
use crate::view::{Figure, Panel, PanelKind, Row, RowKind, is_won, row};

/// The figures come from the replay, so a resumed game counts whole.
pub(crate) fn results(
    play: &Play,
    player: Player,
    replay: &Replay,
    stats: &Stats,
    splits: Vec<Row>,
) -> Panel {
    let game = play.game_of(player);
    let mut panel = match play.opponent() {
        None => lead_of_game(game),
        Some(opponent) => lead_of_match(play, opponent, player),
    };
    let graded = game.grade().map(|grade| [row("Grade", grade), figure("Level", game.level())]);
    panel.rows.extend(graded.into_iter().flatten());
    panel.rows.extend([
        figure("Score", game.score()),
        figure("Lines", game.lines()),
        figure("Time", clock_time(game.elapsed())),
    ]);
    // The title may be the time already.
    panel.rows.retain(|row| row[1] != panel.title);
    let figures = stats.figures(game).into_iter().filter(|figure| figure.label != "Drought");
    panel.rows.extend(figures.map(|Figure { label, value, .. }| {
        let name = if label == "Finesse" { "Finesse faults" } else { label };
        row(name, value).of_kind(RowKind::Figure(label))
    }));
    if play.people().contains(&player) {
        panel.rows.push(row("Keys a piece", stats.keys_per_piece(game)));
    }
    panel.rows.extend((player == Player::One).then(|| row("Seed", game.seed())));
    panel.rows.extend(splits);
    panel.rows.extend(clears(replay));
    panel
}

fn figure(label: &'static str, value: impl ToString) -> Row {
    row(label, value).of_kind(RowKind::Figure(label))
}

fn won(title: &str, subtitle: impl Into<String>) -> Panel {
    Panel { kind: PanelKind::Results, ..Panel::new(title, subtitle) }
}

fn lost(subtitle: String) -> Panel {
    Panel { kind: PanelKind::Lost, ..Panel::new("Game over", subtitle) }
}

fn cause(game: &Game) -> String {
    game.check_game_over().map_or(String::new(), |reason| capitalised(&reason.to_string()))
}

fn lead_of_game(game: &Game) -> Panel {
    let grade = game.grade().map(|grade| format!("Grade {grade}"));
    let points = format!("{} points", game.score());
    match (game.check_game_over(), game.mode()) {
        _ if !is_won(game) => lost(grade.unwrap_or(cause(game))),
        (Some(GameOver::QueueEmpty), _) => won("Perfect clear", "Puzzle solved"),
        (Some(GameOver::LastLevel), _) => won(&grade.unwrap_or(points), cause(game)),
        (_, Mode::Sprint { .. } | Mode::Dig { .. }) => {
            won(&clock_time(game.elapsed()), cause(game))
        }
        _ => won(&points, cause(game)),
    }
}

fn lead_of_match(play: &Play, opponent: Opponent, player: Player) -> Panel {
    let (series, winner) =
        (play.series(), play.versus().and_then(|games| games.outcome()?.winner()));
    let name = opponent.name_of(player);
    let verdict = match (opponent, winner) {
        (_, None) => "A draw".into(),
        (Opponent::Human, Some(winner)) => format!("{} wins", opponent.name_of(winner)),
        (Opponent::Bot(_), Some(Player::One)) => "You win".into(),
        (Opponent::Bot(_), Some(_)) => "The bot wins".into(),
    };
    let standing =
        format!("{} to {}", series.wins[player.index()], series.wins[1 - player.index()]);
    // Only the first player's panel gives the verdict, since it is the one that is always shown.
    let (is_first, cause) = (player == Player::One, cause(play.game_of(player)));
    let mut panel = match winner.map(|winner| winner == player) {
        None => won(if is_first { &verdict } else { &name }, cause),
        Some(true) if !series.is_decided() => won("Round won", standing),
        Some(false) if !series.is_decided() => won("Round lost", standing),
        Some(true) if is_first => won(&verdict, ""),
        Some(true) => won("Winner", name),
        Some(false) if is_first => lost(verdict),
        Some(false) if play.people().contains(&player) => lost(cause),
        Some(false) => won(&name, cause),
    };
    let wins = format!("{} of {}", series.wins[player.index()], series.goal);
    panel.rows.extend((series.goal > 1).then(|| row("Wins", wins)));
    panel
}

/// A row for each kind of clear that was made.
fn clears(replay: &Replay) -> impl Iterator<Item = Row> {
    let mut clears: Vec<((Spin, u32), String, u64)> = Vec::new();
    // Spins by other pieces than T share a row, since a row for each would not fit the screen.
    let mut other_spins = 0u64;
    Playback::new(replay.clone()).advance(u64::MAX, |event| {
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
    let others = (other_spins > 0).then(|| row("Other spins", other_spins));
    clears.into_iter().map(|(_, name, count)| row(&name, count)).chain(others)
}
