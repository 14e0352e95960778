//! Two-player matches.

use crate::common::strategies::{Move, config, game, moves};
use proptest::prelude::*;
use tetris_core::replay::{MatchReplay, MatchVerifyError, RecordedMatch, Replay};
use tetris_core::{Action, Input, Match, Mode, Player, Rules};

fn act(versus: &mut Match, player: Player, actions: &[Action]) {
    actions.iter().for_each(|&action| versus.apply(player, Input::act(action), |_, _| {}).unwrap());
}

fn ready_for_fours() -> Match {
    Match::new(crate::common::start(Rules::guideline(), &"GGGGG.GGGG/".repeat(5), "IOOOO"))
}

#[test]
fn attack_arrives_as_the_next_tick_begins_with_the_same_holes_for_both() {
    let mut versus = ready_for_fours();
    Player::BOTH
        .into_iter()
        .for_each(|player| act(&mut versus, player, &[Action::RotateCw, Action::HardDrop]));
    assert_eq!(versus.game(Player::Two).waiting_garbage(), 0);
    versus.advance(1, |_, _| {});
    assert_eq!(versus.game(Player::Two).waiting_garbage(), 4);
    assert_eq!(versus.game(Player::One), versus.game(Player::Two));
}

#[test]
fn two_players_who_do_the_same_draw() {
    let mut versus = Match::new(tetris_core::Game::new(Rules::guideline(), 1));
    versus.advance(u64::MAX, |_, _| {});
    assert_eq!(versus.outcome().map(|outcome| outcome.winner()), Some(None));
}

#[test]
fn a_finished_sprint_and_a_higher_ultra_score_win() {
    for mode in [Mode::sprint(1), Mode::ultra(1)] {
        let mut versus = Match::new(
            crate::common::setup(Rules::guideline(), "G........./GGG....GGG", "IOO")
                .mode(mode)
                .start()
                .unwrap(),
        );
        act(&mut versus, Player::Two, &[Action::HardDrop]);
        versus.advance(2000, |_, _| {});
        assert_eq!(versus.outcome().unwrap().winner(), Some(Player::Two));
    }
}

#[test]
fn sides_from_two_matches_do_not_verify_as_one() {
    let game = ready_for_fours().game(Player::One).clone();
    let mut recorded = RecordedMatch::between(game.clone(), game.clone());
    for action in [Action::RotateCw, Action::HardDrop] {
        recorded.apply(Player::One, Input::act(action), |_, _| {}).unwrap();
    }
    recorded.advance(5, |_, _| {});
    let replay = recorded.replay().unwrap();
    assert_eq!(replay.verify().unwrap().game(Player::Two).waiting_garbage(), 4);

    let (mut spared, mut never_attacked) = (game.clone(), Replay::new(&game));
    spared.advance(5, |_| {});
    never_attacked.finish(&spared);
    let mixed = MatchReplay::new([replay.side(Player::One).clone(), never_attacked]);
    assert_eq!(mixed.verify(), Err(MatchVerifyError::NotOneMatch));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_recorded_match_verifies_as_a_whole(game in game(), ours in moves(), theirs in moves()) {
        let attacking = game.rules().to_builder().attack([1, 2, 3, 4, 5]).build().unwrap();
        let game = tetris_core::Setup::new(attacking, game.seed()).stack(game.stack().clone()).start().unwrap();
        let mut recorded = RecordedMatch::between(game.clone(), game);
        for pair in ours.into_iter().zip(theirs) {
            for (player, each) in [(Player::One, pair.0), (Player::Two, pair.1)] {
                match each {
                    Move::Apply(input) => _ = recorded.apply(player, input, |_, _| {}),
                    Move::Wait(ticks) => recorded.advance(ticks, |_, _| {}),
                }
            }
        }
        let (played, real) = (recorded.replay().unwrap().verify().unwrap(), recorded.versus());
        prop_assert_eq!(Player::BOTH.map(|player| played.game(player)), Player::BOTH.map(|player| real.game(player)));
        prop_assert!(real.outcome().is_none() || played.outcome() == real.outcome());
    }

    #[test]
    fn neither_seat_nor_slicing_matters(game in game(), ours in moves(), theirs in moves()) {
        let attacking = game.rules().to_builder().attack([1, 2, 3, 4, 5]).build().unwrap();
        let game = tetris_core::Setup::new(attacking, game.seed()).stack(game.stack().clone()).start().unwrap();
        let (mut first, mut second) = (Match::new(game.clone()), Match::new(game));
        for pair in ours.into_iter().zip(theirs) {
            for (player, each) in [(Player::One, pair.0), (Player::Two, pair.1)] {
                let Move::Apply(input) = each else { continue };
                _ = first.apply(player, input, |_, _| {});
            }
            for (player, each) in [(Player::One, pair.1), (Player::Two, pair.0)] {
                let Move::Apply(input) = each else { continue };
                _ = second.apply(player, input, |_, _| {});
            }
            if let Move::Wait(ticks) = pair.0 {
                first.advance(ticks, |_, _| {});
                (0..ticks).for_each(|_| second.advance(1, |_, _| {}));
            }
            prop_assert_eq!(Player::BOTH.map(|player| first.game(player)), Player::BOTH.map(|player| second.game(player.other())));
        }
        let winner = |versus: &Match| versus.outcome().map(|outcome| outcome.winner());
        prop_assert_eq!(winner(&first), winner(&second).map(|winner| winner.map(Player::other)));
    }
}
