//! Zen's hint.

use std::time::Duration;

use crate::common::driving::{game, hints, keys, play_a_piece, started};
use crate::common::store;
use tetris_app::store::Store;
use tetris_app::view::Outline;
use tetris_app::{App, Frontend};
use tetris_core::Piece;

fn zen(store: &Store, folder: &std::path::Path, board: &str, options: &str) -> App {
    let file = folder.join("board");
    std::fs::write(&file, board).unwrap();
    let options = format!("--preset guideline --mode zen --board {} {options}", file.display());
    started(store, Frontend::Window, &options)
}

fn advice(app: &App) -> Vec<Outline> {
    app.view().boards[0].advice.clone()
}

fn words(app: &App) -> String {
    app.view().boards[0].callout.join(" / ")
}

/// Presses the key, and lets frames pass until the hint has come.
fn ask(app: &mut App) -> String {
    keys(app, "H");
    for _ in 0..30_000 {
        app.advance(Duration::from_millis(1));
        if !advice(app).is_empty() {
            return words(app);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("no hint came");
}

#[test]
fn only_zen_has_a_hint() {
    let (_folder, store) = store();
    for (mode, expected) in [("zen", true), ("endless", false), ("zen --versus bot", false)] {
        let app = started(&store, Frontend::Window, &format!("--preset guideline --mode {mode}"));
        assert_eq!(hints(&app).iter().any(|hint| hint.ends_with("Hint")), expected, "{mode}");
    }
}

#[test]
fn it_shows_the_bots_move_until_the_piece_locks() {
    let (folder, store) = store();
    let mut app = zen(&store, folder.path(), "GGGG......\nGGG...GGGG\nGGGG.GGGGG", "--queue T");
    let before = game(&app);
    assert_eq!(ask(&mut app), "Spin the T");
    assert_eq!(
        advice(&app),
        [Outline { piece: Piece::T, cells: [(4, 0), (3, 1), (4, 1), (5, 1)] }]
    );
    assert_eq!(game(&app).position(), before.position());
    keys(&mut app, "Left X");
    (0..500).for_each(|_| _ = app.advance(Duration::from_millis(20)));
    assert_eq!((advice(&app).len(), words(&app)), (1, "Spin the T".into()));
    keys(&mut app, "Space");
    assert_eq!((advice(&app), words(&app)), (vec![], String::new()));
}

#[test]
fn it_shows_a_whole_perfect_clear_that_needs_hold() {
    let (folder, store) = store();
    let mut app = zen(&store, folder.path(), "GGGGGG....\nGGGGGG....", "--queue SIIZZZZ");
    assert_eq!(ask(&mut app), "Hold first / Place the I / Perfect clear / in 2 pieces");
    // The second I goes on the floor too, but only once the first has cleared a row.
    let rows: Vec<_> = advice(&app).iter().map(|outline| outline.cells.map(|(_, y)| y)).collect();
    assert_eq!(rows, [[0; 4], [1; 4]]);
    keys(&mut app, "C");
    assert_eq!(advice(&app).len(), 2);
    assert_eq!(words(&app), "Place the I / Perfect clear / in 2 pieces");
}

#[test]
fn a_perfect_clear_that_needs_a_used_hold_is_not_offered() {
    let (folder, store) = store();
    let mut app = zen(&store, folder.path(), "GGGGGG....", "--queue ISZZZZZ");
    assert_eq!(ask(&mut app), "Place the I / Perfect clear");
    keys(&mut app, "C");
    assert_eq!((advice(&app), words(&app)), (vec![], String::new()));
    assert_eq!(ask(&mut app), "Place the S");
}

#[test]
fn a_place_under_the_stack_is_called_a_tuck() {
    let (folder, store) = store();
    let mut app = zen(&store, folder.path(), "GGGGG.....\nGGG.......", "--queue ILI");
    assert_eq!(ask(&mut app), "Tuck the I / Perfect clear / in 3 pieces");
}

#[test]
fn with_no_previews_it_does_not_hold_for_the_last_piece_of_the_bag() {
    let (folder, store) = store();
    let rules = folder.path().join("rules");
    std::fs::write(&rules, "base = 'league'\npreviews = 0").unwrap();
    for seed in 0..8 {
        let options = format!("--rules {} --mode zen --seed {seed}", rules.display());
        let mut app = started(&store, Frontend::Window, &options);
        (0..5).for_each(|_| play_a_piece(&mut app));
        assert!(ask(&mut app).contains(&format!("the {}", game(&app).active().unwrap().piece())));
    }
}
