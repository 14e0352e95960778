//! Games, a match, a replay and rules in each released version of their forms, in postcard and in JSON.
//!
//! Users keep such files, so the fixtures are never written again. A new form gets new fixtures.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_core::replay::Replay;
use tetris_core::rules::Randomizer;
use tetris_core::{
    Action, Game, GameOver, Handling, Input, Match, Mode, Piece, Player, Rules, Turn,
};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tetris-core/tests/fixtures");

/// Reads a fixture in both formats. They must agree, and lose nothing when they are written again.
fn frozen<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(name: &str) -> T {
    let path = format!("{FIXTURES}/{name}");
    let bytes = std::fs::read(format!("{path}.postcard")).unwrap();
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    let value: T = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(crate::common::saving::reloaded(&value), value);
    value
}

fn play_on(game: &mut Game) {
    game.advance(100, |_| {});
    for action in [Action::RotateCw, Action::Hold, Action::Right, Action::HardDrop] {
        game.input(action, |_| {});
        game.advance(40, |_| {});
    }
    game.advance(600, |_| {});
}

/// The tick, score, lines, level and pieces.
fn totals(game: &Game) -> (u64, u64, u32, u32, u64) {
    (game.tick(), game.score(), game.lines(), game.level(), game.pieces())
}

#[test]
fn a_guideline_game_keeps_its_hold_garbage_and_held_buttons() {
    let mut game: Game = frozen("guideline-game");
    let handling =
        Handling::new().with_repeat_delay(120).with_repeat_interval(20).with_soft_drop_factor(10);
    assert_eq!((game.rules(), game.seed()), (&Rules::guideline(), 0xfeed_0000_0000_0001));
    assert_eq!((game.mode(), game.handling()), (Mode::SPRINT, handling));
    assert_eq!(totals(&game), (1782, 20753, 17, 3, 45));
    assert_eq!(game.stack().to_string(), "JJJS......\nOOJSSJ....\nGGGGGGG.GG\nGGGGGGG.GG\n");
    assert_eq!((game.hold(), game.can_hold(), game.waiting_garbage()), (Some(Piece::Z), false, 4));
    assert!(game.is_held(Action::Left) && game.is_held(Action::SoftDrop));
    assert_eq!(game.checksum(), 0xee87_fb8d_8e52_9054);

    play_on(&mut game);
    assert_eq!(totals(&game), (2642, 20787, 17, 3, 46));
    assert_eq!((game.board().stack_height(), game.waiting_garbage()), (10, 0));
    assert_eq!(game.checksum(), 0x1b7a_96dc_1dfb_177e);
}

#[test]
fn an_nes_game_goes_on_in_the_middle_of_a_push() {
    let mut game: Game = frozen("nes-game");
    assert_eq!((game.rules(), game.seed()), (&Rules::nes(), 1989));
    assert_eq!(totals(&game), (490, 4800, 11, 9, 30));
    assert_eq!(game.stack().to_string(), "L.T.....JJ\nLTTT....JI\n");
    assert_eq!(game.checksum(), 0x1d50_3f41_41f1_2a2f);

    play_on(&mut game);
    assert_eq!(totals(&game), (1101, 4817, 11, 9, 40));
    assert_eq!(game.check_game_over(), Some(GameOver::BlockOut));
    assert_eq!(game.checksum(), 0x9d5e_d857_1f4a_1c39);
}

#[test]
fn a_match_delivers_the_attack_that_was_on_its_way() {
    let mut versus: Match = frozen("match");
    assert_eq!(totals(versus.game(Player::One)), (3300, 9463, 14, 2, 34));
    assert_eq!(totals(versus.game(Player::Two)), (3300, 5804, 20, 3, 34));
    assert_eq!(versus.game(Player::One).waiting_garbage(), 0);
    assert_eq!(versus.checksum(), 0x347f_70ba_9108_2d1e);

    versus.advance(1, |_, _| {});
    assert_eq!(versus.game(Player::One).waiting_garbage(), 1);
    while versus.outcome().is_none() {
        versus.apply(Player::Two, Input::act(Action::HardDrop), |_, _| {}).unwrap();
        versus.advance(10, |_, _| {});
    }
    assert_eq!(versus.outcome().unwrap().winner(), Some(Player::One));
    assert_eq!(versus.checksum(), 0x9bc1_614f_0c03_0c69);
}

