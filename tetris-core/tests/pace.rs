//! Paced placements, against a slow search over the ticks of real games.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::common::strategies::{config, game, moves, wander};
use crate::common::{act, locks, setup};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tetris_core::rules::{Buttons, Preset};
use tetris_core::{Action, Cells, Event, Game, Input, Lock, Mode, Pace, Placement, Rules, Spin};

const TURNS: [Action; 3] = [Action::RotateCw, Action::RotateCcw, Action::Rotate180];
const SHIFTS: [Action; 2] = [Action::Left, Action::Right];

type Spins = HashMap<Cells, Spin>;

/// The tick of the first beat after `tick`.
fn beat_after(rules: &Rules, hz: u32, tick: u64) -> u64 {
    let least = if rules.buttons() == Buttons::Immediate { 1 } else { 2 };
    let rate = rules.tick_rate();
    let first = rate.duration(tick).as_secs() * u64::from(hz);
    if rate.duration(least * u64::from(hz)) > Duration::from_secs(1) {
        return (tick / least + 1) * least;
    }
    let tick_of = |beat| rate.ticks(Duration::from_secs(beat) / hz);
    (first..).map(tick_of).find(|&beat| beat > tick).unwrap()
}

/// Plays every choice on every beat, in real games.
struct SlowSearch {
    hz: u32,
    pieces: u64,
    has_soft_drops: bool,
    found: Spins,
}

impl SlowSearch {
    /// The placements, and whether they are all: it gives up after visiting `budget` games.
    fn run(game: &Game, hz: u32, uses_hold: bool, mut budget: usize) -> (Spins, bool) {
        let rules = game.rules();
        let has_gravity = !rules.no_gravity() && game.mode() != Mode::Zen;
        let has_soft_drops = rules.buttons() == Buttons::Immediate || !has_gravity;
        let mut search = Self { hz, pieces: game.pieces(), has_soft_drops, found: Spins::new() };
        let (mut games, mut beat) = search.openings(game, uses_hold);
        let untimed = untimed(&games);
        // With no gravity a piece can wait for ever, but waiting changes nothing.
        let mut seen = HashSet::new();
        while !games.is_empty() && search.found != untimed {
            games.retain_mut(|game| search.advance(game, beat));
            games.iter().for_each(|game| search.drop(game));
            if search.has_soft_drops {
                games = with_each(games, &[Action::SoftDrop], true);
            }
            let order = [&TURNS[..], &SHIFTS[..]];
            let first = usize::from(rules.buttons() == Buttons::Sampled);
            games = with_each(with_each(games, order[first], false), order[1 - first], false);
            games.iter().for_each(|game| search.drop(game));
            games.retain(|game| has_gravity || seen.insert(game.active()));
            let Some(left) = budget.checked_sub(games.len()) else {
                let is_all = search.found == untimed;
                return (search.found, is_all);
            };
            (budget, beat) = (left, beat_after(rules, hz, beat));
        }
        (search.found, true)
    }

    /// The games in which the piece to be placed has just come into play, and its first beat.
    fn openings(&self, game: &Game, uses_hold: bool) -> (Vec<Game>, u64) {
        let (rules, mut game) = (game.rules(), game.clone());
        // The score is then the same whatever the route, and so tells no games apart.
        _ = game.apply(Input::add_points(u64::MAX), |_| {});
        let early = beat_after(rules, self.hz, game.tick());
        let entry = game.tick() + game.ticks_until_entry().unwrap_or(0);
        let first = early.max(beat_after(rules, self.hz, entry.saturating_sub(1)));
        let unknown =
            usize::from(entry > game.tick()) + usize::from(uses_hold && game.hold().is_none());
        if game.next_pieces().len() < unknown || (uses_hold && !rules.hold()) {
            return (Vec::new(), 0);
        }
        let has_time = early + 2 <= entry;
        if uses_hold && !(has_time && rules.initial_hold()) {
            game.advance(first - game.tick(), |_| {});
            let held = game.pieces() == self.pieces && game.input(Action::Hold, |_| {});
            let games = (held && game.active().is_some()).then_some(game);
            return (games.into_iter().collect(), beat_after(rules, self.hz, first));
        }
        let turns = TURNS.into_iter().filter(|_| has_time && rules.initial_turn()).map(Some);
        let enter = |turn: Option<Action>| {
            let (mut game, buttons) =
                (game.clone(), turn.into_iter().chain(uses_hold.then_some(Action::Hold)));
            game.advance(early.min(entry) - game.tick(), |_| {});
            buttons.clone().for_each(|action| game.press(action, |_| {}));
            game.advance(entry - game.tick(), |_| {});
            buttons.for_each(|action| game.release(action, |_| {}));
            game.position().active().map(|_| game)
        };
        (turns.chain([None]).filter_map(enter).collect(), first)
    }

    /// Returns whether the piece is still in play at `tick`.
    fn advance(&mut self, game: &mut Game, tick: u64) -> bool {
        while game.tick() < tick && game.pieces() == self.pieces {
            let Some(deadline) = game.next_deadline() else { break };
            game.advance(deadline.min(tick - game.tick()), |event| self.note(event));
        }
        game.pieces() == self.pieces && game.active().is_some()
    }

