//! League rules: their attack, their garbage and their clock.

use crate::common::{act, corner, drop_after, land, setup, start, ticks_of, wait};
use tetris_core::{
    Action, Event, EventKind, Game, Input, Match, Mode, Piece, Player, Rules, Setup, Spin,
};

/// Four wide, where each flat I is a perfect clear unless something lies under it.
fn narrow() -> Rules {
    Rules::league().to_builder().width(4).build().unwrap()
}

fn sent(events: &[Event]) -> Vec<u32> {
    let rows = |event: &Event| {
        if let EventKind::AttackSent { rows, .. } = event.kind() { Some(rows) } else { None }
    };
    events.iter().filter_map(rows).collect()
}

fn without_gravity(board: &str, queue: &str) -> Game {
    setup(narrow(), board, queue).mode(Mode::Zen).start().unwrap()
}

#[test]
fn any_piece_that_turns_into_a_tight_place_spins_and_is_listed_so() {
    let mut game = start(Rules::league(), "GGGG..GGGG/GGG..GGGGG", "SS");
    let position = game.position();
    let spin = position
        .placements(game.rules())
        .iter()
        .find(|placement| placement.spin() == Spin::Mini)
        .unwrap();
    let mut events = Vec::new();
    game.play(spin, |event| events.push(event)).unwrap();
    // A mini double is 1, its garbage adds 1, and the perfect clear is a batch of its own.
    assert_eq!(sent(&events), [2, 5]);
}

