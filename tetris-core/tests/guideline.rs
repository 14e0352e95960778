//! Modern rules: kicks, spins, points, timing and garbage.

use crate::common::{act, corner, drop_after, land, locks, rows, setup, start, ticks_of, wait};
use tetris_core::Action::{HardDrop, Hold, Left, Right, RotateCcw, RotateCw, SoftDrop};
use tetris_core::{Cells, EventKind, Game, GameOver, Piece, Rules, Setup, Spin, Stack, Tile, Turn};

fn game(board: &str, queue: &str) -> Game {
    start(Rules::guideline(), board, queue)
}

/// A piece in `state` with its origin at (5, 10), on a board that is solid but for `open`.
///
/// It enters there, from the first seed that deals it in that state.
fn enclosed(piece: Piece, state: usize, open: impl Fn((i32, i32)) -> bool) -> Game {
    let rules = Rules::guideline()
        .to_builder()
        .entries(piece, &[(5, 10); 4])
        .entry_drop(false)
        .build()
        .unwrap();
    let mut stack = Stack::new(10, 40).unwrap();
    let own = rules.states(piece)[state].offset(5, 10).to_array();
    for cell in (1..10)
        .flat_map(|x| (0..16).map(move |y| (x, y)))
        .filter(|cell| !open(*cell) && !own.contains(cell))
    {
        stack.set(cell.0, cell.1, Some(Tile::GARBAGE));
    }
    let games =
        (0..).map(|seed| Setup::new(rules.clone(), seed).stack(stack.clone()).start().unwrap());
    games
        .take(5000)
        .find(|game| {
            game.active().is_some_and(|active| (active.piece(), active.state()) == (piece, state))
        })
        .unwrap()
}

