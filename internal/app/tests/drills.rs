//! The finesse, perfect-clear and opener drills.

use std::path::Path;
use std::time::Duration;

use tetris_app::drills::{LEVELS, OPENERS};
use tetris_app::keys::{Key, PadButton, Stroke};
use tetris_app::settings::Control;
use tetris_app::store::Store;
use tetris_app::view::{Outline, Pointer};
use tetris_app::{App, Frontend};
use tetris_core::{Action, Placement, Press};

use crate::common::driving::{at_title, figure, game, go_to, keys, notice, panel, started, wait};
use crate::common::{files, fixture, store};

fn drill(store: &Store, options: &str) -> App {
    let mut app = started(store, Frontend::Window, &format!("--seed 1 --drill {options}"));
    settle(&mut app);
    app
}

fn own_opener(store: &Store, folder: &Path, rows: &str, options: &str) -> App {
    let file = folder.join("setup");
    std::fs::write(&file, rows).unwrap();
    drill(store, &format!("opener --board {} {options}", file.display()))
}

/// Lets enough frames pass for any deal or check.
fn settle(app: &mut App) {
    (0..300).for_each(|_| _ = app.advance(Duration::from_millis(5)));
}

fn advice(app: &App) -> Vec<Outline> {
    app.view().boards[0].advice.clone()
}

fn words(app: &App) -> String {
    app.view().boards[0].callout.join(" / ")
}

fn streak(app: &App) -> u32 {
    figure(app, "Streak").unwrap().parse().unwrap()
}

fn placements(app: &App) -> Vec<Placement> {
    let game = game(app);
    let (rules, position) = (game.rules(), game.position());
    position.placements(rules).iter().chain(&position.hold_placements(rules)).collect()
}

fn key_of(app: &App, action: Action) -> Key {
    app.settings().bindings.keys(Control::Solo(action)).next().unwrap()
}

fn place(app: &mut App, placement: Placement) {
    let game = game(app);
    for &action in &game.position().path(game.rules(), placement).unwrap() {
        app.key(key_of(app, action), Stroke::Tap);
    }
}

/// Plays the move that is marked. Returns whether it won the round.
fn follow(app: &mut App) -> bool {
    let next = advice(app)[0];
    let is_next = |it: &Placement| (it.piece(), it.cells().to_array()) == (next.piece, next.cells);
    place(app, placements(app).into_iter().find(is_next).unwrap());
    app.advance(Duration::from_millis(5));
    ["Built", "Perfect clear"].contains(&&*words(app))
}

fn follow_to_the_end(app: &mut App) -> usize {
    let pieces = (1..=16).find(|_| follow(app)).unwrap();
    settle(app);
    pieces
}

/// Drops the finesse drill's piece on its target, by the fewest presses.
fn hit(app: &mut App) {
    let (game, target) = (game(app), advice(app)[0]);
    let cells = tetris_core::Cells::new(target.cells).unwrap();
    let presses = game.active().unwrap().fewest_presses(game.rules(), game.board(), cells).unwrap();
    for &press in &presses {
        let (Press::Tap(action) | Press::Held(action)) = press else { unreachable!() };
        assert_ne!(action, Action::SoftDrop, "such a target's faults are not counted");
        app.key(key_of(app, action), Stroke::Down);
        wait(app, if press == Press::Held(action) { 6 } else { 0 });
        app.key(key_of(app, action), Stroke::Up);
    }
    keys(app, "Space");
}

#[test]
fn the_fewest_keys_always_hit_and_leave_the_board_empty() {
    for preset in ["guideline", "league"] {
        let (_folder, store) = store();
        let mut app = drill(&store, &format!("finesse --preset {preset}"));
        (0..100).for_each(|_| hit(&mut app));
        assert_eq!((streak(&app), game(&app).board().stack_height()), (100, 0));
    }
}

#[test]
fn a_fault_shows_the_keys_and_takes_the_piece_back() {
    let (_folder, store) = store();
    let mut app = drill(&store, "finesse");
    hit(&mut app);
    let (target, before) = (advice(&app), game(&app));
    keys(&mut app, "Left Right");
    hit(&mut app);
    assert!(words(&app).starts_with("2 faults / [") && words(&app).ends_with("[Space] Hard drop"));
    assert_eq!((advice(&app), streak(&app)), (target.clone(), 0));
    assert_eq!((game(&app).active(), game(&app).board()), (before.active(), before.board()));
    hit(&mut app);
    assert_eq!((words(&app), figure(&app, "Won").unwrap()), (String::new(), "1/2".into()));

    // It is one of 162, and yet it soon comes twice more, even in the next run.
    app.shut_down();
    let mut app = drill(&store, "finesse");
    let again = (0..30).filter(|_| (advice(&app) == target, hit(&mut app)).0).count();
    assert!(again >= 2, "{again}");
    assert_eq!(figure(&app, "Best").unwrap(), "30");
}

