//! Boards at 80 x 24.

use tetris_app::view::{BoardView, Figure, View};
use tetris_core::rules::Preset;
use tetris_core::{Action, Game, Input, Tile};

use super::samples::*;

fn bare_screen(preset: Preset, change: impl FnOnce(&mut Game)) -> String {
    let mut game = game(preset.rules());
    change(&mut game);
    screen(&View { boards: vec![BoardView::new(&game)], ..View::default() })
}

#[test]
fn a_piece_that_enters_above_the_screen_is_shown_shaded() {
    let shaded = |preset| bare_screen(preset, |_| {}).matches("▓▓").count();
    assert_eq!((shaded(Preset::League), shaded(Preset::Guideline)), (4, 0));
}

#[test]
fn garbage_on_its_way_is_drawn_unlike_garbage_that_has_arrived() {
    let screen = bare_screen(Preset::League, |game| {
        game.apply(Input::garbage(2, 0), |_| {}).unwrap();
        game.apply(Input::attack(3, 0), |_| {}).unwrap();
    });
    assert_eq!((screen.matches('▐').count(), screen.matches('┊').count()), (2, 3));
}

#[test]
fn an_item_shows_its_letter() {
    let item = Input::set_tile(0, 0, Some(Tile::ITEMS[6]));
    assert_shows(&bare_screen(Preset::Nes, |game| game.apply(item, |_| {}).unwrap()), ["│H  ."]);
}

#[test]
fn everything_beside_a_board_is_whole_under_every_preset() {
    for (preset, players) in Preset::ALL.iter().flat_map(|&preset| [(preset, 1), (preset, 2)]) {
        let game = game(preset.rules());
        let mut view = playing(&game, players);
        let callout = ["T-spin mini double", "Back-to-back"];
        view.boards[0].callout = callout.map(String::from).into();
        let screen = screen(&view);
        assert_sides_are_whole(&screen, &view);
        assert_shows(&screen, callout);
        assert_eq!(screen.matches("Next").count(), players * game.rules().previews().min(1));
        if view.boards[0].piece_counts.is_some() {
            assert_shows(&screen, ["I 301", "Z 307"]);
        }
    }
}

#[test]
fn five_previews_are_pictures_alone_and_in_a_match() {
    let game = game(Preset::Guideline.rules());
    for players in [1, 2] {
        let screen = screen(&playing(&game, players));
        assert_eq!(screen.matches("██").count(), players * 6 * 4, "{screen}");
    }
}

#[test]
fn the_countdown_stands_in_each_well_and_hides_no_piece() {
    let game = game(Preset::Guideline.rules());
    let view = View { countdown: Some(3), ..playing(&game, 2) };
    let screen = screen(&view);
    assert_eq!((screen.matches("▀▀▀█").count(), screen.matches("██").count()), (2, 48), "{screen}");
    assert_shows(
        &try_screen(&View { countdown: Some(3), ..playing(&game, 1) }, 12, 12).unwrap(),
        [" 3 "],
    );
}

#[test]
fn the_ghost_can_be_left_out() {
    let game = game(Preset::Guideline.rules());
    let mut view = playing(&game, 1);
    assert_eq!(screen(&view).matches("[]").count(), 4);
    view.boards[0].shows_ghost = false;
    assert_eq!(screen(&view).matches("[]").count(), 0);
}

#[test]
fn a_hint_marks_the_next_piece_and_letters_the_later_ones() {
    let game = game(Preset::Guideline.rules());
    let mut view = playing(&game, 1);
    let bar = |piece, y| tetris_app::view::Outline { piece, cells: [0, 1, 2, 3].map(|x| (x, y)) };
    view.boards[0].advice = vec![bar(tetris_core::Piece::I, 8), bar(tetris_core::Piece::T, 9)];
    assert!(screen(&view).contains("<><><><> .") && screen(&view).contains(" t t t t ."));
}

