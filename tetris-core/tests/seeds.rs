//! The game that a seed gives. The golden values here may never change.

use tetris_core::bot::Bot;
use tetris_core::rules::Preset;
use tetris_core::{Action, Game, Piece, Rules};

/// Those of the first release. Later ones have goldens of their own.
const PRESETS: [Preset; 4] = [Preset::Classic, Preset::Swing, Preset::Guideline, Preset::Nes];

/// Each piece as it enters, with its state. A bot keeps the game going.
fn dealt(rules: Rules, seed: u64, count: usize) -> Vec<(Piece, usize)> {
    let mut game = Game::new(rules, seed);
    let next = |_| {
        let piece = game.active().unwrap();
        game.play(Bot::survivor().choose(game.rules(), &game.position()).unwrap(), |_| {}).unwrap();
        game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
        (piece.piece(), piece.state())
    };
    (0..count).map(next).collect()
}

#[test]
fn seeds_give_their_golden_pieces() {
    let letters = |preset: &Preset| {
        dealt(preset.rules(), 42, 30).iter().map(|(piece, _)| piece.letter()).collect::<String>()
    };
    assert_eq!(
        PRESETS.iter().map(letters).collect::<Vec<_>>(),
        [
            "ILIJLOSLSTIIJOOJJOJTISZTILLOZO",
            "IILSSIJOJOJIZILZJTIZLLOISOSOJT",
            "SOILJTZZOLIJSTJTZLIOSOITLZJSOZ",
            "TZTZOSZSITJOJOZITSLTZOISZJLOTJ"
        ]
    );
    assert_eq!(
        dealt(Rules::swing(), 42, 10).iter().map(|&(_, state)| state).collect::<Vec<_>>(),
        [0, 0, 1, 0, 1, 0, 1, 0, 0, 0]
    );
}

#[test]
fn seeds_and_inputs_give_their_golden_checksums() {
    let checksum = |preset: &Preset| {
        let mut game = Game::new(preset.rules(), 42);
        for (ticks, &action) in (10..).zip(Action::ALL[..8].iter().cycle().take(30)) {
            game.press(action, |_| {});
            game.advance(ticks, |_| {});
            game.release(action, |_| {});
        }
        game.checksum()
    };
    assert_eq!(
        PRESETS.iter().map(checksum).collect::<Vec<_>>(),
        [5185926634670552801, 2213339628783199802, 17956953116868357087, 1466656221025674179]
    );
}

#[test]
fn each_randomizer_has_its_repeat_rate_from_any_seed() {
    // A repeat is 1 in 7 when uniform, 1 in 28 with a re-roll, and 1 in 49 from a bag.
    for (rules, expected) in
        [(Rules::classic(), 400..460), (Rules::nes(), 85..130), (Rules::guideline(), 45..80)]
    {
        let repeats = [0, 1, u64::MAX].map(|seed| {
            let pieces = dealt(rules.clone(), seed, 3000);
            assert!(
                Piece::ALL.iter().all(|piece| pieces
                    .iter()
                    .filter(|dealt| dealt.0 == *piece)
                    .count()
                    > 350)
            );
            pieces.windows(2).filter(|pair| pair[0].0 == pair[1].0).count()
        });
        assert!(expected.contains(&(repeats.iter().sum::<usize>() / 3)), "{repeats:?}");
    }
}

#[test]
fn a_bag_holds_each_piece_once_and_a_player_can_count_it() {
    let pieces = dealt(Rules::guideline(), 5, 70);
    assert!(pieces.chunks(7).all(|bag| Piece::ALL.iter().all(|&piece| bag.contains(&(piece, 0)))));
    let game = Game::new(Rules::guideline(), 5);
    assert_eq!(
        Piece::ALL
            .into_iter()
            .filter(|&piece| game.position().left_in_bag(piece) != Some(0))
            .collect::<Vec<_>>(),
        [pieces[6].0]
    );
}
