//! The console game, frame by frame.

use crate::common::{act, corner, land, locks, rows, setup, start, ticks_of, wait};
use tetris_core::Action::{HardDrop, Left, Right, RotateCcw, RotateCw, SoftDrop};
use tetris_core::bot::Bot;
use tetris_core::{EventKind, Game, GameOver, Rules, Setup};

fn game(board: &str, queue: &str) -> Game {
    start(Rules::nes(), board, queue)
}

fn shifts(game: &mut Game, frames: u64) -> Vec<u64> {
    ticks_of(&wait(game, frames), |kind| matches!(kind, EventKind::Shifted { .. }))
}

#[test]
fn a_held_shift_repeats_after_16_frames_and_then_every_6() {
    let mut game = game("", "OO");
    game.press(Left, |_| {});
    assert_eq!(shifts(&mut game, 60), [1, 17, 23, 29]);
}

#[test]
fn a_wall_charges_the_repeat_for_the_next_piece() {
    let mut game = game("", "OO");
    game.press(Left, |_| {});
    wait(&mut game, 60);
    land(&mut game);
    game.step(|_| {});
    assert_eq!(shifts(&mut game, 17), [71, 77]);
}

#[test]
fn a_tap_between_frames_counts_and_right_and_clockwise_win() {
    let mut game = game("", "TT");
    for action in [Left, Right, RotateCcw, RotateCw] {
        game.press(action, |_| {});
        game.release(action, |_| {});
    }
    wait(&mut game, 5);
    assert_eq!((corner(&game), game.active().unwrap().state()), ((5, 18), 1));
    assert_eq!(act(&mut game, &[HardDrop]), []);
}

#[test]
fn the_first_96_frames_have_no_gravity() {
    let falls = |level| {
        let mut game = setup(Rules::nes(), "", "T").level(level).start().unwrap();
        ticks_of(&wait(&mut game, 100), |kind| matches!(kind, EventKind::Fell { .. }))
    };
    assert_eq!((falls(0), falls(18), falls(29)), (vec![97], vec![97, 100], vec![97, 98, 99, 100]));
}

#[test]
fn a_push_scores_its_drops_less_one_and_needs_a_new_press() {
    let mut game = game("", "OO");
    game.press(SoftDrop, |_| {});
    let events = wait(&mut game, 90);
    assert_eq!(
        ticks_of(&events, |kind| matches!(kind, EventKind::SoftDropped { .. })),
        (3..=37).step_by(2).collect::<Vec<_>>()
    );
    assert_eq!((locks(&events)[0].0, game.score(), corner(&game).1), (39, 18, 18));
}

#[test]
fn the_entry_delay_grows_with_height_and_a_clear_waits_for_the_beat() {
    let delay = |board: &str, frame| {
        let mut game = game(board, "OO");
        wait(&mut game, frame);
        land(&mut game);
        game.step(|_| {});
        game.ticks_until_entry().unwrap()
    };
    assert_eq!(
        [0, 1, 5, 12, 13].map(|height| delay(&"....G...../".repeat(height), 0)),
        [10, 12, 14, 16, 18]
    );
    assert_eq!([0, 1, 2, 3].map(|frame| delay("GGGG..GGGG", frame)), [29, 28, 27, 30]);
}

#[test]
fn the_level_first_rises_by_the_consoles_formula() {
    for (level, lines) in [(0, 10), (9, 100), (15, 100), (16, 110), (18, 130), (29, 240)] {
        let mut game = Setup::new(Rules::nes(), 1).level(level).start().unwrap();
        while game.lines() < lines + 10 {
            assert_eq!(game.level(), level + u32::from(game.lines() >= lines));
            game.play(Bot::survivor().choose(game.rules(), &game.position()).unwrap(), |_| {})
                .unwrap();
            game.advance(game.ticks_until_entry().unwrap(), |_| {});
        }
        assert_eq!(game.level(), level + 2);
    }
}

#[test]
fn a_piece_may_enter_overlapping_but_not_lock_so() {
    let mut game = game(&"....G...../".repeat(20), "OO");
    let mut escaped = game.clone();
    assert!(escaped.input(Right, |_| {}));
    game.step(|_| {});
    assert_eq!(
        (game.check_game_over(), escaped.check_game_over()),
        (Some(GameOver::BlockOut), None)
    );
}

#[test]
fn cells_locked_above_the_top_vanish() {
    let mut game = game(&".....G..../".repeat(18), "IO");
    act(&mut game, &[RotateCw, SoftDrop]);
    assert!(rows(&game).starts_with(".....I..../.....I..../.....G"));
}