#[test]
fn a_replay_leads_to_its_game_and_can_be_recorded_further() {
    let mut replay: Replay = frozen("replay");
    assert_eq!((replay.inputs().count(), replay.last_tick()), (269, 1782));
    assert_eq!(replay.last_checksum(), 0xee87_fb8d_8e52_9054);
    let mut game = replay.verify().unwrap();
    assert_eq!(game, frozen("guideline-game"));

    replay.apply(&mut game, Input::act(Action::HardDrop), |_| {}).unwrap();
    assert_eq!(replay.verify().map(|game| game.pieces()), Ok(46));
}

#[test]
fn custom_rules_give_the_same_game() {
    let expected = Rules::guideline()
        .to_builder()
        .width(6)
        .visible_height(16)
        .height(24)
        .randomizer(Randomizer::Reroll)
        .previews(3)
        .turns(&[Turn::Cw, Turn::Ccw, Turn::Half])
        .kicks(Piece::T, Turn::Half, 0, &[(0, 1)])
        .states(Piece::O, &[[(-1, 0), (1, 0), (-1, 1), (1, 1)]])
        .gravity(&[50_000, 0])
        .entry_delay(&[10, 20])
        .top_out_cell(Some((2, 15)))
        .points([0, 1, 4, 9, 16]);
    let rules: Rules = frozen("rules");
    assert_eq!(rules, expected.build().unwrap());

    let mut game = Game::new(rules, 5);
    play_on(&mut game);
    assert_eq!(game.stack().to_string(), "..J...\n..JJJ.\n");
    assert_eq!(game.checksum(), 0x1343_1376_aabe_93e2);
}

#[test]
fn a_game_opens_from_other_kinds_of_serde_format() {
    let game: Game = frozen("guideline-game");
    let read = |format| std::fs::read(format!("{FIXTURES}/guideline-game.{format}")).unwrap();
    assert_eq!(ron::de::from_bytes::<Game>(&read("ron")).unwrap(), game);
    assert_eq!(rmp_serde::from_slice::<Game>(&read("msgpack")).unwrap(), game);
    assert_eq!(ciborium::from_reader::<Game, _>(&read("cbor")[..]).unwrap(), game);
    assert_eq!(ron::from_str::<Game>(&ron::to_string(&game).unwrap()).unwrap(), game);
    assert_eq!(rmp_serde::from_slice::<Game>(&rmp_serde::to_vec(&game).unwrap()).unwrap(), game);
}

#[test]
fn a_replay_of_version_2_has_its_edits_and_later_rules() {
    let game = frozen::<Replay>("replay-2").verify().unwrap();
    assert_eq!(
        (game.rules(), game.mode(), game.travelling_garbage()),
        (&Rules::league(), Mode::DIG, 3)
    );
    assert_eq!((game.level(), frozen("game-2")), (4, game));
}

#[test]
fn a_replay_of_version_3_has_its_stages_and_rule_edits() {
    let game = frozen::<Replay>("replay-3").verify().unwrap();
    assert_eq!((game.rules().lock_delay(), game.rules().at_level(1).lock_delay()), (90, 500));
    assert!(game.rules().keep_full_rows() && game.board().full_rows().contains(0));
    assert_eq!(frozen::<Game>("game-3"), game);
}

#[test]
fn a_game_of_version_3_has_its_handling_and_the_charge_that_it_keeps() {
    let mut game: Game = frozen("kept-charge-game-3");
    let handling = Handling::new().with_cut_delay(17).with_soft_drop_floor(3);
    assert_eq!(game.handling(), handling.with_kept_charge(true));
    assert_eq!(game.checksum(), 0x8367_c5e5_446e_f4f4);
    game.release(Action::Right, |_| {});
    assert_eq!(game.next_deadline(), Some(67));
}
