//! Going on in zen from any moment of any game.

use crate::common::saving::{record, reloaded};
use crate::common::strategies::{config, game, moves, rules};
use crate::common::{act, start, wait};
use proptest::prelude::*;
use tetris_core::replay::Replay;
use tetris_core::{Action, EventKind, Game, Mode, Piece, Rules, Setup};

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_moment_is_kept_and_can_be_saved(mut game in game(), moves in moves()) {
        for each in moves {
            each.make(&mut game, |_| {});
            let zen = game.clone().into_zen();
            let moment = |game: &Game| {
                let pieces = (game.active(), game.hold(), game.next_pieces().collect::<Vec<_>>());
                let totals = (game.score(), game.lines(), game.level(), game.waiting_garbage());
                (game.stack().clone(), pieces, totals, game.tick(), game.ticks_until_entry(), game.check_game_over())
            };
            prop_assert_eq!(moment(&zen), moment(&game));
            prop_assert_eq!((zen.mode(), zen.lines_left()), (Mode::Zen, None));
            prop_assert_eq!(reloaded(&zen), zen);
        }
    }

    #[test]
    fn a_replay_can_start_from_it(mut game in game(), before in moves(), after in moves()) {
        before.into_iter().for_each(|each| each.make(&mut game, |_| {}));
        let mut zen = game.into_zen();
        let mut replay = Replay::new(&zen);
        record(&mut zen, &mut replay, &after);
        prop_assert_eq!(&reloaded(&zen), &zen);
        prop_assert_eq!(reloaded(&replay).verify(), Ok(zen));
    }

    #[test]
    fn time_does_nothing_to_the_piece_and_the_player_can_lock_it(mut game in game(), moves in moves()) {
        for each in moves {
            each.make(&mut game, |_| {});
            let mut zen = game.clone().into_zen();
            Action::ALL.iter().for_each(|&action| zen.release(action, |_| {}));
            // Taps that wait for a frame are read, and the next piece enters.
            zen.advance(10_000, |_| {});
            prop_assert_eq!(wait(&mut zen, 1 << 40), []);
            let (rules, position) = (zen.rules().clone(), zen.position());
            prop_assert_eq!(position.active().is_none(), zen.check_game_over().is_some());
            if let Some(placement) = position.placements(&rules).iter().next() {
                let pieces = zen.pieces();
                zen.play(placement, |_| {}).unwrap();
                prop_assert_eq!(zen.pieces(), pieces + 1);
            }
        }
    }

    #[test]
    fn a_new_game_becomes_a_new_zen_game(rules in rules(), seed: u64) {
        let playing = |mode| Setup::new(rules.clone(), seed).mode(mode).start().unwrap();
        for mode in [Mode::Endless, Mode::SPRINT, Mode::ULTRA, Mode::Zen] {
            prop_assert_eq!(playing(mode).into_zen(), playing(Mode::Zen));
        }
    }
}

#[test]
fn a_frozen_piece_can_be_moved_again() {
    let mut game = start(Rules::swing(), "", "OO");
    act(&mut game, &[Action::HardDrop]);
    assert!(!game.input(Action::Left, |_| {}));
    assert!(game.into_zen().input(Action::Left, |_| {}));
}

#[test]
fn a_dig_keeps_its_rows_and_gets_no_more() {
    let stack = "GGG....GGG\n".repeat(10).parse().unwrap();
    let setup = Setup::new(Rules::guideline(), 1).mode(Mode::DIG).stack(stack);
    let dig = setup.first_pieces(&[Piece::I]).start().unwrap();
    let rows_rise = |mut game: Game| {
        let events = act(&mut game, &[Action::HardDrop; 2]);
        events.iter().any(|event| matches!(event.kind(), EventKind::RowsRose { .. }))
    };
    assert!(rows_rise(dig.clone()) && !rows_rise(dig.into_zen()));
}
