//! Marathon, dig and zen.

use crate::common::{act, corner, land, wait};
use tetris_core::bot::Bot;
use tetris_core::{Action, Game, GameOver, Mode, Rules, Setup, Tile};

fn playing(rules: Rules, mode: Mode, seed: u64) -> Game {
    Setup::new(rules, seed).mode(mode).start().unwrap()
}

fn place(game: &mut Game) {
    game.play(Bot::survivor().choose(game.rules(), &game.position()).unwrap(), |_| {}).unwrap();
}

fn garbage_rows(game: &Game) -> u32 {
    (0..40).filter(|&y| (0..10).any(|x| game.stack().tile(x, y) == Some(Tile::GARBAGE))).count()
        as u32
}

#[test]
fn a_marathon_ends_on_the_lock_that_reaches_its_rows() {
    let mut game = playing(Rules::guideline(), Mode::MARATHON, 1);
    while game.lines() < 150 {
        place(&mut game);
    }
    assert_eq!(game.check_game_over(), Some(GameOver::GoalReached));
}

#[test]
fn a_dig_is_topped_up_after_each_lock_with_no_clear_until_its_rows_are_gone() {
    let mut game = playing(Rules::guideline(), Mode::DIG, 1);
    while let Some(left @ 1..) = game.lines_left() {
        let lines = game.lines();
        place(&mut game);
        assert!(game.lines() > lines || garbage_rows(&game) == left.min(10));
    }
    assert_eq!((game.check_game_over(), garbage_rows(&game)), (Some(GameOver::GoalReached), 0));
}

#[test]
fn a_dig_starts_with_ten_rows_or_fewer_and_no_hole_is_beside_another() {
    let short = Rules::guideline().to_builder().visible_height(9).width(4).build().unwrap();
    for (rules, goal, height) in
        [(Rules::nes(), 18, 10), (Rules::guideline(), 3, 3), (short, 18, 4)]
    {
        for seed in 0..50 {
            let board = *playing(rules.clone(), Mode::dig(goal), seed).board();
            assert_eq!(board.stack_height(), height);
            let is_good = |y| {
                board.row(y).count_ones() == board.width() as u32 - 1
                    && board.row(y) != board.row(y + 1)
            };
            assert!((0..height).all(is_good), "{board}");
        }
    }
}

#[test]
fn in_zen_time_neither_moves_nor_locks_a_piece() {
    for rules in [Rules::classic(), Rules::swing(), Rules::guideline(), Rules::nes()] {
        let mut game = playing(rules, Mode::Zen, 1);
        assert_eq!(wait(&mut game, 1 << 50), []);
        let deadline = game.next_deadline().unwrap();
        assert_eq!(wait(&mut game, deadline), []);
        land(&mut game);
        assert_eq!((wait(&mut game, 1 << 50), game.lock_progress().is_none()), (vec![], true));
        place(&mut game);
        assert_eq!(game.pieces(), 1);
    }
}

#[test]
fn in_zen_a_held_soft_drop_still_works_and_a_drop_that_would_freeze_locks() {
    let mut game = playing(Rules::guideline(), Mode::Zen, 1);
    game.press(Action::SoftDrop, |_| {});
    wait(&mut game, 5000);
    assert_eq!((corner(&game).1, game.pieces()), (0, 0));

    let mut game = playing(Rules::swing(), Mode::Zen, 1);
    act(&mut game, &[Action::HardDrop]);
    assert_eq!(game.pieces(), 1);
}