    fn drop(&mut self, game: &Game) {
        let mut game = game.clone();
        game.input(Action::HardDrop, |event| self.note(event));
        while game.pieces() == self.pieces && game.active().is_some() {
            game.step(|event| self.note(event));
        }
    }

    fn note(&mut self, event: Event) {
        if let tetris_core::EventKind::Locked { lock, .. } = event.kind() {
            keep_best(&mut self.found, lock.cells(), lock.spin());
        }
    }
}

fn keep_best(spins: &mut Spins, cells: Cells, spin: Spin) {
    let best = spins.entry(cells).or_insert(spin);
    *best = spin.max(*best);
}

/// What could be reached if no time passed. No pace can do better.
fn untimed(games: &[Game]) -> Spins {
    let mut spins = Spins::new();
    for game in games {
        for placement in &game.position().placements(game.rules()) {
            keep_best(&mut spins, placement.cells(), placement.spin());
        }
    }
    spins
}

/// The different games that come of doing none or one of the actions, or any number if it `repeats`.
fn with_each(mut games: Vec<Game>, actions: &[Action], repeats: bool) -> Vec<Game> {
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(game.checksum()));
    let (given, mut index) = (games.len(), 0);
    while index < if repeats { games.len() } else { given } {
        for &action in actions {
            let mut game = games[index].clone();
            let locks = action == Action::SoftDrop
                && game.ghost() == game.active().map(|piece| piece.cells());
            if !locks && game.input(action, |_| {}) && seen.insert(game.checksum()) {
                games.push(game);
            }
        }
        index += 1;
    }
    games
}

/// A game in mid-move or between pieces, with no time limit, and a pace.
fn case() -> impl Strategy<Value = (Game, u32)> {
    let hz = prop_oneof![4 => 1..8u32, 4 => 8..32u32, 1 => 32..=1000u32];
    let game =
        game().prop_filter("a time limit", |game| !matches!(game.mode(), Mode::Ultra { .. }));
    (game, moves(), 0..4u8, hz).prop_map(|(mut game, moves, moment, hz)| {
        if moment > 0 {
            game = wander(game, &moves);
        }
        let pieces = game.pieces();
        while moment == 1 && game.pieces() == pieces && game.active().is_some() {
            game.step(|_| {});
        }
        (game, hz)
    })
}

fn listed(game: &Game, hz: u32, uses_hold: bool) -> Vec<Placement> {
    let pace = Pace::new(hz).unwrap();
    let list = if uses_hold { pace.hold_placements(game) } else { pace.placements(game) };
    assert_eq!(list.len(), list.iter().count());
    assert!(
        list.is_complete() || !Preset::ALL.iter().any(|preset| preset.rules() == *game.rules())
    );
    list.iter().collect()
}

/// Compares the list with the slow search. Returns whether that ran to its end.
fn compare(game: &Game, hz: u32, uses_hold: bool, budget: usize) -> bool {
    let list = listed(game, hz, uses_hold);
    let fast: Spins = list.iter().map(|found| (found.cells(), found.spin())).collect();
    let (slow, is_all) = SlowSearch::run(game, hz, uses_hold, budget);
    let missed: Vec<_> =
        slow.iter().filter(|&(cells, spin)| fast.get(cells) < Some(spin)).collect();
    assert!(missed.is_empty(), "at {hz} Hz, hold {uses_hold}, it missed {missed:?} in {game:?}");
    assert!(!is_all || fast == slow, "at {hz} Hz it lists {fast:?}, not {slow:?}, in {game:?}");
    assert_eq!(fast.len(), list.len());
    is_all
}

/// Plays a placement's inputs, checks that they keep to the pace, and returns the lock.
fn play(game: &mut Game, hz: u32, placement: Placement) -> Lock {
    let inputs = Pace::new(hz).unwrap().inputs(game, placement).unwrap();
    let (began, lock_tick, all) = (game.tick(), inputs.lock_tick(), inputs.collect::<Vec<_>>());
    let mut events = Vec::new();
    for &(tick, input) in &all {
        let is_on_a_beat = tick > began && beat_after(game.rules(), hz, tick - 1) == tick;
        assert!(is_on_a_beat || matches!(input, Input::Release { .. }), "{all:?}");
        for kind in [&TURNS[..], &SHIFTS[..]] {
            let presses =
                kind.iter().flat_map(|&action| [Input::act(action), Input::press(action)]);
            let count = |input| all.iter().filter(|&&other| other == (tick, input)).count();
            assert!(presses.map(count).sum::<usize>() <= 1, "{all:?}");
        }
        game.advance(tick - game.tick(), |event| events.push(event));
        game.apply(input, |event| events.push(event)).unwrap();
    }
    game.advance(lock_tick - game.tick(), |event| events.push(event));
    assert!(
        game.check_game_over().is_some() || Action::ALL.iter().all(|&action| !game.is_held(action))
    );
    let [(tick, lock)] = locks(&events)[..] else { panic!("{all:?} did not lock one piece") };
    assert_eq!(tick, lock_tick);
    lock
}

