//! The bot's side of a match.

use std::time::Duration;

use crate::common::driving::{count_down, keys, loading, started, wait};
use crate::common::{files, store};
use tetris_app::keys::Stroke;
use tetris_app::store::Store;
use tetris_app::{App, Frontend};
use tetris_core::Game;

fn against_bot(store: &Store, options: &str) -> App {
    let mut app = started(store, Frontend::Window, &format!("--versus bot --seed 1 {options}"));
    count_down(&mut app);
    app
}

fn bot(app: &App) -> Game {
    app.view().boards[1].game.clone()
}

fn run(app: &mut App, frames: u32, millis: u64) {
    (0..frames).for_each(|_| _ = app.advance(Duration::from_millis(millis)));
}

#[test]
fn its_piece_moves_a_column_at_a_time() {
    let (_folder, store) = store();
    let mut app = against_bot(&store, "--strength easy --queue OOO");
    let mut columns = Vec::new();
    while bot(&app).pieces() == 0 {
        columns.push(bot(&app).active().unwrap().cells().left());
        run(&mut app, 1, 20);
    }
    columns.dedup();
    assert_eq!(columns, [4, 3, 2, 1, 0]);
}

#[test]
fn it_keeps_its_pieces_a_second() {
    let (_folder, store) = store();
    // Under `classic` it sends no garbage, so the idle player lasts.
    for (options, tenths, pieces) in [
        ("--strength easy", 121, 9),
        ("--strength normal", 101, 15),
        ("--strength hard", 71, 21),
        ("--strength easy --pps 20", 20, 40),
        ("--strength hard --pps 20", 15, 30),
        ("--strength hard --pps 20 --preset classic", 50, 100),
        ("--strength normal --pps 0.2", 101, 2),
    ] {
        let mut app = against_bot(&store, options);
        wait(&mut app, tenths);
        assert_eq!(bot(&app).pieces(), pieces, "{options}");
    }
}

#[test]
fn the_frame_rate_and_pauses_change_nothing() {
    let (_folder, store) = store();
    for rules in ["--preset league", "--preset nes --level 9", "--preset arcade --level 500"] {
        let [mut smooth, mut jerky, mut paused] = [(); 3].map(|()| against_bot(&store, rules));
        run(&mut smooth, 1000, 4);
        run(&mut jerky, 40, 100);
        for _ in 0..50 {
            run(&mut paused, 1, 80);
            keys(&mut paused, "P C");
            count_down(&mut paused);
        }
        assert!(bot(&smooth).pieces() >= 2, "{rules}");
        assert!(bot(&smooth) == bot(&jerky) && bot(&smooth) == bot(&paused), "{rules}");
    }
}

#[test]
fn garbage_in_mid_move_rises_after_the_piece_has_gone_where_it_was_going() {
    let (folder, store) = store();
    let board = folder.path().join("board");
    std::fs::write(&board, "GGG....GGG").unwrap();
    let options = format!("--strength easy --queue TIOO --board {}", board.display());
    let [mut attacked, mut spared] = [(); 2].map(|()| against_bot(&store, &options));
    wait(&mut attacked, 2);
    keys(&mut attacked, "C Space"); // a perfect clear, with the I
    wait(&mut attacked, 12);
    wait(&mut spared, 14);
    let (attacked, spared) = (bot(&attacked), bot(&spared));
    let rise = attacked.board().stack_height() - spared.board().stack_height();
    assert_eq!((rise, attacked.pieces()), (10, 1));
    assert!((0..20).all(|y| attacked.board().row(y + rise) == spared.board().row(y)));
}

#[test]
fn it_plays_on_from_a_save_in_mid_move() {
    for rules in ["--preset guideline", "--preset nes --level 9", "--preset arcade"] {
        let (folder, store) = store();
        let mut app = against_bot(&store, rules);
        // A game is saved only once a person has locked a piece.
        app.key("Down".parse().unwrap(), Stroke::Down);
        keys(&mut app, "Space");
        run(&mut app, 29, 50);
        let pieces = bot(&app).pieces();
        assert!(app.shut_down().is_empty());

        let mut app = loading(&store, &files(&folder.path().join("saves"))[0]);
        keys(&mut app, "C");
        count_down(&mut app);
        wait(&mut app, 50);
        assert!(bot(&app).pieces() >= pieces + 3 && bot(&app).board().holes() <= 2, "{rules}");
    }
}

#[test]
fn the_expert_thinks_beside_the_game_and_its_match_is_saved() {
    let (folder, store) = store();
    let mut app = against_bot(&store, "--strength expert --pps 20");
    keys(&mut app, "Space");
    while bot(&app).pieces() < 8 {
        run(&mut app, 1, 2);
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(bot(&app).hold().is_some() && bot(&app).board().stack_height() <= 9);
    assert!(app.shut_down().is_empty());
    let app = loading(&store, &files(&folder.path().join("saves"))[0]);
    assert_eq!(app.view().boards[1].caption, "Bot (expert)");
}

#[test]
fn under_rules_with_no_attack_it_plays_to_survive() {
    let (_folder, store) = store();
    let mut app = against_bot(&store, "--preset classic --strength hard --pps 20");
    wait(&mut app, 150);
    assert_eq!(bot(&app).check_game_over(), None);
    assert!(bot(&app).pieces() > 250);
}

#[test]
fn it_plays_on_with_rules_set_to_zero_or_off() {
    let (folder, store) = store();
    let file = folder.path().join("rules");
    for rules in [
        "base = 'league'\npreviews = 0",
        "base = 'guideline'\nhold = false\nno_gravity = true\nhard_drop = 'off'",
        "base = 'arcade'\npreviews = 0\nno_gravity = true",
        "base = 'nes'\nentry_delay = [0]\nclear_delay = 0\nno_gravity = true",
    ] {
        std::fs::write(&file, rules).unwrap();
        for strength in ["easy", "hard", "expert"] {
            let options = format!("--rules {} --strength {strength} --pps 20", file.display());
            let mut app = against_bot(&store, &options);
            while bot(&app).pieces() < 15 {
                assert!(app.is_running(), "{rules} {strength}");
                run(&mut app, 1, 10);
                std::thread::yield_now();
            }
        }
    }
}

#[test]
fn with_no_gravity_it_locks_a_piece_that_has_no_way_out() {
    let (folder, store) = store();
    let board = folder.path().join("board");
    std::fs::write(&board, "GGGGGGGGG.\n".repeat(20)).unwrap();
    let mut app =
        against_bot(&store, &format!("--preset nes --mode zen --board {}", board.display()));
    wait(&mut app, 20);
    assert!(bot(&app).check_game_over().is_some());
}
