//! The fullest panels and figures, which no short game would give.

use sdl2::keyboard::Keycode;
use sdl2::rect::Rect;
use tetris_app::theme::Theme;
use tetris_app::view::{
    BoardView, Chart, Figure, Notice, Panel, PanelKind, Pointer, Row, Value, View,
};
use tetris_core::{Game, Piece, Rules};
use tetris_desktop::options::Versus;

use crate::harness::{AT_ONCE, Window, guideline, tap};
use crate::screen::{ACCENT, EDGE, GOLD, RAISED, Screen, TEXT, take_turn};

const SIZES: [(u32, u32); 3] = [(400, 300), (500, 900), (1280, 720)];

fn rows(count: usize) -> Vec<Row> {
    (0..count).map(|index| Row::new([&format!("T-spin mini double {index}"), "1234"])).collect()
}

fn results(kind: PanelKind) -> Panel {
    let mut rows = rows(18);
    rows.push(Row::new(["Name", &"W".repeat(21)]));
    Panel {
        kind,
        title: "Player 2 wins the match".into(),
        subtitle: "A piece locked above the well, after ever so long".into(),
        badge: Some("New best".into()),
        rows,
        selected: Some(18),
        ..Panel::default()
    }
}

fn board(game: &Game) -> BoardView {
    let figures = |count| vec![Figure::text("Tetris rate", "100%"); count];
    let status = vec![("Tetris rate", "100%".into()); 3];
    BoardView { figures: figures(4), status, live: figures(6), ..BoardView::new(game) }
}

#[test]
fn results_cover_no_side_box_in_any_well_or_window() {
    let _turn = take_turn();
    for (width, height, players) in [(10, 20, 1), (10, 20, 2), (4, 20, 2), (4, 6, 1), (16, 30, 2)] {
        let rules = Rules::guideline().to_builder().width(width).visible_height(height);
        let game = Game::new(rules.build().unwrap(), 1);
        let view = |first: Panel, second: Panel| View {
            boards: vec![board(&game); players],
            panel: Some(first),
            second_panel: Some(second),
            ..View::default()
        };
        let bare = || Panel { kind: PanelKind::Results, ..Panel::default() };
        for size in SIZES {
            let (bare, full) = Screen::with(size, |screen| {
                let full = view(results(PanelKind::Lost), results(PanelKind::Results));
                (screen.show(view(bare(), bare())), screen.show(full))
            });
            for side in (0..players as i32).map(|player| full.strip(player, players as i32)) {
                // Side boxes have edges of this colour, which is also behind the name.
                let covered = full.changes(&bare, side).unwrap();
                assert_eq!(bare.count(RAISED, covered), 0, "{width} × {height} in {size:?}");
                assert!(full.count(RAISED, covered) > 500 && full.count(GOLD, covered) > 500);
            }
        }
    }
}

#[test]
fn a_loss_is_spelt_in_blocks() {
    let (_turn, game) = (take_turn(), Game::new(Rules::guideline(), 1));
    let [won, lost] = [PanelKind::Results, PanelKind::Lost].map(|kind| {
        let view =
            View { boards: vec![board(&game)], panel: Some(results(kind)), ..View::default() };
        let frame = Screen::with((800, 600), |screen| screen.show(view));
        Piece::ALL.map(|piece| {
            let colour = Theme::default().tile_colour(piece.into(), 0, false);
            let rows = frame.pixels.chunks(3 * 800).skip(60).take(120);
            let beside = rows.flat_map(|row| row[3 * 545..].chunks(3));
            let wanted = [colour.r, colour.g, colour.b];
            beside.filter(|pixel| pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 12)).count()
        })
    });
    assert!(won.iter().zip(lost).all(|(won, lost)| lost > won + 50), "{won:?} {lost:?}");
}

#[test]
fn all_fifteen_rows_of_the_title_menu_show() {
    let _turn = take_turn();
    let panel = Panel {
        kind: PanelKind::Title,
        subtitle: "About".into(),
        rows: rows(15),
        selected: Some(0),
        ..Panel::default()
    };
    for size in SIZES {
        let view = View { panel: Some(panel.clone()), ..View::default() };
        let frame = Screen::with(size, |screen| screen.show(view));
        let places = (0..15).map(|row| frame.place_of(Pointer::Row(row)).unwrap());
        assert!(places.into_iter().all(|row| frame.area.contains_rect(row) && row.h >= 10));
    }
}

