//! Starts and changes the game or the match in its slot. Each call puts the events that it causes.

use std::mem::take;

use tetris_core::{
    Action, Game, Handling, Input, InputError, Match, Piece, Placement, Player, Setup, Tile,
};
use tetris_formats::board;
use wasm_bindgen::prelude::*;

use super::events::{self, Word};
use super::{arguments, getters, read, values};
use crate::output::{Result, SPINS, int, wrong};
use crate::slots::{GAME, MATCH, RULES};

#[wasm_bindgen(raw_module = "../lib/recording.js")]
extern "C" {
    #[wasm_bindgen(js_name = recordInput)]
    fn record_input(player: u8, input: &str);
    #[wasm_bindgen(js_name = recordTicks)]
    fn record_ticks(ticks: f64);
}

/// Whom a call is for: 0 or 1 for a match's player, or 2 for the game. 4 is added to record it.
#[derive(Clone, Copy)]
struct Seat(u8);

impl Seat {
    fn player(self) -> Option<Player> {
        Player::BOTH.get(usize::from(self.0 & 3)).copied()
    }

    fn records(self) -> bool {
        self.0 & 4 != 0
    }

    fn game(self) -> Game {
        match self.player() {
            Some(player) => MATCH.with_borrow(|versus| versus.game(player).clone()),
            None => GAME.with_borrow(Game::clone),
        }
    }

    fn apply(self, input: Input) -> std::result::Result<(), InputError> {
        if self.records() {
            record_input(self.0 & 1, &Word(input).to_string());
        }
        match self.player() {
            Some(player) => MATCH.with_borrow_mut(|versus| {
                versus.apply(player, input, |player, event| _ = events::put(Some(player), event))
            }),
            None => {
                GAME.with_borrow_mut(|game| game.apply(input, |event| _ = events::put(None, event)))
            }
        }
    }

    /// A move that the game refuses, as at a wall, is part of play. It shows as no events.
    fn play(self, input: Input) {
        _ = self.apply(input);
    }

    /// An edit that the game refuses is the caller's mistake.
    fn edit(self, input: Input) -> Result {
        self.apply(input).map_err(wrong)
    }
}

/// Starts a game under the rules in their slot.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "they are the constructor's options")]
pub fn start(
    seed: u64,
    mode: usize,
    goal: Option<u32>,
    level: Option<u32>,
    board: Option<String>,
    queue: Option<String>,
    hold: Option<usize>,
    handling: Option<Vec<i32>>,
) -> Result {
    let rules = RULES.with_borrow(Clone::clone);
    let mut setup = Setup::new(rules, seed).mode(arguments::mode(mode, goal)?);
    if let Some(level) = level {
        setup = setup.level(level);
    }
    if let Some(board) = board {
        let board = board::parse(&board).map_err(|error| wrong(format!("board: {error}")))?;
        setup = setup.stack(board.stack).first_pieces(&board.pieces);
        if let Some(piece) = board.hold.filter(|_| queue.is_none()) {
            setup = setup.hold(piece);
        }
    }
    if let Some(queue) = queue {
        setup = setup.queue(&arguments::pieces("queue", &queue)?);
    }
    if let Some(hold) = hold {
        setup = setup.hold(Piece::ALL[hold]);
    }
    if let Some(numbers) = handling {
        setup = setup.handling(handling_of(&numbers));
    }
    GAME.set(setup.start().map_err(wrong)?);
    Ok(())
}

/// From DAS, ARR and SDF, where an SDF of -1 is instant; and then DCD, the soft drop's floor and 1 for a kept charge.
fn handling_of(numbers: &[i32]) -> Handling {
    let handling = Handling::new()
        .with_repeat_delay(numbers[0] as u16)
        .with_repeat_interval(numbers[1] as u16)
        .with_cut_delay(numbers[3] as u16)
        .with_soft_drop_floor(numbers[4] as u8)
        .with_kept_charge(numbers[5] == 1);
    match u16::try_from(numbers[2]) {
        Ok(factor) => handling.with_soft_drop_factor(factor),
        Err(_) => handling.with_instant_soft_drop(),
    }
}

/// Starts a match with the game in both seats.
#[wasm_bindgen]
pub fn start_match() {
    MATCH.set(Match::new(Seat(2).game()));
}

/// Gives the game to the second player of a match that has just started.
#[wasm_bindgen]
pub fn seat_second() {
    MATCH.set(Match::between(Seat(0).game(), Seat(2).game()));
}

/// Copies a player's game to the game's slot.
#[wasm_bindgen]
pub fn take_game(player: u8) {
    GAME.set(Seat(player).game());
}

#[wasm_bindgen]
pub fn input(seat: u8, action: usize) {
    Seat(seat).play(Input::act(Action::ALL[action]));
}

#[wasm_bindgen]
pub fn press(seat: u8, action: usize) {
    Seat(seat).play(Input::press(Action::ALL[action]));
}

#[wasm_bindgen]
pub fn release(seat: u8, action: usize) {
    Seat(seat).play(Input::release(Action::ALL[action]));
}

