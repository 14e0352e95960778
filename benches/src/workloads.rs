//! Inputs for whole games, worked out beforehand.

use std::iter::repeat_n;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tetris_core::bot::{Bot, Evaluation, Survival};
use tetris_core::{Action, Lock, Position, Rules, Setup, Spin};

use crate::engines::Engine;

pub const PIECES: u64 = 100_000;

/// For each piece 0–3 clockwise turns, 0–5 shifts to one side, and a hard drop.
pub fn random() -> Vec<Action> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let piece = |_| {
        let shift = if random.random() { Action::Left } else { Action::Right };
        let turns = repeat_n(Action::RotateCw, random.random_range(0..=3));
        turns.chain(repeat_n(shift, random.random_range(0..=5))).chain([Action::HardDrop])
    };
    (0..PIECES).flat_map(piece).collect()
}

/// A bot's inputs for this engine's own pieces, so that rows are cleared.
pub fn skilled<E: Engine>() -> Vec<Action> {
    let (bot, mut run, mut actions) = (Bot::new(PlainDrops), Run::<E>::new(), Vec::new());
    for _ in 0..PIECES {
        let (stack, piece) = run.engine.sight();
        let game = Setup::new(Rules::guideline(), 0)
            .stack(stack)
            .queue(&[piece])
            .start()
            .expect("a valid board");
        let position = game.position();
        let path = bot
            .choose(game.rules(), &position)
            .and_then(|placement| position.path(game.rules(), placement).ok());
        for &action in path.as_deref().unwrap_or(&[Action::HardDrop]) {
            run.act(action);
            actions.push(action);
        }
    }
    actions
}

/// Plays the inputs, restarting with the next seed on game over. Returns the games and rows.
pub fn play<E: Engine>(actions: &[Action]) -> (u64, u32) {
    let mut run = Run::<E>::new();
    for &action in actions {
        run.act(action);
    }
    (run.seed + 1, run.lines + run.engine.lines())
}

struct Run<E> {
    engine: E,
    seed: u64,
    lines: u32,
}

impl<E: Engine> Run<E> {
    fn new() -> Self {
        Self { engine: E::new(0), seed: 0, lines: 0 }
    }

    #[inline(always)]
    fn act(&mut self, action: Action) {
        self.engine.act(action);
        if self.engine.is_over() {
            self.restart();
        }
    }

    #[cold]
    fn restart(&mut self) {
        self.lines += self.engine.lines();
        self.seed += 1;
        self.engine = E::new(self.seed);
    }
}

/// The survival bot without tucks or spins, whose inputs mean the same in every engine.
struct PlainDrops;

impl Evaluation for PlainDrops {
    fn value(&self, rules: &Rules, position: &Position) -> i32 {
        Survival::default().value(rules, position)
    }

    fn reward(&self, rules: &Rules, before: &Position, lock: &Lock) -> i32 {
        let board = before.board();
        let covered =
            (1..=board.stack_height()).any(|rows| board.coincides(lock.cells().offset(0, rows)));
        if covered || lock.spin() != Spin::None {
            -1_000_000
        } else {
            Survival::default().reward(rules, before, lock)
        }
    }
}
