//! Zen's editor, and undo and redo of pieces and edits.

use crate::common::driving::*;
use crate::common::{files, store};
use proptest::prelude::*;
use tetris_app::keys::{Key, PadButton, Stroke};
use tetris_app::paint::{Mouse, MouseEvent, Rect, Targets};
use tetris_app::settings::{Control, Settings};
use tetris_app::store::Store;
use tetris_app::view::Pointer;
use tetris_app::{App, Frontend, Request};
use tetris_core::rules::Preset;

fn zen(store: &Store, options: &str) -> App {
    started(store, Frontend::Window, &format!("--mode zen --seed 1 {options}"))
}

fn editing(store: &Store) -> App {
    let mut app = zen(store, "--preset guideline");
    keys(&mut app, "E");
    app
}

fn rows(app: &App) -> String {
    game(app).stack().to_string().trim().replace('\n', "/")
}

/// Hold, the piece in play and the previews.
fn pieces(app: &App) -> String {
    let game = game(app);
    let queue = game.active().into_iter().chain(game.next_pieces());
    let queue: String = queue.map(|piece| piece.piece().letter()).collect();
    format!("{} {queue}", game.hold().map_or('-', |piece| piece.letter()))
}

/// Types over the form's fields, and leaves those that are empty here.
fn fill_in(app: &mut App, fields: [&str; 3]) {
    keys(app, "Enter");
    for text in fields {
        app.text(text);
        keys(app, "Down");
    }
    keys(app, "Enter");
}

fn copied(app: &mut App) -> String {
    keys(app, "C");
    let Some(Request::Copy(text)) = app.take_request() else { panic!("{}", notice(app)) };
    text
}

#[test]
fn keys_paint_erase_fill_and_clear() {
    let (_folder, store) = store();
    let mut app = editing(&store);
    keys(&mut app, "Left Down Space Right . Space Right Space Space");
    assert_eq!(rows(&app), "GI........");
    keys(&mut app, "Up F Down Left X");
    assert_eq!(rows(&app), "II.IIIIIII/G.........");
    keys(&mut app, "Up Right Space");
    assert_eq!((&*notice(&app), &*rows(&app)), ("A row needs a gap", "II.IIIIIII/G........."));
    keys(&mut app, "Right F");
    assert_eq!(rows(&app), "III.IIIIII/G.........");
    keys(&mut app, "Delete");
    assert_eq!(rows(&app), "");
    keys(&mut app, "U");
    assert_eq!(rows(&app), "III.IIIIII/G.........");
}

#[test]
fn a_held_key_or_button_draws_one_stroke() {
    let (_folder, store) = store();
    for key in [Key::Space, Key::Pad(0, PadButton::A)] {
        let mut app = editing(&store);
        app.key(key, Stroke::Down);
        keys(&mut app, "Right Right Up");
        app.key(key, Stroke::Up);
        keys(&mut app, "Right");
        assert_eq!(rows(&app), "..G......./GGG.......");
        keys(&mut app, "U");
        assert_eq!(rows(&app), "");
    }
}

#[test]
fn a_quick_drag_skips_no_cell_and_is_one_step() {
    let (_folder, store) = store();
    let (mut app, mut mouse) = (editing(&store), Mouse::default());
    let cell = |x| (Rect { x: 10 * x, y: 0, w: 10, h: 10 }, Pointer::Cell(x, 0));
    mouse.set_targets(Targets::new((200, 10), (0..10).map(cell).collect()), (200, 10));
    use MouseEvent::*;
    let left = [LeftDown((25, 5), 0), Moved((150, 5)), LeftUp((150, 5)), Moved((5, 5))];
    let right = [RightDown((45, 5), 0), Moved((55, 5)), RightUp, Moved((95, 5))];
    for (events, expected) in [(left, "..GGGGGGGG"), (right, "..GG..GGGG")] {
        events.into_iter().flat_map(|event| mouse.handle(event)).for_each(|it| app.point(it));
        assert_eq!(rows(&app), expected);
    }
    keys(&mut app, "U");
    assert_eq!(rows(&app), "..GGGGGGGG");
}

#[test]
fn the_form_sets_the_queue_and_hold_together_or_not_at_all() {
    let (_folder, store) = store();
    let mut app = editing(&store);
    let before = pieces(&app);
    for (fields, cause) in [
        (["TX", "I", ""], "`X` is not a piece"),
        ([&"T".repeat(34), "", ""], "at most 33"),
        (["T", "", "1.5"], "whole number"),
    ] {
        fill_in(&mut app, fields);
        assert!(notice(&app).contains(cause), "{}", notice(&app));
        keys(&mut app, "Esc");
        assert_eq!(pieces(&app), before);
    }
    fill_in(&mut app, ["t, s z oo i", "l", ""]);
    assert_eq!(pieces(&app), "L TSZOOI");
    keys(&mut app, "U");
    assert_eq!(pieces(&app), before);
}

