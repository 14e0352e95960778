//! The two Java games.

use crate::common::{act, land, locks, rows, setup, start, ticks_of, wait};
use tetris_core::Action::{HardDrop, Hold, Left, RotateCcw, RotateCw, SoftDrop};
use tetris_core::{EventKind, GameOver, Piece, Rules};

#[test]
fn one_to_four_rows_score_by_the_table() {
    for (rules, points) in
        [(Rules::classic(), [1, 10, 30, 200]), (Rules::swing(), [10, 20, 50, 100])]
    {
        for (count, points) in (1..).zip(points) {
            let mut game = start(rules.clone(), &"GGGG.GGGGG/".repeat(count), "IO");
            game.step(|_| {});
            if game.active().unwrap().cells().width() > 1 {
                act(&mut game, &[RotateCw]);
            }
            land(&mut game);
            game.step(|_| {});
            assert_eq!((game.lines(), game.score()), (count as u32, points));
        }
    }
}

#[test]
fn gravity_keeps_the_games_beat_across_pieces() {
    let mut game = start(Rules::classic(), "GGGG.GGGGG", "TLO");
    wait(&mut game, 700);
    act(&mut game, &[HardDrop]);
    assert_eq!(rows(&game), "...TTT....");
    assert_eq!(
        ticks_of(&wait(&mut game, 1000), |kind| matches!(kind, EventKind::Fell { .. })),
        [800, 1600]
    );
}

#[test]
fn in_classic_only_z_can_turn_where_it_enters() {
    for piece in Piece::ALL {
        let turned = start(Rules::classic(), "", &piece.to_string()).input(RotateCw, |_| {});
        assert_eq!(turned, matches!(piece, Piece::Z | Piece::O), "{piece}");
    }
}

#[test]
fn classic_ends_when_the_top_rows_fifth_cell_is_filled() {
    let mut game = start(Rules::classic(), &"....G...../".repeat(19), "II");
    act(&mut game, &[SoftDrop]);
    assert_eq!(game.check_game_over(), Some(GameOver::TopOut));
}

#[test]
fn a_swing_drop_freezes_the_piece_until_the_next_step() {
    let mut game = setup(Rules::swing(), "", "TT").level(4).start().unwrap();
    assert_eq!(act(&mut game, &[RotateCcw, Hold]), []);
    act(&mut game, &[HardDrop]);
    assert_eq!(act(&mut game, &[Left, RotateCw, SoftDrop, HardDrop]), []);
    assert_eq!(locks(&wait(&mut game, 400))[0].0, 400);
}

#[test]
fn swing_ends_on_touching_the_top_row_but_still_scores_it() {
    let mut game =
        start(Rules::swing(), &format!("GGGG..GGGG/GGGG..GGGG/{}", "....G...../".repeat(18)), "OO");
    game.step(|_| {});
    assert_eq!((game.check_game_over(), game.score()), (Some(GameOver::TopOut), 20));
}
