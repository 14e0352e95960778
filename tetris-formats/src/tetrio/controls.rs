//! The site's frames: how keys and time shift, drop and lock a piece.
//!
//! The order of the floating-point operations decides on which frame a piece moves, so it must stay.

use tetris_core::replay::Replay;
use tetris_core::{Action, Input};

use super::events::Event;
use super::file::StoredGame;
use super::garbage::{Fate, Garbage};
use super::options::{Growing, Handling, INSTANT};
use super::recorder::Recorder;
use crate::Error;

const MOST_RESETS: u32 = 15;
const LOCK_DELAY: f64 = 30.0;
/// After this many turns a piece is pulled down.
const FREE_TURNS: u32 = 30;

/// Plays a game to its end. `foreseen` is from an earlier play of it, if there was one.
pub(super) fn play(stored: &StoredGame, foreseen: Vec<Fate>) -> Result<(Replay, Garbage), Error> {
    let mut controls = Controls {
        recorder: Recorder::new(stored, foreseen)?,
        handling: &stored.options.handling,
        gravity: stored.options.gravity,
        multiplier: stored.options.multiplier,
        down: Vec::new(),
        shifts: [Shift::default(); 2],
        active: 0,
        safe: 0,
        piece: Piece::default(),
    };
    controls.enter(false);
    controls.run(stored);
    Ok(controls.recorder.finish())
}

#[derive(Clone, Copy, Default)]
struct Shift {
    charge: f64,
    timer: f64,
}

const SHIFTS: [Action; 2] = [Action::Left, Action::Right];

#[derive(Default)]
struct Piece {
    /// It grows downward, and is never whole. The piece's origin is in the row that it rounds up to.
    y: f64,
    lowest: f64,
    /// The frames that it has spent on the ground.
    rest: f64,
    resets: u32,
    turns: u32,
    /// Whether its last shift was blocked.
    is_at_wall: bool,
}

struct Controls<'a> {
    recorder: Recorder<'a>,
    handling: &'a Handling,
    gravity: Growing,
    multiplier: Growing,
    down: Vec<Action>,
    /// For each of `SHIFTS`.
    shifts: [Shift; 2],
    /// The one that repeats, if it is down.
    active: usize,
    /// For how many more falls a hard drop is ignored.
    safe: u8,
    piece: Piece,
}

