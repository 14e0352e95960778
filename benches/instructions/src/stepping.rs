//! Games played by random inputs, which are worked out beforehand.

use std::hint::black_box;
use std::iter::repeat_n;
use std::time::Duration;

use tetris_core::bot::Bot;
use tetris_core::replay::Replay;
use tetris_core::{Action, Event, Game, Input, Rules};

use crate::Job;

/// Actions by `Game::input`. Where the rules have no hard drop, or it does not lock, steps of gravity
/// finish the piece. Time passes only to skip an entry delay.
pub fn direct(rules: Rules) -> Job {
    let actions = random_drops(20_000);
    Box::new(move || {
        play(&rules, &actions, |game, action| {
            let pieces = game.pieces();
            game.input(action, observe);
            if action == Action::HardDrop {
                while game.pieces() == pieces && game.active().is_some() {
                    game.step(observe);
                }
                if let Some(ticks) = game.ticks_until_entry() {
                    game.advance(ticks, observe);
                }
            }
        })
    })
}

/// The timed input of the benchmarks: a tick, a press and a release, with events ignored.
pub fn taps(rules: Rules) -> Job {
    let actions = random_drops(20_000);
    Box::new(move || play(&rules, &actions, tap))
}

/// The same input from a bot, which clears rows and so soon plays at the highest speed.
pub fn skilled_taps(rules: Rules) -> Job {
    let (mut game, mut actions) = (Game::new(rules.clone(), 0), Vec::new());
    while game.pieces() < 5_000 && game.check_game_over().is_none() {
        let position = game.position();
        let placement = Bot::survivor().choose(&rules, &position).expect("a piece is in play");
        for &action in &position.path(&rules, placement).expect("it was listed") {
            tap(&mut game, action);
            actions.push(action);
        }
    }
    Box::new(move || play(&rules, &actions, tap))
}

#[inline(always)]
fn tap(game: &mut Game, action: Action) {
    game.advance(1, |_| {});
    game.press(action, |_| {});
    game.release(action, |_| {});
}

/// A game loop at 50 frames a second. Buttons are held long enough to repeat, and most pieces fall
/// by gravity or soft drop and lock by themselves.
pub fn timed(rules: Rules) -> Job {
    use Action::{HardDrop, Hold, Left, Right, RotateCcw, RotateCw, SoftDrop};
    // Each button, and the most frames for which it is held.
    let choices = [
        (Left, 20),
        (Right, 20),
        (Left, 4),
        (Right, 4),
        (RotateCw, 4),
        (RotateCcw, 4),
        (Hold, 4),
        (SoftDrop, 80),
        (SoftDrop, 80),
        (HardDrop, 4),
    ];
    let mut random = Random::new();
    let strokes: Vec<_> = (0..10_000)
        .map(|_| {
            let (action, longest) = choices[random.below(choices.len())];
            (action, 1 + random.below(longest), random.below(30))
        })
        .collect();
    let frame = rules.tick_rate().ticks(Duration::from_millis(20));
    Box::new(move || {
        play(&rules, &strokes, |game, (action, held, idle)| {
            game.press(action, observe);
            (0..held).for_each(|_| game.advance(frame, observe));
            game.release(action, observe);
            (0..idle).for_each(|_| game.advance(frame, observe));
        })
    })
}

/// Verifies a bot's game, with a timed press and release for every action.
pub fn replay(rules: Rules) -> Job {
    let mut game =
        Game::new(rules.to_builder().gravity(&[1_000_000]).build().expect("valid rules"), 1);
    let mut replay = Replay::new(&game);
    for _ in 0..2_000 {
        let placement =
            Bot::survivor().choose(game.rules(), &game.position()).expect("it survives");
        for &action in &game.position().path(game.rules(), placement).expect("it was listed") {
            for input in [Input::press(action), Input::release(action)] {
                game.advance(10, |_| {});
                _ = replay.apply(&mut game, input, |_| {});
            }
        }
    }
    replay.finish(&game);
    Box::new(move || replay.verify().expect("it verifies").score())
}

/// Plays the moves, restarting with the next seed on game over. Returns the sum of each game's
/// pieces, score and ticks.
fn play<T: Copy>(rules: &Rules, moves: &[T], act: impl Fn(&mut Game, T)) -> u64 {
    let tally = |game: &Game| game.pieces() + game.score() + game.tick();
    let (mut game, mut total) = (Game::new(rules.clone(), 0), 0);
    for &next in moves {
        act(&mut game, next);
        if game.check_game_over().is_some() {
            total += tally(&game);
            game = Game::new(rules.clone(), game.seed() + 1);
        }
    }
    total + tally(&game)
}

/// Keeps the compiler from dropping the work of making an event.
fn observe(event: Event) {
    black_box(event);
}

/// For each piece 0–3 clockwise turns, 0–5 shifts to one side, and a hard drop.
fn random_drops(pieces: usize) -> Vec<Action> {
    let mut random = Random::new();
    let piece = |_| {
        let shift = [Action::Left, Action::Right][random.below(2)];
        let turns = repeat_n(Action::RotateCw, random.below(4));
        turns.chain(repeat_n(shift, random.below(6))).chain([Action::HardDrop])
    };
    (0..pieces).flat_map(piece).collect()
}

/// Knuth's MMIX linear congruential generator, so that the inputs depend on no other crate.
struct Random(u64);

impl Random {
    fn new() -> Self {
        Self(1)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}
