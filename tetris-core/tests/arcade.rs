//! The arcade's rules.

use crate::common::{act, corner, land, locks, setup, start, wait};
use tetris_core::bot::Bot;
use tetris_core::{Action, Game, GameOver, Grade, Input, Mode, Piece, Rules, Setup};

/// A game on its first frame.
fn at_level(level: u32, board: &str, queue: &str) -> Game {
    let mut game = setup(Rules::arcade(), board, queue).level(level).start().unwrap();
    wait(&mut game, 1);
    game
}

/// Pushes the piece down until it locks, and waits for the next.
fn push(game: &mut Game) {
    game.press(Action::SoftDrop, |_| {});
    while game.active().is_some() {
        wait(game, 1);
    }
    game.release(Action::SoftDrop, |_| {});
    wait(game, game.ticks_until_entry().unwrap_or(0));
}

#[test]
fn seeds_give_their_golden_pieces_and_checksum() {
    let mut game = Game::new(Rules::arcade(), 42);
    let mut next = |_| {
        wait(&mut game, 71);
        let piece = game.active().unwrap().piece();
        game.play(Bot::survivor().choose(game.rules(), &game.position()).unwrap(), |_| {}).unwrap();
        piece.letter()
    };
    let letters: String = (0..14).map(&mut next).collect();
    assert_eq!((letters.as_str(), game.checksum()), ("ILJOSTIJOOTISZ", 12_702_953_538_862_443_922));
}

#[test]
fn the_first_piece_enters_on_the_first_frame_turned_by_a_held_button() {
    let mut game = start(Rules::arcade(), "", "T");
    assert_eq!(game.active(), None);
    [Action::RotateCw, Action::RotateCcw].into_iter().for_each(|action| game.press(action, |_| {}));
    wait(&mut game, 1);
    assert_eq!((game.active().unwrap().state(), game.level()), (3, 0));
}

#[test]
fn at_20g_a_piece_lands_as_it_enters_and_locks_thirty_frames_later_whatever_it_does() {
    let mut game = at_level(500, "", "TT");
    assert_eq!(corner(&game).1, 0);
    wait(&mut game, 20);
    act(&mut game, &[Action::Left, Action::Right]);
    assert_eq!(locks(&wait(&mut game, 20))[0].0, 31);
}

#[test]
fn a_blocked_turn_kicks_sideways_unless_its_centre_column_is_blocked_first() {
    // An upright T beside a wall of the stack kicks. Under a roof over its centre, a flat one does not.
    let mut game = at_level(0, "...G....../...G....../...G......", "T");
    act(&mut game, &[Action::RotateCcw]);
    land(&mut game);
    assert!(game.input(Action::RotateCw, |_| {}) && corner(&game).0 == 4);

    for has_rule in [true, false] {
        let rules = Rules::arcade().to_builder().centre_column_rule(has_rule).build().unwrap();
        let mut game = start(rules, ".G......../........../..........", "T");
        wait(&mut game, 1);
        land(&mut game);
        act(&mut game, &[Action::Left; 3]);
        assert_eq!(game.input(Action::RotateCw, |_| {}), !has_rule);
    }
}

#[test]
fn a_shift_charged_between_pieces_repeats_from_the_first_frame() {
    let mut game = at_level(0, "", "OO");
    land(&mut game);
    act(&mut game, &[Action::SoftDrop]);
    game.press(Action::Left, |_| {});
    wait(&mut game, 30 + 3);
    assert_eq!(corner(&game).0, 1);
}

#[test]
fn only_a_clear_passes_a_stop_and_it_scores_by_level_rows_pushed_and_combo() {
    let mut game = at_level(98, "GGGG..GGGG/GGGG..GGGG", "OOOO");
    act(&mut game, &[Action::Left; 4]);
    push(&mut game);
    act(&mut game, &[Action::Right; 4]);
    push(&mut game);
    assert_eq!((game.level(), game.next_level_stop()), (99, Some(100)));
    push(&mut game);
    // (101 / 4 rounded up + 18 rows + the push that locks) × 2 rows × a combo of 3.
    assert_eq!(
        (game.score(), game.level(), game.next_level_stop()),
        ((26 + 19) * 2 * 3, 102, Some(200))
    );
}

#[test]
fn gm_needs_every_gate() {
    for (waits_at_500, grade) in [(0, "GM"), (27_000, "S9")] {
        let rules = Rules::arcade().to_builder().width(4).no_gravity(true).build().unwrap();
        let mut game = Setup::new(rules, 0).queue(&[Piece::I; 3]).start().unwrap();
        wait(&mut game, 1);
        game.apply(Input::add_points(126_000), |_| {}).unwrap();
        for level in [299, 499, 998] {
            game.apply(Input::set_level(level), |_| {}).unwrap();
            wait(&mut game, if level == 499 { waits_at_500 } else { 0 });
            push(&mut game);
        }
        assert_eq!((game.level(), game.check_game_over()), (999, Some(GameOver::LastLevel)));
        assert!(game.grade().unwrap().to_string() == grade && game.grade() <= Some(Grade::GM));
    }
}

#[test]
fn the_last_level_does_not_complete_a_sprint() {
    let mut game =
        setup(Rules::arcade(), "GGG....GGG", "I").level(998).mode(Mode::SPRINT).start().unwrap();
    wait(&mut game, 100);
    assert_eq!((game.check_game_over(), game.lines_left()), (Some(GameOver::LastLevel), Some(39)));
}