#[test]
fn a_chart_marks_the_best_where_it_is_under_any_list() {
    let _turn = take_turn();
    for (size, count) in SIZES.into_iter().zip([50, 1, 12]) {
        let mark = |best| {
            let heights = (0..count).map(|index| index as f32 / count as f32).collect();
            let (caption, bottom, top) = ("Score".into(), "0".into(), "9000".into());
            let chart = Some(Chart { caption, heights, best, bottom, top });
            let panel = Panel { rows: rows(40), selected: Some(39), chart, ..Panel::default() };
            let frame =
                Screen::with(size, |s| s.show(View { panel: Some(panel), ..View::default() }));
            let last_row = frame.place_of(Pointer::Row(39)).unwrap();
            let below = frame.area.intersection(Rect::new(0, last_row.bottom(), size.0, size.1));
            assert!(frame.count(ACCENT, below.unwrap()) >= 6 * (count - 1));
            frame.bounds(GOLD, below.unwrap()).unwrap()
        };
        let (first, last) = (mark(0), mark(count - 1));
        assert!(count == 1 || (first.right() < last.x && last.bottom() < first.y));
    }
}

#[test]
fn digits_stay_in_place_as_the_clock_and_the_pace_change() {
    let (_turn, game) = (take_turn(), Game::new(Rules::guideline(), 1));
    Screen::with((1280, 720), |screen| {
        let mut show = |value| {
            let board =
                BoardView { figures: vec![Figure::new("Time", value)], ..BoardView::new(&game) };
            screen.show(View { boards: vec![board], ..View::default() })
        };
        let times = ["0:41.1", "0:41.8"].map(|time| Value::Text(time.into()));
        let paces =
            [false, true].map(|is_negative| Value::Signed { is_negative, amount: "1.5".into() });
        for [before, after] in [times, paces] {
            let (before, after) = (show(before), show(after));
            let changed = before.changes(&after, before.area).unwrap();
            assert!(changed.w < 30 && after.count(TEXT, changed) > 0, "{changed:?}");
        }
    });
}

#[test]
fn a_notice_in_play_covers_no_hint_and_no_cell() {
    for versus in [None, Some(Versus::Bot)] {
        let window = Window::open(&guideline(None, versus), AT_ONCE);
        let text = "cannot write /home/ann/.local/share/tetris/saves: no space left on device";
        for size in SIZES {
            let notices = [None, Some(Notice { text: text.into(), is_error: true })];
            let views = notices.map(|notice| View { notice, ..window.shell.app.view() });
            let [plain, noted] = Screen::with(size, |it| views.map(|view| it.show(view)));
            let notice = noted.changes(&plain, plain.area).unwrap();
            let well = plain.bounds(EDGE, plain.area).unwrap();
            assert!(notice.right() <= well.x && notice.bottom() <= plain.area.h - 32, "{notice:?}");
        }
    }
}

#[test]
fn tab_in_the_settings_brings_the_next_section_to_the_top() {
    let mut window = Window::open(&guideline(None, None), "");
    window.handle([Keycode::P, Keycode::O].map(|key| tap(0, key)).concat());
    Screen::with((640, 360), |screen| {
        let places = [(); 5].map(|()| {
            let place =
                screen.draw(window.shell.picture()).place_of(Pointer::Row(window.selected()));
            window.handle(tap(0, Keycode::Tab));
            place.unwrap()
        });
        assert_eq!(places, [places[0]; 5]);
    });
}

#[test]
fn on_a_phone_the_players_well_is_large_and_the_opponents_small() {
    let mut window = Window::open(&guideline(None, Some(Versus::Bot)), AT_ONCE);
    let frame = Screen::with((390, 465), |it| it.draw(window.shell.picture().for_touch()));
    let [own, other] = [Rect::new(0, 0, 300, 465), Rect::new(300, 0, 90, 465)]
        .map(|area| frame.bounds(EDGE, area).unwrap().w / 10);
    assert_eq!((own, other), (14, 6));
}