#[test]
fn the_list_agrees_with_a_search_over_real_ticks() {
    let mut runner = TestRunner::new(config());
    let (cases, mut compared, mut whole) = (runner.config().cases, 0, 0);
    for _ in 0..cases {
        let (game, hz) = case().new_tree(&mut runner).unwrap().current();
        for uses_hold in [false, true] {
            let is_all = compare(&game, hz, uses_hold, 8_000);
            if !listed(&game, hz, uses_hold).is_empty() {
                (compared, whole) = (compared + 1, whole + u32::from(is_all));
            }
        }
    }
    println!("the slow search ran to its end for {whole} of {compared} lists");
    assert!(whole * 10 >= compared * 7, "only {whole} of {compared} lists were compared in full");
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_placement_is_played_by_its_inputs((game, hz) in case()) {
        for placement in [false, true].into_iter().flat_map(|hold| listed(&game, hz, hold)) {
            let lock = play(&mut game.clone(), hz, placement);
            prop_assert_eq!((lock.piece(), lock.cells(), lock.spin()), (placement.piece(), placement.cells(), placement.spin()));
        }
    }
}

const RAGGED: &str = "G........./G.....GG../GG.G...G../GG.GG.GG.G/GGGG...GGG/GGGGG.GGGG";

#[test]
fn the_presets_agree_at_their_top_speeds() {
    // With all fifteen resets the slow search would take minutes.
    let few_resets =
        Rules::guideline().to_builder().lock_resets(3).lock_delay(200).build().unwrap();
    let speeds = [
        (Rules::nes(), 19, 12),
        (Rules::nes(), 29, 14),
        (Rules::arcade(), 500, 15),
        (Rules::arcade(), 251, 13),
        (few_resets.clone(), 20, 12),
        (few_resets, 15, 7),
    ];
    for (rules, level, hz) in speeds {
        for queue in ["OI", "OT", "OS", "OL"] {
            let mut game = setup(rules.clone(), RAGGED, queue).level(level).start().unwrap();
            while game.pieces() == 0 {
                game.advance(1, |_| {});
            }
            assert!(compare(&game, hz, false, 400_000), "{queue} at level {level}");
        }
    }
}

#[test]
fn an_initial_turn_stands_an_i_up_where_it_could_not_turn_later() {
    // An I never kicks, so once it lies on the floor it stays flat.
    let mut game = setup(Rules::arcade(), "GGGGGGGG..", "OI").level(500).start().unwrap();
    game.advance(1, |_| {});
    // The O clears the row, and leaves its top half in the corner.
    act(&mut game, &[Action::Right; 4]);
    while game.pieces() == 0 {
        game.advance(1, |_| {});
    }
    let upright = |game: &Game| {
        listed(game, 15, false)
            .into_iter()
            .find(|found| found.cells().height() == 4 && found.cells().left() == 0)
    };
    let placement = upright(&game).unwrap();
    assert_eq!(play(&mut game.clone(), 15, placement).cells(), placement.cells());

    let mut game = setup(Rules::arcade(), "", "I").level(500).start().unwrap();
    game.advance(1, |_| {});
    assert_eq!(upright(&game), None);
}

#[test]
fn a_placement_that_is_too_far_has_no_inputs() {
    let mut game = setup(Rules::nes(), "", "OO").level(29).start().unwrap();
    game.advance(96, |_| {});
    let at_the_wall = listed(&game, 30, false).into_iter().find(|found| found.cells().left() == 0);
    assert!(Pace::new(6).unwrap().inputs(&game, at_the_wall.unwrap()).is_err());
}

#[test]
fn nothing_is_listed_while_a_button_could_move_the_piece() {
    let pace = Pace::new(12).unwrap();
    for (rules, reads_once_a_frame) in [(Rules::guideline(), false), (Rules::nes(), true)] {
        let mut game = Game::new(rules, 1);
        let placement = listed(&game, 12, false)[0];
        game.press(Action::Left, |_| {});
        assert!(pace.placements(&game).is_empty() && pace.inputs(&game, placement).is_err());
        game.release(Action::Left, |_| {});
        assert_eq!(pace.placements(&game).is_empty(), reads_once_a_frame);
        game.advance(1, |_| {});
        assert!(pace.inputs(&game, placement).is_ok());
    }
}

#[test]
fn a_board_too_tangled_for_the_room_on_the_stack_is_listed_in_full() {
    let board = "G......G.G/G..G....../.G......../GG.G....../........../........../..G......./G.....G.../\
        G..G....../........../....G....G/.G..G...../......G.../....G.G.../..GG..G..G/........G./\
        ....G.G.../......G...";
    let rules = Rules::guideline().to_builder().buttons(Buttons::Sampled).build().unwrap();
    let game = setup(rules, board, "T").level(7).start().unwrap();
    let list = Pace::new(12).unwrap().placements(&game);
    // The first 4,096 groups lead to only 107.
    assert_eq!((list.len(), list.is_complete()), (108, true));
    for placement in list.iter() {
        assert_eq!(play(&mut game.clone(), 12, placement).cells(), placement.cells());
    }
}
