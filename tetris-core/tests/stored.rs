//! Replays, and serde for rules, games, matches and replays.

use crate::common::saving::{record, reloaded};
use crate::common::strategies::{Move, action, config, game, moves, rules};
use proptest::prelude::*;
use proptest::sample::select;
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::replay::{Playback, Replay};
use tetris_core::rules::{Buttons, Locking, Preset, Randomizer};
use tetris_core::{Action, Game, Handling, Input, Match, Piece, Player, Rules, Setup, Turn};

/// Small changes to a JSON value, each as a pointer that starts with `at` and what to put there.
fn small_changes(value: &Value, at: &str) -> Vec<(String, Value)> {
    let mut changes = Vec::new();
    let replacements = match value {
        Value::Null => vec![json!("T"), json!(1)],
        Value::Bool(truth) => vec![json!(!truth)],
        Value::Number(number) => [-1, 1].map(|by| json!(number.as_i64().unwrap_or(0) + by)).into(),
        Value::String(text) => {
            vec![json!("O"), json!("1"), json!(text.replacen('G', "T", 1)), json!("time_up")]
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                changes.extend(small_changes(item, &format!("{at}/{index}")));
            }
            vec![json!(["hold"]), json!([])]
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                changes.extend(small_changes(field, &format!("{at}/{key}")));
            }
            vec![]
        }
    };
    changes.extend(replacements.into_iter().map(|new| (at.to_owned(), new)));
    changes
}

