//! Replays, and serde for rules, games, matches and replays.

mod common;

use common::strategies::{Move, config, game, moves};
use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::replay::{Playback, Replay};
use tetris_core::{Action, Game, Input, Match, Player, Rules};

fn record(game: &mut Game, replay: &mut Replay, moves: &[Move]) {
    for &each in moves {
        if let Move::Apply(input) = each {
            replay.record(game, input);
        }
        each.make(game, |_| {});
    }
    replay.finish(game);
}

/// Through a format that describes itself, and one that does not.
fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let value: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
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
            versus.apply(Player::Two, Input::act(Action::HardDrop), |_, _| {});
            versus.advance(3, |_, _| {});
        }
        record(&mut unstopped, &mut whole, &moves);
        prop_assert_eq!((game, replay), (unstopped, whole));
        prop_assert_eq!(reloaded(&versus), versus);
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
    let changes: [(&str, Value, &str); 9] = [
        ("/version", json!(2), "newer"),
        ("/rules/width", json!(99), "width"),
        ("/board", json!(["GGGGGGGGGG"]), "full row"),
        ("/board", json!(vec!["GGGGGGGGG."; 22]), "overlap"),
        ("/phase/falling/origin", json!([127, -128]), "piece"),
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