#[test]
fn a_long_combo_of_singles_attacks_by_its_logarithm() {
    let mut game = start(narrow(), "T...", &"I".repeat(50));
    let attack = [(); 45].map(|()| drop_after(&mut game, &[]).attack());
    assert_eq!([1, 2, 5, 6, 15, 16, 42, 43].map(|combo| attack[combo]), [0, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn a_growing_chain_adds_its_logarithm_and_a_surge_has_its_loss() {
    let rules = narrow().to_builder().growing_back_to_back(true).surge_loss(4);
    let rules = rules.multiplied_combos(false).perfect_extra_attack(0).build().unwrap();
    let mut game = start(rules, "", &"I".repeat(30));
    let attack = [(); 26].map(|()| drop_after(&mut game, &[]).attack());
    assert_eq!([1, 2, 3, 4, 8, 9, 24, 25].map(|chain| attack[chain - 1]), [0, 1, 1, 2, 2, 3, 3, 4]);
    assert_eq!(game.charged_surge(), 22);
}

#[test]
fn breaking_a_chain_releases_its_surge_in_three_batches() {
    let mut game = start(narrow(), "", "IIIIIIIIIOI");
    (0..9).for_each(|_| _ = act(&mut game, &[Action::HardDrop]));
    assert_eq!((game.chain(), game.charged_surge()), (9, 8));
    assert_eq!(sent(&act(&mut game, &[Action::HardDrop, Action::HardDrop])), [3, 3, 2]);
    assert_eq!((game.chain(), game.charged_surge()), (0, 0));
}

#[test]
fn the_opener_cancels_double_only_while_no_more_has_been_sent_than_waits() {
    let mut game = start(narrow(), "", "IIOI");
    game.receive_garbage(12, 0, |_| {}).unwrap();
    act(&mut game, &[Action::HardDrop]);
    assert_eq!(game.waiting_garbage(), 2);
    assert_eq!(sent(&act(&mut game, &[Action::HardDrop])), [5]);
}

#[test]
fn gravity_grows_each_second_after_two_minutes() {
    let rules = Rules::league()
        .to_builder()
        .first_entry_delay(60_000)
        .entry_delay(&[60_000])
        .build()
        .unwrap();
    let mut game = start(rules.clone(), "", "OOO");
    let falls = |game: &mut Game, ticks| {
        ticks_of(&wait(game, ticks), |kind| matches!(kind, EventKind::Fell { .. }))
    };
    assert_eq!(falls(&mut game, 62_500), [60_834, 61_667, 62_500]);
    wait(&mut game, 7500);
    act(&mut game, &[Action::HardDrop]);
    // At 130 s a row takes 1000 / 3.3 ms.
    assert_eq!(falls(&mut game, 61_000), [130_304, 130_607, 130_910]);
}

#[test]
fn attack_grows_each_second_after_three_minutes_in_a_game_and_in_a_search() {
    for (seconds, attack) in [(180, 5), (204, 5), (205, 6), (305, 10)] {
        let mut game = without_gravity("", "II");
        wait(&mut game, seconds * 1000);
        let mut position = game.position();
        let flat = position
            .placements(game.rules())
            .iter()
            .find(|placement| placement.cells().height() == 1)
            .unwrap();
        assert_eq!(
            (position.play(game.rules(), flat).attack(), drop_after(&mut game, &[]).attack()),
            (attack, attack)
        );
    }
}

#[test]
fn positions_whose_attacks_differ_have_different_keys() {
    let mut game = without_gravity("", "II");
    let key = game.position().key();
    wait(&mut game, 179_000);
    assert_eq!(game.position().key(), key);
    wait(&mut game, 60_000);
    assert_ne!(game.position().key(), key);
}

#[test]
fn garbage_on_its_way_cannot_rise_and_then_rises_eight_rows_at_a_time() {
    let mut game = start(Rules::league(), "", "OOOOO");
    game.apply(Input::attack(11, 0), |_| {}).unwrap();
    wait(&mut game, 332);
    act(&mut game, &[Action::HardDrop]);
    assert_eq!((game.waiting_garbage(), game.travelling_garbage()), (11, 11));
    wait(&mut game, 1);
    act(&mut game, &[Action::HardDrop]);
    assert_eq!(
        (game.waiting_garbage(), game.travelling_garbage(), game.board().stack_height()),
        (3, 0, 12)
    );
}

/// Player one's second perfect clear sends two batches on one tick.
fn match_with_garbage_on_its_way() -> Match {
    let mut versus = Match::new(Setup::new(narrow(), 3).queue(&[Piece::I; 9]).start().unwrap());
    for ticks in [100, 0] {
        versus.apply(Player::One, Input::act(Action::HardDrop), |_, _| {}).unwrap();
        versus.advance(ticks, |_, _| {});
    }
    versus
}

fn play_on(mut versus: Match) -> (Vec<u32>, u64) {
    let mut travelling = Vec::new();
    for ticks in [1, 231, 1, 99, 1] {
        versus.advance(ticks, |_, _| {});
        travelling.push(versus.game(Player::Two).travelling_garbage());
    }
    (travelling, versus.checksum())
}

#[test]
fn garbage_on_its_way_arrives_on_time_after_a_rollback() {
    let mut versus = match_with_garbage_on_its_way();
    let snapshot = versus.clone();
    versus.apply(Player::Two, Input::act(Action::HardDrop), |_, _| {}).unwrap();
    assert_eq!(versus.game(Player::Two).waiting_garbage(), 0, "it can be cancelled on its way");
    versus.clone_from(&snapshot);
    assert_eq!(play_on(versus).0, [11, 11, 6, 6, 0]);
}

#[cfg(feature = "serde")]
#[test]
fn garbage_on_its_way_arrives_on_time_after_a_save() {
    let versus = match_with_garbage_on_its_way();
    let loaded: Match = postcard::from_bytes(&postcard::to_allocvec(&versus).unwrap()).unwrap();
    assert_eq!(play_on(loaded), play_on(versus));
}

#[test]
fn after_a_clear_a_piece_that_would_overlap_enters_higher() {
    let tower = ["GGG."; 24].join("/");
    let mut game = setup(narrow(), &tower, "OO").combo(1).start().unwrap();
    assert_eq!(corner(&game).1, 24);
    land(&mut game);
    act(&mut game, &[Action::HardDrop]);
    assert!(game.check_game_over().is_some());
}
