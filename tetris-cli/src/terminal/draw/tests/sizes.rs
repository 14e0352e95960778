//! Screens of every size.

use tetris_app::view::{Notice, View};
use tetris_core::rules::Preset;
use tetris_core::{Action, Input, Tile};

use super::samples::*;

/// Every size near where a layout changes, and some beyond.
fn sizes() -> impl Iterator<Item = (u16, u16)> {
    let heights = || (0..=14).chain([17, 21, 22, 23, 24, 26, 50]);
    (0..=46)
        .chain([51, 52, 61, 62, 79, 80, 81, 110])
        .flat_map(move |width| heights().map(move |height| (width, height)))
}

/// Whether some frame has all four corners, and this many columns and rows between them.
fn has_frame(screen: &str, width: usize, height: usize) -> bool {
    let lines: Vec<Vec<char>> = screen.lines().map(|line| line.chars().collect()).collect();
    let at = |x: usize, y: usize| lines.get(y).and_then(|line| line.get(x)).copied();
    let is_frame = |x, y| {
        at(x, y) == Some('┌')
            && at(x + width + 1, y) == Some('┐')
            && (1..=height)
                .all(|row| at(x, y + row) == Some('│') && at(x + width + 1, y + row) == Some('│'))
            && at(x, y + height + 1).is_some()
    };
    (0..lines.len()).any(|y| (0..lines[y].len()).any(|x| is_frame(x, y)))
}

#[test]
fn a_game_shows_its_whole_well_wherever_there_is_room_and_otherwise_does_not_fit() {
    let games = [game(Preset::League.rules()), sized_game(4, 4), sized_game(16, 41)];
    for (game, players) in games.iter().flat_map(|game| [(game, 1), (game, 2)]) {
        let (columns, rows) =
            (game.rules().width() as usize, game.rules().visible_height() as usize);
        let view = playing(game, players);
        for (width, height) in sizes() {
            let holds = |columns, rows| {
                players * (columns + 2) <= width.into() && rows + 2 <= height.into()
            };
            let screen = try_screen(&view, width, height);
            assert_eq!(screen.is_some(), holds(columns, rows.div_ceil(2)), "{width}x{height}");
            let Some(screen) = screen else { continue };
            let is_full = has_frame(&screen, 2 * columns, rows);
            assert!(is_full || has_frame(&screen, columns, rows.div_ceil(2)), "{screen}");
            assert!(players == 2 || is_full == holds(2 * columns, rows), "{screen}");
        }
    }
}

#[test]
fn each_well_of_a_match_has_its_own_size() {
    let mut view = playing(&sized_game(16, 30), 2);
    view.boards[1].game = sized_game(6, 12);
    let screen = try_screen(&view, 130, 42).unwrap();
    assert!(has_frame(&screen, 32, 30) && has_frame(&screen, 12, 12), "{screen}");
}

#[test]
fn the_next_piece_hold_and_the_lines_show_at_every_size() {
    let mut game = game(Preset::Guideline.rules());
    game.apply(Input::act(Action::Hold), |_| {}).unwrap();
    let view = playing(&game, 1);
    for screen in sizes().filter_map(|(width, height)| try_screen(&view, width, height)) {
        let shows = |texts: [&str; 2]| texts.iter().any(|text| screen.contains(text));
        assert!(shows(["Next", "N:I"]) && shows(["Hold", "H:T"]), "{screen}");
        assert!(shows(["12/40", "┌12/"]), "{screen}");
    }
}

#[test]
fn half_cells_show_the_corners_of_the_stack_and_a_new_piece() {
    let mut game = game(Preset::League.rules());
    for (x, y) in [(0, 0), (9, 19)] {
        game.apply(Input::set_tile(x, y, Some(Tile::GARBAGE)), |_| {}).unwrap();
    }
    let screen = try_screen(&playing(&game, 1), 20, 12).unwrap();
    assert_shows(&screen, ["│▄  ", " ▀│", "┌───▄█▄────┐"]);
}

#[test]
fn a_pause_and_the_results_say_how_to_go_on_at_every_size() {
    let game = game(Preset::Guideline.rules());
    for players in [1, 2] {
        for (view, texts) in [
            (paused(&game, players), ["Paused", "Continue", "Restart"]),
            (finished(&game, players, "Ada_"), ["You win", "Ada_", "Enter"]),
        ] {
            for screen in sizes().filter_map(|(width, height)| try_screen(&view, width, height)) {
                assert_shows(&screen, texts);
            }
        }
    }
}

#[test]
fn a_menu_shows_its_selected_row_wherever_a_game_would_fit() {
    for (view, text) in [(title(0), "Row A"), (title(14), "Row O"), (progress(50, 3), ">")] {
        for (width, height) in sizes() {
            let screen = try_screen(&view, width, height);
            assert_eq!(screen.is_some(), width >= 6 && height >= 4);
            screen.inspect(|screen| assert_shows(screen, [text, ">"]));
        }
    }
}

#[test]
fn a_notice_shows_at_every_size_over_the_smallest_well() {
    let game = sized_game(4, 4);
    let notice = Notice { text: "Oops: the disk is full. ".repeat(8), is_error: true };
    for view in [title(0), paused(&game, 1), finished(&game, 2, "王王王_"), playing(&game, 1)] {
        let view =
            View { notice: Some(notice.clone()), countdown: Some(10), progress: Some(1.0), ..view };
        for screen in sizes().filter_map(|(width, height)| try_screen(&view, width, height)) {
            assert_shows(&screen, ["Oops"]);
        }
    }
}