#[test]
fn a_hidden_board_shows_no_piece_at_any_size() {
    let mut game = game(Preset::Guideline.rules());
    for action in [Action::HardDrop, Action::Hold] {
        game.apply(Input::act(action), |_| {}).unwrap();
    }
    let mut view = playing(&game, 1);
    view.boards[0].is_hidden = true;
    for (width, height) in [(80, 24), (30, 22), (22, 22), (20, 12), (12, 12)] {
        let screen = try_screen(&view, width, height).unwrap();
        assert!(!screen.contains(['█', '▀', '▄', '[']) && !screen.contains("ZJ"), "{screen}");
    }
}

#[test]
fn a_pause_and_a_replay_show_all_their_hints() {
    let game = game(Preset::League.rules());
    for players in [1, 2] {
        let pause = paused(&game, players);
        assert_shows(&screen(&pause), pause.hints.iter().map(|hint| &*hint.label).chain([SEED]));
        let mut replay = View {
            hints: hints(VIEWER_HINTS),
            progress: Some(0.5),
            footnote: Some(format!("Piece 50 of 100, seed {SEED}")),
            ..playing(&game, players)
        };
        replay
            .boards
            .iter_mut()
            .for_each(|board| board.figures.push(Figure::text("Replay", "Game over")));
        assert_sides_are_whole(&screen(&replay), &replay);
        assert_shows(&screen(&replay), ["Piece 50 of 100", "━━━", "╌╌╌"]);
    }
}

#[test]
fn what_a_match_has_no_room_for_is_shortened_at_a_word_or_a_clause() {
    let game = game(Preset::Nes.rules());
    let footnote = Some("No releases yet, so DAS, ARR and SDF are all switched off for now".into());
    let mut view = View { footnote, hints: hints(VIEWER_HINTS), ..playing(&game, 2) };
    view.boards[0].live = vec![Figure::text("Tetris rate", "75%")];
    let screen = screen(&view);
    assert_shows(&screen, ["Tetris   │", "No releases yet"]);
    assert!(!screen.contains("DAS"), "{screen}");
}

#[test]
fn a_hints_later_piece_shows_under_the_ghost_at_both_sizes_of_cell() {
    let game = game(Preset::Guideline.rules());
    let mut view = playing(&game, 1);
    let bar = |piece, y| tetris_app::view::Outline { piece, cells: [2, 3, 4, 5].map(|x| (x, y)) };
    view.boards[0].advice = vec![bar(tetris_core::Piece::I, 8), bar(tetris_core::Piece::J, 0)];
    assert_shows(&screen(&view), [" j[j[j[j ."]);
    assert_shows(&try_screen(&view, 20, 12).unwrap(), ["│  JJJJ    │"]);
}

#[test]
fn a_piece_above_the_well_is_drawn_where_it_is_if_the_screen_has_room() {
    let game = game(Preset::League.rules());
    let screen =
        try_screen(&View { boards: vec![BoardView::new(&game)], ..View::default() }, 80, 28);
    let screen = screen.unwrap();
    let above: String = screen.lines().take_while(|line| !line.contains('┌')).collect();
    assert!(above.matches("██").count() == 4 && !screen.contains('▓'), "{screen}");
}

#[test]
fn the_first_preview_shows_before_the_first_piece_enters() {
    let game = Game::new(Preset::Arcade.rules(), 1);
    assert_eq!(screen(&playing(&game, 1)).matches("██").count(), 4);
}

#[test]
fn the_graph_of_a_review_stands_on_the_first_well_alone() {
    let mut view = playing(&game(Preset::Guideline.rules()), 2);
    // So many hints leave the footer no row for the graph.
    view.hints = view.hints.iter().cycle().take(30).cloned().collect();
    (view.progress, view.losses) = (Some(0.0), Some(Vec::new()));
    assert_eq!(screen(&view).matches("┌▁").count(), 1);
}