/// A game whose timers are at their least or their most, with the piece on the ground.
fn extreme_game() -> impl Strategy<Value = Game> {
    let timers = (
        select(&[0, 1, 999, 1000, 2000, 3000, u32::MAX][..]),
        select(&[1, 1, 2, u16::MAX][..]),
        select(&[0, 1, 15, u8::MAX][..]),
        select(&[0, 0, 3, u16::MAX][..]),
    );
    let ways = (
        select(&[Buttons::Sampled, Buttons::Immediate][..]),
        select(&[Locking::Delay, Locking::Gravity][..]),
        select(&[0, 1, u16::MAX][..]),
    );
    (rules(), timers, ways, any::<u64>()).prop_map(|(rules, timers, ways, seed)| {
        let ((gravity, delay, resets, wait), (buttons, locking, handling)) = (timers, ways);
        let rules = rules.to_builder().gravity(&[gravity]).lock_delay(delay).lock_resets(resets);
        let rules = rules.start_wait(wait).clear_delay(wait).buttons(buttons).locking(locking);
        let handling = Handling::new()
            .with_repeat_delay(handling)
            .with_repeat_interval(handling)
            .with_soft_drop_factor(handling);
        let mut game = Setup::new(rules.build().unwrap(), seed).handling(handling).start().unwrap();
        crate::common::land(&mut game);
        game
    })
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn saving_and_loading_at_any_point_changes_nothing(mut game in game(), moves in moves(), spacing in 5..40usize) {
        let (mut unstopped, mut versus) = (game.clone(), Match::new(game.clone()));
        let (mut replay, mut whole) = (Replay::new(&game), Replay::new(&game));
        for part in moves.chunks(spacing) {
            record(&mut game, &mut replay, part);
            (game, replay) = (reloaded(&game), reloaded(&replay));
            _ = versus.apply(Player::Two, Input::act(Action::HardDrop), |_, _| {});
            versus.advance(3, |_, _| {});
        }
        record(&mut unstopped, &mut whole, &moves);
        prop_assert_eq!((game, replay), (unstopped, whole));
        prop_assert_eq!(reloaded(&versus), versus);
    }

    /// A short pattern, repeated on every tick, is what drives a timer to its limit.
    #[test]
    fn every_state_that_extreme_rules_reach_can_be_stored(
        mut game in extreme_game(),
        pattern in prop::collection::vec(action(), 0..6),
        held in prop::collection::vec((0..8u64, prop_oneof![Just(Action::SoftDrop), action()]), 0..3),
    ) {
        for tick in 0..160 {
            for &(_, button) in held.iter().filter(|(from, _)| *from == tick) {
                game.press(button, |_| {});
            }
            crate::common::act(&mut game, &pattern);
            game.advance(1, |_| {});
            let bytes = postcard::to_allocvec(&game).unwrap();
            prop_assert_eq!(&postcard::from_bytes::<Game>(&bytes).unwrap(), &game);
            if game.check_game_over().is_some() {
                break;
            }
        }
    }

    /// Each field of the stored form is changed in turn. Any game that then opens is another game.
    #[test]
    fn every_field_of_a_game_reaches_its_checksum(mut game in game(), moves in moves()) {
        moves.iter().take(30).for_each(|each| each.make(&mut game, |_| {}));
        let mut form = json!(game);
        let rules = form["rules"].take();
        let changes = small_changes(&form, "");
        form["rules"] = rules;
        for (at, new) in changes.into_iter().skip(moves.len() % 8).step_by(8) {
            let old = std::mem::replace(form.pointer_mut(&at).unwrap(), new);
            if let Some(other) = Game::deserialize(&form).ok().filter(|other| *other != game) {
                prop_assert_ne!(other.checksum(), game.checksum(), "{}", form);
            }
            *form.pointer_mut(&at).unwrap() = old;
        }
    }

    #[test]
    fn what_a_network_game_sends_comes_back_the_same(mut game in game(), moves in moves()) {
        let mut events = Vec::new();
        moves.iter().take(40).for_each(|each| each.make(&mut game, |event| events.push(event)));
        let inputs: Vec<_> = moves.iter().filter_map(|each| if let Move::Apply(input) = *each { Some(input) } else { None }).collect();
        let placements: Vec<_> = game.position().placements(game.rules()).iter().take(3).collect();
        let sent = (inputs, events, placements, game.handling(), game.mode(), game.stack().clone());
        prop_assert_eq!(reloaded(&sent), sent);
    }

    #[test]
    fn undo_goes_back_a_lock_and_the_record_stays_true(mut game in game(), before in moves(), after in moves()) {
        let (mut replay, mut after_locks) = (Replay::new(&game), vec![game.stack().clone()]);
        record(&mut game, &mut replay, &before);
        let mut playback = Playback::new(replay.clone());
        while playback.next_piece(|_| {}) {
            after_locks.resize(playback.game().pieces() as usize + 1, playback.game().stack().clone());
        }
        let wanted = game.pieces().saturating_sub(1);
        replay.undo(&mut game);
        prop_assert_eq!(game.stack(), &after_locks[wanted as usize]);
        record(&mut game, &mut replay, &after);
        prop_assert_eq!(reloaded(&replay).verify(), Ok(game));
    }

    #[test]
    fn any_rules_print_a_file_that_reads_back(rules in rules()) {
        prop_assert_eq!(basic_toml::from_str::<Rules>(&rules.to_toml().to_string()).unwrap(), rules);
    }

    #[test]
    fn any_rules_can_be_written_as_toml_and_read_back(rules in rules()) {
        let text = basic_toml::to_string(&rules).unwrap();
        prop_assert_eq!(basic_toml::from_str::<Rules>(&text).unwrap(), rules);
    }

    #[test]
    fn any_recorded_game_verifies_and_seeks_both_ways(mut game in game(), moves in moves(), at in 0..2000u64) {
        let mut replay = Replay::new(&game);
        record(&mut game, &mut replay, &[&moves[..], &moves[..]].concat());
        prop_assert_eq!(replay.verify(), Ok(game.clone()));

        let (mut forwards, mut backwards) = (Playback::new(replay.clone()), Playback::new(replay));
        while backwards.next_piece(|_| {}) {}
        prop_assert!(backwards.is_finished() && backwards.game() == &game);
        [&mut forwards, &mut backwards].into_iter().for_each(|playback| playback.seek(at));
        prop_assert_eq!(forwards.game(), backwards.game());
        forwards.seek_piece(0);
        [&mut forwards, &mut backwards].into_iter().for_each(|playback| playback.seek_piece(at % 5));
        prop_assert_eq!(forwards.game(), backwards.game());
    }
}