impl Controls<'_> {
    fn run(&mut self, stored: &StoredGame) {
        // The lock that tops a player out may come later in the frame than the `end` event.
        let finishes_frame = matches!(&*stored.results.ending, "topout" | "garbagesmash");
        let (mut events, mut has_ended) = (stored.events.list.iter().peekable(), false);
        for frame in 0..=stored.events.last_frame {
            (self.recorder.frame, self.recorder.subframe) = (frame, 0.0);
            while let Some(&(_, event)) =
                events.next_if(|event| event.0 <= frame && !self.is_over())
            {
                match event {
                    Event::Key { action, is_down, is_hoisted, subframe } => {
                        self.advance_to(subframe);
                        self.down.retain(|&other| other != action);
                        if is_down { self.press(action, is_hoisted) } else { self.release(action) }
                    }
                    Event::Attack { id, rows, seen } => self.recorder.receive(id, rows, seen),
                    Event::Confirm { id } => self.recorder.garbage.confirm(id, frame),
                    Event::End if finishes_frame => has_ended = true,
                    Event::End => return,
                }
            }
            self.advance_to(1.0);
            self.recorder.feed();
            self.follow_row();
            self.gravity.end_frame(frame);
            self.multiplier.end_frame(frame);
            if has_ended || self.is_over() {
                return;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.recorder.game().check_game_over().is_some()
    }

    fn advance_to(&mut self, subframe: f64) {
        let frames = subframe - self.recorder.subframe;
        if frames > 0.0 {
            self.recorder.subframe = subframe;
            self.repeat(frames);
            self.fall(frames);
        }
    }

    fn press(&mut self, action: Action, is_hoisted: bool) {
        self.down.push(action);
        let Handling { das, arr, dcd, .. } = *self.handling;
        match action {
            Action::Left | Action::Right => {
                self.active = usize::from(action == Action::Right);
                self.shifts[self.active] =
                    Shift { charge: if is_hoisted { das - dcd } else { 0.0 }, timer: arr };
                self.shift();
            }
            Action::HardDrop if self.safe == 0 => self.lock(Input::act(action)),
            Action::Hold => self.hold(),
            Action::RotateCw | Action::RotateCcw | Action::Rotate180 => self.turn(action),
            _ => {}
        }
    }

    fn release(&mut self, action: Action) {
        if SHIFTS.contains(&action) {
            let other = usize::from(action == Action::Left);
            if self.down.contains(&SHIFTS[other]) {
                self.active = other;
            }
            if self.handling.cancel {
                self.shifts[other] = Shift { charge: 0.0, timer: self.handling.arr };
            }
        }
    }

    fn repeat(&mut self, frames: f64) {
        if !self.down.contains(&SHIFTS[self.active]) {
            return;
        }
        let (Handling { das, arr, .. }, shift) = (self.handling, &mut self.shifts[self.active]);
        let charged_for = (frames - (das - shift.charge).max(0.0)).max(0.0);
        shift.charge = (shift.charge + frames).min(*das);
        if shift.charge < *das {
            return;
        }
        shift.timer += charged_for;
        if shift.timer >= *arr {
            let repeats = if *arr == 0.0 { 10.0 } else { (shift.timer / arr).floor() };
            shift.timer -= arr * repeats;
            for _ in 0..repeats as u32 {
                if !self.shift() {
                    break;
                }
            }
        }
    }

    /// The DAS cut delay.
    fn cut(&mut self) {
        let Handling { das, arr, dcd, .. } = *self.handling;
        if self.piece.is_at_wall && dcd > 0.0 {
            self.shifts =
                self.shifts.map(|shift| Shift { charge: shift.charge.min(das - dcd), timer: arr });
        }
    }

    fn fits(&self, right: i32, up: i32) -> bool {
        let game = self.recorder.game();
        game.active().is_some_and(|piece| game.board().fits(piece.cells().offset(right, up)))
    }

    /// Moves `y` by whole rows to where the engine has the piece, after a kick, a clutch or rising garbage.
    fn follow_row(&mut self) {
        let game = self.recorder.game();
        if let Some(piece) = game.active() {
            let origin =
                piece.cells().bottom() - game.rules().states(piece.piece())[piece.state()].bottom();
            self.piece.y += f64::from(game.board().height() - 1 - origin) - self.piece.y.ceil();
        }
    }

    fn shift(&mut self) -> bool {
        self.piece.is_at_wall = !self.fits([-1, 1][self.active], 0);
        if !self.piece.is_at_wall {
            self.recorder.act(Input::act(SHIFTS[self.active]));
            self.follow_row();
            self.piece.resets += 1;
            self.slam();
            self.reset_rest();
        }
        !self.piece.is_at_wall
    }

    fn turn(&mut self, action: Action) {
        let Some(turned) = self.recorder.act(Input::act(action)) else { return };
        if turned.kick != Some((0, 0)) && self.piece.turns <= FREE_TURNS {
            self.piece.y = self.piece.y.floor() + 0.1;
        }
        self.follow_row();
        self.piece.resets += 1;
        self.piece.turns = (self.piece.turns + 1).min(63);
        self.cut();
        self.reset_rest();
    }

    fn reset_rest(&mut self) {
        if self.piece.resets < MOST_RESETS {
            self.piece.rest = 0.0;
        }
    }

    fn hold(&mut self) {
        if self.recorder.game().can_hold() {
            self.recorder.act(Input::act(Action::Hold));
            self.enter(true);
        }
    }

    fn lock(&mut self, input: Input) {
        self.recorder.lock(input, self.multiplier.value);
        self.enter(false);
    }

    /// The engine has brought in a piece.
    fn enter(&mut self, is_from_hold: bool) {
        self.cut();
        self.piece = Piece { y: 17.96, ..Piece::default() };
        self.follow_row();
        self.piece.lowest = self.piece.y.ceil();
        if self.handling.holds_on_entry && self.down.contains(&Action::Hold) && !is_from_hold {
            self.hold();
        } else if self.handling.turns_on_entry {
            let turns = [Action::RotateCw, Action::Rotate180, Action::RotateCcw];
            let quarters: usize =
                (1..=3).filter(|quarters| self.down.contains(&turns[quarters - 1])).sum();
            if let Some(index) = (quarters % 4).checked_sub(1) {
                self.turn(turns[index]);
            }
        }
        self.slam();
    }

    /// At the highest speeds a piece is on the ground again before its next move.
    fn slam(&mut self) {
        let Handling { sdf, may20g, .. } = *self.handling;
        let gravity = self.gravity.value;
        let is_pushed = may20g
            && self.down.contains(&Action::SoftDrop)
            && (sdf == INSTANT || gravity * sdf > 20.0);
        while (is_pushed || gravity > 20.0) && self.step(1.0) {}
    }

    /// Lowers the piece by up to one row, unless it is on the ground.
    fn step(&mut self, rows: f64) -> bool {
        if !self.fits(0, -1) {
            return false;
        }
        let mut y = ((self.piece.y + rows) * 1e6).round() / 1e6;
        if y.fract() == 0.0 {
            y += 1e-6;
        }
        let is_new_row = y.ceil() != self.piece.y.ceil();
        self.piece.y = y;
        if is_new_row {
            let is_pushed = self.down.contains(&Action::SoftDrop);
            self.recorder.act(if is_pushed { Input::act(Action::SoftDrop) } else { Input::Step });
        }
        if y > self.piece.lowest {
            (self.piece.lowest, self.piece.resets, self.piece.turns) = (y.ceil(), 0, 0);
        }
        true
    }

    fn fall(&mut self, frames: f64) {
        let Handling { sdf, safelock, .. } = *self.handling;
        self.safe = self.safe.saturating_sub(1);
        let mut rows = self.gravity.value * frames;
        if self.down.contains(&Action::SoftDrop) {
            // The floor is for each call, however short.
            rows = if sdf == INSTANT { 400.0 * frames } else { (rows * sdf).max(0.05 * sdf) };
        }
        if self.piece.resets >= MOST_RESETS && !self.fits(0, -1) {
            rows = 20.0;
        }
        if self.piece.turns > FREE_TURNS {
            rows += 0.5 * frames * f64::from(self.piece.turns - FREE_TURNS);
        }
        while rows > 0.0 && self.step(rows.min(1.0)) {
            rows -= 1.0;
        }
        if rows > 0.0 {
            self.piece.rest += frames;
            if self.piece.rest > LOCK_DELAY || self.piece.resets >= MOST_RESETS {
                self.safe = if safelock { 7 } else { self.safe };
                self.lock(Input::Step);
            }
        }
    }
}
