//! The built-in bots.

use tetris_core::bot::{Bot, Evaluation};
use tetris_core::rules::Preset;
use tetris_core::{EventKind, Game, Position, Rules};

/// Plays until there are that many pieces, and returns the attack.
fn play(game: &mut Game, bot: &Bot<impl Evaluation>, pieces: u64) -> u32 {
    let mut attack = 0;
    while game.pieces() < pieces {
        game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
        let placement = bot.choose(game.rules(), &game.position()).expect("it survives");
        let count = |event: tetris_core::Event| {
            if let EventKind::AttackSent { rows, .. } = event.kind() {
                attack += rows;
            }
        };
        game.play(placement, count).unwrap();
    }
    attack
}

#[test]
fn the_survivor_clears_rows_under_every_preset_without_allocating() {
    for preset in Preset::ALL {
        let allocations = allocation_counter::measure(|| {
            let mut game = Game::new(preset.rules(), 1);
            // An arcade game is complete after about 750 pieces.
            let pieces = if *preset == Preset::Arcade { 500 } else { 1000 };
            play(&mut game, &Bot::survivor(), pieces);
            assert!(u64::from(game.lines()) > pieces * 4 / 10 - 15, "{preset}");
            game.advance(u64::MAX, |_| {});
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn the_attacker_attacks() {
    assert!(play(&mut Game::new(Rules::guideline(), 1), &Bot::attacker(), 300) >= 120);
}

#[test]
fn an_evaluation_can_be_replaced() {
    struct Tower;
    impl Evaluation for Tower {
        fn value(&self, _rules: &Rules, position: &Position) -> i32 {
            position.board().stack_height()
        }
    }
    let mut game = Game::new(Rules::guideline(), 1);
    play(&mut game, &Bot::new(Tower), 4);
    assert!(game.board().stack_height() >= 11);
}

#[test]
fn a_bot_takes_the_clear_that_completes_the_game() {
    let setup =
        tetris_core::Setup::new(Rules::arcade(), 1).level(998).stack("GGG....GGG".parse().unwrap());
    let mut game = setup.first_pieces(&[tetris_core::Piece::I]).start().unwrap();
    play(&mut game, &Bot::survivor(), 1);
    assert_eq!(game.check_game_over(), Some(tetris_core::GameOver::LastLevel));
}
