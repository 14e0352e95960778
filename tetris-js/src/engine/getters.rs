//! Reads the game or the match in its slot.

use tetris_core::{Board, Cells, Game, Piece, Placement};
use wasm_bindgen::prelude::*;

use super::events;
use super::read;
use crate::output::{self, float, int, list, string};
use crate::slots::{GAME, MATCH, RULES};

/// Declares functions that put something about the game. One that may have nothing to put, puts nothing.
macro_rules! getters {
    ($game:ident; $($name:ident: $put:expr;)*) => {$(
        #[wasm_bindgen]
        pub fn $name() {
            read(&GAME, &mut |$game| $put);
        }
    )*};
}

getters! {
    game;
    seed: string(&game.seed().to_string());
    checksum: hex(game.checksum());
    mode: string(game.mode().name());
    goal: game.mode().lines().into_iter().for_each(count);
    score: float(game.score() as f64);
    lines: count(game.lines());
    level: count(game.level());
    pieces: float(game.pieces() as f64);
    tick: float(game.tick() as f64);
    ticks_until_entry: float(game.ticks_until_entry().unwrap_or(0) as f64);
    over: int(game.check_game_over().is_some().into());
    reason: game.check_game_over().into_iter().for_each(events::reason);
    ending: game.ending().into_iter().for_each(count);
    board: output::stack(game.stack(), game.rules().height());
    piece: game.active().into_iter().for_each(|active| output::piece(active.piece()));
    cells: game.active().into_iter().for_each(|active| output::cells(active.cells()));
    ghost: game.ghost().into_iter().for_each(output::cells);
    hold: game.hold().into_iter().for_each(output::piece);
    can_hold: int(game.can_hold().into());
    next: list(game.next_pieces(), |next| output::piece(next.piece()));
    combo: count(game.combo());
    back_to_back: int(game.back_to_back().into());
    garbage: count(game.waiting_garbage());
    garbage_batches: list(game.garbage_batches(), |batch| {
        count(batch.rows());
        int(batch.hole().into());
        float(batch.ticks_left() as f64);
    });
    handling: {
        int(game.handling().repeat_delay().into());
        int(game.handling().repeat_interval().into());
        int(game.handling().soft_drop_factor().map_or(-1, i32::from));
        int(game.handling().cut_delay().into());
        int(game.handling().soft_drop_floor().into());
        int(game.handling().keeps_charge().into());
    };
    take_rules: RULES.set(game.rules().clone());
}

fn count(number: u32) {
    float(number.into());
}

fn hex(checksum: u64) {
    string(&format!("{checksum:016x}"));
}

/// Those of the piece in play, and then those after hold.
pub fn all_placements(game: &Game, with_hold: bool) -> Vec<Placement> {
    let (rules, position) = (game.rules(), game.position());
    let mut all = Vec::new();
    let held = with_hold.then(|| position.hold_placements(rules));
    for placements in [Some(position.placements(rules)), held].iter().flatten() {
        placements.iter().for_each(|placement| all.push(placement));
    }
    all
}

#[wasm_bindgen]
pub fn placements(with_hold: bool, only_straight: bool) {
    read(&GAME, &mut |game| {
        let is_wanted =
            |found: &Placement| !only_straight || is_under_sky(game.board(), found.cells());
        list(all_placements(game, with_hold).into_iter().filter(is_wanted), output::placement);
    });
}

fn is_under_sky(board: &Board, cells: Cells) -> bool {
    cells.into_iter().all(|(x, y)| (y..board.stack_height()).all(|y| !board.is_filled(x, y)))
}

#[wasm_bindgen]
pub fn match_checksum() {
    read(&MATCH, &mut |versus| hex(versus.checksum()));
}

/// Nothing while the match goes on, and then the winner, or -1 for a draw.
#[wasm_bindgen]
pub fn outcome() {
    read(&MATCH, &mut |versus| {
        if let Some(outcome) = versus.outcome() {
            int(outcome.winner().map_or(-1, |player| player.index() as i32));
        }
    });
}

/// A piece's cells as it enters under the rules in their slot, moved to the origin.
#[wasm_bindgen]
pub fn shape(piece: usize) {
    read(&RULES, &mut |rules| {
        output::cells(rules.states(Piece::ALL[piece])[0].at_origin());
    });
}
