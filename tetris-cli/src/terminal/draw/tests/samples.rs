//! Views as full as the app can make them, and the screen that a view gives.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tetris_app::view::{
    BoardView, Chart, Figure, Hint, Panel, PanelKind, Row, RowKind, Value, View,
};
use tetris_core::rules::Preset;
use tetris_core::{Game, Piece, Rules, Setup};
use unicode_width::UnicodeWidthStr;

use crate::terminal::draw::{self, Theme};

pub const SEED: &str = "18446744073709551615";

pub const PLAY_HINTS: &str = "← →:Move|↓:Soft drop|Space:Hard drop|↑ X:Turn right|Z:Turn left|\
    A:Half turn|C:Hold|P Esc:Pause|S:Restart|Q:Quit|U Backspace:Undo|M:Mute";
pub const PAUSE_HINTS: &str =
    "C P Esc:Continue|S:Restart|Q:Quit|V:Save|L:Load|O:Settings|T:Title menu";
pub const VIEWER_HINTS: &str = "Esc:Back|P Space:Pause|← →:Seek|, .:Step a piece|Home End:Start, end|\
    ↑ ↓:Speed|Enter:Play from here|Z:Zen from here|Q:Quit";

/// The screen with no colour, or `None` if the view does not fit.
pub fn try_screen(view: &View, width: u16, height: u16) -> Option<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    if !draw::view(&mut buffer, view, Theme { has_colour: false }) {
        return None;
    }
    let mut text = String::new();
    for y in 0..height {
        let mut x = 0;
        while x < width {
            let symbol = buffer[(x, y)].symbol();
            text += symbol;
            x += symbol.width().max(1) as u16;
        }
        text.push('\n');
    }
    Some(text)
}

pub fn screen(view: &View) -> String {
    try_screen(view, 80, 24).unwrap()
}

#[track_caller]
pub fn assert_shows<'a>(screen: &str, texts: impl IntoIterator<Item = &'a str>) {
    for text in texts {
        assert!(screen.contains(text), "{text:?} is not in\n{screen}");
    }
}

/// Each label and value of the boards' side columns, and each hint.
#[track_caller]
pub fn assert_sides_are_whole(screen: &str, view: &View) {
    for board in &view.boards {
        for Figure { label, value, .. } in
            [&board.figures[..], &board.status_figures(), &board.live].concat()
        {
            let count = screen.matches(&value.to_string()).count();
            assert!(screen.contains(label) && count >= view.boards.len(), "{label}\n{screen}");
        }
    }
    view.hints.iter().for_each(|hint| assert_shows(screen, [&*hint.keys_text(), &*hint.label]));
}

/// A game whose first piece is a T.
pub fn game(rules: Rules) -> Game {
    Setup::new(rules, 1)
        .queue(&[Piece::T, Piece::O, Piece::I, Piece::S, Piece::Z, Piece::J, Piece::L])
        .start()
        .unwrap()
}

pub fn sized_game(width: u8, height: u8) -> Game {
    let rules =
        Preset::Guideline.rules().to_builder().width(width).height(48).visible_height(height);
    game(rules.build().unwrap())
}

pub fn hints(text: &str) -> Vec<Hint> {
    let hint = |text: &str| {
        let (keys, label) = text.split_once(':').unwrap();
        let keys = if matches!(keys, "← →" | "↑ ↓") {
            vec![keys]
        } else {
            keys.split(' ').collect()
        };
        Hint {
            keys: keys.into_iter().map(String::from).collect(),
            label: label.into(),
            is_button: false,
        }
    };
    text.split('|').map(hint).collect()
}

/// One board with six live figures, or two with three each.
pub fn playing(game: &Game, players: usize) -> View {
    let list = |figures: &[(&'static str, &str)]| {
        figures.iter().map(|&(label, value)| Figure::text(label, value)).collect()
    };
    let live = [
        ("PPS", "2.41"),
        ("APM", "63.5"),
        ("Finesse", "117"),
        ("Best", "0:42.17"),
        ("Pace", "+1.25"),
        ("Tetris rate", "75%"),
    ];
    let board = BoardView {
        caption: "guideline sprint".into(),
        figures: vec![
            Figure::new("Score", Value::Count(12345678)),
            Figure { priority: 0, ..Figure::text("Lines", "12/40") },
            Figure { priority: 3, ..Figure::text("Level", "19") },
            Figure::text("Time", "10:07.3"),
        ],
        status: vec![("B2B", "×4".into()), ("Surge", "88".into())],
        live: list(&live[..6 / players]),
        piece_counts: (game.rules().previews() == 1).then_some([301, 302, 303, 304, 305, 306, 307]),
        ..BoardView::new(game)
    };
    View { boards: vec![board; players], hints: hints(PLAY_HINTS), ..View::default() }
}

pub fn paused(game: &Game, players: usize) -> View {
    let panel =
        Panel { title: "Paused".into(), subtitle: format!("Seed {SEED}"), ..Panel::default() };
    View { panel: Some(panel), hints: hints(PAUSE_HINTS), ..playing(game, players) }
}

/// Eighteen rows, and then a name being typed.
pub fn finished(game: &Game, players: usize, name: &str) -> View {
    let mut rows = vec![row(&["Seed", SEED])];
    rows.extend((1..18).map(|number| row(&[&format!("Row {number}"), "1.5"])));
    let lost = Panel { kind: PanelKind::Lost, title: "Game over".into(), rows, ..Panel::default() };
    let mut won = Panel {
        kind: PanelKind::Results,
        title: "You win".into(),
        subtitle: "Three wins to one, against the bot".into(),
        badge: Some("New best".into()),
        selected: Some(18),
        ..lost.clone()
    };
    won.rows.push(row(&["Name", name]));
    View {
        panel: Some(won),
        second_panel: (players == 2).then_some(lost),
        hints: hints("Enter:Use this name|Backspace:Erase|Esc:Skip naming"),
        ..playing(game, players)
    }
}

pub fn row(cells: &[&str]) -> Row {
    Row::new(cells.iter().copied())
}

pub fn menu(panel: Panel) -> View {
    let hints = hints("↑ ↓:Choose|← →:Change|Enter:Go|Q:Quit");
    View { panel: Some(panel), hints, ..View::default() }
}

pub fn title(selected: usize) -> View {
    let letter_row =
        |letter| row(&[&format!("Row {letter}"), "guideline"]).of_kind(RowKind::Stepper);
    menu(Panel {
        kind: PanelKind::Title,
        title: "Tetris".into(),
        subtitle: "Modern rules: hold, kicks (SRS), T-spins".into(),
        rows: ('A'..='O').map(letter_row).collect(),
        selected: Some(selected),
        ..Panel::default()
    })
}

/// Thirty games, and a chart whose results rise to the last.
pub fn progress(results: usize, best: usize) -> View {
    let mut rows = vec![row(&["Game", "Best", "Played", "Latest"]).of_kind(RowKind::Header)];
    let game = |number| row(&[&format!("guideline sprint {number}"), "0:42.17", "120", "0:45.00"]);
    rows.extend((1..=30).map(game));
    let chart = Chart {
        caption: "Time of the last 50 games; lower is better".into(),
        heights: (0..results).map(|index| index as f32 / (results - 1).max(1) as f32).collect(),
        best,
        bottom: "0:39.50".into(),
        top: "10:05.00".into(),
    };
    menu(Panel {
        title: "Progress".into(),
        rows,

        selected: Some(20),
        chart: Some(chart),
        ..Panel::default()
    })
}