#[test]
fn another_seed_deals_afresh_on_the_same_board_and_keeps_the_old_game() {
    let (_folder, store) = store();
    let mut app = editing(&store);
    keys(&mut app, "F");
    fill_in(&mut app, ["", "", "77"]);
    let fresh = started(&store, Frontend::Window, "--preset guideline --seed 77");
    assert_eq!((pieces(&app), &*rows(&app)), (pieces(&fresh), ".GGGGGGGGG"));
    assert!(app.is_editing());
    keys(&mut app, "B");
    assert_eq!((game(&app).seed(), &*rows(&app)), (1, ".GGGGGGGGG"));
}

#[test]
fn a_copied_position_pastes_back_with_the_pieces_beyond_the_previews() {
    let (_folder, store) = store();
    let mut app = editing(&store);
    keys(&mut app, "F . Up Space");
    fill_in(&mut app, ["OOTTSSZZIIJJLL", "", ""]);
    keys(&mut app, "E C Space E");
    let (fumen, position) = (copied(&mut app), (rows(&app), pieces(&app)));
    let page = tetris_core::fumen::decode(&fumen).next().unwrap().unwrap();
    assert_eq!(page.comment(), "#Q=[O](T)TSSZZIIJJLL");
    app.paste(&fumen);
    assert_eq!((game(&app).pieces(), (rows(&app), pieces(&app))), (0, position));
    keys(&mut app, "E");
    assert_eq!(copied(&mut app), fumen);
}

#[test]
fn edits_alone_are_saved_and_can_be_undone_after_a_load() {
    let (folder, store) = store();
    let mut app = editing(&store);
    keys(&mut app, "Space Right Space");
    assert_eq!(app.shut_down(), Vec::<String>::new());
    let mut app = loading(&store, &files(&folder.path().join("saves"))[0]);
    keys(&mut app, "C");
    assert_eq!(rows(&app), "GG........");
    keys(&mut app, "U");
    assert_eq!(rows(&app), "G.........");
}

#[test]
fn redo_is_offered_from_an_undo_until_the_next_piece_or_edit() {
    let (_folder, store) = store();
    let mut app = zen(&store, "--preset guideline");
    let offers = |app: &mut App, names| {
        keys(app, names);
        hints(app).contains(&"R Redo".into())
    };
    assert!(!offers(&mut app, "Left U Space"));
    assert!(offers(&mut app, "U Left C"));
    assert!(!offers(&mut app, "R"));
    assert!(!offers(&mut app, "U Space"));
    assert!(!offers(&mut app, "U E Space E"));
}

#[test]
fn a_players_own_use_of_a_new_default_comes_first() {
    let old =
        "version = 2\n[keys]\nrestart = [\"R\"]\nhold = [\"E\"]\n[pad]\nhold = [\"LS\", \"RS\"]";
    let bindings = Settings::parse(old).unwrap().bindings;
    for control in [Control::Redo, Control::Edit, Control::PadRedo, Control::PadEdit] {
        assert_eq!(bindings.keys(control).count(), 0);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn undo_and_redo_pass_through_each_position_in_turn(
        preset in prop::sample::select(Preset::ALL),
        is_supplied: bool,
        steps in prop::collection::vec(0..4, 1..8),
    ) {
        let (_folder, store) = store();
        let queue = if is_supplied { format!("--queue {}", "ILO".repeat(30)) } else { String::new() };
        let mut app = zen(&store, &format!("--preset {} {queue}", preset.name()));
        keys(&mut app, "E");
        let position = |app: &mut App| (copied(app), game(app).pieces());
        let mut seen = vec![position(&mut app)];
        for step in steps {
            match step {
                0 => keys(&mut app, ". Space"),
                1 => fill_in(&mut app, ["TT", "", ""]),
                _ if game(&app).rules().allows(tetris_core::Action::HardDrop) => keys(&mut app, "E Space E"),
                _ => keys(&mut app, "Up F"),
            }
            seen.push(position(&mut app));
        }
        // An edit that changes nothing is no step.
        seen.dedup();
        for expected in seen.iter().rev().skip(1) {
            keys(&mut app, "U");
            prop_assert_eq!(&position(&mut app), expected);
        }
        for expected in &seen[1..] {
            keys(&mut app, "R");
            prop_assert_eq!(&position(&mut app), expected);
        }
    }
}
