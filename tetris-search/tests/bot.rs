//! The strong bot.

// This file uses only a part of the core's strategies.
#[allow(dead_code)]
#[path = "../../tetris-core/tests/common/strategies.rs"]
mod strategies;

use proptest::prelude::*;
use tetris_core::rules::Preset;
use tetris_core::{EventKind, Game, Lock, Piece, Position, Rules, Setup, Spin, Stack};
use tetris_search::bot::{Budget, Search};

fn search(rules: &Rules, position: &Position, nodes: u64) -> Search {
    let mut search = Search::new(rules, position);
    search.think(Budget::nodes(nodes));
    search
}

fn position(rules: &Rules, board: &str, pieces: &str) -> Position {
    let stack: Stack = board.parse().unwrap();
    let mut position = Position::new(rules, stack.board()).unwrap();
    pieces
        .chars()
        .for_each(|letter| _ = position.supply(rules, Piece::from_letter(letter).unwrap()));
    position
}

fn planned_locks(rules: &Rules, mut position: Position) -> Vec<Lock> {
    let plan = search(rules, &position, 20_000).plan().unwrap();
    plan.moves().iter().map(|&next| position.try_play(rules, next).unwrap()).collect()
}

/// Returns the attack of some pieces, all of which it must survive.
fn play(game: &mut Game, pieces: u64, nodes: u64) -> u32 {
    let mut attack = 0;
    for _ in 0..pieces {
        game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
        let plan = search(game.rules(), &game.position(), nodes).plan().expect("it survives");
        let mut note = |kind| {
            attack += if let EventKind::Locked { lock, .. } = kind { lock.attack() } else { 0 }
        };
        game.play(plan.first(), |event| note(event.kind())).unwrap();
    }
    attack
}

proptest! {
    #![proptest_config(strategies::config())]

    #[test]
    fn every_plan_can_be_played_under_any_rules(
        game in strategies::game(),
        moves in strategies::moves(),
        nodes in 0..3000u64,
    ) {
        let game = strategies::wander(game, &moves);
        let (rules, start) = (game.rules(), game.position());
        let search = search(rules, &start, nodes);
        let can_move = !start.placements(rules).is_empty();
        prop_assert!(search.plan().is_some() || !can_move);
        for plan in search.plans() {
            prop_assert!(plan.value().is_finite());
            prop_assert!(game.clone().play(plan.first(), drop).is_ok());
        }
        let calm = start.with_waiting_garbage(0);
        if let Some(plan) = self::search(rules, &calm, nodes).plan() {
            let mut position = calm;
            // The bag may make one more piece certain.
            let mut left = Piece::ALL.into_iter().filter(|&piece| calm.left_in_bag(piece) > Some(0));
            if let (Some(certain), None) = (left.next(), left.next()) {
                position.supply(rules, certain);
            }
            for &placement in plan.moves() {
                prop_assert!(position.try_play(rules, placement).is_ok());
            }
        }
    }
}

#[test]
fn it_survives_under_every_preset_and_on_other_boards() {
    let sized = |width, height| {
        Rules::guideline().to_builder().width(width).visible_height(height).build().unwrap()
    };
    let presets = Preset::ALL.iter().map(|preset| preset.rules());
    for rules in presets.chain([sized(6, 20), sized(16, 20), sized(10, 16), sized(10, 24)]) {
        let mut game = Game::new(rules, 3);
        play(&mut game, 150, 1000);
        assert!(game.check_game_over().is_none() && game.lines() >= 25, "{}", game.stack());
    }
}

#[test]
fn it_attacks_more_than_the_cores_attacker_can() {
    // The attacker sends 0.62 rows a piece.
    for (rules, least) in [(Rules::guideline(), 210), (Rules::league(), 260)] {
        let attack = play(&mut Game::new(rules, 1), 300, 5000);
        assert!(attack >= least, "{attack}");
    }
}

#[test]
fn it_takes_a_t_spin_double() {
    let rules = Rules::guideline();
    let locks =
        planned_locks(&rules, position(&rules, "GGGG......\nGGG...GGGG\nGGGG.GGGGG", "TOSZLJ"));
    assert!(locks.iter().any(|lock| (lock.spin(), lock.lines()) == (Spin::Full, 2)));
}