#[test]
fn each_kick_is_taken_where_only_it_fits() {
    let usual = [
        [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(1, 0), (1, -1), (0, 2), (1, 2)],
        [(1, 0), (1, 1), (0, -2), (1, -2)],
        [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    let long = [
        [(-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(1, 0), (-2, 0), (1, -2), (-2, 1)],
    ];
    let mut exercised = std::collections::HashSet::new();
    for piece in Piece::ALL.into_iter().filter(|&piece| piece != Piece::O) {
        for (state, kicks) in if piece == Piece::I { long } else { usual }.into_iter().enumerate() {
            for (turn, from, to, sign) in
                [(Turn::Cw, state, (state + 1) % 4, 1), (Turn::Ccw, (state + 1) % 4, state, -1)]
            {
                let place = |(x, y): (i32, i32)| -> Cells {
                    Rules::guideline().states(piece)[to].offset(5 + sign * x, 10 + sign * y)
                };
                for kick in kicks {
                    let mut game =
                        enclosed(piece, from, |cell| place(kick).to_array().contains(&cell));
                    // For some shapes, the room for one kick is room for an earlier one too.
                    let first = [(0, 0)]
                        .into_iter()
                        .chain(kicks)
                        .find(|&kick| game.board().fits(place(kick)))
                        .unwrap();
                    assert!(game.rotate(turn, |_| {}));
                    assert_eq!(
                        game.active().unwrap().cells(),
                        place(first),
                        "{piece} {from} {turn:?}"
                    );
                    exercised.insert((piece == Piece::I, state, turn, first));
                }
            }
        }
    }
    assert_eq!(exercised.iter().filter(|case| case.3 != (0, 0)).count(), 64);
}

#[test]
fn every_corner_pattern_in_every_facing_has_its_spin() {
    // Clockwise from the top left, so that facing n points between corners n and n + 1.
    let corners = [(4, 11), (6, 11), (6, 9), (4, 9)];
    for (facing, pattern) in (0..4).flat_map(|facing| (0..16).map(move |pattern| (facing, pattern)))
    {
        let filled = |corner: usize| pattern >> (corner % 4) & 1 == 1;
        let open = |(x, y): (i32, i32)| {
            (x - 5).abs() + (y - 10).abs() <= 1
                || (0..4).any(|corner| corners[corner] == (x, y) && !filled(corner))
        };
        let mut game = enclosed(Piece::T, (facing + 3) % 4, open);
        act(&mut game, &[RotateCw]);
        let falls = game.ghost() != game.active().map(|piece| piece.cells());
        let expected = match (0..4).filter(|&corner| filled(corner)).count() {
            3.. if !falls && filled(facing) && filled(facing + 1) => Spin::Full,
            3.. if !falls => Spin::Mini,
            _ => Spin::None,
        };
        assert_eq!(
            drop_after(&mut game, &[]).spin(),
            expected,
            "facing {facing}, corners {pattern:04b}"
        );
    }
}

#[test]
fn the_last_kick_makes_a_mini_full() {
    let target = Rules::guideline().states(Piece::T)[1].offset(4, 8).to_array();
    let mut game = enclosed(Piece::T, 0, |cell| target.contains(&cell) || cell == (5, 7));
    assert_eq!(drop_after(&mut game, &[RotateCw]).spin(), Spin::Full);
}

fn spin_double(game: &mut Game) -> tetris_core::Lock {
    act(game, &[RotateCw]);
    land(game);
    drop_after(game, &[RotateCw])
}

#[test]
fn a_spin_double_scores_and_the_next_piece_inherits_only_the_combo() {
    let mut game = game("GGGG....../GGG...GGGG/GGGG.GGGGG/GGGGGGGG..", "TOI");
    let lock = spin_double(&mut game);
    assert_eq!((lock.spin(), lock.lines(), lock.points(), lock.attack()), (Spin::Full, 2, 1200, 4));
    let lock = drop_after(&mut game, &[Right; 4]);
    assert_eq!(
        (lock.spin(), lock.lines(), lock.combo(), lock.back_to_back(), lock.points()),
        (Spin::None, 1, 1, false, 150)
    );
}

#[test]
fn back_to_back_fours_and_a_perfect_clear() {
    let mut game =
        setup(Rules::guideline(), &"GGGGG.GGGG/".repeat(8), "III").level(2).start().unwrap();
    let (first, second) = (drop_after(&mut game, &[RotateCw]), drop_after(&mut game, &[RotateCw]));
    assert_eq!((first.points(), first.attack()), (2 * 800, 4));
    assert_eq!(
        (second.points(), second.attack(), second.perfect_clear()),
        (2 * (1200 + 50 + 3200), 10, true)
    );
}

#[test]
fn a_perfect_clear_counts_while_garbage_waits_and_cancels_it() {
    let mut game = game("GGG....GGG", "IO");
    game.receive_garbage(3, 0, |_| {}).unwrap();
    let events = act(&mut game, &[HardDrop]);
    assert_eq!((locks(&events)[0].1.points(), game.waiting_garbage()), (900, 0));
    assert!(
        events.iter().any(|event| matches!(event.kind(), EventKind::AttackSent { rows: 7, .. }))
    );
}

#[test]
fn garbage_rises_oldest_first_and_can_end_the_game() {
    let mut game = game("", "III");
    game.receive_garbage(1, 0, |_| {}).unwrap();
    game.receive_garbage(2, 9, |_| {}).unwrap();
    assert!(game.receive_garbage(1, 10, |_| {}).is_err());
    act(&mut game, &[HardDrop]);
    assert_eq!(rows(&game), "...IIII.../.GGGGGGGGG/GGGGGGGGG./GGGGGGGGG.");
    game.receive_garbage(36, 0, |_| {}).unwrap();
    act(&mut game, &[HardDrop]);
    assert_eq!(game.check_game_over(), Some(GameOver::GarbageOut));
}

#[test]
fn blocking_the_entry_and_locking_above_the_top_end_the_game() {
    assert_eq!(game(&"....G...../".repeat(21), "T").check_game_over(), Some(GameOver::BlockOut));
    let mut game = game(&"....G...../".repeat(20), "TT");
    act(&mut game, &[HardDrop]);
    assert_eq!(game.check_game_over(), Some(GameOver::LockOut));
}

#[test]
fn hold_works_once_between_locks() {
    let mut game = game("", "TIOL");
    assert!(game.input(Hold, |_| {}) && !game.input(Hold, |_| {}));
    act(&mut game, &[HardDrop, Hold]);
    assert_eq!((game.active().unwrap().piece(), game.hold()), (Piece::T, Some(Piece::O)));
}

#[test]
fn gravity_keeps_its_remainder_and_passes_a_row_a_tick() {
    let at_level = |level| setup(Rules::guideline(), "", "T").level(level).start().unwrap();
    assert_eq!(
        ticks_of(&wait(&mut at_level(3), 2500), |kind| matches!(kind, EventKind::Fell { .. })),
        [618, 1236, 1854, 2472]
    );
    let mut fastest = at_level(20);
    wait(&mut fastest, 5);
    assert_eq!(corner(&fastest).1, 19 - 10);
}

#[test]
fn a_piece_locks_after_500_ticks_or_its_fifteenth_reset() {
    let mut game = game("", "TTT");
    land(&mut game);
    assert!(!game.input(SoftDrop, |_| {}));
    assert_eq!(locks(&wait(&mut game, 500))[0].0, 500);

    land(&mut game);
    for reset in 0..15 {
        assert_eq!(locks(&wait(&mut game, 499)), []);
        act(&mut game, &[[Left, Right][reset % 2]]);
    }
    assert_eq!(locks(&wait(&mut game, 1)).len(), 1);
}

#[test]
fn the_last_reset_does_not_lock_a_piece_in_the_air() {
    let mut game = game("....G...../....G.....", "OO");
    land(&mut game);
    (0..14).for_each(|reset| _ = act(&mut game, &[[Left, Right][reset % 2]]));
    act(&mut game, &[Right]);
    let events = wait(&mut game, 2500);
    assert_eq!(
        locks(&events)
            .iter()
            .map(|(tick, lock)| (*tick, lock.cells().bottom()))
            .collect::<Vec<_>>(),
        [(2500, 0)]
    );
}

#[test]
fn a_piece_cannot_stall_on_a_ledge_or_by_kicking_off_the_floor() {
    for (board, piece, cycle) in
        [("....G.....", "OO", [Left, Right]), ("", "II", [RotateCw, RotateCcw])]
    {
        let mut game = game(board, piece);
        land(&mut game);
        act(&mut game, &[Right]);
        while game.pieces() == 0 {
            assert!(game.tick() < 150_000, "{piece}");
            act(&mut game, &cycle);
            wait(&mut game, 1);
        }
    }
}
