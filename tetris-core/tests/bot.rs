//! The built-in bots.

use tetris_core::bot::{Bot, Evaluation};
use tetris_core::rules::Preset;
use tetris_core::{EventKind, Game, GameOver, Pace, Position, Rules, Setup};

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
    let setup = Setup::new(Rules::arcade(), 1).level(998).stack("GGG....GGG".parse().unwrap());
    let mut game = setup.first_pieces(&[tetris_core::Piece::I]).start().unwrap();
    play(&mut game, &Bot::survivor(), 1);
    assert_eq!(game.check_game_over(), Some(GameOver::LastLevel));
}

/// Plays with the clock running until there are that many pieces, or the game ends.
fn play_at(game: &mut Game, bot: &Bot<impl Evaluation>, hz: u32, pieces: u64) {
    let pace = Pace::new(hz).unwrap();
    while game.pieces() < pieces {
        if !game.rules().initial_turn() || game.pieces() == 0 {
            game.advance(game.ticks_until_entry().unwrap_or(0), |_| {});
        }
        let Some(placement) = bot.choose_at(pace, game) else { return };
        let inputs = pace.inputs(game, placement).unwrap();
        let lock_tick = inputs.lock_tick();
        for (tick, input) in inputs {
            game.advance(tick - game.tick(), |_| {});
            game.apply(input, |_| {}).unwrap();
        }
        game.advance(lock_tick - game.tick(), |_| {});
    }
}

#[test]
fn the_bots_play_at_a_pace_under_every_preset_without_allocating() {
    for preset in Preset::ALL {
        let allocations = allocation_counter::measure(|| {
            let mut game = Game::new(preset.rules(), 1);
            play_at(&mut game, &Bot::attacker(), 10, 20);
            play_at(&mut game, &Bot::survivor(), 10, 100);
            assert!(game.lines() > 30, "{preset}");
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn at_a_human_pace_the_survivor_reaches_the_last_levels() {
    let mut nes = Setup::new(Rules::nes(), 1).level(18).start().unwrap();
    play_at(&mut nes, &Bot::survivor(), 12, 600);
    assert!(nes.lines() >= 230);

    let mut arcade = Game::new(Rules::arcade(), 1);
    play_at(&mut arcade, &Bot::survivor(), 15, 1000);
    assert_eq!(arcade.check_game_over(), Some(GameOver::LastLevel));
}
