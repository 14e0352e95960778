//! Held buttons and handling, and what keys must not do under any preset.

use crate::common::{act, corner, locks, setup, ticks_of, wait};
use tetris_core::Action::{HardDrop, Left, Right, RotateCcw, RotateCw, SoftDrop};
use tetris_core::rules::Preset;
use tetris_core::{EventKind, Game, Handling, Piece, Rules};

fn game(handling: Handling) -> Game {
    setup(Rules::guideline(), "", "OOOO").handling(handling).start().unwrap()
}

#[test]
fn a_shift_acts_at_once_and_repeats_as_the_handling_says() {
    let repeats = |handling| {
        let (mut game, mut events) = (game(handling), Vec::new());
        game.press(Left, |event| events.push(event));
        events.extend(wait(&mut game, 900));
        ticks_of(&events, |kind| matches!(kind, EventKind::Shifted { .. }))
    };
    assert_eq!(repeats(Handling::new()), [0, 167, 200, 233]);
    assert_eq!(repeats(Handling::new().with_repeat_interval(0)), [0, 167, 167, 167]);
    assert_eq!(repeats(Handling::new().with_repeat_delay(0)), [0, 33, 66, 99]);
    assert_eq!(repeats(Handling::new().with_repeat_delay(0).with_repeat_interval(0)), [0; 4]);
}

#[test]
fn the_later_direction_wins_and_the_other_resumes() {
    let mut game = game(Handling::new());
    game.press(Right, |_| {});
    game.press(Left, |_| {});
    wait(&mut game, 400);
    assert_eq!(corner(&game).0, 0);
    game.release(Left, |_| {});
    wait(&mut game, 500);
    assert_eq!(corner(&game).0, 8);
}

fn shifts_in(game: &mut Game, ticks: u64) -> Vec<u64> {
    ticks_of(&wait(game, ticks), |kind| matches!(kind, EventKind::Shifted { .. }))
}

#[test]
fn a_kept_charge_goes_on_from_where_the_tap_found_it() {
    let first_repeat = |keeps, held_for| {
        let mut game = game(Handling::new().with_kept_charge(keeps));
        game.press(Left, |_| {});
        wait(&mut game, held_for);
        game.press(Right, |_| {});
        wait(&mut game, 50);
        game.release(Right, |_| {});
        shifts_in(&mut game, 200)[0] - held_for - 50
    };
    assert_eq!([first_repeat(false, 100), first_repeat(false, 180)], [167, 167]);
    assert_eq!([first_repeat(true, 100), first_repeat(true, 180)], [67, 20]);
}

#[test]
fn the_cut_delay_holds_back_a_blocked_shift_after_a_turn_a_hold_or_a_lock() {
    let at_wall = |interval| {
        let handling = Handling::new().with_repeat_interval(interval).with_cut_delay(50);
        let mut game = setup(Rules::guideline(), "", "IOOO").handling(handling).start().unwrap();
        game.press(Left, |_| {});
        wait(&mut game, 300);
        game
    };
    for interval in [0, 10] {
        for action in [RotateCw, tetris_core::Action::Hold, HardDrop] {
            let mut game = at_wall(interval);
            act(&mut game, &[action]);
            assert_eq!(shifts_in(&mut game, 100)[0], 350, "{action:?} at {interval}");
        }
    }
    let mut game = at_wall(0);
    crate::common::land(&mut game);
    let lock = ticks_of(&wait(&mut game, 500), |kind| matches!(kind, EventKind::Locked { .. }))[0];
    // The tick of a lock by timer is the first of the delay.
    assert_eq!(shifts_in(&mut game, 100)[0], lock + 49);

    let mut on_its_way = self::game(Handling::new().with_cut_delay(50));
    on_its_way.press(Left, |_| {});
    wait(&mut on_its_way, 160);
    act(&mut on_its_way, &[RotateCw]);
    assert_eq!(shifts_in(&mut on_its_way, 10), [167]);
}

#[test]
fn a_soft_drops_floor_counts_only_where_gravity_is_slower() {
    let rows_in_a_second = |level, floor| {
        let handling = Handling::new().with_soft_drop_factor(2).with_soft_drop_floor(floor);
        let mut game =
            setup(Rules::guideline(), "", "OO").level(level).handling(handling).start().unwrap();
        game.press(SoftDrop, |_| {});
        wait(&mut game, 1010);
        game.score() - 1
    };
    assert_eq!([rows_in_a_second(1, 0), rows_in_a_second(1, 3)], [2, 6]);
    assert_eq!([rows_in_a_second(7, 0), rows_in_a_second(7, 3)], [10, 10]);
}

#[test]
fn a_held_soft_drop_has_its_speed_and_does_not_lock() {
    let row_after_100 = |handling| {
        let mut game = game(handling);
        game.press(SoftDrop, |_| {});
        wait(&mut game, 100);
        (corner(&game).1, game.score())
    };
    assert_eq!(row_after_100(Handling::new()), (16, 3));
    assert_eq!(row_after_100(Handling::new().with_soft_drop_factor(0)), (18, 1));
    assert_eq!(row_after_100(Handling::new().with_instant_soft_drop()), (0, 19));
}

#[test]
fn holding_a_drop_does_not_lock_a_run_of_pieces() {
    for (rules, action) in [
        (Rules::classic(), SoftDrop),
        (Rules::swing(), SoftDrop),
        (Rules::guideline(), SoftDrop),
        (Rules::guideline(), HardDrop),
    ] {
        let mut game = Game::new(rules, 1);
        for _ in 0..50 {
            game.press(action, |_| {});
            wait(&mut game, 100);
        }
        assert_eq!(game.pieces(), 1);
    }
}

#[test]
fn a_held_soft_drop_goes_on_after_a_hard_drop() {
    let mut game = game(Handling::new());
    game.press(SoftDrop, |_| {});
    act(&mut game, &[HardDrop]);
    wait(&mut game, 100);
    assert_eq!(corner(&game).1, 17);
}

#[test]
fn keys_in_the_air_leave_the_fall_times_unchanged() {
    for preset in Preset::ALL {
        let falls = |actions: &[_]| {
            let mut game = crate::common::start(preset.rules(), "", "T");
            let ticks = game.rules().tick_rate().ticks(std::time::Duration::from_secs(5));
            let events: Vec<_> = (0..ticks)
                .flat_map(|_| [act(&mut game, actions), wait(&mut game, 1)].concat())
                .collect();
            ticks_of(&events, |kind| matches!(kind, EventKind::Fell { .. }))
        };
        assert!(falls(&[]).len() >= 4);
        assert_eq!(falls(&[Left, RotateCw, Right]), falls(&[]), "{preset}");
    }
}

#[test]
fn turning_from_the_entry_on_neither_ends_the_game_nor_overflows() {
    for (preset, piece) in
        Preset::ALL.iter().flat_map(|preset| Piece::ALL.map(|piece| (preset, piece)))
    {
        for turn in [RotateCw, RotateCcw] {
            let mut game = crate::common::start(preset.rules(), "", &piece.to_string());
            game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
            assert_eq!(locks(&act(&mut game, &[turn; 4])), []);
            act(&mut game, &[SoftDrop; 5]);
            let before = game.active().expect("the game goes on");
            (0..100_000).for_each(|_| _ = game.input(turn, |_| {}));
            assert_eq!(game.active(), Some(before), "{preset} {piece}");
        }
    }
}