#[test]
fn every_level_deals_clears_of_its_length_and_shows_a_way() {
    let (_folder, store) = store();
    for level in 1..=LEVELS {
        let mut app = drill(&store, &format!("perfect --level {level}"));
        assert_eq!(advice(&app), []);
        keys(&mut app, "H");
        assert_eq!(follow_to_the_end(&mut app), level as usize + 1);
        assert_eq!((streak(&app), advice(&app)), (0, Vec::new()));
    }
}

#[test]
fn clears_with_no_help_raise_the_level() {
    let (_folder, store) = store();
    let mut app = drill(&store, "perfect");
    for _ in 0..3 {
        assert_eq!(figure(&app, "Level").unwrap(), "1");
        let start = game(&app);
        let wins = |&first: &Placement| {
            let (rules, mut after) = (start.rules(), start.position());
            after.play(rules, first);
            let (plain, held) = (after.placements(rules), after.hold_placements(rules));
            let last =
                plain.iter().chain(&held).find(|&it| { after }.play(rules, it).perfect_clear());
            Some([first, last?])
        };
        let moves = placements(&app).iter().find_map(wins).unwrap();
        moves.into_iter().for_each(|placement| place(&mut app, placement));
        settle(&mut app);
    }
    assert_eq!((streak(&app), figure(&app, "Level").unwrap()), (3, "2".into()));
    app.shut_down();
    assert_eq!(figure(&drill(&store, "perfect"), "Level").unwrap(), "2");
}

#[test]
fn it_says_when_no_clear_is_left_and_goes_back() {
    let (_folder, store) = store();
    let mut app = drill(&store, "perfect --level 3");
    let start = game(&app);
    let miss = |app: &mut App| {
        place(app, placements(app).into_iter().max_by_key(|it| it.cells().bottom()).unwrap());
        settle(app);
        assert_eq!((words(app), app.is_in_play()), ("No clear / is left".into(), false));
    };
    for key in ["U", "S", "H"] {
        miss(&mut app);
        keys(&mut app, key);
        settle(&mut app);
        assert_eq!((game(&app).board(), advice(&app).is_empty()), (start.board(), key != "H"));
    }
    miss(&mut app);
    let next = app.view().hints.iter().position(|hint| hint.label == "Next").unwrap();
    app.point(Pointer::Hint(next));
    settle(&mut app);
    assert_ne!(game(&app).board(), start.board());
    assert_eq!(figure(&app, "Won").unwrap(), "0/1");
}

#[test]
fn a_pad_and_touch_play_it_and_a_late_turn_does_not_skip_a_miss() {
    let (folder, store) = store();
    let mut app = own_opener(&store, folder.path(), "OO........\nOO........", "");
    let press = |app: &mut App, key| [Stroke::Down, Stroke::Up].map(|stroke| app.key(key, stroke));
    press(&mut app, Key::Touch(Action::HardDrop));
    press(&mut app, Key::Pad(0, PadButton::A));
    settle(&mut app);
    let labels = Vec::from_iter(app.buttons().iter().map(|button| button.label));
    assert_eq!(labels, ["Show the setup", "Undo", "Restart", "Next", "Pause"]);
    press(&mut app, Key::Pad(0, PadButton::Y));
    assert_eq!((game(&app).pieces(), app.is_in_play()), (0, true));
}

#[test]
fn every_opener_can_be_built_from_the_bags_that_it_is_dealt() {
    for (name, _, rows) in OPENERS {
        let (_folder, store) = store();
        let mut app = drill(&store, &format!("opener --opener {name}"));
        for _ in 0..5 {
            let start = game(&app);
            let mut bag = Vec::from_iter(start.active().into_iter().chain(start.next_pieces()));
            bag.sort_by_key(|it| it.piece().index());
            assert!(bag.windows(2).all(|pair| pair[0].piece() != pair[1].piece()));
            (0..16).find(|_| follow(&mut app));
            assert_eq!(game(&app).stack().to_string().trim(), rows);
            settle(&mut app);
        }
        assert_eq!(streak(&app), 5);
    }
}