#[wasm_bindgen]
pub fn step(seat: u8) {
    Seat(seat).play(Input::Step);
}

/// Stops after the first tick with an event whose bit is in `until`.
#[wasm_bindgen]
pub fn advance(seat: u8, ticks: f64, until: u32) {
    let (seat, mut left) = (Seat(seat), ticks as u64);
    match seat.player() {
        // Time passes faster in one piece than from deadline to deadline.
        None if until == 0 => GAME.with_borrow_mut(|game| {
            game.advance(take(&mut left), |event| _ = events::put(None, event));
        }),
        Some(_) => MATCH.with_borrow_mut(|versus| {
            versus.advance_until(&mut left, |player, event| {
                events::put(Some(player), event) & until != 0
            });
        }),
        None => GAME.with_borrow_mut(|game| {
            game.advance_until(&mut left, |event| events::put(None, event) & until != 0);
        }),
    }
    if seat.records() {
        record_ticks(ticks - left as f64);
    }
}

/// Steers the piece to the cells. A spin or a use of hold that is not given is the first that gets there.
#[wasm_bindgen]
pub fn play(
    seat: u8,
    piece: usize,
    cells: &[i32],
    spin: Option<usize>,
    hold: Option<bool>,
) -> Result {
    let (seat, piece, cells) = (Seat(seat), Piece::ALL[piece], arguments::cells(cells)?);
    let game = seat.game();
    let wanted = match spin.zip(hold) {
        Some((spin, hold)) => Placement::new(game.rules(), piece, cells)
            .map(|placement| placement.with_spin(SPINS[spin]).with_hold(hold)),
        None => getters::all_placements(&game, true).into_iter().find(|found| {
            (found.piece(), found.cells()) == (piece, cells)
                && spin.is_none_or(|spin| found.spin() == SPINS[spin])
                && hold.is_none_or(|hold| found.uses_hold() == hold)
        }),
    };
    let Some(Ok(mut inputs)) = wanted.map(|wanted| game.inputs_for(wanted)) else {
        return Err(wrong("that placement cannot be played now; take one from placements()"));
    };
    inputs.try_for_each(|input| seat.apply(input)).map_err(wrong)
}

/// Lets any delay before the game's next piece pass. If that piece is stuck in the stack, it locks.
#[wasm_bindgen]
pub fn await_entry(seat: u8) {
    if let Some(ticks) = GAME.with_borrow(Game::ticks_until_entry) {
        advance(seat, ticks as f64, 0);
    }
    let mut is_stuck = false;
    read(&GAME, &mut |game| {
        is_stuck = game.active().is_some_and(|active| game.board().coincides(active.cells()))
            && getters::all_placements(game, true).is_empty();
    });
    if is_stuck {
        step(seat);
    }
}

/// Puts the width and the height of a seat's board.
#[wasm_bindgen]
pub fn size(seat: u8) {
    let game = Seat(seat).game();
    int(game.rules().width());
    int(game.rules().height());
}

/// Declares functions that make one edit each.
macro_rules! edits {
    ($($name:ident($($argument:ident: $type:ty),*) => $input:expr;)*) => {$(
        #[wasm_bindgen]
        pub fn $name(seat: u8, $($argument: $type),*) -> Result {
            Seat(seat).edit($input)
        }
    )*};
}

edits! {
    rise(rows: u32, hole: u8) => Input::rise(rows, 1 << hole);
    set_tiles(cells: &[u8]) => Input::set_tiles(cells.chunks(3).map(|cell| {
        (cell[0].into(), cell[1].into(), Tile::from_letter(cell[2].into()))
    }));
    set_rule() => Input::set_rule(values::read()?);
    add_points(points: u64) => Input::add_points(points);
    add_lines(lines: u32) => Input::add_lines(lines);
    set_level(level: u32) => Input::set_level(level);
    set_piece(piece: usize) => Input::set_piece(Piece::ALL[piece]);
    set_hold(piece: Option<usize>) => Input::set_hold(piece.map(|piece| Piece::ALL[piece]));
    set_next(pieces: &str) => Input::set_next(&arguments::pieces("pieces", pieces)?);
    cancel_garbage(rows: u32) => Input::cancel_garbage(rows);
    end(ending: u32) => Input::end(ending);
    revive() => Input::Revive;
    supply(piece: usize) => Input::supply(Piece::ALL[piece]);
}

#[wasm_bindgen]
pub fn receive_garbage(seat: u8, rows: u32, hole: u8) {
    Seat(seat).play(Input::garbage(rows, hole));
}

/// Supplies the piece if the queue has room for it.
#[wasm_bindgen]
pub fn offer(seat: u8, piece: usize) -> bool {
    let (seat, input) = (Seat(seat), Input::supply(Piece::ALL[piece]));
    seat.game().apply(input, |_| {}).is_ok() && seat.apply(input).is_ok()
}

/// Only a game that is over refuses it, and there it would change nothing.
#[wasm_bindgen]
pub fn set_handling(seat: u8, numbers: &[i32]) {
    Seat(seat).play(Input::set_handling(handling_of(numbers)));
}
