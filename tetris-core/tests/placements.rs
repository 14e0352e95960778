//! The move generator, against a slow search that presses real buttons.

use std::collections::{HashMap, HashSet};

use crate::common::strategies::{config, game, moves, wander};
use crate::common::{locks, start};
use proptest::prelude::*;
use tetris_core::bot::Bot;
use tetris_core::{
    Action, Cells, EventKind, Game, GameOver, Handling, Piece, Placement, Position, Rules, Setup,
    Spin, Stack, Tile, perft,
};

/// Every resting place and its best spin, found by trying every action from every place.
fn slow_placements(game: &Game) -> HashMap<Cells, Spin> {
    let (mut found, mut seen, mut pending) = (HashMap::new(), HashSet::new(), vec![game.clone()]);
    while let Some(game) = pending.pop() {
        let Some(piece) = game.position().active() else { continue };
        let rests = game.ghost() == Some(piece.cells());
        if rests && game.board().fits(piece.cells()) {
            let mut spin = Spin::None;
            game.clone().step(|event| {
                spin = spin.max(locks(&[event]).first().map_or(Spin::None, |(_, lock)| lock.spin()))
            });
            let best = found.entry(piece.cells()).or_insert(spin);
            *best = spin.max(*best);
        }
        if seen.insert(piece) {
            for &action in &Action::ALL[..if rests { 5 } else { 6 }] {
                let mut next = game.clone();
                if next.input(action, |_| {}) {
                    pending.push(next);
                }
            }
        }
    }
    found
}

fn all_placements(game: &Game) -> Vec<Placement> {
    let (rules, position) = (game.rules(), game.position());
    position.placements(rules).iter().chain(&position.hold_placements(rules)).collect()
}

/// Perft by playing every placement in full.
fn slow_perft(rules: &Rules, mut position: Position, pieces: &[Piece]) -> u64 {
    let Some((&first, rest)) = pieces.split_first() else { return 1 };
    position.forget_pieces();
    position.supply(rules, first);
    let below = |placement| {
        let mut child = position;
        child.play(rules, placement);
        slow_perft(rules, child, rest)
    };
    position.placements(rules).iter().map(below).sum()
}