#[test]
fn the_mirror_counts_only_when_asked_for() {
    for (option, expected) in [("", "Not part / of the setup"), ("--mirror", "Built")] {
        for left in [0, 8].into_iter().skip(usize::from(option.is_empty())) {
            let (folder, store) = store();
            let mut app = own_opener(&store, folder.path(), "OO........\nOO........", option);
            let is_it = |it: &Placement| it.piece().letter() == 'O' && it.cells().left() == left;
            let placement = placements(&app).into_iter().find(is_it).unwrap();
            place(&mut app, placement);
            assert_eq!(words(&app), expected);
        }
    }
}

#[test]
fn setups_with_grey_cells_cleared_rows_or_like_pieces_are_dealt_too() {
    let tower = "OO........\n".repeat(6);
    for (rows, pieces) in [("OO........\nGGGGGGIIII\nOOGGGGGGG.", 2), (&tower, 3)] {
        let (folder, store) = store();
        let mut app = own_opener(&store, folder.path(), rows, "");
        assert_eq!((follow_to_the_end(&mut app), streak(&app)), (pieces, 1));
    }
}

#[test]
fn the_menu_takes_a_fumen_and_names_what_is_wrong_with_a_setup() {
    let (_folder, store) = store();
    let mut app = at_title(&store);
    go_to(&mut app, "Drills");
    keys(&mut app, "Enter Up Enter");
    for (text, mistake) in
        [("XXXX......", "no pieces to place"), ("IIII......\n..........", "any order")]
    {
        app.text(text);
        keys(&mut app, "Enter Delete");
        assert!(notice(&app).contains(mistake), "{}", notice(&app));
    }
    app.text("v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgH");
    keys(&mut app, "Enter");
    settle(&mut app);
    assert_eq!(advice(&app).len(), 6);
    keys(&mut app, "H");
    assert_eq!(advice(&app), []);
}

#[test]
fn a_link_starts_a_drill_or_names_its_mistake() {
    let (_folder, store) = store();
    for (link, expected) in [
        ("drill=opener&opener=DT&mirror=yes", "DT cannon"),
        ("drill=perfect&level=2&preset=league", "perfect drill"),
        ("drill=finess", "did you mean `finesse`?"),
        ("drill=perfect&level=9", "levels 1 to 6, not 9"),
        ("drill=finesse&mode=zen", "`mode` does not go with a drill"),
        ("drill=finesse&preset=nes", "guideline or league"),
        ("mirror=yes", "needs `drill=opener`"),
    ] {
        let parts = link.split('&').map(|part| part.split_once('=').unwrap());
        let mut app = at_title(&store);
        app.open_link(&Vec::from_iter(parts.map(|(name, value)| (name.into(), value.into()))));
        let shown = app.view().boards.pop().map_or(notice(&app), |board| board.caption);
        assert!(shown.ends_with(expected), "{link}: {shown}");
    }
}

#[test]
fn streaks_are_kept_for_the_progress_screen_and_nothing_else_is() {
    let (folder, store) = store();
    std::fs::copy(fixture("drills-3.json"), folder.path().join("drills.json")).unwrap();
    let mut app = drill(&store, "finesse");
    (0..2).for_each(|_| hit(&mut app));
    keys(&mut app, "P T");
    go_to(&mut app, "Progress");
    keys(&mut app, "Enter");
    assert_eq!(
        panel(&app),
        "Progress /  / Game Best Last Played finesse drill 12 in a row 5 in a row 18 \
         perfect drill 5 in a row 0 in a row 11"
    );
    assert_eq!(app.shut_down(), Vec::<String>::new());
    for kind in ["saves", "replays"] {
        assert!(files(&folder.path().join(kind)).is_empty());
    }
    assert!(store.history().is_empty());
}

#[test]
fn a_damaged_file_is_kept_aside() {
    let (folder, store) = store();
    std::fs::write(folder.path().join("drills.json"), "{").unwrap();
    let mut app = drill(&store, "finesse");
    hit(&mut app);
    assert!(app.shut_down().concat().contains("drills-damaged.json"));
    assert_eq!(std::fs::read(folder.path().join("drills-damaged.json")).unwrap(), b"{");
    assert_eq!(streak(&drill(&store, "finesse")), 1);
}