#[test]
fn a_piece_that_is_pushed_as_its_time_runs_out_can_be_stored() {
    use Action::{RotateCcw, RotateCw, SoftDrop};
    let rules = Rules::guideline().to_builder().buttons(Buttons::Sampled);
    let rules = rules.gravity(&[2000]).lock_delay(1).build().unwrap();
    let mut game = crate::common::start(rules, "", "III");
    crate::common::land(&mut game);
    crate::common::act(&mut game, &[RotateCw, RotateCcw]);
    // The turns kick the piece off the floor between ticks, so its lock delay never runs.
    for tick in 0..144 {
        if tick == 1 {
            game.press(SoftDrop, |_| {});
        }
        game.advance(1, |_| {});
        assert_eq!(reloaded(&game), game);
        crate::common::act(&mut game, &[SoftDrop, SoftDrop, SoftDrop, RotateCw, RotateCcw]);
    }
    assert_eq!(json!(game)["phase"]["falling"]["stalled"], 144, "the limit is 16 × (1 + 4 × 2)");
}

#[test]
fn a_rules_file_reads_through_a_plain_toml_crate_in_any_letter_case() {
    let read = |text: &str| basic_toml::from_str::<Rules>(text).map_err(|error| error.to_string());
    let manual = "base = 'guideline'\nwidth = 6\ngravity = [0]\n\
                  [pieces.T]\nkicks_cw = [[[-1, 0], [1, 0]]]";
    let mut expected = Rules::guideline().to_builder().width(6).gravity(&[0]);
    for (state, kicks) in (0..).zip([&[(-1, 0), (1, 0)][..], &[], &[], &[]]) {
        expected = expected.kicks(Piece::T, Turn::Cw, state, kicks);
    }
    assert_eq!(read(manual), Ok(expected.build().unwrap()));
    assert_eq!(read(&manual.replace("guide", "Guide").replace(".T", ".t")), read(manual));

    let expected = Preset::Nes.rules().to_builder().randomizer(Randomizer::Bag).turns(&[Turn::Cw]);
    let shouted = read("base = 'NES'\nrandomizer = 'Bag'\nturns = ['CW']");
    assert_eq!(shouted, Ok(expected.build().unwrap()));
    assert!(read("base = 'nes'\n[pieces.Q]").unwrap_err().contains("`Q`"));
}

#[test]
fn a_changed_input_names_the_first_checkpoint_that_differs() {
    let mut game = Game::new(Rules::guideline(), 1);
    let mut replay = Replay::new(&game);
    let turn = [Move::Apply(Input::act(Action::RotateCw)), Move::Wait(10)];
    record(&mut game, &mut replay, &turn.repeat(400));
    let mut form = json!(replay);
    let inputs = form["inputs"].as_str().unwrap();
    form["inputs"] = format!("{}{}", &inputs[..600], inputs[600..].replacen(')', "<", 1)).into();
    let error = serde_json::from_value::<Replay>(form).unwrap().verify().unwrap_err();
    assert_eq!((error.checkpoint(), error.tick()), (2, 2560));
}

#[test]
fn an_impossible_or_newer_game_is_refused() {
    let changes: [(&str, Value, &str); 10] = [
        ("/version", json!(4), "newer"),
        ("/rules/width", json!(99), "width"),
        ("/board", json!(["GGGGGGGGGG"]), "full row"),
        ("/board", json!(vec!["GGGGGGGGG."; 22]), "overlap"),
        ("/phase/falling/origin", json!([127, -128]), "piece"),
        ("/phase/falling/stalled", json!(u64::MAX), "stall timer"),
        ("/phase", json!({"waiting": 0}), "entry delay"),
        ("/garbage", json!([[1, 10]]), "garbage"),
        ("/gravity", json!(u64::MAX), "gravity"),
        ("/queue/pieces", json!([["T", 3]]), "entry state"),
    ];
    for (pointer, value, cause) in changes {
        let mut form = json!(Game::new(Rules::guideline(), 1));
        *form.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Game>(form).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