#[test]
fn its_attack_comes_from_the_rules() {
    let board = "GGGGGGGGG.\nGGGGGGGGG.\nGGGGGGGGG.\nGGGGGGGGG.\nGGGG.GGGGG";
    let most_lines = |rules: Rules| {
        planned_locks(&rules, position(&rules, board, "ILJOSZ")).iter().map(Lock::lines).max()
    };
    let singles = Rules::guideline().to_builder().attack([0, 12, 0, 0, 0]).build().unwrap();
    assert_eq!((most_lines(Rules::guideline()), most_lines(singles)), (Some(4), Some(1)));
}

#[test]
fn it_cancels_garbage_that_would_end_the_game() {
    let rules = Rules::guideline();
    let board = "GGGGGGGGG.\n".repeat(4) + &"GG.GGGGGGG\nGGGGGG.GGG\n".repeat(5);
    let threatened = position(&rules, &board, "OISZLJ").with_waiting_garbage(8);
    let first = search(&rules, &threatened, 5000).plan().unwrap().first();
    assert_eq!(threatened.clone().play(&rules, first).attack(), 4);
}

#[test]
fn it_plans_nothing_on_the_hole_of_garbage_that_has_not_risen() {
    let rules = Rules::guideline();
    let position = position(&rules, "G.........", "OIIIIL").with_waiting_garbage(4);
    for plan in search(&rules, &position, 20_000).plans() {
        assert!(plan.moves()[1..].iter().all(|later| later.cells().bottom() >= 4));
    }
}

#[test]
fn it_reckons_with_what_is_left_in_the_bag() {
    let rules = Rules::guideline();
    let position = position(&rules, &"GGGGGGGGG.\n".repeat(8), "O").with_hold(Some(Piece::O));
    let value =
        |bag: &[Piece]| search(&rules, &position.with_bag(bag), 5000).plan().unwrap().value();
    assert!(value(&[Piece::I, Piece::T]) > value(&[Piece::S, Piece::Z]));
    assert_eq!(
        search(&rules, &position.with_bag(&[Piece::I]), 5000).plan().unwrap().moves().len(),
        2
    );
}

#[test]
fn it_uses_its_nodes_and_goes_on_from_where_it_stopped() {
    let game = Game::new(Rules::guideline(), 1);
    let mut search = Search::new(game.rules(), &game.position());
    assert_eq!((search.plan(), search.nodes()), (None, 0));
    for total in [10_000, 20_000, 30_000] {
        search.think(Budget::nodes(total - search.nodes()));
        assert!((total..total + 1000).contains(&search.nodes()) && !search.is_finished());
    }
}

#[test]
fn it_stops_when_nothing_is_left_to_try() {
    let game = Game::new(Rules::classic(), 1);
    let search = search(game.rules(), &game.position(), u64::MAX);
    assert!(search.is_finished() && search.plan().is_some());
}

#[test]
fn only_legal_first_moves_are_taken_from_a_list() {
    let game = Setup::new(Rules::guideline(), 1).first_pieces(&[Piece::O]).start().unwrap();
    let (rules, position) = (game.rules(), game.position());
    let legal = position.placements(rules).iter().next().unwrap();
    for (moves, expected) in
        [(vec![], None), (vec![legal.with_spin(Spin::Full), legal], Some(legal))]
    {
        let mut search = Search::new(rules, &position).with_first_moves(moves);
        search.think(Budget::nodes(1000));
        assert_eq!(
            search.plans().map(|plan| plan.first()).collect::<Vec<_>>(),
            Vec::from_iter(expected)
        );
    }
}

#[test]
fn it_never_holds_for_a_piece_that_the_game_has_not_shown() {
    let rules = Rules::league().to_builder().previews(0).build().unwrap();
    for certain in Piece::ALL {
        let position = position(&rules, "G.........", "S").with_bag(&[certain]);
        let search = search(&rules, &position, 2000);
        assert!(search.plan().is_some() && search.plans().all(|plan| !plan.first().uses_hold()));
    }
}
