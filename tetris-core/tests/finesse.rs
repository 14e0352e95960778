//! The fewest presses for a placement, against a slow search that presses real buttons.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::common::strategies::{config, game, moves, wander};
use crate::common::{land, locks, start};
use proptest::prelude::*;
use tetris_core::Action::{Hold, Left, Right, Rotate180, RotateCcw, RotateCw, SoftDrop};
use tetris_core::Press::{Held, Tap};
use tetris_core::{Cells, Game, Piece, Placement, Press, Rules, Spin};

const LEVEL_PRESSES: [Press; 7] =
    [Tap(Left), Tap(Right), Held(Left), Held(Right), Tap(RotateCw), Tap(RotateCcw), Tap(Rotate180)];

/// Returns whether the press did anything. A soft drop is not pressed on the ground, where it may lock.
fn make(game: &mut Game, press: Press) -> bool {
    let mut once = |action| {
        let rests = game.active().map(|piece| piece.cells()) == game.ghost();
        !(action == SoftDrop && rests) && game.input(action, |_| {})
    };
    match press {
        Tap(action) => once(action),
        Held(action) => (0..).take_while(|_| once(action)).count() > 0,
        _ => unreachable!(),
    }
}

/// Where and how the piece locks if it is dropped now.
fn outcome(game: &Game) -> Option<(Cells, Spin)> {
    let (mut game, mut events) = (game.clone(), Vec::new());
    land(&mut game);
    game.step(|event| events.push(event));
    locks(&events).first().map(|(_, lock)| (lock.cells(), lock.spin()))
}

/// How many of these presses each outcome needs, found by trying every one from every place.
fn slow_counts(game: &Game, presses: &[Press]) -> HashMap<(Cells, Spin), usize> {
    let (mut counts, mut seen) = (HashMap::new(), HashSet::new());
    let mut pending = VecDeque::from([(game.clone(), 0)]);
    while let Some((game, count)) = pending.pop_front() {
        if let Some(outcome) = outcome(&game) {
            counts.entry(outcome).or_insert(count);
        }
        if seen.insert(game.active()) {
            for &press in presses {
                let mut next = game.clone();
                if make(&mut next, press) {
                    pending.push_back((next, count + 1));
                }
            }
        }
    }
    counts
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_presses_play_the_placement_and_none_are_fewer(game in game(), moves in moves(), hold: bool) {
        let game = wander(game, &moves);
        let (rules, position) = (game.rules(), game.position());
        let placements = if hold { position.hold_placements(rules) } else { position.placements(rules) };
        if placements.is_empty() {
            return Ok(());
        }
        let mut entered = game.clone();
        prop_assert!(!hold || make(&mut entered, Tap(Hold)));
        let drops = [Held(SoftDrop), Tap(SoftDrop)];
        let [level, untapped, all] = [0, 1, 2].map(|count| slow_counts(&entered, &[&LEVEL_PRESSES, &drops[..count]].concat()));

        for placement in &placements {
            let goal = (placement.cells(), placement.spin());
            let (presses, mut played) = (position.fewest_presses(rules, placement).unwrap(), game.clone());
            prop_assert!(presses.iter().all(|&press| make(&mut played, press)));
            prop_assert_eq!(outcome(&played), Some(goal));
            prop_assert_eq!(presses.len(), all[&goal] + usize::from(hold));
            prop_assert_eq!(drops.iter().any(|drop| presses.contains(drop)), level.get(&goal) != all.get(&goal));
            prop_assert_eq!(presses.contains(&Tap(SoftDrop)), untapped.get(&goal) != all.get(&goal));

            let (piece, mut played) = (entered.active().unwrap(), entered.clone());
            let presses = piece.fewest_presses(rules, game.board(), goal.0).unwrap();
            prop_assert!(presses.iter().all(|&press| make(&mut played, press)));
            prop_assert_eq!(outcome(&played).map(|(cells, _)| cells), Some(goal.0));
            let with_any_spin = all.iter().filter(|((cells, _), _)| *cells == goal.0);
            prop_assert_eq!(Some(presses.len()), with_any_spin.map(|(_, &count)| count).min());
        }
    }

    #[test]
    fn a_piece_from_another_game_reaches_only_resting_places_of_its_own_shape(game in game(), other in game()) {
        if let (Some(piece), Some(cells)) = (game.active(), other.ghost()) {
            for rules in [other.rules(), game.rules()] {
                let mut shapes = rules.states(piece.piece()).iter().copied().chain([piece.cells()]);
                let has_shape = shapes.any(|shape| shape.at_origin() == cells.at_origin());
                let could_rest = has_shape && other.board().fits(cells) && !other.board().out_of_bounds(piece.cells());
                prop_assert!(could_rest || piece.fewest_presses(rules, other.board(), cells).is_none());
            }
        }
    }
}

#[test]
fn the_162_placements_on_an_empty_board_need_320_presses() {
    let mut counts = Vec::new();
    for piece in Piece::ALL {
        let game = start(Rules::guideline(), "", &piece.to_string());
        let (rules, position) = (game.rules(), game.position());
        for placement in &position.placements(rules) {
            counts.push(position.fewest_presses(rules, placement).unwrap().len());
        }
    }
    assert_eq!((counts.len(), counts.iter().sum()), (162, 320usize));
}

#[test]
fn a_tuck_holds_soft_drop_and_a_sealed_place_is_refused() {
    let corner = Cells::new([(0, 0), (1, 0), (0, 1), (1, 1)]).unwrap();
    let presses = |board| {
        let game = start(Rules::guideline(), board, "O");
        let placement = Placement::new(game.rules(), Piece::O, corner).unwrap();
        let presses = game.position().fewest_presses(game.rules(), placement).ok();
        let piece = game.active().unwrap();
        assert_eq!(piece.fewest_presses(game.rules(), game.board(), corner), presses);
        presses.map(|presses| presses.to_vec())
    };
    assert_eq!(presses("GG......../........../.........."), Some(vec![Held(SoftDrop), Held(Left)]));
    assert_eq!(presses("GGG......./..G......./..G......."), None);
}

#[test]
fn the_search_allocates_nothing() {
    let game = start(Rules::guideline(), "GG......../........../..........", "T");
    let (rules, position) = (game.rules(), game.position());
    let allocations = allocation_counter::measure(|| {
        for placement in &position.placements(rules) {
            assert!(position.fewest_presses(rules, placement).is_ok());
        }
    });
    assert_eq!(allocations.count_total, 0);
}