/// A board as bots have them: garbage whose holes may line up as a deep well, under careless play. Its
/// stack often reaches the piece, and its well the floor of a search's window.
fn mid_game() -> impl Strategy<Value = Game> {
    let rules = prop::sample::select(vec![Rules::guideline(), Rules::league()]);
    let batches = prop::collection::vec((0..10, 1..16usize), 0..4);
    (rules, batches, any::<u64>(), prop::collection::vec(any::<usize>(), 0..8)).prop_map(
        |(rules, batches, seed, choices)| {
            let mut stack = Stack::new(10, rules.height()).unwrap();
            let holes =
                batches.into_iter().flat_map(|(hole, rows)| std::iter::repeat_n(hole, rows));
            for (y, hole) in (0..18).zip(holes) {
                (0..10).filter(|&x| x != hole).for_each(|x| stack.set(x, y, Some(Tile::GARBAGE)));
            }
            let mut game = Setup::new(rules, seed).stack(stack).start().unwrap();
            for choice in choices {
                let list: Vec<_> = game.position().placements(game.rules()).iter().collect();
                let mut next = game.clone();
                next.play(list[choice % list.len()], |_| {}).unwrap();
                if next.active().is_some() {
                    game = next;
                }
            }
            game
        },
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_generator_agrees_with_a_slow_search(game in game(), moves in moves()) {
        let game = wander(game, &moves);
        let (rules, position) = (game.rules(), game.position());
        let mut held = game.clone();
        let knows_held_piece = game.hold().is_some() || game.next_pieces().len() > 0;
        let after_hold = if held.input(Action::Hold, |_| {}) && knows_held_piece { slow_placements(&held) } else { HashMap::new() };
        for (list, expected) in [(position.placements(rules), slow_placements(&game)), (position.hold_placements(rules), after_hold)] {
            prop_assert_eq!(list.len(), expected.len());
            prop_assert_eq!(list.iter().map(|found| (found.cells(), found.spin())).collect::<HashMap<_, _>>(), expected);
        }
    }

    #[test]
    fn the_generator_agrees_with_a_slow_search_in_mid_game(game in mid_game()) {
        let position = game.position();
        let list = position.placements(game.rules());
        let (mut placements, expected) = (list.iter(), slow_placements(&game));
        for left in (1..=expected.len()).rev() {
            prop_assert_eq!(placements.len(), left);
            let found = placements.next().unwrap();
            prop_assert_eq!(expected.get(&found.cells()), Some(&found.spin()));
        }
        prop_assert_eq!((placements.next(), list.len()), (None, expected.len()));
    }

    #[test]
    fn perft_agrees_with_playing_every_placement(game in prop_oneof![game(), mid_game()], first in 0..6usize) {
        let (rules, position, pieces) = (game.rules(), game.position(), &Piece::ALL[first..first + 2]);
        prop_assert_eq!(perft(rules, &position, pieces), slow_perft(rules, position, pieces));
    }

    #[test]
    fn every_placement_is_reached_by_its_actions_and_scores_alike(game in game(), moves in moves()) {
        let game = wander(game, &moves);
        let (rules, position) = (game.rules(), game.position());
        for placement in position.placements(rules).iter().chain(&position.hold_placements(rules)) {
            let (mut played, mut events, mut searched) = (game.clone(), Vec::new(), position);
            played.play(placement, |event| events.push(event)).unwrap();
            let mut holes = events.iter().flat_map(|event| match event.kind() {
                EventKind::GarbageRose { rows, hole, .. } => vec![i32::from(hole); rows as usize],
                _ => Vec::new(),
            });
            let supposed = searched.play_with_garbage(rules, placement, |_| holes.next().unwrap());
            prop_assert_eq!(holes.next(), None);
            let [(_, real)] = locks(&events)[..] else {
                panic!("{placement:?} did not lock one piece");
            };
            prop_assert_eq!((real.piece(), real.cells(), real.spin()), (placement.piece(), placement.cells(), placement.spin()));
            prop_assert_eq!((real.rows(), real.points(), real.attack()), (supposed.rows(), supposed.points(), supposed.attack()));
            prop_assert_eq!(searched.waiting_garbage(), played.waiting_garbage());
            // A position has no mode, so it knows neither a dig's rows nor a goal.
            let is_topped_up = events.iter().any(|event| matches!(event.kind(), EventKind::RowsRose { .. }));
            if is_topped_up || played.check_game_over() == Some(GameOver::GoalReached) {
                continue;
            }
            prop_assert_eq!(searched.board(), played.board());
            // A search does not wait for the next piece, and knows it only from the previews or from hold.
            let mut entered = None;
            played.advance(played.ticks_until_entry().unwrap_or(0), |event| events.push(event));
            for event in &events {
                match event.kind() {
                    EventKind::Locked { .. } => entered = None,
                    EventKind::Entered { piece, .. } => entered = Some(piece),
                    _ => {}
                }
            }
            let used = usize::from(placement.uses_hold() && game.hold().is_none());
            let is_known = game.next_pieces().len() > used || searched.active().is_some();
            if is_known && played.check_game_over() != Some(GameOver::TimeUp) {
                prop_assert_eq!((searched.active(), searched.hold()), (entered, played.hold()));
            }
        }
    }

    #[test]
    fn a_placement_locks_on_its_cells_or_is_refused_whatever_is_held(mut game in game(), moves in moves()) {
        moves.iter().take(20).for_each(|each| each.make(&mut game, |_| {}));
        for placement in all_placements(&game) {
            let (mut played, mut events) = (game.clone(), Vec::new());
            if played.play(placement, |event| events.push(event)).is_ok() {
                let locks: Vec<_> = locks(&events).iter().map(|(_, lock)| (lock.cells(), lock.spin())).collect();
                prop_assert_eq!(locks, [(placement.cells(), placement.spin())]);
            } else {
                // Only an initial turn can put a listed placement out of reach.
                prop_assert!(placement.uses_hold() && game.rules().initial_turn() && played == game);
            }
        }
    }

    #[test]
    fn a_position_under_other_rules_does_not_panic(game in game(), other in game()) {
        let (rules, mut position) = (other.rules(), game.position());
        if let Some(placement) = Bot::survivor().with_hold(true).choose(rules, &position) {
            _ = position.path(rules, placement);
            prop_assert_eq!(position.play(rules, placement).piece(), placement.piece());
        }
    }
}

#[test]
fn perft_gives_the_known_counts() {
    let pieces = [Piece::I, Piece::O, Piece::L, Piece::J, Piece::S];
    let game = Game::new(Rules::guideline(), 0);
    let counts =
        [1, 2, 3, 4, 5].map(|depth| perft(game.rules(), &game.position(), &pieces[..depth]));
    assert_eq!(counts, [17, 153, 5_266, 188_374, 3_497_187]);
}

#[test]
fn a_position_is_small_and_hides_what_the_player_cannot_see() {
    assert!(size_of::<tetris_core::Position>() <= 192);
    let [mut one, mut other] =
        ["TIOLJSZ", "TIOLJSI"].map(|queue| start(Rules::guideline(), "", queue));
    one.receive_garbage(2, 0, |_| {}).unwrap();
    other.receive_garbage(2, 9, |_| {}).unwrap();
    assert_eq!(one.position(), other.position());

    let mut supposed = one.position();
    supposed.raise_garbage(one.rules(), 3);
    assert_eq!((supposed.board().row(1), supposed.waiting_garbage()), (0b11_1111_0111, 0));
}

#[test]
fn an_unreachable_placement_is_refused() {
    let open = start(Rules::guideline(), "", "OO");
    let placement = open.position().placements(open.rules()).iter().next().unwrap();
    let mut roofed = start(Rules::guideline(), "GGGGGGGGG./........../..........", "OO");
    let (before, mut position) = (roofed.clone(), roofed.position());
    assert!(
        position.try_play(before.rules(), placement).is_err()
            && roofed.play(placement, |_| {}).is_err()
    );
    assert_eq!((position, &roofed), (before.position(), &before));
}

fn assert_each_locks_on_its_cells(game: &Game) {
    let placements = all_placements(game);
    assert!(placements.iter().any(|placement| placement.uses_hold()));
    for placement in placements {
        let mut events = Vec::new();
        game.clone().play(placement, |event| events.push(event)).unwrap();
        assert_eq!(locks(&events)[0].1.cells(), placement.cells());
    }
}

#[test]
fn buttons_that_repeat_at_once_do_not_move_a_placement() {
    use Action::{Left, Right, SoftDrop};
    let instant = Handling::new().with_repeat_delay(0).with_repeat_interval(0);
    for held in [&[Left][..], &[Right, Left], &[Left, Right], &[SoftDrop, Right]] {
        let setup = crate::common::setup(Rules::guideline(), "", "TLO");
        let mut game = setup.handling(instant.with_instant_soft_drop()).start().unwrap();
        held.iter().for_each(|&action| game.press(action, |_| {}));
        assert_each_locks_on_its_cells(&game);
    }
}

#[test]
fn a_turn_that_was_just_released_does_not_move_a_placement_from_hold() {
    let mut game = start(Rules::arcade().to_builder().hold(true).build().unwrap(), "", "TLO");
    game.press(Action::RotateCw, |_| {});
    game.advance(3, |_| {});
    game.release(Action::RotateCw, |_| {});
    assert_each_locks_on_its_cells(&game);
}
